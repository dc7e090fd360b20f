"""What `workspace/executeCommand` can do. The server does the writing, so an editor needs no plug-in.

Invariant: no path is taken from an argument. A URI only picks one of the open documents.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable, Sequence
from inspect import signature

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from shuddho import ShuddhoError
from shuddho.lsp.diagnostics import Json, text_edits
from shuddho.lsp.document import Document
from shuddho.lsp.editor import Editor
from shuddho.lsp.fixes import sure_edits
from shuddho.lsp.session import Session
from spell_engine.project.word_lists import add_entries, user_words

ADD_WORD, IGNORE_WORD, FIX_ALL = "shuddho.addWord", "shuddho.ignoreWord", "shuddho.fixAll"
APPLY_EDIT = "shuddho.applyEdit"


async def add_word(session: Session, uri: str, word: str, dictionary: str) -> None:
    if dictionary not in ("project", "user"):
        raise ShuddhoError('the dictionary is "project" or "user"')
    path = user_words() if dictionary == "user" else session.project.dictionary_of(_document(session, uri).file)
    # It may have to wait for another editor's lock, and for the disk.
    await asyncio.to_thread(add_entries, path, [word])
    session.project.workspace.refresh([path])
    session.apply_settings()


async def ignore_word(session: Session, uri: str, word: str) -> None:
    session.project.ignored.setdefault(_document(session, uri).file, set()).add(word)
    session.apply_settings()


async def fix_all(session: Session, uri: str) -> int:
    """Returns how many words were fixed."""
    if not session.editor.applies_edits:
        raise ShuddhoError("this editor does not let a server edit its documents")
    while not all(map(session.scheduler.is_revised, cells := _document(session, uri).cells)):
        await session.scheduler.progress()
    changes = {cell.uri: text_edits(edits, cell.lines) for cell in cells if (edits := sure_edits(cell))}
    if not changes:
        return 0
    edit: Json = {"changes": changes}
    if session.editor.takes_versioned_edits:
        # With its version, an edit is refused if the writer has typed on.
        versions = [{"uri": cell.uri, "version": cell.version} for cell in cells if cell.uri in changes]
        edit = {"documentChanges": [{"textDocument": one, "edits": changes[str(one["uri"])]} for one in versions]}
    return sum(map(len, changes.values())) if await session.editor.apply_edit("Fix spelling", edit) else 0


async def apply_edit(session: Session, title: str, edit: str) -> None:
    """An action of the menu, for an editor whose menus hold only commands."""
    try:
        await session.editor.apply_edit(title, json.loads(edit))
    except (ValueError, RecursionError) as error:
        raise JsonRpcInvalidParams.of(error) from error


async def toggle_file(session: Session, uri: str) -> bool:
    """Returns whether it is on now."""
    file = _document(session, uri).file
    session.project.switched_off ^= {file}
    session.apply_settings()
    return file not in session.project.switched_off


async def toggle_autocorrect(session: Session, uri: str) -> bool:
    """Returns whether it is on now."""
    return session.autocorrect.toggle(_document(session, uri))


async def check_workspace(session: Session) -> None:
    if session.project.workspace.refresh():
        session.apply_settings()
    await session.closed_files.check_now()


_COMMANDS: dict[str, Callable[..., Awaitable[object]]] = {
    ADD_WORD: add_word,
    IGNORE_WORD: ignore_word,
    FIX_ALL: fix_all,
    "shuddho.toggleFile": toggle_file,
    "shuddho.toggleAutocorrect": toggle_autocorrect,
    "shuddho.checkWorkspace": check_workspace,
}


def offered_to(editor: Editor) -> dict[str, Callable[..., Awaitable[object]]]:
    return _COMMANDS | {APPLY_EDIT: apply_edit} if editor.takes_only_commands else _COMMANDS


async def execute(session: Session, name: str, arguments: Sequence[object]) -> object:
    """An editor shows the error that it gets for an answer."""
    if not (command := offered_to(session.editor).get(name)):
        raise JsonRpcInvalidParams(f"Shuddho has no command {name}")
    expected = list(signature(command).parameters)[1:]
    if len(arguments) != len(expected) or not all(isinstance(argument, str) for argument in arguments):
        raise JsonRpcInvalidParams(f"{name} takes these strings: {', '.join(expected) or 'none'}")
    try:
        return await command(session, *arguments)
    except ShuddhoError as error:
        raise JsonRpcException(f"Shuddho: {error}", types.LSPErrorCodes.RequestFailed) from error


def _document(session: Session, uri: str) -> Document:
    if not (document := session.document(uri)):
        raise ShuddhoError(f"{uri} is not open")
    return document
