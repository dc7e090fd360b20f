"""What a check yields."""

from enum import Flag, StrEnum, auto
from functools import cache
from typing import Any, NamedTuple

MOST_SUGGESTIONS = 5


class Code(StrEnum):
    UNKNOWN_WORD = "unknown-word"
    NONSTANDARD = "nonstandard"
    WRONG_WORD = "wrong-word"
    GRAMMAR = "grammar"
    ORTHOGRAPHY = "orthography"


class Trait(Flag):
    """What later steps need to know of a finding."""

    NONE = 0
    SURE = auto()  # Its first suggestion may be applied unasked.
    COINAGE = auto()  # A programmer may have made the word up, so where the text is about code it is not sure.
    JARGON = auto()  # There it is dropped.
    OMISSION = auto()  # It asks for a small word, which terse writing leaves out on purpose.
    MIX_UP = auto()  # One word for another, which is the wrong-word check's to report if it sees the same.
    CORRECTION = auto()  # Its first suggestion is part of a scan's best reading, and `fix --ocr` applies it.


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
    def traits(self) -> Trait:
        return Trait.NONE

    @property
    def is_sure(self) -> bool:
        """Whether the first suggestion may be applied unasked."""
        return Trait.SURE in self.traits

    def having(self, traits: Trait) -> Finding:
        return _with_traits(traits.value, self)

    def unsure(self) -> Finding:
        return self.having(self.traits & ~(Trait.SURE | Trait.CORRECTION))

    def shifted(self, offset: int) -> Finding:
        return self._replace(start=self.start + offset, end=self.end + offset)


def _with_traits(traits: int, fields: tuple[Any, ...]) -> Finding:
    return _class_with(traits)._make(fields)


@cache
def _class_with(traits: int) -> type[Finding]:
    """Traits are in the class, since a seventh field would break callers that unpack a finding."""
    members = {"traits": Trait(traits), "__reduce__": lambda finding: (_with_traits, (traits, tuple(finding)))}
    return type(Finding.__name__, (Finding,), {"__slots__": (), **members}) if traits else Finding
