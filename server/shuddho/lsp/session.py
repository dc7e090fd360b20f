"""All that the server knows, and what follows from each change to it."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from lsprotocol import types

from shuddho.lsp.autocorrect import Autocorrect
from shuddho.lsp.closed_files import ClosedFiles
from shuddho.lsp.closed_reports import ClosedReports
from shuddho.lsp.configuration import Configuration
from shuddho.lsp.document import Document
from shuddho.lsp.editor import Editor
from shuddho.lsp.hover import Hover
from shuddho.lsp.open_reports import OpenReports, full_report
from shuddho.lsp.positions import Units
from shuddho.lsp.project import Project
from shuddho.lsp.scheduler import Scheduler, Soon
from shuddho.lsp.settings_files import SettingsFiles
from shuddho.lsp.sifting import Scope
from shuddho.lsp.tree import Tree
from shuddho.lsp.uris import Key, key_of
from shuddho.lsp.watching import Watcher
from shuddho.lsp.worker_process import WorkerProcess
from spell_engine.project.settings import Settings


class Session:
    def __init__(self, editor: Editor, project: Project, options: object, position_encoding: str) -> None:
        self.editor, self.project = editor, project
        self.units = Units(position_encoding)
        self.scheduler = Scheduler(self._announce, editor.show_trouble)
        self.autocorrect = Autocorrect(project)
        self.hover = Hover(editor, project)
        self.configuration = Configuration(editor, options, self._set_editor_settings)
        self.closed_reports = ClosedReports(editor, project, self.scheduler)
        self._open_reports = OpenReports(editor, project, self._announce_cells)
        self._documents: dict[Key, Document] = {}
        settings_watcher = Watcher(self._take_disk_changes, editor.show_trouble, is_tree=False)
        self._settings_files = SettingsFiles(project.workspace, settings_watcher)
        tree_watcher = Watcher(self._take_disk_changes, editor.show_trouble, is_tree=True)
        tree = Tree(project.workspace, tree_watcher, editor.show_trouble)
        worker = WorkerProcess(position_encoding, project.packs, editor.show_trouble)
        self.closed_files = ClosedFiles(
            editor, project, self.scheduler, self.closed_reports, tree, worker, self._follow_settings_files
        )
        project.workspace.set_editor_settings(self.configuration.values)
        self._background: asyncio.Task[None] | None = None

    def start(self) -> None:
        async def run() -> None:
            await self.configuration.settle()
            self.scheduler.start()
            self.closed_reports.route.expect_pull()
            self.apply_settings()
            await self.closed_files.run()

        self._background = self._background or asyncio.create_task(run())

    def stop(self) -> None:
        if self._background:
            self._background.cancel()
        self.project.second_look.stop()
        for document in self._documents.values():
            self.scheduler.forget(document)
        self._documents.clear()

    def document(self, uri: str) -> Document | None:
        return self._documents.get(key_of(uri))

    def open(self, uri: str, documents: Sequence[Document]) -> None:
        """A file's one document, or all of a notebook's cells, of which some may be open already."""
        self.start()
        file, cells = key_of(uri), list(documents)
        for document in documents:
            if (old := self.document(document.uri)) and old is not document:
                self.drop(old)
            self._documents[key_of(document.uri)] = document
            document.cells = cells
        self.closed_reports.note_open(file)
        place = self.project.place_of(file)
        # Nothing may have been watching its folders so far.
        has_new_settings = self.project.workspace.refresh([place] if place else [])
        self._start(cells, self.project.settings_of(file))
        if has_new_settings:
            self.apply_settings()
        elif place:
            self._settings_files.follow_folders_of(place)
        self._follow_settings_files()

    def edit(self, document: Document, changes: Iterable[types.TextDocumentContentChangeEvent], version: int) -> None:
        for change in changes:
            document.apply(change)
            self.autocorrect.note_edit(document)
        document.version = version
        self._open_reports.note_edit(document)
        self.scheduler.note_edit(document)

    def drop(self, document: Document) -> None:
        self._documents.pop(key_of(document.uri), None)
        self.scheduler.forget(document)
        self._open_reports.withdraw(document)
        # With no cycle left, its text is freed at once, and not when the garbage collector comes round.
        document.cells.remove(document)

    def close(self, uri: str, documents: Iterable[Document]) -> None:
        for document in documents:
            self.drop(document)
        if isinstance(file := key_of(uri), Path):
            self.closed_files.note_close(file)
        self.closed_reports.note_close(file, uri)

    def note_stale(self, documents: Iterable[Document]) -> None:
        for document in documents:
            self._open_reports.note_stale(document)

    def pull(self, uri: str, known_id: str | None) -> Soon[bytes]:
        """Answer for the newest text, even if it changed while the request waited."""
        is_enough = self.scheduler.is_presentable if self.editor.can_refresh else self.scheduler.is_final

        def is_ready() -> bool:
            if not (document := self.document(uri)):
                return True
            self._open_reports.note_pull(document)
            # An edit to another cell may change this one's findings.
            return is_enough(document) and all(cell.analysis.is_scanned or is_enough(cell) for cell in document.cells)

        def report() -> bytes:
            if document := self.document(uri):
                return self._open_reports.report(document, known_id, self.scheduler.is_final(document))
            return full_report(self.closed_reports.diagnostics(key_of(uri)) * self.closed_reports.route.is_pulled)

        return self.scheduler.once(is_ready, report)

    def ask[T](
        self, uri: str, is_ready: Callable[[Document], bool], answer: Callable[[Document], T], *, otherwise: T
    ) -> Soon[T]:
        """Answer for the present text, or `otherwise` if it is not open, or changes before it is ready."""
        if not (document := self.document(uri)):
            return otherwise
        version = document.version

        def is_stale() -> bool:
            return document.version != version or self.document(uri) is not document

        return self.scheduler.once(
            lambda: is_stale() or is_ready(document), lambda: otherwise if is_stale() else answer(document)
        )

    def note_disk_changes(self, uris: Iterable[str]) -> None:
        """As the editor tells them, which helps where nothing is watched."""
        self._take_disk_changes({path for path in map(key_of, uris) if isinstance(path, Path)})

    def apply_settings(self) -> None:
        """Check again whatever no longer has the settings that it was checked by."""
        has_changed = False
        for document in list(self._documents.values()):
            if (settings := self.project.settings_of(document.file)) != document.settings:
                has_changed = True
                self.note_stale(document.cells)
                self._start(document.cells, settings)
        if has_changed:
            self.project.forget_checkers()
        files = [*self.closed_reports.open_files, *(root / "file" for root in self.project.workspace.roots)]
        for place in filter(None, map(self.project.place_of, files)):
            self._settings_files.follow_folders_of(place)
        self._follow_settings_files()
        self.closed_files.rescan()

    def _set_editor_settings(self, values: object) -> None:
        self.project.workspace.set_editor_settings(values)
        self.apply_settings()

    def _take_disk_changes(self, paths: set[Path]) -> None:
        if self._settings_files.reload(paths):
            self.apply_settings()
        else:
            self.closed_files.note_changes(paths)

    def _follow_settings_files(self) -> None:
        self._settings_files.follow_files()
        changed = self.project.update_faults()
        self.closed_reports.update(changed)
        for document in filter(None, map(self._documents.get, changed)):
            self._redraw(document)

    def _start(self, documents: Sequence[Document], settings: Settings | None) -> None:
        scope = Scope()
        for document in documents:
            document.start(settings, self.project.stages(settings or Settings()), scope)
        for document in reversed(documents):
            self.scheduler.schedule(document)
        self._offer_hover()

    def _offer_hover(self) -> None:
        self.hover.offer(any(one.settings and one.settings.hover for one in self._documents.values()))

    def _redraw(self, document: Document) -> None:
        self._open_reports.note_stale(document)
        if self.scheduler.is_checked(document):
            self.scheduler.schedule(document)

    def _announce(self, document: Document) -> None:
        self._open_reports.announce(document, self.scheduler.is_settled(document))
        for cell in document.cells:
            if cell is not document and cell.underlines.has_news:
                cell.underlines.has_news = False
                self._redraw(cell)

    def _announce_cells(self) -> None:
        for document in self._documents.values():
            if document.is_cell:
                self._redraw(document)
