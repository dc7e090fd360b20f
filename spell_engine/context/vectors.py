"""The two vector models, which tell how much likelier a word is among its neighbours than anywhere."""

import numpy as np

from spell_engine.arrays import Floats, Ints
from spell_engine.context.windows import REACH
from spell_engine.packs import Pack
from spell_engine.words.tokens import Mark

WORD2VEC_REACH = 2


class Vectors:
    """A matrix stored by product quantisation: each byte picks a few numbers from a codebook."""

    def __init__(self, pack: Pack, name: str) -> None:
        self._codes = pack.array(name)
        book = pack.array(f"{name}_book").astype(np.float32)
        parts, entries, width = book.shape
        # An entry's numbers are one item, since taking items is much quicker than taking rows.
        self._book = book.view(f"V{width * book.itemsize}").ravel()
        self._offsets = np.arange(parts) * entries

    def __getitem__(self, rows: Ints | slice) -> Floats:
        return np.asarray(self._book.take(self._codes[rows] + self._offsets).view(np.float32))


class Word2Vec:
    """Used as the predictor that it was trained to be: the neighbours' input vectors by the word's output vector."""

    def __init__(self, pack: Pack) -> None:
        self._inputs, self._outputs = Vectors(pack, "word2vec_inputs"), Vectors(pack, "word2vec_outputs")
        self._has_vector = pack.array("word2vec_rows")

    def contexts(self, rows: Ints) -> Floats:
        """The mean of two words on either side. One with no vector is passed over for the next."""
        used = self._has_vector[rows]
        for side in (used[:, REACH - 1 :: -1], used[:, REACH:]):
            side &= side.cumsum(axis=1) <= WORD2VEC_REACH
        weights = (used / np.maximum(used.sum(axis=1, keepdims=True), 1)).astype(np.float32)
        return np.asarray((weights[:, None] @ self._inputs[rows])[:, 0])

    def scores(self, contexts: Floats, rows: Ints) -> Floats:
        return np.asarray(np.vecdot(contexts, self._outputs[rows]) * self._has_vector[rows])


class WindowNetwork:
    """Unlike word2vec, it knows where each neighbour stands, and what its affixes are."""

    def __init__(self, pack: Pack) -> None:
        self._neighbours, self._words = Vectors(pack, "network_neighbours"), Vectors(pack, "network_words")
        self._neighbour_frames, self._word_frames = (
            Vectors(pack, f"network_{side}_frames")[:] for side in ("neighbour", "word")
        )
        self._hidden, self._bias, self._output = (
            pack.array(f"network_{name}").astype(np.float32) for name in ("hidden", "bias", "output")
        )

    def contexts(self, rows: Ints, frames: Ints) -> Floats:
        inputs = self._neighbours[rows]
        inputs += self._neighbour_frames.take(frames, axis=0)
        inputs[rows == int(Mark.NOTHING)] = 0
        hidden = inputs.reshape(-1, len(self._hidden)) @ self._hidden
        hidden += self._bias
        return np.asarray(np.maximum(hidden, 0, out=hidden) @ self._output)

    def scores(self, contexts: Floats, rows: Ints, frames: Ints) -> Floats:
        return np.asarray(np.vecdot(contexts, self._words[rows] + self._word_frames.take(frames, axis=0)))
