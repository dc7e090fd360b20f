"""The grammar network, in NumPy: a quick reader of each token's neighbours, and attention where that has doubts."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from spell_engine.arrays import Bools, Floats, Ints
from spell_engine.packs import Pack

REACH = 3  # tokens on either side that the quick reader sees
WINDOW = 32  # the most tokens that attend to one another
HEADS = 4
EPSILON = 1e-5
MASKED = -1e4


def normalised(states: Floats) -> Floats:
    squares = np.einsum("ij,ij->i", states, states) / states.shape[1]
    return np.asarray(states / np.sqrt(squares + EPSILON)[:, None])


class Network:
    def __init__(self, pack: Pack) -> None:
        self._vectors, self._scales = pack.array("grammar_vectors"), pack.array("grammar_scales")
        flat, self._weights, start = pack.array("grammar_weights").astype(np.float32), {}, 0
        for name, shape in pack.json("grammar_shapes"):
            size = int(np.prod(shape))
            self._weights[name], start = flat[start : start + size].reshape(shape), start + size
        self._blocks = sum(name.endswith(".distances") for name in self._weights)
        self._distances = np.arange(WINDOW) - np.arange(WINDOW)[:, None] + WINDOW - 1

    def read(self, rows: Ints, looks: Ints) -> Floats:
        """For runs of tokens, the states of all but the first and last `REACH` of each, end to end."""
        vectors = self._vectors[rows] * self._scales[rows, None] + self._weights["looks.weight"][looks]
        width = vectors.shape[2]
        around = sliding_window_view(vectors.reshape(len(rows), -1), (2 * REACH + 1) * width, axis=1)[:, ::width]
        return self._fed(self._linear("around", np.ascontiguousarray(around).reshape(-1, around.shape[2])), "feed")

    def gate(self, states: Floats) -> Floats:
        """From `read`'s states, the log odds that each token needs an edit."""
        return self._linear("gate", normalised(states))[:, 0]

    def attend(self, states: Floats, is_inside: Bools, windows: Ints, columns: Ints) -> Floats:
        """From `read`'s states in windows, where only those that `is_inside` count, to the last states of some."""
        width = is_inside.shape[1]
        mask = np.where(is_inside, 0, MASKED).astype(np.float32)[:, None, None]
        for depth in range(self._blocks):
            block = f"blocks.{depth}"
            mixed = self._linear(f"{block}.mix", normalised(states)).reshape(len(mask), width, 3, HEADS, -1)
            queries, keys, values = mixed.transpose(2, 0, 3, 1, 4)
            distances = self._weights[f"{block}.distances"][:, self._distances[:width, :width]]
            if depth == self._blocks - 1:
                queries, distances = queries[windows, :, columns, None], distances[:, columns, None].swapaxes(0, 1)
                keys, values, mask, states = (
                    keys[windows],
                    values[windows],
                    mask[windows],
                    states[windows * width + columns],
                )
            scores = queries @ np.ascontiguousarray(keys.swapaxes(2, 3)) * np.float32(keys.shape[3] ** -0.5)
            scores += distances
            scores += mask
            scores = np.exp(scores - scores.max(axis=3, keepdims=True))
            heard = (scores @ values / scores.sum(axis=3, keepdims=True)).swapaxes(1, 2).reshape(states.shape)
            states = self._fed(states + self._linear(f"{block}.out", heard), f"{block}.feed")
        return states

    def judge(self, states: Floats) -> tuple[Floats, Floats]:
        """From last states: each label's score, and the log odds of an error within two tokens."""
        scores = self._linear("labels", normalised(states))
        return scores[:, :-1], scores[:, -1]

    def _fed(self, states: Floats, name: str) -> Floats:
        hidden = self._linear(f"{name}.up", normalised(states))
        return states + self._linear(f"{name}.down", np.maximum(hidden, 0, out=hidden))

    def _linear(self, name: str, inputs: Floats) -> Floats:
        outputs: Floats = inputs @ self._weights[f"{name}.weight"].T
        outputs += self._weights[f"{name}.bias"]
        return outputs
