"""The masks that scanners of documents write, and how they become the engine's two.

While scanning, `MARKUP` is what a reader does not see and `OPAQUE` is what they see as letters. So either makes one
word with the letters that it touches. `GAP` and `SIGN` are the same two where a word ends.
"""

import re
from html import unescape

from spell_engine.prose.placeholders import mask_word_parts, opaque
from spell_engine.prose.scan import LINE_BREAK, MARKUP, OPAQUE

GAP = "\x1d"
SIGN = "\x1c"

LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u064b-\u065f\u0670\u0981-\u09d7\u200c\u200d])"
_INSIDE_A_WORD = re.compile(rf"{MARKUP}(?<=(?:{LETTER}|{OPAQUE}){MARKUP}){MARKUP}*+(?=['’]?{LETTER}|{OPAQUE})")
_WORD_CHARACTER = re.compile(rf"{LETTER}|['’\xad]")


def with_plain_line_ends(source: str) -> str:
    """At the same length, with a line feed for every line break."""
    return source.replace("\r\n", " \n").replace("\r", "\n")


def finished(masked: str, source: str) -> str:
    """With the source's line breaks, and with the engine's masks alone."""
    pieces: list[str] = []
    at = 0
    for line_break in LINE_BREAK.finditer(source):
        start, end = line_break.span()
        pieces += (masked[at:start], line_break[0])
        at = end
    masked = "".join(pieces) + masked[at:]
    # A word with markup inside cannot be underlined as one, and its pieces are no words.
    return mask_word_parts(_INSIDE_A_WORD.sub(opaque, masked)).replace(GAP, MARKUP).replace(SIGN, OPAQUE)


def entity_mask(entity: str) -> str:
    """For `&eacute;`, `&nbsp;` or `&amp;`."""
    # Python refuses to read a number of thousands of digits.
    character = unescape(entity[:40])
    return OPAQUE if _WORD_CHARACTER.match(character) else GAP if character.isspace() else SIGN
