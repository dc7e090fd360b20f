"""What the models think of a token, before any of it is put to the writer."""

from typing import NamedTuple


class Fix(NamedTuple):
    """`key` in the place of tokens `start` to `end`, inclusive."""

    key: str
    probability: float
    start: int
    end: int
    seen_after_left: bool
    seen_before_right: bool
    is_as_written: bool = False  # by the user, whose capitals it has and keeps


class Verdict(NamedTuple):
    place: int
    doubt: float  # the probability that the word is not the one meant
    wrong: bool
    fixes: list[Fix]
