"""How much a string of letters looks like a word, or like a name: two letter n-gram models."""

from collections.abc import Sequence

import numpy as np

from spell_engine.arrays import Floats, Hashes, Ints, ranges
from spell_engine.packs import Pack
from spell_engine.tables import LARGEST_VALUE, look_up

ORDER = 4
COST_STEP = 0.35  # nats between two stored values
MODELS = ("word_letters", "name_letters")
_BACKOFF_COST = 1.0
_UNSEEN_COST = 14.0
# For each order and stored value.
_COSTS = (np.arange(LARGEST_VALUE + 1) - 1) * COST_STEP + np.arange(ORDER)[::-1, None] * _BACKOFF_COST


def letter_grams(words: Sequence[str]) -> tuple[list[Hashes], list[Hashes], Ints]:
    """For each letter and each word's end: the n-grams of each order that end there, their pasts, and its word."""
    text = "".join("^" * (ORDER - 1) + word + "$" for word in words)
    letters = np.frombuffer(text.encode("utf-32-le"), np.uint32).astype(np.uint64)
    lengths = np.fromiter(map(len, words), np.int64, len(words)) + 1
    places, owners = ranges(np.cumsum(lengths + ORDER - 1) - lengths, lengths)
    pasts = [np.zeros(len(places), np.uint64)]
    for back in range(1, ORDER):
        pasts.append((pasts[-1] + letters[places - back]) * np.uint64(0x100000001B3))
    return [past + letters[places] for past in pasts], pasts, owners


class LetterModels:
    def __init__(self, pack: Pack) -> None:
        self._tables = [pack.array(name) for name in MODELS]

    def costs(self, words: Sequence[str]) -> Floats:
        """For each word, under each model: the mean cost of a letter, the greatest, and the sum, in nats."""
        grams, _, owners = letter_grams(words)
        starts, keys = owners.searchsorted(np.arange(len(words))), np.concatenate(grams)
        values = np.array([look_up(table, keys) for table in self._tables]).reshape(len(MODELS), ORDER, -1)
        costs = np.full((len(MODELS), len(owners)), _UNSEEN_COST)
        for order in range(ORDER):
            np.copyto(costs, _COSTS[order].take(values[:, order]), where=values[:, order] > 0)
        totals, peaks = np.add.reduceat(costs, starts, axis=1), np.maximum.reduceat(costs, starts, axis=1)
        return np.array([totals / np.bincount(owners), peaks, totals], np.float32).T.reshape(len(words), -1)


def least_mean(costs: Floats) -> Floats:
    """Of `LetterModels.costs`: the mean cost of a letter, under the model that likes each word better."""
    return np.asarray(costs[:, ::3].min(axis=1))
