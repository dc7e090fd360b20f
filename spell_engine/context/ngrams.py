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
_LAST_UNKNOWN = int(Mark.NAME)
_SMOOTHING = np.float32(0.3)

# Rows of `Ngrams.features`.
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
        margins = np.concatenate([common, np.tile(rare, (3, 1))], axis=1) + np.float32(0.5)
        self._uses, self._before_unlisted, self._after_unlisted = margins
        # A rare word has the margins of any word that is counted as often.
        self._margin_of = np.add(lexicon.counts, lexicon.first_rare, dtype=np.int32)
        self._margin_of[: lexicon.first_rare] = np.arange(lexicon.first_rare)

    def attraction(self, left: Ints, right: Ints) -> Floats:
        """The log of how much more often the two stand together than by chance; 0 where either is unknown."""
        return self._pair(left, right)[2]

    def log_count(self, left: Ints, right: Ints) -> Floats:
        """Of two known words as a pair; an estimate where the table lacks it."""
        return np.log(self._pair(left, right)[1])

    def features(self, before: Ints, first: Ints, last: Ints, after: Ints) -> Floats:
        """For words `first` to `last` between the pairs `before` and `after`. A row for each feature."""
        (far_left, left), (right, far_right) = before.T, after.T
        lefts, rights = np.concatenate([far_left, left, last, right]), np.concatenate([left, first, right, far_right])
        counts, estimates, attractions, chances = (one.reshape(4, -1) for one in self._pair(lefts, rights))

        # The three triples that hold the word, each against what its two pairs would lead one to expect.
        middles = np.concatenate([left, first, right])
        expected = (estimates[:3] * estimates[1:]).ravel() / self._uses.take(self._margin_of.take(middles))
        keys = ngram_keys(np.concatenate([far_left, left, last]), middles, np.concatenate([first, right, far_right]))
        at_most = np.minimum(counts[:3], counts[1:]).ravel()
        triples = np.minimum(_COUNTS.take(look_up(self._table, keys)), 2 * at_most)
        surprises = np.log((triples + _SMOOTHING) / (expected + _SMOOTHING))
        amounts = np.concatenate([2 * counts[1:3], chances[1:3], 2 * triples, 4 * expected], axis=None)
        return np.concatenate([attractions[1:3], np.log1p(amounts), surprises], axis=None).reshape(NGRAM_FEATURES, -1)

    def _pair(self, left: Ints, right: Ints) -> tuple[Floats, Floats, Floats, Floats]:
        """The count, an estimate that is never 0, the attraction, and the count that chance would give."""
        known = (np.minimum(left, right) > _LAST_UNKNOWN).astype(np.float32)
        left_index, right_index = (self._margin_of.take(ids).astype(np.intp) for ids in (left, right))
        left_uses, right_uses = self._uses.take(left_index), self._uses.take(right_index)
        count = _COUNTS.take(look_up(self._table, ngram_keys(left, right)))
        # A count above either word's own can only be the table's rare false hit.
        count *= count < 3 * known * np.minimum(left_uses, right_uses)
        unlisted = self._before_unlisted.take(left_index) * self._after_unlisted.take(right_index)
        estimate = unlisted / (self._unlisted_total + unlisted) * (count == 0) + count
        chance = left_uses * right_uses / self._total
        return count, estimate * known, np.log(estimate / chance) * known, chance * known
