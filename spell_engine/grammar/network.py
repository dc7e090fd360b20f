"""The grammar networks, in NumPy: quick readers of a token's neighbours, and attention where they have doubts.

The pack's shapes give every size.
"""

from collections.abc import Iterator
from math import prod

import numpy as np

from spell_engine.arrays import Bools, Floats, Ints
from spell_engine.packs import Pack

REACH = 3  # tokens on either side that a quick reader sees
WINDOW = 12  # tokens that attend to one another
HEADS = 4
EPSILON = 1e-5
MASKED = -1e4
_AROUND = np.arange(-REACH, REACH + 1)
_NUMBERS_AT_ONCE = 200_000  # of a reader's input, so that the arrays stay in the processor's cache


def normalised(states: Floats) -> Floats:
    sizes = np.einsum("ij,ij->i", states, states)
    sizes /= states.shape[1]
    sizes += EPSILON
    return np.asarray(states / np.sqrt(sizes, out=sizes)[:, None])


class Gate:
    """Tells from a token's neighbours whether it is worth a closer look."""

    def __init__(self, pack: Pack, name: str) -> None:
        self._vectors, self._scales = pack.array(f"{name}_vectors"), pack.array(f"{name}_scales")
        flat, self._weights, start = pack.array(f"{name}_weights").astype(np.float32), {}, 0
        for layer, shape in pack.json(f"{name}_shapes"):
            self._weights[layer], start = flat[start : start + prod(shape)].reshape(shape), start + prod(shape)
        self._tokens_at_once = _NUMBERS_AT_ONCE // self._weights["around.weight"].shape[1]

    def odds_of_all(self, rows: Ints, looks: Ints) -> Floats:
        """Of a run of tokens, less the first and last `REACH`."""
        runs = (slice(some.start, some.stop + 2 * REACH) for some in parts(len(rows) - 2 * REACH, self._tokens_at_once))
        return np.concatenate([self.odds(self.read(rows[None, run], looks[None, run])) for run in runs])

    def odds_at(self, rows: Ints, looks: Ints, places: Ints) -> Floats:
        runs = (places[some, None] + _AROUND for some in parts(len(places), self._tokens_at_once))
        return np.concatenate([self.odds(self.read(rows[run], looks[run])) for run in runs])

    def read(self, rows: Ints, looks: Ints) -> Floats:
        """For runs of tokens, the states of all but the first and last `REACH` of each, end to end."""
        vectors = self._vectors.take(rows, axis=0).astype(np.float32)
        vectors *= self._scales.take(rows)[..., None]
        vectors += self._weights["looks.weight"].take(looks, axis=0)
        runs, length, size = vectors.shape
        # The same view as `sliding_window_view` gives, which takes as long as a short paragraph's whole reading.
        shape = runs, length - 2 * REACH, len(_AROUND) * size
        around = np.ndarray(shape, np.float32, vectors, strides=vectors.strides)
        return self._fed(self._linear("around", np.ascontiguousarray(around).reshape(-1, shape[2])), "feed")

    def odds(self, states: Floats) -> Floats:
        """From `read`'s states, as logarithms."""
        return self._linear("gate", normalised(states))[:, 0]

    def _fed(self, states: Floats, name: str) -> Floats:
        hidden = self._linear(f"{name}.up", normalised(states))
        fed = self._linear(f"{name}.down", np.maximum(hidden, np.zeros_like(hidden[0]), out=hidden))
        fed += states
        return fed

    def _linear(self, name: str, inputs: Floats) -> Floats:
        outputs: Floats = inputs @ self._weights[f"{name}.weight"].T
        outputs += self._weights[f"{name}.bias"]
        return outputs


class Network(Gate):
    def __init__(self, pack: Pack) -> None:
        super().__init__(pack, "grammar")
        offsets = np.arange(WINDOW)[:, None] - np.arange(WINDOW)
        # By key, head and query.
        self._distances = {
            name.removesuffix(".distances"): np.ascontiguousarray(table[:, offsets + len(table[0]) // 2].swapaxes(0, 1))
            for name, table in self._weights.items()
            if name.endswith(".distances")
        }

    def attend(self, states: Floats, is_gap: Bools, columns: Ints) -> Floats:
        """From `read`'s states in windows to the last state of one token in each."""
        *earlier, last = self._distances
        for block in earlier:
            mixed = self._linear(f"{block}.mix", normalised(states)).reshape(len(columns), WINDOW, 3, HEADS, -1)
            queries, keys, values = mixed.transpose(2, 0, 3, 1, 4)
            heard = _heard(queries, keys, values, self._distances[block][:, None], is_gap)
            states = self._updated(states, heard, block)
        asked = columns + WINDOW * np.arange(len(columns))
        return self._updated(states[asked], self._heard_by(normalised(states), asked, is_gap, last), last)

    def judge(self, states: Floats) -> tuple[Floats, Floats]:
        """From last states: each label's score, and the log odds of an error within two tokens."""
        scores = self._linear("labels", normalised(states))
        return scores[:, :-1], scores[:, -1]

    def _heard_by(self, states: Floats, asked: Ints, is_gap: Bools, block: str) -> Floats:
        """For one token of each window. Its query is turned to fit the states, so no token needs a key or a value."""
        width = states.shape[1]
        to_queries, to_keys, to_values = self._weights[f"{block}.mix.weight"].reshape(3, HEADS, -1, width)
        query_bias, _, value_bias = self._weights[f"{block}.mix.bias"].reshape(3, HEADS, 1, -1)
        queries = (states[asked] @ to_queries.swapaxes(1, 2) + query_bias) @ to_keys
        queries *= HEADS**0.5  # They are now as wide as all the heads together.
        # The heads stand as the queries of a single one.
        states = states.reshape(len(asked), 1, WINDOW, width)
        distances = self._distances[block][:, :, asked % WINDOW].swapaxes(1, 2)[:, :, None]
        heard = _heard(queries.swapaxes(0, 1)[:, None], states, states, distances, is_gap)[:, :, 0]
        return np.asarray(heard.swapaxes(0, 1) @ to_values.swapaxes(1, 2) + value_bias).swapaxes(0, 1)

    def _updated(self, states: Floats, heard: Floats, block: str) -> Floats:
        updated = self._linear(f"{block}.out", heard.reshape(states.shape))
        updated += states
        return self._fed(updated, f"{block}.feed")


def parts(length: int, size: int) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, length, size))


def _heard(queries: Floats, keys: Floats, values: Floats, distances: Floats, is_gap: Bools) -> Floats:
    """Attention, from arrays by window, head and token to one by window, query and head."""
    windows, heads, count, size = queries.shape
    # The keys' axis comes first, since NumPy is slow to reduce a short last one.
    scores = np.empty((WINDOW, windows, heads, count), np.float32)
    np.matmul(keys, queries.swapaxes(2, 3), out=scores.transpose(1, 2, 0, 3))
    scores *= size**-0.5
    scores += distances
    scores[is_gap.T] = MASKED
    scores -= scores.max(axis=0)
    np.exp(scores, out=scores)
    scores /= scores.sum(axis=0)
    heard = np.empty((windows, count, heads, size), np.float32)
    np.matmul(scores.transpose(1, 2, 3, 0), values, out=heard.swapaxes(1, 2))
    return heard
