"""Forgets the n-grams that were counted only because their writers took one homophone for another."""

import numpy as np

from spell_engine.arrays import best_in_groups
from spell_engine.training.neighbours import Neighbours
from spell_engine.training.ngram_counts import Counts, counts_of
from spell_engine.training.survey import Survey, pack_ids, unpack_ids

_MUCH_COMMONER = 10


def without_slips(ngrams: Counts, order: int, survey: Survey, neighbours: Neighbours) -> Counts:
    """Drops each n-gram that is far commoner with a word's homophone, and more so than the homophone is in general."""
    pairs = neighbours.where(neighbours.homophone)
    pairs = pairs.where(best_in_groups(pairs.typed, np.log1p(survey.seen[pairs.meant]) - pairs.cost, 1))
    rival = np.arange(len(survey.words))
    rival[pairs.typed] = pairs.meant
    lead = np.maximum(_MUCH_COMMONER, 3 * survey.seen[rival] / (survey.seen + 1))

    keys, counts = ngrams
    columns = unpack_ids(keys, order)
    kept = np.ones(len(keys), bool)
    for place, words in enumerate(columns):
        with_rival = pack_ids([*columns[:place], rival[words], *columns[place + 1 :]])
        kept &= counts_of(ngrams, with_rival) < lead[words] * counts
    return keys[kept], counts[kept]
