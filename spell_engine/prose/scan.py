"""What the scanner of each kind of file returns."""

import re
from collections.abc import Callable
from typing import NamedTuple

MARKUP = "\x1f"  # White space to the engine.
OPAQUE = "\ufffc"  # Takes a word's place in its sentence, and is not checked.

# Unlike str.splitlines(), editors break no line at a form feed or U+2028.
LINE_BREAK = re.compile(r"\r\n|\r|\n")


class Span(NamedTuple):
    start: int
    end: int


class Scan(NamedTuple):
    masked: str
    """The source, at the same length and with its line breaks, with `MARKUP` and `OPAQUE` for what is not prose."""

    paragraphs: list[Span]

    lead_in_at: Callable[[int], str]
    """For an offset, a short source that leaves the scanner in the state it has there, such as an opening fence."""


Scanner = Callable[[str], Scan]
