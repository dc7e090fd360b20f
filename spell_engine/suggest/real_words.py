"""Right words that may stand for another: each one's confusion set, gated by its neighbours."""

import numpy as np

from spell_engine.arrays import Floats, Ints, ranges
from spell_engine.context.fit import ContextModel, Options
from spell_engine.packs import Pack
from spell_engine.suggest.choices import Choices
from spell_engine.words.lexicon import Flag, Lexicon, byte_to_log
from spell_engine.words.reading import Reading

COST_STEP = 0.25  # A member's byte holds its cost, and in the top two bits how it is related.
HOMOPHONE, SAME_STEM = 0x80, 0x40
GATE = -3.5  # The log odds, by word pairs alone and given a slip, below which an option gets no closer look.


class ConfusionSets:
    def __init__(self, pack: Pack, lexicon: Lexicon, context: ContextModel) -> None:
        self._lexicon, self._context = lexicon, context
        self._homophone_prior = np.log(pack.values["homophone_odds"], dtype=np.float32)
        self._sizes = pack.array("confusion_sizes")
        self._starts = np.cumsum(self._sizes, dtype=np.int32) - self._sizes
        self._members, self._relations = pack.array("confusion_members"), pack.array("confusion_relations")

    def members(self, ids: Ints) -> tuple[Ints, Ints, Floats, Ints]:
        """Whose each member is, its id, the cost of typing the word for it, and its relation's bits."""
        slots, owners = ranges(self._starts[ids].astype(np.int64), self._sizes[ids].astype(np.int64))
        relations = self._relations[slots].astype(np.int64)
        costs = ((relations & (SAME_STEM - 1)) * COST_STEP).astype(np.float32)
        return owners, self._members[slots].astype(np.int64), costs, relations

    def choices(self, reading: Reading, places: Ints, gate: float = GATE) -> Choices | None:
        """For the words of which some member passes the gate."""
        lexicon, attraction = self._lexicon, self._context.ngrams.attraction
        typed, left, right = (reading.ids[places + offset] for offset in (0, -1, 1))
        owners, members, costs, relations = self.members(typed)
        # One call for the typed words and their members: each call's overhead is what a keystroke pays.
        words, of = np.concatenate([typed, members]), np.concatenate([np.arange(len(typed)), owners])
        pairs = attraction(np.concatenate([left[of], words]), np.concatenate([words, right[of]]))
        fit = byte_to_log(lexicon.counts[words]) + pairs.reshape(2, -1).sum(axis=0)
        odds = fit[len(typed) :] - fit[owners] - costs

        passed = np.flatnonzero(odds > gate)
        if not len(passed):
            return None
        members, relations = members[passed], relations[passed]
        suspects, owners = np.unique(owners[passed], return_inverse=True)
        places, at = places[suspects], places[suspects][owners]
        options = Options(at, at, members, members, members, lexicon.frames[members].astype(np.int64))
        context = self._context.compare(reading, places, owners, options)
        both = np.column_stack([members, reading.ids[at]])
        features = np.column_stack(
            [
                context.features,
                odds[passed],
                costs[passed],
                relations & HOMOPHONE > 0,
                relations & SAME_STEM > 0,
                byte_to_log(lexicon.edited_counts[both]),
                *(lexicon.flags[both] & int(flag) > 0 for flag in (Flag.DICTIONARY, Flag.NAME, Flag.CAPITALISED)),
                both[:, 1] >= lexicon.first_rare,
                np.log1p(self._sizes[both], dtype=np.float32),
            ]
        )
        return Choices(
            places,
            owners,
            options,
            features,
            context.attested,
            lambda option: lexicon.word(members[option]),
            self._homophone_prior * (relations & HOMOPHONE > 0),
        )
