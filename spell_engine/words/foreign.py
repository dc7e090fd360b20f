"""Finding the sentences and quotations that share a language's script but are in another."""

import numpy as np

from spell_engine.arrays import Bools
from spell_engine.words.reading import Reading, Standing
from spell_engine.words.tokens import Mark

_PARTS_SENTENCES = [Mark.NOTHING, Mark.STOP, Mark.QUOTE, Mark.OPEN, Mark.CLOSE, Mark.PAUSE]


def in_other_language(reading: Reading, commonest: Bools) -> Bools:
    """For each token. `commonest` marks those that are among the language's own commonest words."""
    other = np.zeros(len(reading.ids), bool)
    if not reading.foreign.any():
        return other
    is_word = reading.standings != Standing.UNCHECKED
    evidence = (is_word, reading.foreign, reading.foreign | reading.doubtful, commonest & ~reading.foreign)
    for borders in (np.isin(reading.ids, _PARTS_SENTENCES), reading.ids == Mark.NOTHING):
        part = borders.cumsum()
        words, foreign, odd, native = (np.bincount(part, one) for one in evidence)
        much = (foreign >= 2) & (foreign > 1.5 * native) & (odd >= 0.4 * words)
        little_else = (foreign >= 1) & (native == 0) & (words >= 3) & (odd >= 0.6 * words)
        other |= (much | little_else)[part]
    return other
