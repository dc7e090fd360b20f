"""What the later stages changed in a document's findings.

An edited paragraph has to pass them again. Until it has, their old changes hold for the words that are still there, or
each keystroke would take a grammar underline away for a moment.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from shuddho import Finding
from shuddho.lsp.anchors import Anchors
from spell_engine.prose.sections import Paragraph

Verdict = Sequence[list[Finding]]
"""A paragraph's findings after each stage that it has passed."""


class Revision(NamedTuple):
    stage: int
    is_added: bool
    """Else it was dropped."""

    finding: Finding
    text: str
    """What it underlines."""


class Revisions(Anchors[Revision]):
    def settle(
        self, paragraphs: Sequence[Paragraph], verdicts: Sequence[Verdict], origin: int, stages: range
    ) -> list[list[Finding]]:
        """Note what the verdicts have changed, and give the findings to show for each paragraph."""
        if not paragraphs or not (self.items or any(len(verdict) > 1 and any(verdict) for verdict in verdicts)):
            return [verdict[-1] for verdict in verdicts]
        first, last = origin + paragraphs[0].start, origin + paragraphs[-1].start + len(paragraphs[-1].text)
        old = deque(self.between(first, last))
        new: list[tuple[int, Revision]] = []
        settled = []
        for paragraph, verdict in zip(paragraphs, verdicts, strict=True):
            start, held = origin + paragraph.start, []
            while old and old[0][0] < start + len(paragraph.text):
                offset, revision = old.popleft()
                is_awaited = len(verdict) <= revision.stage < stages.stop
                if is_awaited and offset >= start and paragraph.text.startswith(revision.text, offset - start):
                    finding = revision.finding
                    held.append(revision._replace(finding=finding.shifted(offset - start - finding.start)))
            if held or (len(verdict) > 1 and any(verdict)):
                new += sorted((start + one.finding.start, one) for one in (*_changes(verdict, paragraph.text), *held))
            settled.append(_applied(held, verdict[-1]))
        self.replace(first, last, new)
        return settled


def _changes(verdict: Verdict, text: str) -> Iterator[Revision]:
    for stage, (before, after) in enumerate(pairwise(verdict), 1):
        for is_added, some, others in ((False, before, after), (True, after, before)):
            yield from (Revision(stage, is_added, one, text[one.start : one.end]) for one in set(some) - set(others))


def _applied(revisions: Sequence[Revision], findings: list[Finding]) -> list[Finding]:
    for _, is_added, revised, _ in sorted(revisions):
        findings = [one for one in findings if (one.start, one.end, one.code) != revised[:3]]
        if is_added:
            findings = sorted([*findings, revised])
    return findings
