"""Watch folders on macOS and Windows, through watchfiles."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from watchfiles import awatch

from shuddho.lsp.watching import OnChange

_POLL_MILLISECONDS = 400  # watchfiles wakes up this often to look for what the system has told it.


class PortableWatching:
    def __init__(self, on_change: OnChange, on_trouble: Callable[[str], None], is_tree: bool) -> None:
        self._on_change, self._on_trouble, self._is_tree = on_change, on_trouble, is_tree
        self.paths: set[Path] = set()
        self._task: asyncio.Task[None] | None = None

    def add(self, path: Path) -> None:
        if path not in self.paths:
            self.paths.add(path)
            self._restart_for(path)

    def discard(self, path: Path) -> None:
        self.paths.discard(path)

    def _is_covered(self, path: Path) -> bool:
        return self._is_tree and path.parent in self.paths

    def _restart_for(self, path: Path) -> None:
        if not self._is_covered(path):
            if self._task:
                self._task.cancel()
            self._task = asyncio.create_task(self._watch())

    async def _watch(self) -> None:
        # The system names a change by its real path.
        tops = {path.resolve(): path for path in self.paths if not self._is_covered(path) and path.exists()}
        batches = awatch(
            *tops,
            watch_filter=None,
            step=_POLL_MILLISECONDS,
            recursive=self._is_tree,
            ignore_permission_denied=True,
        )
        try:
            async for batch in batches:
                changed = [Path(name) for _, name in batch]
                spelt = [
                    top / path.relative_to(real)
                    for path in changed
                    for real, top in tops.items()
                    if path.is_relative_to(real)
                ]
                self._on_change(path for path in spelt if path in self.paths or path.parent in self.paths)
        except (OSError, RuntimeError) as error:
            self._on_trouble(str(error))
