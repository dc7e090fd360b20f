"""A text in ASCII that Markdown's parser reads as it would the original, so that its bytes count characters."""

import unicodedata

from spell_engine.prose.scan import pattern

_LETTER, _PUNCTUATION = b"\x7f,"
_EMPHASIS_MARKS = "*_~"
# The encoder writes a question mark for each character that it lacks, so the real ones wait as nulls.
_STAND_INS = bytes(
    ord("?") if code == 0 else code if code != ord("?") and (code >= 32 or code in b"\t\n") else _LETTER
    for code in range(256)
)


def skeleton_of(text: str) -> str:
    encoded = text.replace("\0", "\1").replace("?", "\0").encode("ascii", "replace")
    skeleton = bytearray(encoded.translate(_STAND_INS))
    # Only beside a mark of emphasis does it matter what kind of character one is.
    for mark in () if text.isascii() else filter(text.__contains__, _EMPHASIS_MARKS):
        for match in pattern(rf"[{mark}](?:(?<=[^\0-\x7f].)|(?=[^\0-\x7f]))").finditer(text):
            for at in (match.start() - 1, match.end()):
                if 0 <= at < len(text) and text[at] > "\x7f" and unicodedata.category(text[at])[0] in "PSZ":
                    skeleton[at] = _PUNCTUATION
    return skeleton.decode()
