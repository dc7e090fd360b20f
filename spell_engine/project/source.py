"""One reading of a file of settings or words, and of the files that it names."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

from spell_engine.errors import FileError, SettingsError
from spell_engine.masked.files import is_hub_name
from spell_engine.project.files import BOM, Stamp, absolute, is_inside, read_text
from spell_engine.project.files import stamp as stamp
from spell_engine.project.schema import InvalidSetting, Keys, validated
from spell_engine.project.tables import at, parse_toml, toml_line
from spell_engine.project.word_lists import entries_in
from spell_engine.prose.scan import LINE_BREAK

Values = dict[str, Any]

_MOST_FILES = 100


class Source:
    """It reads nothing outside `bound`, if there is one. `languages` are the codes that a setting may name."""

    def __init__(self, bound: Path | None, languages: Collection[str]) -> None:
        self._bound, self._languages = bound, languages
        self.stamps: dict[Path, Stamp | None] = {}
        """Every file that was asked for, there or not."""

        self.word_lists: set[Path] = set()

    @property
    def is_stale(self) -> bool:
        return any(stamp(path) != old for path, old in self.stamps.items())

    def has(self, path: Path) -> bool:
        self.stamps[path] = stamp(path)
        return self.stamps[path] is not None

    def text(self, path: Path, encoding: str = "utf-8") -> str:
        self.stamps[path] = stamp(path)
        if self._bound and not is_inside(path, self._bound):
            raise SettingsError(path, "it lies outside the project")
        try:
            return LINE_BREAK.sub("\n", read_text(path, encoding).removeprefix(BOM))
        except FileError as error:
            raise SettingsError(path, error.cause) from error

    def shared_text(self, path: Path, sign: str) -> str:
        """Empty unless it has the sign of a spell checker's section: other tools' faults are not ours to report."""
        try:
            text = self.text(path)
        except SettingsError:
            return ""
        return text if re.search(sign, text) else ""

    def entries(self, path: Path, encoding: str = "utf-8") -> list[str]:
        return entries_in(self.list_text(path, encoding))

    def list_text(self, path: Path, encoding: str = "utf-8") -> str:
        self.word_lists.add(path)
        return self.text(path, encoding)

    def usable(self, folder: Path, names: Iterable[str]) -> Iterator[Path]:
        """Another checker's settings may name packages, URLs and the writer's own files. Those are passed over."""
        for path in (_beside(folder, name) for name in names if "\0" not in name):
            is_allowed = not self._bound or is_inside(path, self._bound)
            if path not in self.stamps and is_allowed and self.has(path) and path.is_file():
                if len(self.stamps) > _MOST_FILES:
                    first = next(iter(self.stamps))
                    raise SettingsError(first, f"it leads to more than the limit of {_MOST_FILES} files")
                yield path

    def own_settings(self, path: Path, text: str, *section: str) -> Values | None:
        if (table := at(parse_toml(text, path), *section)) is None:
            return None
        try:
            return self.checked(table, path.parent)
        except InvalidSetting as error:
            raise SettingsError(path, str(error), toml_line(text, (*section, *error.keys))) from error

    def checked(self, table: object, folder: Path | None) -> Values:
        """Valid settings, with the words of their dictionaries among their own."""
        values = validated(table, self._languages)
        overrides = [(("overrides", index), one) for index, one in enumerate(values.get("overrides", ()))]
        for keys, one in [((), values), *overrides]:
            if one.get("model") and not is_hub_name(one["model"]):
                one["model"] = self._model_folder(one["model"], folder, (*keys, "model"))
        # An editor's settings also hold where no folder is open, and a relative path leads nowhere.
        names = [name for name in values.get("dictionaries", ()) if folder or _is_rooted(name)]
        try:
            listed = [word for name in names for word in self.entries(_beside(folder or Path.home(), name))]
        except SettingsError as error:
            raise InvalidSetting(("dictionaries",), str(error)) from error
        return values | {"words": [*values.get("words", ()), *listed]}

    def _model_folder(self, name: str, folder: Path | None, keys: Keys) -> str:
        path = _beside(folder or Path.home(), name)
        if self._bound and not is_inside(path, self._bound):
            raise InvalidSetting(keys, f"the model {path} lies outside the project; name it in your own settings")
        return str(path) if folder or _is_rooted(name) else ""


def _is_rooted(name: str) -> bool:
    return name.startswith(("~/", f"~{os.sep}")) or Path(name).is_absolute()


def _beside(folder: Path, name: str) -> Path:
    return absolute(Path.home() / name[2:] if name.startswith(("~/", f"~{os.sep}")) else folder / name)
