"""Keep a document's underlines up to date, scanning and checking again only what an edit reaches."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from shuddho import Finding
from shuddho.lsp.anchors import Anchors, moved
from shuddho.lsp.positions import Lines
from shuddho.lsp.revisions import Revisions
from shuddho.lsp.sifting import Scope, Sieve
from shuddho.lsp.underlines import Underlines
from shuddho.lsp.verdicts import Verdicts
from spell_engine.prose.scan import Scanner
from spell_engine.prose.sections import REACH, Paragraph, Section, paragraph_before, section_at

Run = Sequence[tuple[int, Section]]
"""Sections that follow one another, each with its offset."""

_SECTIONS_PER_SCAN = 20
_SECTIONS_PER_RUN = 100


class Part(NamedTuple):
    lead_in: str
    section: Section
    is_in_doubt: bool = False
    """The text just after it has changed. It is scanned again, and nearly always comes out the same."""


class Analysis:
    """Works in slices: scanning, checking, then revising. This base class finds nothing, and serves excluded files."""

    is_scanned = True

    @property
    def is_checked(self) -> bool:
        return True

    @property
    def stages_left(self) -> Sequence[int]:
        """The later ones that have work to do on what is checked."""
        return ()

    def note_edit(self, start: int, end: int, shift: int) -> None:
        """The text from `start` to `end` has been replaced, and has grown by `shift`."""

    def scan_slice(self) -> None:
        pass

    def check_slice(self, focus: int) -> None:
        """The text round `focus` comes first."""

    async def revise_slice(self, stage: int, focus: int, *, only_there: bool) -> None:
        """It has to be checked, but may be edited before this returns. The underlines have news if they changed."""

    def lead_in_before(self, offset: int) -> tuple[int, str]:
        """The nearest place at or before the offset from which a scan can start, and its lead-in."""
        return 0, ""

    def paragraph_at(self, end: int) -> Paragraph | None:
        """The one that has the letter before this offset, counted from the document's start."""
        return None

    def is_excused(self, finding: Finding) -> bool:
        return False

    def tempered(self, finding: Finding) -> Finding:
        """It is sure only if the rest of the document allows, which changes too often to be kept with the underline."""
        return finding


