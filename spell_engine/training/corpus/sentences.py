"""Cutting paragraphs into sentences, and telling a clean sentence from a heading or a scrap of markup.

A cut in the wrong place makes two fragments, and a missed one only a longer line, so doubtful cuts are not made.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

from spell_engine.prose import OPAQUE

LONGEST_SENTENCE = 1000  # characters
_WIDEST_WRAP = 120

_DANDAS = "।॥৷"
_ONLY_STOPS = f"{_DANDAS}؟۔։።፧။᱾"  # These end a sentence even with no space after them.
_STOPS = f".!?…{_ONLY_STOPS}"
_CLOSERS = r"\"'’”“»«›)\]"
_END = re.compile(rf"([{_STOPS}]++)[{_CLOSERS}]*+")
_ENDS_SENTENCE = re.compile(rf"[{_STOPS}][{_CLOSERS}]{{0,3}}$")
_HAS_DANDA = re.compile(f"[{_DANDAS}]")
_LAST_WORD = re.compile(r"[^\s.(\"“«]*$")
_LONGEST_TITLE = 4  # as in Prof.
_OPENING = re.compile(r" [\"'‘“„«(]*+(.)")
# The joiners U+200C and U+200D are spelling, and stay.
_INVISIBLE = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_FOOTNOTE = re.compile(r" ?\[\d{1,3}\]")
_BULLET = re.compile(r"(?:[-*•·▪>]+|\d{1,3}[.)]) ")
_DEBRIS = re.compile(rf"[{OPAQUE}\ufffd\x00-\x1f\x7f-\x9f\ue000-\uf8ff<>{{}}|\\©]|\[\[|\]\]|://|www\.|\w@\w|&#?\w+;")
# Nothing here tells “infor- mation” from “well- known”, and either guess could teach a word that is none.
_BROKEN_WORD = re.compile(r"[^\W\d][-‐] [^\W\d]")
_SOFT_BREAK = re.compile(r"\u00ad[ \t\r]*+\n[ \t]*+")
_PAIRS = (("(", ")"), ("[", "]"))


def sentences_in(paragraph: str) -> Iterator[str]:
    text = _plain(_FOOTNOTE.sub("", paragraph))
    start = bullet.end() if (bullet := _BULLET.match(text)) else 0
    has_danda = bool(_HAS_DANDA.search(text))
    for end in _END.finditer(text, start):
        if _is_cut(text, end, has_danda):
            yield text[start : end.end()].strip()
            start = end.end()
    if rest := text[start:].strip():
        yield rest


def is_clean(sentence: str) -> bool:
    return (
        len(sentence) <= LONGEST_SENTENCE
        and ends_sentence(sentence)
        and not _DEBRIS.search(sentence)
        and not _BROKEN_WORD.search(sentence)
        and all(sentence.count(left) == sentence.count(right) for left, right in _PAIRS)
    )


def ends_sentence(text: str) -> bool:
    return bool(_ENDS_SENTENCE.search(text[-4:]))


def unwrapped(lines: Sequence[str]) -> list[str]:
    """The paragraphs in a run of lines, which may be hard-wrapped, or hold a heading, an item or a sentence each."""
    lines = list(filter(None, map(_plain, _SOFT_BREAK.sub("", "\n".join(lines)).split("\n"))))
    width = max(map(len, lines), default=0)
    paragraphs = [[line] for line in lines[:1]]
    for line, following in pairwise(lines):
        # The next word would hardly have fitted.
        is_full = width <= _WIDEST_WRAP and len(line) + len(following.split(maxsplit=1)[0]) >= 0.7 * width
        goes_on = _is_small(following[0]) or line.endswith((",", "،"))
        is_ended = ends_sentence(line) and not (line.endswith(".") and _is_abbreviation(line, len(line) - 1))
        if (is_full or goes_on) and not is_ended and not _BULLET.match(following):
            paragraphs[-1].append(following)
        else:
            paragraphs.append([following])
    return list(map(" ".join, paragraphs))


def _plain(text: str) -> str:
    # Normalising takes time in the square of a run of combining marks.
    words = (OPAQUE if len(word) > LONGEST_SENTENCE else word for word in _INVISIBLE.sub("", text).split())
    return unicodedata.normalize("NFC", " ".join(words))


def _is_cut(text: str, end: re.Match[str], has_danda: bool) -> bool:
    if end[1][-1] in _ONLY_STOPS:
        return not text.startswith((",", "،"), end.end())
    opening = _OPENING.match(text, end.end())
    if not opening or _is_small(opening[1]):
        return False
    # Where sentences end in a danda, a dot is for abbreviations.
    return end[0] != "." or not (has_danda or _is_abbreviation(text, end.start()))


def _is_abbreviation(text: str, dot: int) -> bool:
    """An initial, or a short word with a capital."""
    word = _LAST_WORD.findall(text[max(0, dot - _LONGEST_TITLE - 1) : dot])[0]
    return bool(word.isalpha() and (len(word) == 1 or (len(word) <= _LONGEST_TITLE and word.istitle())))


def _is_small(letter: str) -> bool:
    """Georgian letters are lower case to Unicode, but a sentence starts with one all the same."""
    return letter.title() != letter
