"""The analysis of a notebook that is open as its JSON. An edit may move any cell, so each one scans them all."""

import logging

from shuddho.lsp.analysis import Analysis
from shuddho.lsp.positions import Lines
from shuddho.lsp.underlines import Mark, Underlines
from shuddho.lsp.verdicts import CHARACTERS_PER_SLICE, Verdicts
from spell_engine.excuses import Excuses
from spell_engine.prose.notebooks import Notebook, NotebookError
from spell_engine.prose.sections import Paragraph

logger = logging.getLogger(__name__)


class NotebookAnalysis(Analysis):
    def __init__(self, lines: Lines, verdicts: Verdicts, underlines: Underlines, *, identifiers: bool) -> None:
        self.is_scanned = False
        self._text, self._verdicts, self._underlines, self._identifiers = lines.text, verdicts, underlines, identifiers
        self._notebook: Notebook | None = None
        self._unchecked: list[Paragraph] = []

    @property
    def is_complete(self) -> bool:
        return self.is_scanned and not self._notebook

    def note_edit(self, start: int, end: int, shift: int) -> None:
        self._underlines.note_edit(0, len(self._text) - shift, shift)
        self.is_scanned = False

    def scan_slice(self) -> None:
        self.is_scanned, self._notebook = True, None
        try:
            self._notebook = Notebook(str(self._text), identifiers=self._identifiers)
            self._unchecked = list(self._notebook.outline.paragraphs)
        except NotebookError as error:  # JSON is broken most of the time while it is typed.
            logger.info("A notebook is not checked: %s", error)

    def check_slice(self, focus: int) -> None:
        paragraphs, cost = [], 0
        while self._unchecked and cost < CHARACTERS_PER_SLICE:
            paragraphs.append(self._unchecked.pop())
            cost += self._verdicts.cost(paragraphs[-1:])
        self._verdicts.learn(paragraphs)
        if self._notebook and not self._unchecked:
            self._underline(self._notebook)
            self._notebook = None

    def _underline(self, notebook: Notebook) -> None:
        paragraphs, directives, names = notebook.outline
        excuses = Excuses(notebook.text, directives, names)
        marks = [
            (finding.start, Mark(finding.shifted(mark.finding.start - finding.start), mark.paragraph))
            for offset, mark in self._verdicts.marks(paragraphs, 0)
            if not excuses.cover(mark.at(offset))
            for finding in notebook.in_source([mark.at(offset)])
        ]
        self._underlines.replace(0, len(self._text), marks)
        self._verdicts.forget_all_but(paragraphs)
