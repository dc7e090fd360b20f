"""Fits the tagger's network, by gradient descent with dropout."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_matrix
from scipy.special import softmax

from spell_engine.arrays import Floats, Ints
from spell_engine.tagger.network import LAYERS, affine, tag_scores, with_neighbours
from spell_engine.training.optimiser import Adam, initial_weights

WIDTH = 96
_RATE, _DECAY, _EMBEDDING_PACE = 0.004, 0.05, 5
_FEATURE_DROPOUT, _VECTOR_DROPOUT = 0.3, 0.35


class Inputs(NamedTuple):
    """A row for each distinct token. Token 0 is the gap after a sentence."""

    rows: Ints  # of the embeddings; row 0 stands for a feature that has none
    vectors: Floats


class Example(NamedTuple):
    """A sentence and its gap. A token with no tag has no share in any."""

    tokens: Ints
    shares: Floats


class Network:
    def __init__(self, inputs: Inputs, tags: int, random: np.random.Generator) -> None:
        self._inputs, self._random = inputs, random
        self.embeddings = random.normal(0, 0.02, (int(inputs.rows.max()) + 1, WIDTH)).astype(np.float32)
        self.embeddings[0] = 0
        shapes = [(inputs.vectors.shape[1], WIDTH), *[(3 * WIDTH, WIDTH)] * LAYERS, (WIDTH, tags)]
        self.layers = [np.pad(initial_weights(random, *shape) / np.float32(2), ((0, 1), (0, 0))) for shape in shapes]

    def fit(self, batch: Callable[[], Sequence[Example]], steps: int, dropout: float) -> None:
        adam = Adam(self.layers, _DECAY)
        squares = np.zeros(len(self.embeddings), np.float32)
        for step in range(steps):
            rate = _RATE * min((step + 1) / 20, 1 - step / steps)
            tokens, shares = map(np.concatenate, zip(*batch(), strict=True))
            rows, changes, gradients = self._gradients(tokens, shares, dropout)
            adam.step(gradients, rate)
            # Most rows are seldom met, so each keeps its own pace, as in AdaGrad with a fading memory.
            squares[rows] = 0.99 * squares[rows] + np.square(changes).mean(axis=1)
            self.embeddings[rows] -= changes * (_EMBEDDING_PACE * rate / np.sqrt(squares[rows] + 1e-4))[:, None]
            self.embeddings[0] = 0

    def chances(self, sentences: Sequence[Ints]) -> list[Floats]:
        """Of each tag, for each token of each sentence."""
        found = []
        for start in range(0, len(sentences), 200):
            batch = sentences[start : start + 200]
            tokens = np.concatenate(batch)
            is_token = (tokens > 0).astype(np.float32)[:, None]
            states = self.embeddings[self._inputs.rows[tokens]].sum(axis=1)
            states += affine(self._inputs.vectors[tokens], self.layers[0])
            chances = softmax(tag_scores(states * is_token, is_token, self.layers[1:]), axis=1) * is_token
            found += np.split(chances, np.cumsum([len(sentence) for sentence in batch[:-1]], dtype=np.int64))
        return found

    def _gradients(self, tokens: Ints, shares: Floats, dropout: float) -> tuple[Ints, Floats, list[Floats]]:
        """The embeddings that were used, their gradients, and those of the layers."""
        is_token = (tokens > 0).astype(np.float32)[:, None]
        projection, *mixers, output = self.layers
        features = self._inputs.rows[tokens]
        rows, places = np.unique(features, return_inverse=True)
        starts = np.arange(len(tokens) + 1) * features.shape[1]
        uses = csc_matrix((self._mask(features.shape, _FEATURE_DROPOUT).ravel(), places.ravel(), starts))
        vectors = self._inputs.vectors[tokens]
        vectors *= self._mask(vectors.shape, _VECTOR_DROPOUT)
        states = (uses.T @ self.embeddings[rows] + affine(vectors, projection)) * is_token

        passed = []
        for layer in mixers:
            mask = self._mask(states.shape, dropout)
            joined = with_neighbours(states * mask)
            added = np.maximum(affine(joined, layer), 0) * is_token
            passed.append((layer, mask, joined, added))
            states = states + added
        mask = self._mask(states.shape, dropout)
        states *= mask

        errors = softmax(affine(states, output), axis=1) * shares.sum(axis=1, keepdims=True) - shares
        gradients = [_gradient(states, errors)]
        errors = errors @ output[:-1].T * mask
        for layer, mask, joined, added in reversed(passed):
            inner = errors * (added > 0)
            gradients.insert(0, _gradient(joined, inner))
            left, own, right = np.split(inner @ layer[:-1].T, 3, axis=1)
            own[:-1] += left[1:]
            own[1:] += right[:-1]
            errors += own * mask
        errors *= is_token
        return rows, uses @ errors, [_gradient(vectors, errors), *gradients]

    def _mask(self, shape: tuple[int, ...], dropout: float) -> Floats:
        is_kept = self._random.integers(0, 256, shape, np.uint8) >= round(256 * dropout)
        return is_kept * np.float32(1 / (1 - dropout))


def _gradient(inputs: Floats, errors: Floats) -> Floats:
    return np.vstack([inputs.T @ errors, errors.sum(axis=0)])
