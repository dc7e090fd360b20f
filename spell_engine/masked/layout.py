"""One input that asks the model all that it takes to score some words in one gap.

A word of several pieces is scored by the chain rule: its first piece under as many masks as it has pieces, its second
with the first in place, and so on. Each such step is a branch, which has its own copy of the nearest context. All
branches read the further context from the first, so a step costs a few pieces and not a whole window.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from spell_engine.arrays import Bools, Ints

Pieces = tuple[int, ...]

_NEAR_LEFT, _NEAR_RIGHT = 1, 2


class Step(NamedTuple):
    """What comes after the pieces `known`, in a word of `length` pieces?"""

    known: Pieces
    length: int


ONE_PIECE = Step((), 1)


class Layout(NamedTuple):
    pieces: list[int]
    positions: list[int]
    sees: Bools
    asked: Ints
    """For each step, the place of its first mask."""

    steps: list[Step]


def steps_of(word: Pieces) -> list[Step]:
    return [Step(word[:at], len(word)) for at in range(len(word))]


def laid_out(left: Pieces, words: Iterable[Pieces], right: Pieces, mask: int) -> Layout:
    steps = list(dict.fromkeys([ONE_PIECE, *(step for word in words for step in steps_of(word))]))
    start = max(len(left) - _NEAR_LEFT, 0)
    far_right = right[_NEAR_RIGHT:]
    pieces = [*left[:start], *far_right]
    positions = [*range(start), *(len(left) + 1 + _NEAR_RIGHT + at for at in range(len(far_right)))]
    far, branches, asked = len(pieces), [0] * len(pieces), []
    for branch, (known, length) in enumerate(steps):
        own = [*left[start:], *known, *[mask] * (length - len(known)), *right[:_NEAR_RIGHT]]
        asked.append(len(pieces) + len(left) - start + len(known))
        pieces += own
        positions += range(start, start + len(own))
        branches += [branch] * len(own)
    sees = np.equal.outer(branches, branches)
    sees[:, :far] = True
    return Layout(pieces, positions, sees, np.array(asked, np.int64), steps)
