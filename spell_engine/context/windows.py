"""The neighbours that the context models see."""

from zlib import crc32

import numpy as np

from spell_engine.words.stemmer import Analysis
from spell_engine.words.tokens import Mark

REACH = 3
OFFSETS = np.array([offset for offset in range(-REACH, REACH + 1) if offset])
# Before each paragraph. It opens as a sentence does, but may be unfinished, so nothing is assumed after it.
GAP = (*[Mark.NOTHING] * REACH, Mark.STOP)

FRAMES = 2048


def frame_of(word: str, analysis: Analysis | None) -> int:
    """A number for a word's affixes, or else its last letters, through which its kind of form shares statistics."""
    return 1 + crc32((analysis.frame if analysis else word[-2:]).encode()) % (FRAMES - 1)
