"""What the scanner of each kind of file returns, and how a kind is described."""

import re
from collections.abc import Callable, Sequence
from enum import Enum
from functools import cache
from typing import NamedTuple

MARKUP = "\x1f"  # White space to the engine.
OPAQUE = "\ufffc"  # Takes a word's place in its sentence, and is not checked.
ESCAPE = "\u00ad"  # Stands before an apostrophe for what escapes it, and leaves the word whole: wasn\'t
WAS_TERSE = "\x1e"  # In a lead-in, says that the passage under way is terse.

# Unlike str.splitlines(), editors break no line at a form feed or U+2028.
LINE_BREAK = re.compile(r"\r\n|\r|\n")

# Compiling waits for the first use, which keeps the import cheap.
pattern: Callable[[str], re.Pattern[str]] = cache(re.compile)


class Role(Enum):
    PROSE = "prose"
    COMMENT = "comment"  # In code, with docstrings.
    LITERAL = "literal"  # A string in code or a value in data. A program may depend on it, so it is not fixed unasked.
    IDENTIFIER = "identifier"  # One part of a name in code.


class Passage(NamedTuple):
    start: int
    end: int
    role: Role = Role.PROSE
    apostrophe: str = "'"
    """How a fix has to write one here. Empty where it cannot."""

    is_terse: bool = False
    """Whether its markup makes it a heading, an item, a cell or the like, where small words are left out on purpose."""


class Scan(NamedTuple):
    masked: str
    """The source, at the same length and with its line breaks, with `MARKUP` and `OPAQUE` for what is not prose."""

    paragraphs: Sequence[Passage]

    lead_in_at: Callable[[int], str]
    """For an offset, a short source that leaves the scanner in the state it has there, such as an opening fence."""


Scanner = Callable[[str], Scan]


class FileKind(NamedTuple):
    ids: tuple[str, ...]
    """The names that editors give it, the protocol's own first."""

    globs: tuple[str, ...]
    """In lower case: `*.ending`, or a whole name."""

    scanner: Scanner
    comment: str = ""
    """A comment on one line, with `{}` for its text. Empty if the kind has none."""

    identifier_scanner: Scanner | None = None
    """Yields the parts of identifiers as well."""

    def scanner_for(self, *, identifiers: bool) -> Scanner:
        return self.identifier_scanner if identifiers and self.identifier_scanner else self.scanner
