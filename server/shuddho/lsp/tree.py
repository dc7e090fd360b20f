"""The files of the open folders, kept in step with the disk."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from shuddho.limits import MAX_WORKSPACE_FILES
from shuddho.lsp.watching import Watcher
from spell_engine.project.workspace import Workspace
from spell_engine.prose.kinds import known_kind_id

_IGNORE_FILES = (".gitignore", ".ignore")


class Tree:
    """Only the folders that a walk enters are watched, so an ignored one costs nothing however large it is."""

    def __init__(self, workspace: Workspace, watcher: Watcher, on_trouble: Callable[[str], None]) -> None:
        self.files: set[Path] = set()
        self._folders: set[Path] = set()
        self._workspace, self._watcher, self._on_trouble = workspace, watcher, on_trouble

    def to_walk(self, changed: Iterable[Path]) -> Iterator[Path]:
        """What has to be looked at again after changes to these paths."""
        for path in changed:
            if path.name in _IGNORE_FILES:
                yield path.parent
            elif path in self.files or path in self._folders or (path.parent in self._folders and _may_count(path)):
                yield path

    def walk(self, roots: list[Path], wanted: set[Path] | None) -> Iterator[Path]:
        """Yields each path at or below those wanted, or each of all, that is in the tree or has just left it."""
        if wanted is None:
            wanted, unseen = set(roots), self.files | self._folders
        else:
            wanted = wanted | {root for root in roots if not wanted.isdisjoint(root.parents)}
            unseen = self._known_within(wanted)
        self.files -= unseen
        for root in roots:
            within = {path for path in wanted if path.is_relative_to(root)}
            for path, is_folder in self._workspace.entries(root, within) if within else ():
                if is_folder:
                    self._folders.add(path)
                    self._watcher.add(path)
                elif len(self.files) < MAX_WORKSPACE_FILES:
                    self.files.add(path)
                else:
                    self._on_trouble(f"only the first {MAX_WORKSPACE_FILES:,} files of the workspace are checked")
                    break
                unseen.discard(path)
                yield path
        for path in unseen:
            self._folders.discard(path)
            self._watcher.discard(path)
            yield path

    def _known_within(self, wanted: set[Path]) -> set[Path]:
        known = wanted & self.files
        if folders := wanted & self._folders:
            prefixes = tuple(f"{folder}{os.sep}" for folder in folders)
            known |= folders | {path for path in self.files | self._folders if str(path).startswith(prefixes)}
        return known


def _may_count(path: Path) -> bool:
    """Swap files, logs and build output come and go too often to be worth a walk each."""
    return not path.suffix or bool(known_kind_id(str(path))) or os.path.isdir(path)  # noqa: PTH112 - never raises
