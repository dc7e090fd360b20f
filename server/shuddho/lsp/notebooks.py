"""Follow LSP's notebook sync. Each cell is a document."""

from collections.abc import Iterable

from lsprotocol import types

from shuddho.lsp.document import Document
from shuddho.lsp.session import Session

SYNC = types.NotebookDocumentSyncOptions([types.NotebookDocumentFilterWithNotebook(notebook="*")])


class Notebooks:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._cell_uris: dict[str, list[str]] = {}

    def open(self, notebook: types.NotebookDocument, texts: Iterable[types.TextDocumentItem]) -> None:
        self.close(notebook.uri)
        self._arrange(notebook.uri, [cell.document for cell in notebook.cells], texts)

    def change(self, uri: str, cells: types.NotebookDocumentCellChanges) -> None:
        if uri not in self._cell_uris:
            return
        if structure := cells.structure:
            order, array = list(self._cell_uris[uri]), structure.array
            order[array.start : array.start + array.delete_count] = [cell.document for cell in array.cells or ()]
            closed = {one.uri for one in structure.did_close or ()} | (set(self._cell_uris[uri]) - set(order))
            for document in self._documents(closed):
                self._session.drop(document)
            self._session.note_stale(self._documents(order))
            self._arrange(uri, order, structure.did_open or ())
        for edit in cells.text_content or ():
            for document in self._documents([edit.document.uri]):
                self._session.edit(document, edit.changes, edit.document.version)

    def close(self, uri: str) -> None:
        if uri in self._cell_uris:
            self._session.close(uri, self._documents(self._cell_uris.pop(uri)))

    def _arrange(self, uri: str, order: list[str], texts: Iterable[types.TextDocumentItem]) -> None:
        self._cell_uris[uri] = order
        new = {item.uri: Document(item, self._session.units, uri) for item in texts}
        cells = [new.get(cell) or self._session.document(cell) for cell in order]
        self._session.open(uri, list(dict.fromkeys(filter(None, cells))))

    def _documents(self, uris: Iterable[str]) -> list[Document]:
        return list(dict.fromkeys(filter(None, map(self._session.document, uris))))
