"""What is asked of the model, and what it answers."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol

REACH = 200  # characters, which are more than the model is shown
_BLANKS = re.compile(r"[\s\x00-\x1f\ufeff\ud800-\udfff]+")


class Gap(NamedTuple):
    before: str
    options: tuple[str, ...]
    after: str


class Filling(NamedTuple):
    scores: list[float]
    """Each option's log probability."""

    pieces: list[int]
    guesses: dict[str, float]
    """The likeliest words of one piece, with their log probabilities."""


class Filler(Protocol):
    def fillings(self, gaps: Sequence[Gap], letters: str) -> list[Filling | None]: ...


def gap_in(text: str, start: int, end: int, options: Sequence[str]) -> Gap:
    """Line breaks and masked markup are one space to the model."""
    before, after = text[max(start - REACH, 0) : start], text[end : end + REACH]
    return Gap(_BLANKS.sub(" ", before).lstrip(), tuple(options), _BLANKS.sub(" ", after).rstrip())
