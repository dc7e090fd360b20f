"""The analysis of a notebook that is open as its JSON. An edit may move any cell, so each one scans them all."""

import logging
from collections.abc import Sequence

from rapidfuzz.distance import Postfix, Prefix

from shuddho.lsp.analysis import Analysis
from shuddho.lsp.positions import Lines
from shuddho.lsp.revisions import Revisions
from shuddho.lsp.underlines import Mark, Underlines
from shuddho.lsp.verdicts import Verdicts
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
        self._is_underlined = False
        self._next_stage: int | None = None
        self._revisions, self._revised_text = Revisions(), ""  # by the offsets of the cells' text

    @property
    def is_checked(self) -> bool:
        return self.is_scanned and (self._is_underlined or not self._notebook)

    @property
    def stages_left(self) -> Sequence[int]:
        return [self._next_stage] if self._next_stage else []

    def note_edit(self, start: int, end: int, shift: int) -> None:
        self._underlines.note_edit(0, len(self._text) - shift, shift)
        self.is_scanned = False

    def scan_slice(self) -> None:
        self.is_scanned, self._notebook = True, None
        self._is_underlined, self._next_stage = False, None
        try:
            self._notebook = Notebook(str(self._text), identifiers=self._identifiers)
            self._unchecked = list(self._notebook.outline.paragraphs)
        except NotebookError as error:  # JSON is broken most of the time while it is typed.
            logger.info("A notebook is not checked: %s", error)

    def check_slice(self, focus: int) -> None:
        paragraphs, cost = [], 0
        while self._unchecked and cost < self._verdicts.slices[0]:
            paragraphs.append(self._unchecked.pop())
            cost += self._verdicts.cost(paragraphs[-1:])
        self._verdicts.learn(paragraphs)
        if self._notebook and not self._unchecked and not self._is_underlined:
            self._revisions.note_edit(*_difference(self._revised_text, self._notebook.text))
            self._revised_text, self._is_underlined = self._notebook.text, True
            self._underline(self._notebook)

    async def revise_slice(self, stage: int, focus: int, *, only_there: bool) -> None:
        if notebook := self._notebook:
            paragraphs = notebook.outline.paragraphs
            await self._verdicts.revise(paragraphs, stage)
            if self.is_checked and notebook is self._notebook and self._verdicts.next_stage(paragraphs) != stage:
                with self._underlines.watched(0, len(self._text)):
                    self._underline(notebook)

    def _underline(self, notebook: Notebook) -> None:
        paragraphs, directives, names = notebook.outline
        excuses = Excuses(notebook.text, directives, names)
        marks = [
            (finding.start, Mark(finding.shifted(mark.finding.start - finding.start), mark.paragraph))
            for offset, mark in self._verdicts.marks(paragraphs, 0, self._revisions)
            for finding in notebook.in_source(excuses.sifted([mark.at(offset)]))
        ]
        self._underlines.replace(0, len(self._text), marks)
        self._next_stage = self._verdicts.next_stage(paragraphs)
        self._verdicts.forget_all_but(paragraphs)


def _difference(old: str, new: str) -> tuple[int, int, int]:
    """As one edit: its start, its end, and how much it grows the text."""
    start = Prefix.similarity(old, new)
    kept_end = Postfix.similarity(old[start:], new[start:])
    return start, len(old) - kept_end, len(new) - len(old)
