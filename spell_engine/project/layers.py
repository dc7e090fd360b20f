"""The layers of settings that each folder gives, kept up to date. A broken file keeps its last good layer."""

import os
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from spell_engine.errors import OnTrouble, SettingsError, ShuddhoError
from spell_engine.personal.store import model_path
from spell_engine.project import readers
from spell_engine.project.readers import Reader
from spell_engine.project.schema import InvalidSetting
from spell_engine.project.settings import Layer
from spell_engine.project.source import Source, Values
from spell_engine.project.word_lists import PROJECT_WORDS, user_folder, user_words

_Key = tuple[Path | None, object]

_REPOSITORY_MARKS = {".git", ".hg", ".jj", ".svn"}


class Listing(NamedTuple):
    is_repository: bool
    files: list[tuple[Path, Reader]]
    """Our own settings come last, so that they win."""


class _Reading(NamedTuple):
    source: Source
    layer: Layer | None
    fault: ShuddhoError | None = None


class Layers:
    def __init__(self, languages: Collection[str], on_trouble: OnTrouble, *, personal: bool) -> None:
        self._languages, self._on_trouble, self._is_personal = languages, on_trouble, personal
        self._listings: dict[Path, Listing] = {}
        self._readings: dict[_Key, _Reading] = {}
        self._editor: object = {}
        self._to_reread: set[_Key] = set()

    @property
    def files_read(self) -> set[Path]:
        return {path for reading in self._readings.values() for path in reading.source.stamps}

    @property
    def faults(self) -> dict[Path, ShuddhoError]:
        return {
            key[0]: reading.fault
            for key, reading in self._readings.items()
            if reading.fault and key[0] in reading.source.stamps and key[0] and key not in self._to_reread
        }

    def listing(self, folder: Path) -> Listing:
        if folder not in self._listings:
            self._listings[folder] = _listing(folder)
        return self._listings[folder]

    def of_user(self) -> list[Layer]:
        """The personal lists of other checkers count too."""
        personal = [one for one in self.listing(Path.home()).files if one[0].name.startswith((".hunspell", ".aspell"))]
        own = [(user_words(), readers.word_list), (user_folder() / readers.SETTINGS_FILE, readers.own_settings)]
        own += [(model_path(), readers.personal_model)] * self._is_personal
        return [layer for path, reader in personal + own if (layer := self._of_file(path, reader, None, None))]

    def of_editor(self, root: Path | None) -> list[Layer]:
        def read(source: Source) -> Values:
            try:
                return source.checked(self._editor, root)
            except InvalidSetting as error:
                raise ShuddhoError(f"the editor's shuddho settings: {error}") from error

        layer = self._read((root, Layers.of_editor), root, None, read)
        return [layer] if layer else []

    def of_folder(self, folder: Path, bound: Path) -> list[Layer]:
        files = self.listing(folder).files
        return [layer for path, reader in files if (layer := self._of_file(path, reader, folder, bound))]

    def is_project(self, folder: Path, bound: Path) -> bool:
        """Whether it has settings or words of our own."""
        return any(
            path.name in (PROJECT_WORDS, readers.SETTINGS_FILE)
            or (reader is readers.pyproject_settings and self._of_file(path, reader, folder, bound))
            for path, reader in self.listing(folder).files
        )

    def set_editor(self, settings: object) -> None:
        self._editor = settings
        self._to_reread.update(key for key in self._readings if key[1] is Layers.of_editor)

    def refresh(self, folders: Collection[Path] | None) -> bool:
        """Whether a file that was read has changed, or one has come or gone in `folders` (None for all)."""
        known = list(self._listings) if folders is None else [one for one in folders if one in self._listings]
        listings = {folder: new for folder in known if (new := _listing(folder)) != self._listings[folder]}
        self._listings |= listings
        stale = {key for key, one in self._readings.items() if key not in self._to_reread and one.source.is_stale}
        self._to_reread |= stale
        return bool(listings or stale)

    def _of_file(self, path: Path, reader: Reader, folder: Path | None, bound: Path | None) -> Layer | None:
        def read(source: Source) -> Values | None:
            try:
                return reader(source, path) if source.has(path) else None
            except RecursionError:
                raise SettingsError(path, "it is nested too deeply") from None

        return self._read((path, reader), folder, bound, read)

    def _read(
        self, key: _Key, folder: Path | None, bound: Path | None, read: Callable[[Source], Values | None]
    ) -> Layer | None:
        if key not in self._readings or key in self._to_reread:
            self._to_reread.discard(key)
            source = Source(bound, self._languages)
            last_good = self._readings[key].layer if key in self._readings else None
            self._readings[key] = _Reading(source, last_good)
            try:
                values = read(source)
                self._readings[key] = _Reading(
                    source, None if values is None else Layer(values, folder, source.word_lists)
                )
            except ShuddhoError as error:
                self._readings[key] = _Reading(source, last_good, error)
                self._on_trouble(error)
        return self._readings[key].layer


def _listing(folder: Path) -> Listing:
    names = _names(folder)
    inner = [(folder / one, _names(folder / one)) for one in readers.TUCKED_AWAY if one in names]
    files = [one for place, listed in (*inner, (folder, names)) for one in _with_readers(place, listed)]
    files.sort(key=lambda one: one[1] is readers.own_settings)
    # Some keep their whole home folder under version control, which does not make it one project.
    return Listing(not _REPOSITORY_MARKS.isdisjoint(names) and folder != Path.home(), files)


def _with_readers(folder: Path, names: list[str]) -> Iterator[tuple[Path, Reader]]:
    folder_name = folder.name
    return ((folder / name, reader) for name in names for reader in readers.readers_of(name, folder_name))


def _names(folder: Path) -> list[str]:
    with suppress(OSError):
        return sorted(os.listdir(folder))  # noqa: PTH208 - a Path for each of a large folder's files is slow
    return []
