"""The kinds of file, in one table that every front end reads."""

from pathlib import PurePath

from spell_engine.errors import ShuddhoError
from spell_engine.prose import code, markup
from spell_engine.prose.scan import FileKind

NOTEBOOK = "ipynb"  # No row of the table: its cells are documents, each of its own kind.
FILE_KINDS = (*markup.KINDS, *code.KINDS)
_BY_ID = {language_id: kind for kind in FILE_KINDS for language_id in kind.ids}
_BY_GLOB = {glob: kind for kind in FILE_KINDS for glob in kind.globs}


def kind_named(language_id: str) -> FileKind:
    if language_id not in _BY_ID:
        names = ", ".join(sorted([NOTEBOOK, *(kind.ids[0] for kind in FILE_KINDS)]))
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


def kind_id_of_file(name: str) -> str:
    """For a file on disk, which may be a notebook."""
    return NOTEBOOK if name.lower().endswith(f".{NOTEBOOK}") else kind_of_file(name).ids[0]


def is_checked_kind(name: str) -> bool:
    """Whether a walk through a folder takes the file."""
    return kind_by_name(name) is not None or kind_id_of_file(name) == NOTEBOOK


def cell_kind(language_id: str) -> FileKind | None:
    """None for a notebook's cell in a language that no scanner reads, which is not prose for that."""
    return _BY_ID.get(language_id)
