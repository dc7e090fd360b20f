"""What holds for each path: its project, its settings, and whether it is checked."""

import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spell_engine.errors import OnTrouble, ShuddhoError
from spell_engine.project import skipping, walking
from spell_engine.project.layers import Layers
from spell_engine.project.readers import TUCKED_AWAY
from spell_engine.project.settings import Layer, Settings, combined


class _Place(NamedTuple):
    """What the files of one folder share."""

    top: Path | None
    """The repository, else the open folder, else the outermost folder with settings."""

    root: Path | None
    layers: tuple[Layer, ...]


class Workspace:
    """All paths are absolute. `roots` are the open folders, and `languages` the codes that a setting may name.

    Settings are read when they are first needed. `on_trouble` hears of a broken file once for each change to it.
    With `personal`, the settings name the user's personal model, if there is one.
    """

    def __init__(
        self, languages: Collection[str], roots: Iterable[Path], on_trouble: OnTrouble, *, personal: bool = False
    ) -> None:
        self.roots = list(roots)
        self._on_trouble = on_trouble
        self._layers = Layers(languages, on_trouble, personal=personal)
        self._places: dict[str, _Place] = {}
        self._settings: dict[tuple[int, ...], Settings] = {}

    @property
    def settings_files(self) -> set[Path]:
        """Those that were read or looked for so far, with the word lists."""
        return self._layers.files_read

    @property
    def faults(self) -> dict[Path, ShuddhoError]:
        """What is wrong with each of the settings files that were broken when they were last read."""
        return self._layers.faults

    def set_roots(self, roots: Iterable[Path]) -> None:
        self.roots = list(roots)
        self._forget()

    def set_editor_settings(self, settings: object) -> None:
        self._layers.set_editor(settings)
        self._forget()

    def refresh(self, near: Iterable[Path] | None = None) -> bool:
        """Notice changed settings and words, and say if there are any. New files count only at or above `near`."""
        folders = None if near is None else {folder for path in near for folder in (path, *path.parents)}
        if has_changed := self._layers.refresh(folders):
            self._forget()
        return has_changed

    def settings_for(self, path: Path | None) -> Settings:
        """None stands for a text that is in no folder."""
        place = self._place_of(path)
        tables = []
        for layer in place.layers:
            tables.append(layer.values)
            tables += layer.overrides(path, place.top) if path else ()
        # Most files share their tables, and a large dictionary is slow to merge.
        key = tuple(map(id, tables))
        if key not in self._settings:
            self._settings[key] = combined(tables)
        return self._settings[key]

    def root_of(self, path: Path) -> Path | None:
        """The folder of the project's dictionary for a file. None for a lone file."""
        return self._place_of(path).root

    def top_of(self, path: Path) -> Path | None:
        """A file's repository, else its open folder, else the outermost folder above it that has settings."""
        return self._place_of(path).top

    def is_excluded(self, path: Path, is_folder: bool = False) -> bool:
        """Whether it goes unchecked even when it is open or named."""
        if not is_folder and skipping.is_never_checked(path.name):
            return True
        if not is_folder and path.parent.name == ".git":
            return False  # A commit's message is none of the project's files, whatever `.*` says of those.
        place = self._place_of(path)
        return any(layer.excludes(path, place.top, is_folder) for layer in place.layers)

    def files(self, folder: Path) -> Iterator[Path]:
        """The files to check in a folder that was asked for, which is walked even if the project ignores it."""
        top = self._place(folder).top or folder
        return walking.files_in(folder, top, self.is_excluded, self._on_trouble)

    def entries(self, folder: Path, wanted: Collection[Path]) -> Iterator[tuple[Path, bool]]:
        """What `files` finds at or below the `wanted` paths, and the folders that it enters, which True marks."""
        top = self._place(folder).top or folder
        return walking.entries_in(folder, top, wanted, self.is_excluded, self._on_trouble)

    def project_files(self, paths: Iterable[Path]) -> Iterator[Path]:
        """The files at or below `paths` that a walk of their whole project would find."""
        by_top: dict[Path, set[Path]] = {}
        for path in paths:
            by_top.setdefault(self.top_of(path) or path.parent, set()).add(path)
        for top, wanted in by_top.items():
            yield from walking.walk(top, wanted, self.is_excluded, self._on_trouble)

    def _forget(self) -> None:
        self._places.clear()
        self._settings.clear()

    def _place(self, folder: Path | None) -> _Place:
        name = str(folder or "")
        if name not in self._places:
            self._places[name] = self._new_place(folder)
        return self._places[name]

    def _place_of(self, path: Path | None) -> _Place:
        # A name is much quicker to look up than a Path, and a large tree asks for each of its files.
        return (path and self._places.get(os.path.dirname(path))) or self._place(path and path.parent)  # noqa: PTH120

    def _new_place(self, folder: Path | None) -> _Place:
        layers = self._layers
        # Most folders add nothing to the one above.
        is_plain = folder and not any(layers.listing(folder)) and folder not in self.roots
        if folder and is_plain and (above := self._places.get(str(folder.parent))):
            return above
        chain = list(self._chain(folder))
        is_repository = bool(chain) and layers.listing(chain[-1]).is_repository
        # A home folder that is open, or that a command is run in, is no project.
        opened = [one for one in chain if one in self.roots and not skipping.is_too_wide(one)]
        outer = [chain[-1]] if is_repository else opened[-1:]
        bounds = {one: next((top for top in outer if one.is_relative_to(top)), one) for one in chain}
        projects = [one for one in chain if one.name not in TUCKED_AWAY and layers.is_project(one, bounds[one])]
        top = next(iter(outer + projects[-1:]), None)
        own = [layer for one in reversed(chain) for layer in layers.of_folder(one, bounds[one])]
        editor = layers.of_editor(opened[0] if opened else top)
        return _Place(top, projects[0] if projects else top, (*layers.of_user(), *editor, *own))

    def _chain(self, folder: Path | None) -> Iterator[Path]:
        """From the folder up to its repository."""
        for one in (folder, *folder.parents) if folder else ():
            yield one
            if self._layers.listing(one).is_repository:
                return
