"""What a check yields."""

from enum import StrEnum
from typing import NamedTuple

MOST_SUGGESTIONS = 5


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

    @property
    def is_sure(self) -> bool:
        """Whether the first suggestion may be applied unasked."""
        return False

    @property
    def may_be_jargon(self) -> bool:
        """Whether it is dropped where the text is about code."""
        return False

    @property
    def is_omission(self) -> bool:
        """Whether it asks for a small word that terse writing leaves out on purpose."""
        return False

    def shifted(self, offset: int) -> "Finding":
        return self._replace(start=self.start + offset, end=self.end + offset)


class SureFinding(Finding):
    """A class and not a seventh field, which would break callers that unpack a finding."""

    __slots__ = ()

    @property
    def is_sure(self) -> bool:
        return True


class JargonFinding(Finding):
    __slots__ = ()

    @property
    def may_be_jargon(self) -> bool:
        return True


class Omission(Finding):
    __slots__ = ()

    @property
    def is_omission(self) -> bool:
        return True
