"""What the two searches, for non-words and for real words, hand to their rankers."""

from collections.abc import Callable
from typing import NamedTuple

from spell_engine.arrays import Bools, Floats, Ints
from spell_engine.context.fit import Options


class Choices(NamedTuple):
    """The options for the words at `places`. `owners` says whose each option is, and is sorted."""

    places: Ints
    owners: Ints
    options: Options
    features: Floats
    attested: Bools
    # An option's key. An option with the id of `Mark.NOTHING` stands for a fix that was not found.
    text: Callable[[int], str]
    log_prior: Floats | float = 0.0  # how much likelier each option is in real writing than in the lessons
