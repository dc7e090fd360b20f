"""What the server tells the editor: diagnostics, pushed or pulled but never both, and trouble."""

import logging

from lsprotocol import types

from shuddho.limits import MAX_DIAGNOSTICS
from shuddho.lsp.document import Document
from shuddho.lsp.protocol import Protocol, encode

logger = logging.getLogger(__name__)

EMPTY_REPORT = b'{"kind":"full","items":[]}'


class Editor:
    def __init__(self, protocol: Protocol) -> None:
        self.pulls = False
        self.can_refresh = False
        self._protocol = protocol
        self._owed_refresh: set[Document] = set()
        self._troubles_shown: set[str] = set()

    def learn_capabilities(self, capabilities: types.ClientCapabilities) -> None:
        text_document, workspace = capabilities.text_document, capabilities.workspace
        self.pulls = bool(text_document and text_document.diagnostic)
        self.can_refresh = bool(workspace and workspace.diagnostics and workspace.diagnostics.refresh_support)

    def announce(self, document: Document, is_final: bool) -> None:
        """The document has new diagnostics."""
        if not self.pulls:
            self._publish(document, self._diagnostics(document))
        elif is_final and document in self._owed_refresh:
            self._owed_refresh.remove(document)
            self._protocol.send_request(types.WORKSPACE_DIAGNOSTIC_REFRESH)

    def report(self, document: Document, is_final: bool) -> bytes:
        """The answer to a pull. If more is to come, the editor is asked to pull again once it has."""
        if not is_final:
            self._owed_refresh.add(document)
        return b'{"kind":"full","items":%s}' % self._diagnostics(document)

    def note_edit(self, document: Document) -> None:
        # The editor pulls after an edit without being asked.
        self._owed_refresh.discard(document)

    def note_close(self, document: Document) -> None:
        self._owed_refresh.discard(document)
        if not self.pulls:
            self._publish(document, b"[]")

    def show_trouble(self, trouble: object) -> None:
        """Once, however many keystrokes run into it."""
        message = f"Shuddho: {trouble}"
        if message not in self._troubles_shown:
            self._troubles_shown.add(message)
            logger.error("%s", message)
            self._protocol.notify(types.WINDOW_SHOW_MESSAGE, types.ShowMessageParams(types.MessageType.Error, message))

    def _diagnostics(self, document: Document) -> bytes:
        diagnostics = document.diagnostics()
        if document.encoder.is_truncated:
            self.show_trouble(f"{document.name} has over {MAX_DIAGNOSTICS:,} findings; the rest are not underlined")
        return diagnostics

    def _publish(self, document: Document, diagnostics: bytes) -> None:
        params = b'{"uri":%s,"version":%d,"diagnostics":%s}' % (encode(document.uri), document.version, diagnostics)
        self._protocol.notify_encoded(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)
