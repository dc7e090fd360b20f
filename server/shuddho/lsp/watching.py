"""Hear of changes on disk, since some editors have no file watchers of their own."""

import asyncio
import sys
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Protocol

from shuddho.limits import MAX_WATCHED_FOLDERS

OnChange = Callable[[Iterable[Path]], None]

_SECONDS_TO_GATHER_CHANGES = 0.1


class Backend(Protocol):
    """Watching a folder tells of its entries, but not of theirs."""

    @property
    def paths(self) -> Collection[Path]: ...

    def add(self, path: Path) -> None: ...

    def discard(self, path: Path) -> None: ...


class Watcher:
    """`is_tree` says that the paths fill whole trees, which some systems can watch for the price of one folder."""

    def __init__(
        self, on_change: Callable[[set[Path]], None], on_trouble: Callable[[str], None], is_tree: bool
    ) -> None:
        self._on_change, self._on_trouble, self._is_tree = on_change, on_trouble, is_tree
        self._backend: Backend | None = None
        self._changed: set[Path] = set()

    def add(self, path: Path) -> None:
        try:
            if self._backend is None:
                self._backend = self._new_backend()
            if len(self._backend.paths) < MAX_WATCHED_FOLDERS or path in self._backend.paths:
                self._backend.add(path)
            else:
                self._give_up(f"there are over {MAX_WATCHED_FOLDERS:,}")
        except FileNotFoundError, NotADirectoryError, PermissionError:
            pass  # It has just gone, or its files cannot be read either.
        except OSError as error:
            self._give_up(error.strerror or str(error))

    def discard(self, path: Path) -> None:
        if self._backend is not None:
            self._backend.discard(path)

    def _gather(self, paths: Iterable[Path]) -> None:
        """A save or a checkout is many changes, which are told as one."""
        was_quiet = not self._changed
        self._changed.update(paths)
        if was_quiet and self._changed:
            asyncio.get_running_loop().call_later(_SECONDS_TO_GATHER_CHANGES, self._tell)

    def _tell(self) -> None:
        changed, self._changed = self._changed, set()
        self._on_change(changed)

    def _give_up(self, cause: str) -> None:
        self._on_trouble(f"some folders are not watched ({cause}), so only the editor's own saves are noticed there")

    def _new_backend(self) -> Backend:
        if sys.platform == "linux":
            from shuddho.lsp.inotify import Inotify

            return Inotify(self._gather)
        from shuddho.lsp.portable_watching import PortableWatching

        return PortableWatching(self._gather, self._give_up, self._is_tree)
