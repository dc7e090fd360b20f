"""The correction, if there is a sure one, of the word that a writer has just finished."""

import re

from spell_engine.checker import Checker
from spell_engine.excuses import Excuses
from spell_engine.findings import Finding
from spell_engine.placing import placed
from spell_engine.prose.kinds import kind_named
from spell_engine.prose.scan import OPAQUE
from spell_engine.prose.sections import Paragraph, outline_of, paragraph_before

WORD_ENDS = (" ", "\n", ".", ",", ";", ":", "!", "?", ")", "।", "،", "؛", "؟")

_REACH = 160  # characters before the word's end
# Markup is masked only once it is closed.
_UNCLOSED_CODE = re.compile(r"(?:<[^\s\d][^>]*|\]\([^)]*|\{[^}]*|\$[^\s\d][^$]*)\Z")
_SPACE = re.compile(r"\s")


def correction_in(checker: Checker, text: str, end: int, kind: str = "plaintext") -> Finding | None:
    """For the word of a whole document that ends at `end`, where one of the `WORD_ENDS` was just typed."""
    paragraphs, directives, names = outline_of(text, kind_named(kind).scanner)
    paragraph = paragraph_before(paragraphs, end)
    found = paragraph and correction(checker, paragraph, end, text[end : end + 1].replace("\r", "\n"))
    return (
        next((one for one in Excuses(text, directives, names).sifted([found]) if one.is_sure), None) if found else None
    )


def correction(checker: Checker, paragraph: Paragraph, end: int, ending: str) -> Finding | None:
    """For the word that `ending` was typed after. `end` and the finding are counted as the paragraph's start is.

    The caller asks the document's `Excuses` about it.
    """
    length = end - paragraph.start
    if ending not in WORD_ENDS or not 0 < length <= len(paragraph.text):
        return None
    following = paragraph.text[length + 1 : length + _REACH]
    if not ending.isspace() and following[:1].isalnum():
        return None  # a full stop or a comma put inside a name or a number
    if paragraph.text.count("`", 0, length) % 2 or _UNCLOSED_CODE.search(
        paragraph.text, max(0, length - _REACH), length
    ):
        return None
    start = 0
    if length > _REACH:
        if not (space := _SPACE.search(paragraph.text, length - _REACH, length)):
            return None
        start = space.end()
    # Something will follow, and the ranker would read an end here as a fragment's.
    text = f"{paragraph.text[start:length]}{ending} {OPAQUE}"
    (findings,) = checker.as_typed().check_paragraphs([text])
    last = placed(findings, paragraph._replace(start=paragraph.start + start))
    return next((finding for finding in last if finding.end == end and finding.is_sure), None)
