"""What can be set, and how the layers of settings add up for one file."""

import re
from collections.abc import Iterable, Mapping, Set
from enum import StrEnum
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from spell_engine.findings import Code

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


MOST_GLOBS = 1000  # in one file. Each is tried on every path.
_SINGLE_VALUES = ("spelling", "identifiers", "workspace", "autocorrect", "hover", "ocr", "model", "personal")


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFORMATION = "information"
    HINT = "hint"
    OFF = "off"


class Settings(NamedTuple):
    """All that holds for one file. It can be hashed, and sent to another process."""

    languages: frozenset[str] | None = None
    spelling: str = "any"
    identifiers: bool = False
    workspace: bool = True
    words: frozenset[str] = frozenset()
    ignored: frozenset[str] = frozenset()
    """Right, but never offered as fixes."""

    severities: frozenset[tuple[Code, Severity]] = frozenset()

    autocorrect: bool = False
    hover: bool = False
    ocr: bool = False
    model: str = ""
    """A hub name, or the absolute path of a folder."""

    personal: tuple[int, ...] | None = None
    """The stamp of the personal model's file, if it is to be used."""

    def severity(self, code: Code) -> Severity | None:
        """None if no setting speaks of the code."""
        return dict(self.severities).get(code)


class Layer(NamedTuple):
    """What one source says, in the schema's keys or those of `Settings`. Its globs start at `folder`, if any."""

    values: Mapping[str, Any]
    folder: Path | None
    word_lists: Set[Path]

    def overrides(self, path: Path, project: Path | None) -> list[Mapping[str, Any]]:
        """Those that hold for a file."""
        if not (tables := self.values.get("overrides")):
            return []
        name = self._relative(path, project)
        return [table for table in tables if compiled(tuple(table["files"])).match_file(name)]

    def excludes(self, path: Path, project: Path | None, is_folder: bool) -> bool:
        if self.word_lists and path in self.word_lists:
            return True
        if not (globs := tuple(self.values.get("exclude", ()))):
            return False
        *folders, name = accumulate(self._relative(path, project).split("/"), "{}/{}".format)
        return any(_is_ignored(globs, one, True) for one in folders) or _is_ignored(globs, name, is_folder)

    def _relative(self, path: Path, project: Path | None) -> str:
        folder = self.folder or project
        # As `relative_to`, which is slow for each of a large tree's files.
        is_inside = folder and path.parts[: len(folder.parts)] == folder.parts
        return "/".join(path.parts[len(folder.parts) :]) if folder and is_inside else path.name


def combined(tables: Iterable[Mapping[str, Any]]) -> Settings:
    """A later table wins, but words add up."""
    settings = Settings()
    for table in tables:
        severities = {Code(code): Severity(level) for code, level in table.get("severity", {}).items()}
        settings = settings._replace(
            **{key: table[key] for key in _SINGLE_VALUES if key in table},
            languages=frozenset(table["languages"]) if "languages" in table else settings.languages,
            words=settings.words.union(table.get("words", ())),
            ignored=settings.ignored.union(table.get("ignored", ())),
            severities=frozenset((dict(settings.severities) | severities).items()),
        )
    return settings


@lru_cache(2 * MOST_GLOBS)
def compiled(globs: tuple[str, ...]) -> GitIgnoreSpec:
    # Most projects have no globs, and are spared the import.
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(globs)


@lru_cache(1024)
def _is_ignored(globs: tuple[str, ...], name: str, is_folder: bool) -> bool:
    """As git decides: by the last glob that matches the entry itself.

    pathspec alone lets a glob on a folder and one on a file in it overrule each other.
    """
    for pattern, is_for_folders in _last_first(globs):
        # A match with a group is one of a folder above.
        if (is_folder or not is_for_folders) and (found := pattern.match_file(name)) and not any(found.match.groups()):
            return bool(pattern.include)
    return False


@lru_cache(256)
def _last_first(globs: tuple[str, ...]) -> list[tuple[Any, bool]]:
    """Each pattern, and whether it is only for folders."""
    bare = [(re.sub(r"(?<=[^!/])/ *$", "", glob), glob) for glob in reversed(globs)]
    return [(pattern, one != glob) for one, glob in bare for pattern in compiled((one,)).patterns]
