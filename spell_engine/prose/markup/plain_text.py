"""Plain text: a blank line ends a paragraph, an item or a title is one, and all is prose but lines of data."""

from functools import partial

from spell_engine.prose.markup.literals import Stretch, cut_out, with_literals
from spell_engine.prose.scan import Passage, Scan, pattern

_PARAGRAPH = r"\S.*+(?:\n[^\S\n]*+\S.*+)*+"

_WAS_PROSE = "\x02"  # In a lead-in, the start of a line that is no data.
# Word processors put a tab after a bullet.
_CELLS = r"(?!(?:[-*•]|\d{1,3}[.)])\t[^\t\n]{0,400}+(?!\t))\S[^\t\n]{0,400}+\t[ \t]*+\S.*+"
_WORD = r"\S{1,200}+[ \t]*+(?!.)"
_LINE_START = rf"\n(?!{_WAS_PROSE})[ \t]*+"
_ROW = rf"{_LINE_START}(?:{_CELLS}|{_WORD})"
# One word on a line may end a paragraph or be a heading, so it is data only next to more.
_DATA = rf"{_LINE_START}(?:{_CELLS}|{_WORD}(?={_ROW}))(?:{_ROW})*+"
_DATA_WITHOUT_TABS = rf"{_LINE_START}{_WORD}(?:{_LINE_START}{_WORD})++"

_BULLET = r"[ \t]*+(?:[-+*•◦▪‣–]|#{1,6}|\(?\d{1,3}[.)]|\d{1,2}(?:\.\d{1,2})++\.|\(?[a-z]\))[ \t]"
# An item is wrapped onto any line but one that starts a sentence at the margin.
_WRAP = rf"\n(?!{_BULLET})(?:[ \t]++|(?<![.!?।؟]\n)(?<![.!?।؟] \n))\S"
_ITEM = rf"{_WAS_PROSE}?{_BULLET}.*+(?:{_WRAP}.*+)*+"
_TITLE = r".{1,200}+\n[ \t]*+[-=~^*#+_]{3,}+[ \t]*+(?!.)"
_TERSE = rf"\n(?:{_TITLE}|{_ITEM})"


def scan(source: str) -> Scan:
    text = "\n" + source
    tables = pattern(_DATA if "\t" in text else _DATA_WITHOUT_TABS).finditer(text)
    data = [(rows.start(), rows.end() - 1) for rows in tables]
    passages = [Passage(*lines.span()) for lines in pattern(_PARAGRAPH).finditer(source)]
    if terse := [(lines.start(), lines.end() - 1) for lines in pattern(_TERSE).finditer(text)]:
        pieces = cut_out(passages, terse, is_terse=True)
        passages = [piece for piece in pieces if not source[piece.start : piece.end].isspace()]
    return Scan(source, with_literals(passages, data), partial(_lead_in_at, text, data, terse))


def _lead_in_at(text: str, data: list[Stretch], terse: list[Stretch], offset: int) -> str:
    starts_line = text[offset] == "\n"
    if any(start < offset <= end + 1 for start, end in data):
        return "x\tx" + "\n" * starts_line
    return "" if starts_line else _WAS_PROSE + "- x" * any(start < offset <= end for start, end in terse)
