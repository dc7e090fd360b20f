"""Tells two spellings of one word from two different words, by the neighbours that they keep."""

import numpy as np

from spell_engine.arrays import Bools
from spell_engine.training.ngram_counts import Counts, counts_of
from spell_engine.training.survey import ID_BITS, Survey, unpack_ids
from spell_engine.words.lexicon import Flag
from spell_engine.words.tokens import FIRST_WORD

_ENOUGH_NEIGHBOURS = 5
_TELLING_COUNT = 3  # A pair that would be expected this often tells something by its absence.
_MUCH_RARER = 0.1
_AMONG_NAMES = 0.33


class Company:
    def __init__(self, survey: Survey, pairs: Counts) -> None:
        self._pairs, self._seen = pairs, survey.seen
        left, right = unpack_ids(pairs[0], 2)
        kept = (left >= FIRST_WORD) & (right >= FIRST_WORD)
        words = np.concatenate([left[kept], right[kept]])
        neighbours = np.concatenate([right[kept], -left[kept]])
        counts = np.tile(pairs[1][kept], 2)
        order = np.lexsort((neighbours, words))
        self._starts = np.searchsorted(words[order], np.arange(len(survey.words) + 1))
        # Names stand beside names, so this finds many that no list holds.
        weights = np.sqrt(counts)
        beside_names = np.bincount(
            words, weights * (survey.listing[np.abs(neighbours)] & Flag.NAME > 0), len(survey.words)
        )
        self.among_names: Bools = beside_names > _AMONG_NAMES * (np.bincount(words, weights, len(survey.words)) + 2)
        self._neighbours, self._counts = neighbours[order], counts[order]

    def shared(self, word: int, other: int) -> float | None:
        """The share of the word's neighbours that the other keeps too; None where too little is known."""
        own, others = (slice(self._starts[one], self._starts[one + 1]) for one in (word, other))
        if own.stop - own.start < _ENOUGH_NEIGHBOURS or others.stop == others.start:
            return None
        expected = self._counts[own] * self._seen[other] / self._seen[word]
        found = counts_of((self._neighbours[others], self._counts[others]), self._neighbours[own])
        telling = expected >= _TELLING_COUNT
        if telling.sum() < _ENOUGH_NEIGHBOURS:
            return None
        return float(
            np.average(
                found[telling] > _MUCH_RARER * expected[telling] ** 0.8, weights=np.sqrt(self._counts[own][telling])
            )
        )

    def together(self, left: int, right: int) -> float:
        """How often one stands before the other."""
        return float(counts_of(self._pairs, np.asarray(left << ID_BITS | right)))
