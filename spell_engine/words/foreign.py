"""Finding the sentences and quotations that share a language's script but are in another."""

import numpy as np

from spell_engine.arrays import Bools
from spell_engine.words.reading import Reading, Standing
from spell_engine.words.tokens import FIRST_WORD, Mark

_PARTS_SENTENCES = np.isin(
    np.arange(FIRST_WORD + 1), [Mark.NOTHING, Mark.STOP, Mark.QUOTE, Mark.OPEN, Mark.CLOSE, Mark.PAUSE]
)


def in_other_language(reading: Reading, commonest: Bools) -> Bools:
    """For each token. `commonest` marks those that are among the language's own commonest words."""
    other = np.zeros(len(reading.ids), bool)
    if not reading.foreign.any():
        return other
    is_word = reading.standings != Standing.UNCHECKED
    is_native = commonest & ~reading.foreign
    is_odd, is_misencoded = reading.foreign | reading.doubtful, reading.misencoded
    evidence = np.array([is_word, reading.foreign, is_odd, is_native, is_misencoded, is_native & ~is_misencoded])
    for borders in (_PARTS_SENTENCES.take(reading.ids, mode="clip"), reading.ids == int(Mark.NOTHING)):
        starts = borders.nonzero()[0]
        words, foreign, odd, native, misencoded, well_written = np.add.reduceat(
            evidence, starts, axis=1, dtype=np.int32
        )
        much = (foreign >= 2) & (foreign > 1.5 * native) & (odd >= 0.4 * words)
        little_else = (foreign >= 1) & (native == 0) & (words >= 3) & (odd >= 0.6 * words)
        # Arabic's own letters are faults only in Persian, so some word in Persian's has to show that it is that.
        in_its_letters = (foreign >= 1) & (misencoded >= 1) & (well_written == 0)
        if (is_other := much | little_else | in_its_letters).any():
            other |= is_other[borders.cumsum() - 1]
    return other
