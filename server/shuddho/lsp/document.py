"""An open document: its text, its findings, and where the writer is typing."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from lsprotocol import types

from shuddho import Finding
from shuddho.lsp.analysis import Analysis, SectionAnalysis
from shuddho.lsp.notebook_json import NotebookAnalysis
from shuddho.lsp.positions import Lines, Units
from shuddho.lsp.revisions import Revisions
from shuddho.lsp.sifting import Scope
from shuddho.lsp.underlines import Mark, Underlines
from shuddho.lsp.uris import Key, key_of, name_of
from shuddho.lsp.verdicts import Stages, Verdicts
from spell_engine.project.settings import Settings
from spell_engine.prose.kinds import NOTEBOOK, cell_kind, kind_id_of_file, kind_of_file

# A word that ends in one of these is not finished: doesn' or می‌
_WORD_JOINERS = ("'", "’", "\u200c", "\u200d")
_LONGEST_FINDING = 200
_serials = count()


class Document:
    """It has no findings until it is started. For a cell, `notebook` is the URI of its notebook."""

    def __init__(self, item: types.TextDocumentItem, units: Units, notebook: str | None = None) -> None:
        self.uri, self.version, self.serial = item.uri, item.version, next(_serials)
        self.is_cell = notebook is not None
        self.file: Key = key_of(notebook or item.uri)
        self.name = name_of(notebook or item.uri)
        self.lines = Lines(item.text, units)
        path = str(self.file) if isinstance(self.file, Path) else self.name
        self.kind = cell_kind(item.language_id) if self.is_cell else kind_of_file(path, item.language_id, item.text)
        self.is_notebook_json = not self.is_cell and kind_id_of_file(self.name) == NOTEBOOK
        self.cells = [self]
        """All of its file's open documents, in a list that they share."""

        self.settings: Settings | None = None
        """None while it is not checked."""

        self.analysis = Analysis()
        self.underlines = Underlines(self.lines, Settings())
        self.caret: int | None = None
        """Where the last edit ended, until the writer pauses."""

        self.focus = 0
        """Where the writer was last seen."""

        self._verdicts: Verdicts | None = None
        self._revisions = Revisions()  # They outlast a change of settings, as when a word is added.

    def start(self, settings: Settings | None, stages: Stages, scope: Scope) -> None:
        """Begin afresh. What is known of its paragraphs is kept only if the settings are the same."""
        if settings != self.settings:
            self.settings, self._verdicts = settings, None
        self.underlines = Underlines(self.lines, settings or Settings())
        if settings is None or self.kind is None:
            self.analysis = Analysis()
            return
        verdicts = self._verdicts = self._verdicts or Verdicts(stages, settings)
        if self.is_notebook_json:
            self.analysis = NotebookAnalysis(self.lines, verdicts, self.underlines, identifiers=settings.identifiers)
        else:
            scanner = self.kind.scanner_for(identifiers=settings.identifiers)
            self.analysis = SectionAnalysis(self.lines, scanner, verdicts, self.underlines, self._revisions, scope)

    @property
    def is_scanned(self) -> bool:
        """Any cell may hold the excuse for another's finding."""
        return all(cell.analysis.is_scanned for cell in self.cells)

    def advance(self) -> None:
        """Do one slice of the work that is left. After a keystroke, that is all of it."""
        if unscanned := next((cell for cell in self.cells if not cell.analysis.is_scanned), None):
            unscanned.analysis.scan_slice()
        if self.is_scanned:
            self.analysis.check_slice(self.focus)

    def drop_findings(self) -> None:
        self.analysis.note_edit(0, len(self.lines.text), 0)

    def apply(self, change: types.TextDocumentContentChangeEvent) -> None:
        is_partial = isinstance(change, types.TextDocumentContentChangePartial)
        start, end = self.span(change.range) if hasattr(change, "range") else (0, len(self.lines.text))
        self.lines.replace(start, end, change.text)
        for follower in (self.analysis, self._revisions):
            follower.note_edit(start, end, len(change.text) - (end - start))
        self.caret = start + len(change.text) if is_partial else None
        self.focus = start

    def span(self, lsp_range: types.Range) -> tuple[int, int]:
        start, end = sorted(self.lines.offset(side.line, side.character) for side in (lsp_range.start, lsp_range.end))
        return start, end

    def marks_touching(self, start: int, end: int) -> Iterator[tuple[Finding, Mark]]:
        """Each with its finding, counted from the document's start."""
        for offset, mark in self.underlines.shown(start - _LONGEST_FINDING, end + 1):
            if (finding := mark.at(offset)).end >= start:
                yield self.analysis.tempered(finding), mark

    def finding_being_typed(self) -> Finding | None:
        if self.caret is None:
            return None
        last_letter_end = self.caret - (self.lines.text.between(self.caret - 1, self.caret) in _WORD_JOINERS)
        touching = self.marks_touching(last_letter_end, self.caret)
        return next((finding for finding, _ in touching if finding.start < self.caret), None)

    def diagnostics(self) -> bytes:
        return self.underlines.encode(withheld=self.finding_being_typed())
