"""The kinds of file, in one table that every front end reads."""

from pathlib import PurePath

from spell_engine.errors import ShuddhoError
from spell_engine.prose import code, markup
from spell_engine.prose.scan import FileKind

FILE_KINDS = (*markup.KINDS, *code.KINDS)
_BY_ID = {language_id: kind for kind in FILE_KINDS for language_id in kind.ids}
_BY_GLOB = {glob: kind for kind in FILE_KINDS for glob in kind.globs}


def kind_named(language_id: str) -> FileKind:
    if language_id not in _BY_ID:
        names = ", ".join(sorted(kind.ids[0] for kind in FILE_KINDS))
        raise ShuddhoError(f"{language_id!r} is not a kind of file: use one of {names}")
    return _BY_ID[language_id]


def kind_by_name(path: str) -> FileKind | None:
    """A whole name wins over an ending, and a longer ending over a shorter one."""
    name = PurePath(path).name.lower()
    globs = (name, *(f"*{name[at:]}" for at, letter in enumerate(name) if letter == "."))
    return next(filter(None, map(_BY_GLOB.get, globs)), None)


def kind_of_file(name: str, language_id: str = "") -> FileKind:
    """The kind that the editor names, else the one that the file's name shows, else plain text."""
    return _BY_ID.get(language_id) or kind_by_name(name) or markup.PLAIN_TEXT
