"""What can be said of the word under the cursor."""

from typing import NamedTuple

from spell_engine.checker import Checker


class Description(NamedTuple):
    """`word` stands at `start:end`, in code points. `ending` may be empty, and `meaning` spells out `tag`."""

    start: int
    end: int
    word: str
    stem: str
    ending: str
    tag: str
    meaning: str


def describe(checker: Checker, paragraph: str, offset: int) -> Description | None:
    """None where there is no word of a language that has a tagger."""
    return None  # No pack has a tagger yet.
