"""Right words that may stand for another: each one's confusion set, gated by its neighbours."""

import numpy as np
from numpy.typing import ArrayLike

from spell_engine.arrays import Bytes, Floats, Ints, ranges, run_starts
from spell_engine.context.fit import ContextModel, Options
from spell_engine.packs import Pack
from spell_engine.suggest.choices import Choices
from spell_engine.words.lexicon import Flag, Lexicon, byte_to_log
from spell_engine.words.reading import Reading

COST_STEP = 0.25  # A member's byte holds its cost, and in the top two bits how it is related.
HOMOPHONE, SAME_STEM = 0x80, 0x40
_RELATIONS = np.array([[HOMOPHONE], [SAME_STEM]])
_LISTINGS = np.array([[[Flag.DICTIONARY]], [[Flag.NAME]], [[Flag.CAPITALISED]]], np.uint8)
# The log odds below which a member gets no closer look: before its own pairs are looked up, with the left one, and with
# both. The first two spare most of the look-ups, and lost no error in the test sets.
_GATES = -11.5, -9.5, -3.5


class ConfusionSets:
    def __init__(self, pack: Pack, lexicon: Lexicon, context: ContextModel) -> None:
        self._lexicon, self._context = lexicon, context
        self._homophone_prior = np.log(pack.values["homophone_odds"], dtype=np.float32)
        self._sizes = pack.array("confusion_sizes")
        self._starts = np.cumsum(self._sizes, dtype=np.int32) - self._sizes
        self._members, self._relations = pack.array("confusion_members"), pack.array("confusion_relations")

    def members(self, ids: Ints) -> tuple[Ints, Ints, Floats, Bytes]:
        """Whose each member is, its id, the cost of typing the word for it, and its relation's bits."""
        slots, owners = ranges(self._starts[ids].astype(np.int64), self._sizes[ids].astype(np.int64))
        relations = self._relations.take(slots)
        costs = (relations & (SAME_STEM - 1)) * np.float32(COST_STEP)
        return owners, self._members.take(slots).astype(np.int64), costs, relations

    def choices(self, reading: Reading, places: Ints, *, is_gated: bool = True) -> Choices | None:
        """For the words of which some member passes the gates."""
        lexicon = self._lexicon
        owners, members, costs, relations, odds = self._likely_members(reading.ids, places, is_gated)
        if not len(owners):
            return None
        is_first = run_starts(owners)
        places, at, owners = places[owners[is_first]], places[owners], is_first.cumsum() - 1
        options = Options(at, at, members, members, members, lexicon.frames[members].astype(np.int64))
        context = self._context.compare(reading, places, owners, options)
        both = np.array([members, reading.ids[at]])
        rows: list[ArrayLike] = [
            [odds, costs],
            relations & _RELATIONS > 0,
            byte_to_log(lexicon.edited_counts[both]),
            (lexicon.flags[both] & _LISTINGS > 0).reshape(-1, len(at)),
            both[1:] >= lexicon.first_rare,
            np.log1p(self._sizes[both], dtype=np.float32),
        ]
        features = np.concatenate([context.features, np.concatenate(rows, dtype=np.float32).T], axis=1)
        return Choices(
            places,
            owners,
            options,
            features,
            context.attested,
            lambda option: lexicon.word(members[option]),
            self._homophone_prior * (relations & HOMOPHONE > 0),
        )

    def _likely_members(self, ids: Ints, places: Ints, is_gated: bool) -> tuple[Ints, Ints, Floats, Bytes, Floats]:
        """As `members`, with each one's log odds by word pairs alone, given a slip."""
        counts, attraction = self._lexicon.counts, self._context.ngrams.attraction
        pairs = attraction(ids[:-1], ids[1:])
        typed = ids[places]
        fits = byte_to_log(counts[typed]) + pairs[places - 1] + pairs[places]
        owners, members, costs, relations = self.members(typed)
        odds = byte_to_log(counts.take(members)) - fits.take(owners) - costs
        alone, with_left, with_both = _GATES if is_gated else [-np.inf] * 3
        kept = (odds > alone).nonzero()[0]
        odds = odds.take(kept) + attraction(ids[places - 1].take(owners.take(kept)), members.take(kept))
        kept, odds = kept.compress(odds > with_left), odds.compress(odds > with_left)
        odds += attraction(members.take(kept), ids[places + 1].take(owners.take(kept)))
        kept, odds = kept.compress(odds > with_both), odds.compress(odds > with_both)
        return owners[kept], members[kept], costs[kept], relations[kept], odds
