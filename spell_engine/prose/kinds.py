"""The kinds of file, in one table that every front end reads."""

import os

from spell_engine.errors import ShuddhoError
from spell_engine.prose import code, markup
from spell_engine.prose.scan import FileKind, pattern

NOTEBOOK = "ipynb"  # No row of the table: its cells are documents, each of its own kind.
FILE_KINDS = (*markup.KINDS, *code.KINDS)
_BY_ID = {language_id: kind for kind in FILE_KINDS for language_id in kind.ids}
_BY_GLOB = {glob: kind for kind in FILE_KINDS for glob in kind.globs}
_REQUIREMENTS = r"(?:requirements/[^/]*|/(?:[\w.]+-)?requirements[^/]*)\.(?:txt|in)$"
_NAMED_BY_START = ("dockerfile.", "containerfile.", "makefile.")
_SHEBANG = r"#! ?(?:\S*/env (?:-S )?|\S*/)([a-z]+)"
_LANGUAGE_OF_PROGRAM = {"node": "javascript", "dash": "sh", "ksh": "sh", "pwsh": "powershell"}


def kind_named(language_id: str) -> FileKind:
    if language_id not in _BY_ID:
        names = ", ".join(sorted([NOTEBOOK, *(kind.ids[0] for kind in FILE_KINDS)]))
        raise ShuddhoError(f"{language_id!r} is not a kind of file: use one of {names}")
    return _BY_ID[language_id]


def kind_of_file(path: str, language_id: str = "", text: str = "") -> FileKind:
    """The kind that the editor names, else the one that the file's name or first line shows, else plain text."""
    named = _BY_ID.get(language_id, markup.PLAIN_TEXT)
    shown = _BY_ID.get(known_kind_id(path, text), named)
    # Plain text is what an editor calls any kind that it does not know, and every editor knows Markdown.
    is_chosen = named is not markup.PLAIN_TEXT or (language_id in named.ids and shown.ids[0] == "markdown")
    return named if is_chosen else shown


def kind_id_of_file(path: str, text: str = "") -> str:
    """For a file on disk, which may be a notebook."""
    return known_kind_id(path, text) or markup.PLAIN_TEXT.ids[0]


def known_kind_id(path: str, text: str = "") -> str:
    """Empty for a file of no known kind. A whole name wins over an ending, and a longer ending over a shorter one."""
    folder, name = os.path.split(path.lower())
    if name.endswith((".txt", ".in")) and pattern(_REQUIREMENTS).search(f"{folder[-13:]}/{name}"):
        return "pip-requirements"
    if name.endswith(f".{NOTEBOOK}"):
        return NOTEBOOK
    endings = (f"*{name[at:]}" for at, letter in enumerate(name) if letter == ".")
    kind = next(filter(None, map(_BY_GLOB.get, (name, *endings))), None)
    if not kind and name.startswith(_NAMED_BY_START):
        kind = _BY_GLOB.get(name.partition(".")[0])
    if not kind and (shebang := pattern(_SHEBANG).match(text)):
        kind = _BY_ID.get(_LANGUAGE_OF_PROGRAM.get(shebang[1], shebang[1]))
    return kind.ids[0] if kind else ""


def cell_kind(language_id: str) -> FileKind | None:
    """None for a notebook's cell in a language that no scanner reads, which is not prose for that."""
    return _BY_ID.get(language_id)
