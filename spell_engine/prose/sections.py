"""Cut a document into sections that are scanned one at a time.

Invariant: a section depends on its lead-in and on the `REACH` characters from its start, and on nothing else. So an
editor may keep every section that an edit does not reach, and still get what a fresh scan would give.

Of the places where a section could end, the one whose surroundings have the lowest hash is taken. Cutting by length
alone would let one typed letter move every later cut; by hash, the cuts fall back into step just after an edit.
"""

import re
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from spell_engine.prose.directives import Directive, directives_in
from spell_engine.prose.scan import LINE_BREAK, MARKUP, OPAQUE, Role, Scan, Scanner

# Longer sections make each keystroke dearer. Shorter ones overlap more, which slows a whole file.
_SHORTEST = 2048
_LONGEST = 4096
_WINDOW = _LONGEST + 1024  # Markup that opens before the cut needs room to close.
_BOM = "\ufeff"
REACH = len(_BOM) + _WINDOW

ABOUT_CODE = "`"
_CODE_SIGNS = ("`", "<code", "</code", ".. code")
_ENOUGH_CODE_SIGNS = 6  # a fenced block, or three spans

_SENTENCE_END = re.compile(rf"[.!?।؟][\"'’”»){MARKUP}]*+(?=[ \t\r\n])|[।؟](?=\w)")
_WORD_END = re.compile(r"[^ \t\r\n](?=[ \t\r\n])")
_MASKED = re.compile(rf"[{MARKUP}{OPAQUE}][{MARKUP}{OPAQUE}\r\n]+")
_NAME = re.compile("[a-z]{2,}")
_PROSE = re.compile(rf"[^\s{OPAQUE}]")


class Paragraph(NamedTuple):
    """The source from `start` on, at the same length, with its markup masked."""

    start: int
    text: str
    role: Role = Role.PROSE
    apostrophe: str = "'"
    is_terse: bool = False


class Section(NamedTuple):
    length: int
    paragraphs: list[Paragraph]
    """With their starts counted from the section's."""

    next_lead_in: str
    directives: list[Directive]
    """Those that start in it, counted from its start."""

    names: frozenset[str]
    """The words of its code and markup, in lower case, and `ABOUT_CODE` if it shows much code."""


class Outline(NamedTuple):
    """All the sections of a document, as one."""

    paragraphs: list[Paragraph]
    directives: list[Directive]
    names: set[str]

    def add(self, part: "Outline | Section", start: int) -> None:
        self.paragraphs.extend(Paragraph(start + one[0], *one[1:]) for one in part.paragraphs)
        self.directives.extend(directive.shifted(start) for directive in part.directives)
        self.names.update(part.names)


def outline_of(text: str, scanner: Scanner) -> Outline:
    outline, start, lead_in = Outline([], [], set()), 0, ""
    while start < len(text):
        section = section_at(text, start, lead_in, scanner)
        outline.add(section, start)
        start, lead_in = start + section.length, section.next_lead_in
    return outline


def paragraph_before(paragraphs: list[Paragraph], offset: int) -> Paragraph | None:
    """The last one that starts before the offset."""
    index = bisect_left(paragraphs, offset, key=lambda paragraph: paragraph.start)
    return paragraphs[index - 1] if index else None


def section_at(text: str, start: int, lead_in: str, scanner: Scanner) -> Section:
    """The section at `start`. The first one has an empty lead-in, and each gives the next its own."""
    return _section(text[start : start + REACH], lead_in, scanner)


# In a text that repeats one line, no cut is better than the next, so an edit can move them all.
@lru_cache(maxsize=64)
def _section(window: str, lead_in: str, scanner: Scanner) -> Section:
    skipped = len(_BOM) if window.startswith(_BOM) else 0
    source = lead_in + window[skipped : skipped + _WINDOW]
    scan = scanner(source)
    first = len(lead_in)
    cut = len(source) if len(source) - first <= _LONGEST else _cut(source, scan, first)
    directives = [one for one in directives_in(source) if first <= one.start < cut]
    masked = scan.masked
    code = " ".join([source[run.start() : run.end()] for run in _MASKED.finditer(masked, first, cut)])
    for directive in directives:
        masked = masked[: directive.start] + MARKUP * (directive.end - directive.start) + masked[directive.end :]
        code = code.replace(source[directive.start : directive.end], " ")
    paragraphs = [
        Paragraph(skipped + begin - first, masked[begin:end], role, apostrophe, is_terse)
        for start, stop, role, apostrophe, is_terse in scan.paragraphs
        if _PROSE.search(masked, begin := max(start, first), end := min(stop, cut))
    ]
    directives = [directive.shifted(skipped - first) for directive in directives]
    is_about_code = sum(map(code.count, _CODE_SIGNS)) >= _ENOUGH_CODE_SIGNS
    names = frozenset([*_NAME.findall(code.lower()), *[ABOUT_CODE] * is_about_code])
    return Section(skipped + cut - first, paragraphs, scan.lead_in_at(cut), directives, names)


def _cut(source: str, scan: Scan, first: int) -> int:
    """Between paragraphs if possible, best at an empty line; else at a sentence's end, else at a word's."""
    low, high = first + _SHORTEST, first + _LONGEST
    between = _line_starts_between_paragraphs(scan, low - 1, high)
    places = (
        [offset for offset in between if scan.masked[offset : offset + 1] in "\r\n"]
        or between
        # A long paragraph starts a section, so that what comes before it has no say in where it is cut.
        or _line_starts_between_paragraphs(scan, first, low)[-1:]
        or [match.end() for match in _SENTENCE_END.finditer(scan.masked, low, high)]
        or [match.end() for match in _WORD_END.finditer(scan.masked, low, high)]
        # Both halves of an endless word stay too long to be taken for words.
        or [(low + high) // 2]
    )
    return min(places, key=lambda offset: crc32(source[max(first, offset - 8) : offset + 8].encode(errors="replace")))


def _line_starts_between_paragraphs(scan: Scan, first: int, last: int) -> list[int]:
    spans = [span for span in scan.paragraphs if span.end > first]
    ends, starts = [first, *(span.end for span in spans)], [*(span.start for span in spans), len(scan.masked)]
    return [
        match.end()
        for end, start in zip(ends, starts, strict=True)
        if end < last
        for match in LINE_BREAK.finditer(scan.masked, end, min(start, last + 1))
        if match.end() <= last
    ]
