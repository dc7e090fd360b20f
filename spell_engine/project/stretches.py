"""A long document in stretches, each of which can be checked on a core of its own, and cached.

Invariant: a stretch depends on its lead-in, its own text and the `REACH` characters after it, as its sections do. It
ends where their content says, so the stretches after an edit soon fall back into step.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from spell_engine.excuses import Excuses
from spell_engine.findings import Finding
from spell_engine.placing import placed
from spell_engine.project.cache import as_rows, from_rows
from spell_engine.prose.directives import Action, Directive
from spell_engine.prose.scan import Scanner
from spell_engine.prose.sections import Outline, Paragraph, section_at

# In characters. Longer stretches make an edit dearer, and shorter ones a first check.
_SHORTEST = 40_000
_LONGEST = 160_000
_ONE_IN = 8  # sections ends a stretch that is long enough


class Stretch(NamedTuple):
    """Its offsets count from its own start."""

    length: int
    next_lead_in: str
    directives: Sequence[Directive]
    names: Iterable[str]
    findings: Sequence[Finding] = ()
    """Before the rest of the document has had its say."""

    def with_findings(self, paragraphs: Iterable[Paragraph], verdicts: Mapping[str, list[Finding]]) -> Stretch:
        faulty = (paragraph for paragraph in paragraphs if verdicts[paragraph.text])
        return self._replace(findings=[one for where in faulty for one in placed(verdicts[where.text], where)])

    def as_row(self) -> list[Any]:
        return [self.length, self.next_lead_in, self.directives, sorted(self.names), as_rows(self.findings)]

    @classmethod
    def from_row(cls, row: list[Any]) -> Stretch:
        length, next_lead_in, directives, names, findings = row
        directives = [Directive(start, end, Action(action), tuple(words)) for start, end, action, words in directives]
        return cls(length, next_lead_in, directives, names, from_rows(findings))


def stretch_at(text: str, start: int, lead_in: str, scanner: Scanner) -> tuple[Stretch, list[Paragraph]]:
    """With the paragraphs that have yet to be checked for its findings."""
    outline, end = Outline([], [], set()), start
    while end < len(text) and end - start < _LONGEST:
        section = section_at(text, end, lead_in, scanner)
        outline.add(section, end - start)
        end, lead_in = end + section.length, section.next_lead_in
        if end - start >= _SHORTEST and crc32(text[end - section.length : end].encode(errors="replace")) % _ONE_IN == 0:
            break
    return Stretch(end - start, lead_in, outline.directives, outline.names), outline.paragraphs


def joined(text: str, stretches: Mapping[int, Stretch]) -> list[Finding]:
    """What a check of the whole text finds, from each stretch by its start."""
    in_order = sorted(stretches.items())
    directives = [directive.shifted(start) for start, one in in_order for directive in one.directives]
    excuses = Excuses(text, directives, {name for _, one in in_order for name in one.names})
    findings = (finding.shifted(start) for start, one in in_order for finding in one.findings)
    return excuses.sifted(findings)
