"""Plain text: all of it is prose, and a blank line ends a paragraph."""

import re

from spell_engine.prose.scan import Passage, Scan

_PARAGRAPH = re.compile(r"\S[^\r\n]*+(?:(?:\r\n|\r|\n)[^\S\r\n]*+\S[^\r\n]*+)*+")


def scan(source: str) -> Scan:
    return Scan(source, [Passage(*match.span()) for match in _PARAGRAPH.finditer(source)], lambda _offset: "")
