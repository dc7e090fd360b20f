"""The scanner of every kind of code: from a window's spans to its passages of prose."""

from collections.abc import Iterator

from spell_engine.prose.code.comments import Reading, mask_inline, read_lines, read_string
from spell_engine.prose.code.identifiers import parts_of_names
from spell_engine.prose.code.lead_ins import lead_in_at
from spell_engine.prose.code.lexer import Span
from spell_engine.prose.code.rules import WAS_PROSE, Content, Rule
from spell_engine.prose.code.window import Window
from spell_engine.prose.placeholders import blank, mask_word_parts
from spell_engine.prose.scan import OPAQUE, Passage, Role, Scan, pattern

# What stands between two strings that are joined into one, from the end of one's text to the start of the next's.
_JOINT = r"""["'`][\s\\]*+(?:\+\s*+)?[fFL]?["'`]"""

_DOCUMENTATION = r"\s*+(?:/\*[*!]|//[/!])"
_SUMMARY = rf"[\s/*!]*+[^\n{WAS_PROSE}]{{1,300}}\.[ \t]*+(?:\n|\Z)"
_LITERAL = Role.LITERAL


def scan(source: str, language: Rule, *, identifiers: bool = False) -> Scan:
    window = Window("\n" + source, language)
    masked, passages = _prose(window, identifiers=identifiers)
    return Scan(masked, passages, lambda offset: lead_in_at(window, offset + 1))


def _prose(window: Window, *, identifiers: bool) -> tuple[str, list[Passage]]:
    """The masked source and its passages, without the first line break."""
    blanked, done = blank(window.text), 1
    pieces: list[str] = []
    passages: list[Passage] = []
    for start, (masked, paragraphs), apostrophe in _readings(window, identifiers=identifiers):
        pieces += (blanked[done:start], masked)
        count, shift, done = len(passages), start - 1, start + len(masked)
        for first, last, role, _, is_terse in paragraphs:
            passages.append(Passage(first + shift, last + shift, role, apostrophe, is_terse))
        if count and passages[count].role is _LITERAL and _are_joined(window, *passages[count - 1 : count + 1]):
            passages[count - 1 : count + 1] = [passages[count]._replace(start=passages[count - 1].start)]
    return "".join([*pieces, blanked[done:]]), passages


def _readings(window: Window, *, identifiers: bool) -> Iterator[tuple[int, Reading, str]]:
    text, other = window.text, Content.OTHER
    for index, span in enumerate(window.spans):
        start, end, _, frame = span
        rule = frame.rule
        if not rule.content:
            if identifiers:
                for first, last in parts_of_names(text, start, end):
                    yield first, Reading(text[first:last], [Passage(0, last - first, Role.IDENTIFIER)]), ""
        elif rule.content is not other and start < end:
            if window.is_comment(index):
                body, has_summary = window.body(span), _has_summary(window, span)
                reading = read_lines(body, rule.margin, frame.marker, window.is_data(span), has_summary)
            elif window.is_prose(span):
                reading = _read_string(window, span)
            else:
                continue
            if reading.paragraphs:
                yield start, reading, rule.apostrophe


def _has_summary(window: Window, span: Span) -> bool:
    """Whether a comment is documentation, and its first line a whole sentence."""
    start, end, _, frame = span
    is_docstring = frame.rule.content is Content.DOCSTRING
    is_documentation = is_docstring or pattern(_DOCUMENTATION).match(window.text, start - len(frame.opener))
    return bool(is_documentation and pattern(_SUMMARY).match(window.text, start, end))


def _read_string(window: Window, span: Span) -> Reading:
    start, end, _, frame = span
    body = window.body(span)
    reading = (
        Reading(mask_inline(body), [Passage(0, len(body), _LITERAL)]) if frame.rule.is_one_line else read_string(body)
    )
    # Letters that touch a field of code are only a part of a word.
    before = OPAQUE if start > frame.start and window.text[start - 1] != ">" else " "
    after = OPAQUE if window.text.startswith(("$", "{"), end) else " "
    if OPAQUE in (before, after):
        return reading._replace(masked=mask_word_parts(before + reading.masked + after)[1:-1])
    return reading


def _are_joined(window: Window, first: Passage, second: Passage) -> bool:
    end, start = first.end + 1, second.start + 1
    has_space = window.text[end - 1] == " " or window.text.startswith(" ", start)
    return has_space and first[2:] == second[2:] and bool(pattern(_JOINT).fullmatch(window.text, end, start))
