"""Keep a document's findings up to date, scanning and checking again only what an edit reaches."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from shuddho import Finding
from spell_engine.prose.scan import Scanner
from spell_engine.prose.sections import REACH, Section, section_at

CheckParagraphs = Callable[[Sequence[str]], list[list[Finding]]]

# Each is some tens of milliseconds of work, after which the editor's messages get their turn.
_SECTIONS_PER_SLICE = 100
_CHARACTERS_PER_SLICE = 6000
_SPARE_VERDICTS = 1000


@dataclass(eq=False, slots=True)
class Part:
    """A section and what is known of it. It holds no offset in the document, so an edit can move it for free."""

    lead_in: str
    section: Section
    is_checked: bool = False
    findings: list[Finding] = field(default_factory=list)
    """Counted from the section's start."""


class Analysis:
    def __init__(self, scanner: Scanner) -> None:
        self.parts: dict[int, Part] = {}
        """By their starts, in order, as far as the scan has come."""

        self.is_scanned = False
        self._scanner = scanner
        self._reusable: dict[int, Part] = {}
        self._scan_start, self._scan_lead_in = 0, ""
        self._unchecked: list[Part] = []
        self._last_edit = 0
        self._verdicts: dict[str, list[Finding]] = {}
        self._verdict_limit = _SPARE_VERDICTS

    @property
    def is_complete(self) -> bool:
        return self.is_scanned and not self._unchecked

    def note_edit(self, start: int, end: int, new_length: int) -> None:
        shift = new_length - (end - start)
        self._reusable = {
            offset + shift if offset >= end else offset: part
            for offset, part in (self._reusable | self.parts).items()
            if offset >= end or offset + REACH < start
        }
        self.parts = {}
        self.is_scanned = False
        self._scan_start, self._scan_lead_in = 0, ""
        self._last_edit = start

    def advance(self, text: str, check: CheckParagraphs) -> None:
        """Do one slice of the work that is left. After a keystroke, that is all of it."""
        if not self.is_scanned:
            self._scan_slice(text)
        if self.is_scanned:
            self._check_slice(check)

    def findings_touching(self, start: int, end: int) -> Iterator[Finding]:
        """With their offsets in the document."""
        for offset, part in self.parts.items():
            if start - REACH <= offset <= end:
                for finding in part.findings:
                    if offset + finding.start <= end and start <= offset + finding.end:
                        yield _shifted(finding, offset)

    def _scan_slice(self, text: str) -> None:
        start, lead_in, scans = self._scan_start, self._scan_lead_in, 0
        while start < len(text):
            part = self._reusable.get(start)
            if part is None or part.lead_in != lead_in:
                if scans == _SECTIONS_PER_SLICE:
                    self._scan_start, self._scan_lead_in = start, lead_in
                    return
                scans += 1
                part = Part(lead_in, section_at(text, start, lead_in, self._scanner))
            self.parts[start] = part
            start, lead_in = start + part.section.length, part.section.next_lead_in

        self.is_scanned = True
        self._reusable = {}
        unchecked = [offset for offset, part in self.parts.items() if not part.is_checked]
        # They are taken from the end, and the writer is looking at the last edit.
        unchecked.sort(key=lambda offset: -abs(offset - self._last_edit))
        self._unchecked = [self.parts[offset] for offset in unchecked]

    def _check_slice(self, check: CheckParagraphs) -> None:
        parts: list[Part] = []
        unseen: dict[str, None] = {}
        while self._unchecked and len(parts) < _SECTIONS_PER_SLICE and sum(map(len, unseen)) < _CHARACTERS_PER_SLICE:
            parts.append(self._unchecked.pop())
            unseen |= {text: None for _, text, *_ in parts[-1].section.paragraphs if text not in self._verdicts}
        if unseen:
            self._verdicts.update(zip(unseen, check(list(unseen)), strict=True))
        for part in parts:
            part.is_checked = True
            part.findings = [
                _shifted(finding, start)
                for start, text, *_ in part.section.paragraphs
                for finding in self._verdicts[text]
            ]
        if self.is_complete:
            self._forget_old_verdicts()

    def _forget_old_verdicts(self) -> None:
        # Some are spared, since a half-typed fence hides paragraphs that come back a moment later.
        if len(self._verdicts) > self._verdict_limit:
            live = {text for part in self.parts.values() for _, text, *_ in part.section.paragraphs}
            self._verdicts = {text: findings for text, findings in self._verdicts.items() if text in live}
            self._verdict_limit = len(self._verdicts) + _SPARE_VERDICTS


def _shifted(finding: Finding, offset: int) -> Finding:
    return finding._replace(start=finding.start + offset, end=finding.end + offset)
