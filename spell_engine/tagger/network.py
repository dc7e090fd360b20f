"""The tagger's network: a vector for each token, layers that mix it with its neighbours', and a score for each tag."""

from collections.abc import Sequence

import numpy as np

from spell_engine.arrays import Floats

LAYERS = 2


def with_neighbours(states: Floats) -> Floats:
    """Each row, between the one before it and the one after it."""
    width = states.shape[1]
    joined = np.zeros((len(states), 3 * width), np.float32)
    joined[1:, :width], joined[:, width:-width], joined[:-1, -width:] = states[:-1], states, states[1:]
    return joined


def affine(inputs: Floats, layer: Floats) -> Floats:
    """A layer's last row is its bias."""
    outputs: Floats = inputs @ layer[:-1]
    outputs += layer[-1]
    return outputs


def tag_scores(states: Floats, is_token: Floats, layers: Sequence[Floats]) -> Floats:
    """Sentences stand end to end, parted by a row that is no token. It stays zero, so nothing crosses it."""
    for layer in layers[:-1]:
        added = np.maximum(affine(with_neighbours(states), layer), 0) * is_token
        states = np.add(states, added, dtype=np.float32)
    return affine(states, layers[-1])
