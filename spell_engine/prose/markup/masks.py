"""The masks that scanners of documents write, and how they become the engine's two.

While scanning, `MARKUP` is what a reader does not see and `OPAQUE` is what they see as letters. So either makes one
word with the letters that it touches. `GAP` and `SIGN` are the same two where a word ends.
"""

from spell_engine.prose.placeholders import mask_word_parts, opaque
from spell_engine.prose.scan import MARKUP, OPAQUE, pattern

GAP = "\x1d"
SIGN = "\x1c"

LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u064b-\u065f\u0670\u0981-\u09d7\u200c\u200d])"
_INSIDE_A_WORD = rf"{MARKUP}(?<![\x00- ]{MARKUP})(?<=(?:{LETTER}|{OPAQUE}){MARKUP}){MARKUP}*+(?=['’]?{LETTER}|{OPAQUE})"
_WORD_CHARACTER = rf"{LETTER}|['’\xad]"


def finished(masked: str) -> str:
    """With the engine's masks alone."""
    # A word with markup inside cannot be underlined as one, and its pieces are no words.
    if MARKUP in masked:
        masked = pattern(_INSIDE_A_WORD).sub(opaque, masked)
    return mask_word_parts(masked).replace(GAP, MARKUP).replace(SIGN, OPAQUE)


def entity_mask(entity: str) -> str:
    """For `&eacute;`, `&nbsp;` or `&amp;`."""
    from html import unescape  # Its table is slow to load, and few documents need it.

    # Python refuses to read a number of thousands of digits.
    character = unescape(entity[:40])
    return OPAQUE if pattern(_WORD_CHARACTER).match(character) else GAP if character.isspace() else SIGN
