"""From the findings on a paragraph's text to those on the document that it stands in."""

from collections.abc import Iterable, Iterator

from spell_engine.findings import Code, Finding, Trait
from spell_engine.prose.code.running_prose import is_running_prose
from spell_engine.prose.scan import ESCAPE, Role
from spell_engine.prose.sections import Paragraph

# Names are full of abbreviations, so one is wrong only if its fix is likely.
_LIKELY_IN_A_NAME = 0.5


def placed(findings: Iterable[Finding], paragraph: Paragraph) -> Iterator[Finding]:
    """Counted as the paragraph's start is, and with fixes that can be written there."""
    for finding in findings:
        if Trait.JARGON in finding.traits and paragraph.role is not Role.PROSE:
            continue
        if Trait.OMISSION in finding.traits and is_terse(paragraph):
            continue
        finding = finding.shifted(paragraph.start)
        if paragraph.apostrophe != "'":
            finding = _with_apostrophe(finding, paragraph.apostrophe)
        if paragraph.role is Role.PROSE or (paragraph.role is Role.COMMENT and Trait.COINAGE not in finding.traits):
            yield finding
        elif paragraph.role is not Role.IDENTIFIER:
            yield finding.unsure()
        elif finding.code is Code.UNKNOWN_WORD:
            fixes = tuple(one for one in finding.suggestions if one.text.isalpha())
            if fixes and fixes[0].probability >= _LIKELY_IN_A_NAME:
                yield finding._replace(suggestions=fixes).unsure()


def is_terse(paragraph: Paragraph) -> bool:
    """Whether it leaves out small words on purpose. Strings and values do, and so do most comments."""
    if paragraph.role is Role.COMMENT:
        return paragraph.is_terse or not is_running_prose(paragraph.text)
    return paragraph.is_terse or paragraph.role is not Role.PROSE


def _with_apostrophe(finding: Finding, apostrophe: str) -> Finding:
    # No fix is sure where an apostrophe cannot be written, since the likeliest may be gone.
    return (finding if apostrophe else finding.unsure())._replace(
        word=finding.word.replace(f"{ESCAPE}'", apostrophe),
        message=finding.message.replace(ESCAPE, ""),
        suggestions=tuple(
            one._replace(text=one.text.replace("'", apostrophe))
            for one in finding.suggestions
            if apostrophe or "'" not in one.text
        ),
    )
