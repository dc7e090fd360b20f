"""Watch the files that settings come from, and the places where such files may appear."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from shuddho.lsp.watching import Watcher
from spell_engine.personal.store import model_path
from spell_engine.project.readers import TUCKED_AWAY, readers_of
from spell_engine.project.skipping import is_too_wide
from spell_engine.project.word_lists import user_folder
from spell_engine.project.workspace import Workspace


class SettingsFiles:
    def __init__(self, workspace: Workspace, watcher: Watcher) -> None:
        self._workspace, self._watcher = workspace, watcher
        self._followed: set[Path] = set()
        self._on_the_way: set[Path] = set()

    def reload(self, changed: Iterable[Path]) -> bool:
        """Whether these changes on disk have changed any settings."""
        near = set(filter(self._may_matter, changed))
        if not near:
            return False
        # A folder may have come or gone, so some file may have to be watched from elsewhere.
        self._followed = {path for path in self._followed if near.isdisjoint((path, *path.parents))}
        self.follow_files()
        return self._workspace.refresh(near)

    def follow_folders_of(self, path: Path) -> None:
        """Up to the top of its project. The folders above that are busy with other things."""
        top = self._workspace.top_of(path) or path.parent
        for folder in path.parents[: len(path.parts) - len(top.parts)]:
            if not is_too_wide(folder):
                for one in (folder, *(folder / name for name in TUCKED_AWAY)):
                    self._watcher.add(one)

    def follow_files(self) -> None:
        for path in self._workspace.settings_files - self._followed:
            self._followed.add(path)
            for spelling in {path, Path(os.path.realpath(path))}:
                self._on_the_way.update((spelling, *spelling.parents))
                self._follow(spelling)

    def _follow(self, path: Path) -> None:
        folder = next((one for one in path.parents if os.path.isdir(one)), path.parent)  # noqa: PTH112 - never raises
        if not is_too_wide(folder):
            self._watcher.add(folder)
        elif path.parent in (user_folder(), model_path().parent):
            # Its arrival could only be seen by watching the home folder.
            with suppress(OSError):
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._watcher.add(path.parent)
        else:
            self._watcher.add(path)

    def _may_matter(self, path: Path) -> bool:
        is_known = path in self._on_the_way or path.name in (*TUCKED_AWAY, ".git")
        # A folder that comes back may bring settings that it did not have before.
        return is_known or bool(readers_of(path.name, path.parent.name)) or os.path.isdir(path)  # noqa: PTH112
