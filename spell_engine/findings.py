"""What a check yields."""

from enum import StrEnum
from typing import NamedTuple


class Code(StrEnum):
    UNKNOWN_WORD = "unknown-word"
    NONSTANDARD = "nonstandard"
    WRONG_WORD = "wrong-word"
    GRAMMAR = "grammar"
    ORTHOGRAPHY = "orthography"


class Suggestion(NamedTuple):
    """A replacement, and the probability that it is what the writer meant."""

    text: str
    probability: float


class Finding(NamedTuple):
    """`word` stands at `start:end`, counted in code points. Its suggestions come best first."""

    start: int
    end: int
    code: Code
    word: str
    message: str
    suggestions: tuple[Suggestion, ...]
