"""What can be set, and how the layers of settings add up for one file."""

from collections.abc import Iterable, Mapping, Set
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from spell_engine.findings import Code

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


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

    def matches(self, globs: Iterable[str], path: Path, project: Path | None, is_folder: bool = False) -> bool:
        folder = self.folder or project
        relative = path.relative_to(folder).as_posix() if folder and path.is_relative_to(folder) else path.name
        return compiled(tuple(globs)).match_file(relative + "/" * is_folder)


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


@lru_cache(256)
def compiled(globs: tuple[str, ...]) -> "GitIgnoreSpec":
    # Most projects have no globs, and are spared the import.
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(globs)
