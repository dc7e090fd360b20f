"""Get the diagnostics of open documents to the editor: pushed or pulled, but never both."""

from collections.abc import Callable

from shuddho.limits import MAX_DIAGNOSTICS
from shuddho.lsp.diagnostics import as_last_member
from shuddho.lsp.document import Document
from shuddho.lsp.editor import Editor
from shuddho.lsp.encoding import encode
from shuddho.lsp.project import Project
from shuddho.lsp.routes import Route


def full_report(diagnostics: bytes) -> bytes:
    return as_last_member(b'{"kind":"full","items":', diagnostics)


class OpenReports:
    def __init__(self, editor: Editor, project: Project, on_cells_pushed: Callable[[], None]) -> None:
        self._editor, self._project, self._on_cells_pushed = editor, project, on_cells_pushed
        self._owed_refresh: set[Document] = set()
        self._pushed: set[Document] = set()
        # vscode-languageclient 9 pulls every document but a cell.
        self._cells = Route(self._reroute_cells, may_pull=editor.pulls)

    def announce(self, document: Document, is_settled: bool) -> None:
        """The document has new diagnostics. They are worth another pull once they are settled."""
        if document.is_cell:
            self._cells.expect_pull()
        if self._cells.is_pushed if document.is_cell else not self._editor.pulls:
            self._pushed.add(document)
            self._editor.publish(document.uri, self._diagnostics(document), document.version)
        elif is_settled and document in self._owed_refresh:
            self._owed_refresh.remove(document)
            self._editor.refresh()

    def note_pull(self, document: Document) -> None:
        if document.is_cell:
            self._cells.note_pull()

    def report(self, document: Document, known_id: str | None, is_final: bool) -> bytes:
        """The answer to a pull. If more may come, the editor is asked to pull again once it has."""
        if not is_final:
            self.note_stale(document)
        diagnostics = self._diagnostics(document)
        if document.is_cell:  # An editor hands its ids to a workspace pull too, which would take a cell for closed.
            return full_report(diagnostics)
        # An edit or a reopening may have taken the editor's underlines away, so those always get a full report.
        result_id = f"{hash((document.serial, document.version, diagnostics)):x}"
        if result_id == known_id:
            return encode({"kind": "unchanged", "resultId": result_id})
        return as_last_member(b'{"kind":"full","resultId":%s,"items":' % encode(result_id), diagnostics)

    def note_stale(self, document: Document) -> None:
        """Its diagnostics will change, and the editor cannot know."""
        self._owed_refresh.add(document)

    def note_edit(self, document: Document) -> None:
        # The editor pulls after an edit without being asked.
        self._owed_refresh.discard(document)

    def withdraw(self, document: Document) -> None:
        self._owed_refresh.discard(document)
        if document in self._pushed:
            self._pushed.remove(document)
            self._editor.publish(document.uri, b"", document.version)

    def _reroute_cells(self) -> None:
        if self._cells.is_pushed:
            self._on_cells_pushed()
        else:
            for cell in list(self._pushed):
                self.withdraw(cell)

    def _diagnostics(self, document: Document) -> bytes:
        diagnostics = document.diagnostics()
        if document.underlines.is_truncated:
            trouble = f"{document.name} has over {MAX_DIAGNOSTICS:,} findings; the rest are not underlined"
            self._editor.show_trouble(trouble)
        return self._project.faults.get(document.file, b"") + diagnostics
