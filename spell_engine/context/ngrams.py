"""What the counts of word pairs and triples say of a word in its place."""

import numpy as np

from spell_engine.arrays import Floats, Hashes, Ints
from spell_engine.packs import Pack
from spell_engine.tables import LARGEST_VALUE, look_up
from spell_engine.words.lexicon import Lexicon, byte_to_log
from spell_engine.words.tokens import Mark

COUNT_STEP = 0.42  # nats between two stored values
VALUE_OF_ONE = 2  # Weighted counts can be below 1.
_COUNTS = np.exp((np.arange(LARGEST_VALUE + 1) - VALUE_OF_ONE) * COUNT_STEP).astype(np.float32)
_COUNTS[0] = 0
_SMOOTHING = np.float32(0.3)

# Columns of `Ngrams.features`.
NGRAM_FEATURES = 15
ATTRACTIONS, PAIR_COUNTS, TRIPLE_SURPRISES = slice(0, 2), slice(2, 4), slice(12, 15)


def ngram_keys(*ids: Ints) -> Hashes:
    keys = ids[0]
    for following in ids[1:]:
        keys = keys << 20 | following
    return keys.view(np.uint64)


class Ngrams:
    def __init__(self, pack: Pack, lexicon: Lexicon) -> None:
        self._table = pack.array("ngrams")
        self._total = np.float32(pack.values["ngram_tokens"])
        self._unlisted_total = np.float32(pack.values["unlisted_pairs"])
        # For each common word: its uses, and those before and after a word with which the table does not pair it.
        common = np.expm1(byte_to_log(pack.array("ngram_margins")))
        rare = np.expm1(byte_to_log(np.arange(256, dtype=np.uint8))) * np.float32(pack.values["ngram_share"])
        self._margins = np.concatenate([common, np.tile(rare, (3, 1))], axis=1) + np.float32(0.5)
        self._counts, self._first_rare = lexicon.counts, lexicon.first_rare

    def attraction(self, left: Ints, right: Ints) -> Floats:
        """The log of how much more often the two stand together than by chance; 0 where either is unknown."""
        return self._pair(left, right)[2]

    def log_count(self, left: Ints, right: Ints) -> Floats:
        """Of two known words as a pair; an estimate where the table lacks it."""
        return np.log(self._pair(left, right)[1])

    def features(self, before: Ints, first: Ints, last: Ints, after: Ints) -> list[Floats]:
        """For words `first` to `last` between the pairs `before` and `after`."""
        (far_left, left), (right, far_right) = before.T, after.T
        lefts, rights = np.concatenate([far_left, left, last, right]), np.concatenate([left, first, right, far_right])
        counts, estimates, attractions, chances = (one.reshape(4, -1) for one in self._pair(lefts, rights))

        # The three triples that hold the word, each against what its two pairs would lead one to expect.
        middles = np.concatenate([left, first, right])
        expected = (estimates[:3] * estimates[1:]).ravel() / self._margins[0, self._margin_index(middles)]
        keys = ngram_keys(np.concatenate([far_left, left, last]), middles, np.concatenate([first, right, far_right]))
        at_most = np.minimum(counts[:3], counts[1:]).ravel()
        triples = np.minimum(_COUNTS[look_up(self._table, keys)], 2 * at_most)
        surprises = np.log((triples + _SMOOTHING) / (expected + _SMOOTHING))
        return [
            *attractions[1:3],
            *np.log1p(2 * counts[1:3]),
            *np.log1p(chances[1:3]),
            *np.log1p(2 * triples).reshape(3, -1),
            *np.log1p(4 * expected).reshape(3, -1),
            *surprises.reshape(3, -1),
        ]

    def _margin_index(self, ids: Ints) -> Ints:
        return np.where(ids < self._first_rare, ids, self._counts[ids].astype(np.int64) + self._first_rare)

    def _pair(self, left: Ints, right: Ints) -> tuple[Floats, Floats, Floats, Floats]:
        """The count, an estimate that is never 0, the attraction, and the count that chance would give."""
        known = (left > Mark.NAME) & (right > Mark.NAME)
        left_index, right_index = self._margin_index(left), self._margin_index(right)
        uses, before_unlisted, after_unlisted = self._margins
        left_uses, right_uses = uses[left_index], uses[right_index]
        count = _COUNTS[look_up(self._table, ngram_keys(left, right))]
        # A count above either word's own can only be the table's rare false hit.
        count *= known & (count < 3 * np.minimum(left_uses, right_uses))
        unlisted = before_unlisted[left_index] * after_unlisted[right_index] / self._unlisted_total
        estimate = np.where(count > 0, count, unlisted / (1 + unlisted))
        chance = left_uses * right_uses / self._total
        return count, estimate * known, np.log(estimate / chance) * known, chance * known