class SectionAnalysis(Analysis):
    def __init__(
        self,
        lines: Lines,
        scanner: Scanner,
        verdicts: Verdicts,
        underlines: Underlines,
        revisions: Revisions,
        scope: Scope,
    ) -> None:
        self.is_scanned = False
        self._text, self._scanner, self._verdicts = lines.text, scanner, verdicts
        self._underlines, self._revisions, self._scope = underlines, revisions, scope
        self._sieve = Sieve(lines, underlines, scope)
        self._parts: Anchors[Part] = Anchors()
        self._unchecked: Anchors[Section] = Anchors()
        self._unrevised: dict[int, Anchors[Section]] = {stage: Anchors() for stage in verdicts.later_stages}
        # The parts that start before the first offset follow one another, as do those from the second on.
        self._scan_from, self._scan_until = 0, len(self._text)
        self._changed_from = 0
        # The scope hears of these when the scan is over, by when most of their names have cancelled out.
        self._gone: list[Section] = []
        self._come: list[Section] = []

    @property
    def is_checked(self) -> bool:
        return self.is_scanned and not self._unchecked

    @property
    def stages_left(self) -> Sequence[int]:
        return [stage for stage, sections in self._unrevised.items() if sections]

    def note_edit(self, start: int, end: int, shift: int) -> None:
        reached = self._parts.between(start - REACH, start)
        first = reached[0][0] if reached else start
        for index, (_, part) in enumerate(reached, self._parts.index(first)):
            self._parts.items[index] = Part(part.lead_in, part.section, is_in_doubt=True)
        cut = reached[-1][0] if reached else start
        self._gone += [part.section for part in self._parts.note_edit(cut, end, shift)]
        for follower in (self._unchecked, self._underlines, self._sieve):
            follower.note_edit(cut, end, shift)
        for waiting in self._unrevised.values():
            waiting.note_edit(cut, end, shift)
        if self.is_scanned:
            self._scan_from, self._scan_until, self._changed_from = first, end + shift, first
        else:
            self._scan_from, self._changed_from = min(first, self._scan_from), min(first, self._changed_from)
            self._scan_until = max(end + shift, moved(self._scan_until, start, end, shift))
        self.is_scanned = False

    def scan_slice(self) -> None:
        start, lead_in, scans = 0, "", 0
        if last_sound := self._parts.last_before(self._scan_from):
            start, lead_in = last_sound[0] + last_sound[1].section.length, last_sound[1].section.next_lead_in
        while start < len(self._text):
            part = self._parts.at(start)
            if part and part.lead_in == lead_in and not part.is_in_doubt:
                if start >= self._scan_until:
                    break
            else:
                if scans == _SECTIONS_PER_SCAN:
                    self._scan_from, self._scan_until = start, max(start, self._scan_until)
                    return
                scans += 1
                part = self._scanned_part(start, lead_in)
            start, lead_in = start + part.section.length, part.section.next_lead_in
        self.is_scanned = True
        self._scope.exchange(self._gone, self._come)
        self._gone, self._come = [], []
        self._sieve.sift_around(self._changed_from, start)

    def check_slice(self, focus: int) -> None:
        if run := list(self._next_run(0, focus, only_there=False)):
            self._verdicts.learn(_paragraphs_of(run))
            self._underline(run)
        if self.is_checked:
            self._verdicts.forget_all_but(self._paragraphs())

    async def revise_slice(self, stage: int, focus: int, *, only_there: bool) -> None:
        await self._verdicts.revise(_paragraphs_of(list(self._next_run(stage, focus, only_there))), stage)
        # A verdict is on a paragraph's text, so one that comes after an edit is kept for when the edit is checked.
        sections = self._next_run(stage, focus, only_there) if self.is_checked else ()
        if run := list(takewhile(lambda one: not self._verdicts.cost(one[1].paragraphs, stage), sections)):
            with self._underlines.watched(*_extent(run)):
                self._underline(run)

    def lead_in_before(self, offset: int) -> tuple[int, str]:
        found = self._parts.last_before(offset + 1)
        return (found[0], found[1].lead_in) if found else (0, "")

    def paragraph_at(self, end: int) -> Paragraph | None:
        if not (found := self._parts.last_before(end)):
            return None
        paragraph = paragraph_before(found[1].section.paragraphs, end - found[0])
        return paragraph and paragraph._replace(start=found[0] + paragraph.start)

    def is_excused(self, finding: Finding) -> bool:
        return self._sieve.excuser(finding.start, finding.end, [finding])(finding)

    def tempered(self, finding: Finding) -> Finding:
        return self._sieve.scope.excuses.tempered(finding)

    def _scanned_part(self, start: int, lead_in: str) -> Part:
        section = section_at(self._text.between(start, start + REACH), 0, lead_in, self._scanner)
        part, end = Part(lead_in, section), start + section.length
        if (old := self._parts.at(start)) and old.section == section:
            self._parts.items[self._parts.index(start)] = part
            return part
        self._gone += [one.section for one in self._parts.replace(start, end, [(start, part)])]
        self._come.append(section)
        self._unchecked.replace(start, end, [(start, section)])
        self._sieve.note_section(start, section)
        return part

    def _underline(self, run: Run) -> None:
        start, end = _extent(run)
        verdicts = self._verdicts
        marks = [mark for at, section in run for mark in verdicts.marks(section.paragraphs, at, self._revisions)]
        self._underlines.replace(start, end, marks)
        self._sieve.sift(start, end)
        self._unchecked.replace(start, end)
        for stage, waiting in self._unrevised.items():
            waiting.replace(start, end, [one for one in run if verdicts.next_stage(one[1].paragraphs) == stage])

    def _next_run(self, stage: int, focus: int, only_there: bool) -> Iterator[tuple[int, Section]]:
        """A slice's worth of the sections that wait for the stage, with no gap between them."""
        waiting = self._unrevised[stage] if stage else self._unchecked
        first = max(0, waiting.index(focus + 1) - 1) if only_there else waiting.index(focus - 2 * REACH)
        first = first if first < len(waiting) else 0
        offsets = waiting.offsets[first : first + (1 if only_there else _SECTIONS_PER_RUN)].tolist()
        room, end = self._verdicts.slices[stage], offsets[0] if offsets else 0
        for index, offset in enumerate(offsets, first):
            section = waiting.items[index]
            room -= self._verdicts.cost(section.paragraphs, stage)
            if offset != end or (room < 0 and index > first):
                return
            yield offset, section
            end = offset + section.length

    def _paragraphs(self) -> Iterator[Paragraph]:
        return (paragraph for part in self._parts.items for paragraph in part.section.paragraphs)


def _paragraphs_of(run: Run) -> Iterator[Paragraph]:
    return (paragraph for _, section in run for paragraph in section.paragraphs)


def _extent(run: Run) -> tuple[int, int]:
    return run[0][0], run[-1][0] + run[-1][1].length
