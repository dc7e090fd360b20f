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
    is_native = commonest & ~reading.foreign
    evidence = (is_word, reading.foreign, reading.foreign | reading.doubtful, is_native, reading.misencoded)
    for borders in (np.isin(reading.ids, _PARTS_SENTENCES), reading.ids == Mark.NOTHING):
        part = borders.cumsum()
        words, foreign, odd, native, misencoded = (np.bincount(part, one) for one in evidence)
        much = (foreign >= 2) & (foreign > 1.5 * native) & (odd >= 0.4 * words)
        little_else = (foreign >= 1) & (native == 0) & (words >= 3) & (odd >= 0.6 * words)
        # Arabic's own letters are faults only in Persian, so some word in Persian's has to show that it is that.
        in_its_letters = (foreign >= 1) & (misencoded >= 1) & (np.bincount(part, is_native & ~reading.misencoded) == 0)
        other |= (much | little_else | in_its_letters)[part]
    return other
