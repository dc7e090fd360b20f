"""The kinds of file, in one table that every front end reads."""

from fnmatch import fnmatchcase
from typing import NamedTuple

from spell_engine.errors import ShuddhoError
from spell_engine.prose import markdown, plain_text
from spell_engine.prose.scan import Scanner


class FileKind(NamedTuple):
    ids: tuple[str, ...]
    """The names that editors give it, the protocol's own first."""

    globs: tuple[str, ...]
    scanner: Scanner


PLAIN_TEXT = FileKind(ids=("plaintext", "text"), globs=("*.txt",), scanner=plain_text.scan)
FILE_KINDS = (
    PLAIN_TEXT,
    FileKind(ids=("markdown", "gfm"), globs=("*.md", "*.markdown", "*.mdown", "*.mkd"), scanner=markdown.scan),
)
_KINDS_BY_ID = {language_id: kind for kind in FILE_KINDS for language_id in kind.ids}


def kind_named(language_id: str) -> FileKind:
    if language_id not in _KINDS_BY_ID:
        raise ShuddhoError(f"{language_id!r} is not a kind of file: use one of {', '.join(_KINDS_BY_ID)}")
    return _KINDS_BY_ID[language_id]


def kind_of_file(name: str, language_id: str = "") -> FileKind:
    """The kind that the editor names, else the one that the file's name shows, else plain text."""
    by_name = (kind for kind in FILE_KINDS if any(fnmatchcase(name.lower(), glob) for glob in kind.globs))
    return _KINDS_BY_ID.get(language_id) or next(by_name, PLAIN_TEXT)
