"""A handler for each message."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from shuddho import __version__
from shuddho.lsp import actions, autocorrect, commands, notebooks
from shuddho.lsp.conversion import create_converter
from shuddho.lsp.diagnostics import Json, text_edits
from shuddho.lsp.document import Document
from shuddho.lsp.editor import Editor
from shuddho.lsp.project import Project
from shuddho.lsp.protocol import Protocol
from shuddho.lsp.scheduler import Soon
from shuddho.lsp.session import Session
from shuddho.lsp.uris import key_of


class Server(LanguageServer):
    protocol: Protocol
    # These are made by `initialize`, before which the protocol lets no other message in.
    session: Session
    notebooks: notebooks.Notebooks

    def __init__(self, packs: Sequence[Path]) -> None:
        super().__init__(
            "shuddho",
            __version__,
            notebook_document_sync=notebooks.SYNC,
            protocol_cls=Protocol,
            converter_factory=create_converter,
        )
        self.packs = packs


def create_server(packs: Sequence[Path]) -> Server:
    server = Server(packs)
    handlers: dict[str, Callable[..., Any]] = {
        types.INITIALIZE: on_initialize,
        types.INITIALIZED: on_initialized,
        types.SHUTDOWN: on_shutdown,
        types.TEXT_DOCUMENT_DID_OPEN: on_open,
        types.TEXT_DOCUMENT_DID_CHANGE: on_change,
        types.TEXT_DOCUMENT_DID_SAVE: on_save,
        types.TEXT_DOCUMENT_DID_CLOSE: on_close,
        types.NOTEBOOK_DOCUMENT_DID_OPEN: on_notebook_open,
        types.NOTEBOOK_DOCUMENT_DID_CHANGE: on_notebook_change,
        types.NOTEBOOK_DOCUMENT_DID_CLOSE: on_notebook_close,
        types.WORKSPACE_DID_CHANGE_CONFIGURATION: on_configuration,
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES: on_watched_files,
        types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: on_folders,
        types.WORKSPACE_EXECUTE_COMMAND: on_command,
    }
    for method, handler in handlers.items():
        server.feature(method)(handler)
    menu = types.CodeActionOptions(code_action_kinds=[actions.QUICK_FIX, actions.SOURCE_FIX_ALL])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, menu)(on_code_action)
    server.feature(types.TEXT_DOCUMENT_ON_TYPE_FORMATTING, autocorrect.OPTIONS)(on_type)
    for method in (types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_CODE_ACTION):
        server.protocol.prepare_for(method)
    return server


def on_initialize(ls: Server, params: types.InitializeParams) -> None:
    editor = Editor(ls.protocol, params)
    roots = [folder.uri for folder in params.workspace_folders or ()] or filter(None, [ls.workspace.root_uri])
    project = Project(ls.packs, map(key_of, roots), editor)
    encoding = types.PositionEncodingKind(ls.workspace.position_encoding).value
    ls.session = Session(editor, project, params.initialization_options, encoding)
    ls.notebooks = notebooks.Notebooks(ls.session)
    # pygls advertises these, and `on_command` runs them.
    ls.protocol.fm.commands.update(commands.offered_to(editor))
    if editor.pulls:
        options = types.DiagnosticOptions(
            identifier="shuddho", inter_file_dependencies=False, workspace_diagnostics=editor.may_pull_workspace
        )
        ls.feature(types.TEXT_DOCUMENT_DIAGNOSTIC, options)(on_pull)
    if editor.may_pull_workspace:
        ls.feature(types.WORKSPACE_DIAGNOSTIC)(on_workspace_pull)
    if ls.session.hover.is_offered_from_the_start():
        ls.feature(types.TEXT_DOCUMENT_HOVER)(on_hover)
    if params.process_id:
        ls.protocol.end_with(params.process_id)


def on_initialized(ls: Server, _params: types.InitializedParams) -> None:
    # pygls advertises each handler that it has at `initialize`, so this one comes late.
    if types.TEXT_DOCUMENT_HOVER not in ls.protocol.fm.features:
        ls.feature(types.TEXT_DOCUMENT_HOVER)(on_hover)
    ls.session.start()


def on_shutdown(ls: Server, _params: None) -> None:
    ls.session.stop()


def on_open(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    ls.session.open(params.text_document.uri, [Document(params.text_document, ls.session.units)])


def on_change(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    if document := ls.session.document(params.text_document.uri):
        ls.session.edit(document, params.content_changes, params.text_document.version)


def on_save(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    ls.session.note_disk_changes([params.text_document.uri])


def on_close(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    if document := ls.session.document(params.text_document.uri):
        ls.session.close(document.uri, [document])


def on_notebook_open(ls: Server, params: types.DidOpenNotebookDocumentParams) -> None:
    ls.notebooks.open(params.notebook_document, params.cell_text_documents)


def on_notebook_change(ls: Server, params: types.DidChangeNotebookDocumentParams) -> None:
    if params.change.cells:
        ls.notebooks.change(params.notebook_document.uri, params.change.cells)


def on_notebook_close(ls: Server, params: types.DidCloseNotebookDocumentParams) -> None:
    ls.notebooks.close(params.notebook_document.uri)


def on_configuration(ls: Server, params: types.DidChangeConfigurationParams) -> None:
    ls.session.configuration.note_change(params.settings)


def on_watched_files(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    ls.session.note_disk_changes(change.uri for change in params.changes)


def on_folders(ls: Server, params: types.DidChangeWorkspaceFoldersParams) -> None:
    added, removed = ([key_of(one.uri) for one in some] for some in (params.event.added, params.event.removed))
    ls.session.project.change_roots(added, removed)
    ls.session.apply_settings()


def on_pull(ls: Server, params: types.DocumentDiagnosticParams) -> Soon[bytes]:
    return ls.session.pull(params.text_document.uri, params.previous_result_id)


def on_workspace_pull(ls: Server, params: types.WorkspaceDiagnosticParams) -> Soon[bytes]:
    return ls.session.closed_reports.answer(params)


def on_code_action(ls: Server, params: types.CodeActionParams) -> Soon[list[Json]]:
    return actions.code_actions(ls.session, params.text_document.uri, params.range, params.context.only or ())


def on_type(ls: Server, params: types.DocumentOnTypeFormattingParams) -> Soon[list[Json]]:
    def edits(document: Document) -> list[Json]:
        return text_edits(ls.session.autocorrect.edits(document, params.position, params.ch), document.lines)

    return ls.session.ask(params.text_document.uri, ls.session.scheduler.is_scanned, edits, otherwise=[])


def on_hover(ls: Server, params: types.HoverParams) -> Soon[Json | None]:
    describe = partial(ls.session.hover.at, position=params.position)
    return ls.session.ask(params.text_document.uri, ls.session.scheduler.is_scanned, describe, otherwise=None)


def on_command(ls: Server, params: types.ExecuteCommandParams) -> Soon[object]:
    return commands.execute(ls.session, params.command, params.arguments or ())
