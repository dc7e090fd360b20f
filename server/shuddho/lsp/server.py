"""The server's state, and a handler for each message."""

from collections.abc import Callable, Sequence
from functools import cache

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified
from pygls.lsp.server import LanguageServer

from shuddho import Checker, Finding, __version__
from shuddho.lsp.document import Document
from shuddho.lsp.editor import EMPTY_REPORT, Editor
from shuddho.lsp.positions import Units
from shuddho.lsp.protocol import Protocol
from shuddho.lsp.quick_fixes import quick_fixes
from shuddho.lsp.scheduler import Scheduler


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self, load_checker: Callable[[], Checker]) -> None:
        super().__init__("shuddho", __version__, protocol_cls=Protocol)
        self.documents: dict[str, Document] = {}
        self.editor = Editor(self.protocol)
        self.scheduler = Scheduler(self._check, on_result=self._announce, on_trouble=self.editor.show_trouble)
        # Not loaded yet: if that fails, there has to be an editor to tell.
        self._checker = cache(load_checker)

    def _check(self, paragraphs: Sequence[str]) -> list[list[Finding]]:
        return self._checker().check_paragraphs(paragraphs, on_error=self.editor.show_trouble)

    def _announce(self, document: Document) -> None:
        self.editor.announce(document, self.scheduler.is_final(document))


def create_server(load_checker: Callable[[], Checker]) -> Server:
    server = Server(load_checker)
    server.feature(types.INITIALIZE)(on_initialize)
    server.feature(types.SHUTDOWN)(on_shutdown)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(on_open)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(on_change)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(on_close)
    menu = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, menu)(on_code_action)
    return server


def on_initialize(ls: Server, params: types.InitializeParams) -> None:
    ls.editor.learn_capabilities(params.capabilities)
    if ls.editor.pulls:
        options = types.DiagnosticOptions(
            identifier="shuddho", inter_file_dependencies=False, workspace_diagnostics=False
        )
        ls.feature(types.TEXT_DOCUMENT_DIAGNOSTIC, options)(on_pull)


def on_shutdown(ls: Server, _params: None) -> None:
    for document in ls.documents.values():
        ls.scheduler.forget(document)


def on_open(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    if reopened := ls.documents.get(params.text_document.uri):
        ls.scheduler.forget(reopened)
    document = Document(params.text_document, Units(ls.server_capabilities.position_encoding or "utf-16"))
    ls.documents[document.uri] = document
    ls.scheduler.schedule(document)


def on_change(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    if document := ls.documents.get(params.text_document.uri):
        for change in params.content_changes:
            document.apply(change)
        document.version = params.text_document.version
        ls.editor.note_edit(document)
        ls.scheduler.schedule(document)


def on_close(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    if document := ls.documents.pop(params.text_document.uri, None):
        ls.scheduler.forget(document)
        ls.editor.note_close(document)


async def on_pull(ls: Server, params: types.DocumentDiagnosticParams) -> bytes:
    """Answer for the newest text, even if it changed while the request waited."""
    is_ready = ls.scheduler.is_presentable if ls.editor.can_refresh else ls.scheduler.is_final
    while document := ls.documents.get(params.text_document.uri):
        if is_ready(document):
            return ls.editor.report(document, ls.scheduler.is_final(document))
        await ls.scheduler.progress()
    return EMPTY_REPORT


async def on_code_action(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    document = ls.documents.get(params.text_document.uri)
    kinds = params.context.only
    if document is None or (kinds and {types.CodeActionKind.Empty, types.CodeActionKind.QuickFix}.isdisjoint(kinds)):
        return []
    version = document.version
    while not ls.scheduler.is_presentable(document):
        await ls.scheduler.progress()
    if document.version != version:
        raise JsonRpcContentModified
    return quick_fixes(document, params.range)
