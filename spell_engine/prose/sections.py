"""Cut a document into sections that are scanned one at a time.

Invariant: a section depends on its lead-in and on the `REACH` characters from its start, and on nothing else. So an
editor may keep every section that an edit does not reach, and still get what a fresh scan would give.

Of the places where a section could end, the one whose surroundings have the lowest hash is taken. Cutting by length
alone would let one typed letter move every later cut; by hash, the cuts fall back into step just after an edit.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from spell_engine.prose.directives import Directive, directives_in
from spell_engine.prose.scan import LINE_BREAK, MARKUP, OPAQUE, Role, Scan, Scanner, pattern

# Longer sections make each keystroke dearer. Shorter ones overlap more, which slows a whole file.
_SHORTEST = 2048
_LONGEST = 4096
_WINDOW = _LONGEST + 1024  # Markup that opens before the cut needs room to close.
_PAST_EMPTY_LINE = 400  # No inline markup spans an empty line, so less room will do there.
_BOM = "\ufeff"
REACH = len(_BOM) + _WINDOW

ABOUT_CODE = "`"
_CODE_TAGS = ("<code", "</code", ".. code")
_ENOUGH_CODE_SIGNS = 6  # a fenced block, or three spans

_EMPTY_LINE = r"\n(?=\r?\n)"
_SENTENCE_END = rf"[.!?।؟](?:[\"'’”»){MARKUP}]*+(?=[ \t\r\n])|(?<=[।؟])(?=\w))"
_WORD_END = r"[^ \t\r\n](?=[ \t\r\n])"
_MASKED = rf"{MARKUP}[{MARKUP}\r\n]++"
_PROSE = rf"[^\s{OPAQUE}]"
_TO_LOWER_CASE_WORDS = bytes(code if bytes([code]).isalpha() else ord(" ") for code in range(256)).lower()
_LETTERS = frozenset("abcdefghijklmnopqrstuvwxyz")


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

    def add(self, part: Outline | Section, start: int) -> None:
        self.paragraphs.extend(
            [Paragraph(start + at, text, role, mark, is_terse) for at, text, role, mark, is_terse in part.paragraphs]
        )
        self.directives.extend([directive.shifted(start) for directive in part.directives])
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
    skipped = len(_BOM) if text.startswith(_BOM, start) else 0
    source, first = lead_in + text[start + skipped : start + skipped + _WINDOW], len(lead_in)
    # An empty line nearly always parts two paragraphs, so one is picked first, and little beyond it is scanned.
    if len(source) - first > _LONGEST:
        empty_lines = pattern(_EMPTY_LINE).finditer(source, first + _SHORTEST - 1, first + _LONGEST + 1)
        if places := [line_break.end() for line_break in empty_lines]:
            cut = _lowest_hash(source, places)
            if section := _section_to(cut, source[: cut + _PAST_EMPTY_LINE], first, skipped, scanner):
                return section
    return _section_in(source, first, skipped, scanner)


# A keystroke has the section before it read again, mostly to no effect. And in a text that repeats one line, no cut is
# better than the next, so an edit can move them all.
@lru_cache(maxsize=64)
def _section_to(cut: int, source: str, first: int, skipped: int, scanner: Scanner) -> Section | None:
    """None if the cut falls in a paragraph."""
    scan = scanner(source)
    after = bisect_left(scan.paragraphs, (cut,))
    return None if after and scan.paragraphs[after - 1].end >= cut else _section(source, scan, first, cut, skipped)


@lru_cache(maxsize=64)
def _section_in(source: str, first: int, skipped: int, scanner: Scanner) -> Section:
    scan = scanner(source)
    is_last = len(source) - first <= _LONGEST
    cut = len(source) if is_last else _lowest_hash(source, _places_to_cut(scan, first), first)
    return _section(source, scan, first, cut, skipped)


def _section(source: str, scan: Scan, first: int, cut: int, skipped: int) -> Section:
    masked = scan.masked
    runs = pattern(_MASKED).finditer(masked.replace(OPAQUE, MARKUP), first, cut)
    code = " ".join([source[run.start() : run.end()] for run in runs])
    directives = [one for one in directives_in(source) if first <= one.start < cut]
    for directive in directives:
        masked = masked[: directive.start] + MARKUP * (directive.end - directive.start) + masked[directive.end :]
        code = code.replace(source[directive.start : directive.end], " ")
    shift, has_prose, paragraphs = skipped - first, pattern(_PROSE).search, []
    for start, end, role, apostrophe, is_terse in scan.paragraphs:
        if start < first:
            start = first
        if has_prose(text := masked[start : end if end < cut else cut]):
            paragraphs.append(Paragraph(start + shift, text, role, apostrophe, is_terse))
    directives = [directive.shifted(shift) for directive in directives]
    return Section(cut + shift, paragraphs, scan.lead_in_at(cut), directives, _names_in(code))


def _names_in(code: str) -> frozenset[str]:
    # Bytes are translated and split several times faster than a pattern finds words.
    names = frozenset(code.encode("ascii", "replace").translate(_TO_LOWER_CASE_WORDS).decode().split()) - _LETTERS
    signs = code.count("`") + (sum(map(code.count, _CODE_TAGS)) if "code" in names else 0)
    return names | {ABOUT_CODE} if signs >= _ENOUGH_CODE_SIGNS else names


def _lowest_hash(source: str, places: Sequence[int], first: int = 0) -> int:
    hashes = [crc32(source[at - 8 if at - 8 > first else first : at + 8].encode(errors="replace")) for at in places]
    return places[hashes.index(min(hashes))]


def _places_to_cut(scan: Scan, first: int) -> list[int]:
    """Between paragraphs if possible, best at an empty line; else at a sentence's end, else at a word's."""
    low, high = first + _SHORTEST, first + _LONGEST
    between = _line_starts_between_paragraphs(scan, low - 1, high)
    return (
        [offset for offset in between if scan.masked[offset : offset + 1] in "\r\n"]
        or between
        # A long paragraph starts a section, so that what comes before it has no say in where it is cut.
        or _line_starts_between_paragraphs(scan, first, low)[-1:]
        or [match.end() for match in pattern(_SENTENCE_END).finditer(scan.masked, low, high)]
        or [match.end() for match in pattern(_WORD_END).finditer(scan.masked, low, high)]
        # Both halves of an endless word stay too long to be taken for words.
        or [(low + high) // 2]
    )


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
