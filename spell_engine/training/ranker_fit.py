"""Fits a ranker to a lesson, by the likelihood of each word's right option."""

from itertools import pairwise

import numpy as np

from spell_engine.arrays import Floats, Ints, ranges
from spell_engine.suggest.ranker import activations, shares
from spell_engine.training.lessons import Lesson
from spell_engine.training.optimiser import Adam, initial_weights

_HIDDEN = (96, 48)
_WORDS_PER_STEP = 256
_EPOCHS = 8
_LEAST_STEPS = 400


def fit_ranker(
    lesson: Lesson, seed: int, log_odds_shift: float, surely_a_slip: float, epochs: int = _EPOCHS
) -> list[Floats]:
    """The layers, for features as they come. `log_odds_shift` moves from the lesson's error rate to the true one."""
    random = np.random.default_rng(seed)
    sample = lesson.features[:: len(lesson.features) // 100_000 + 1].astype(np.float32)
    mean, spread = sample.mean(axis=0), np.maximum(sample.std(axis=0), 0.3)
    widths = (len(mean), *_HIDDEN, 1)
    layers = [
        np.pad(initial_weights(random, inputs, outputs), ((0, 1), (0, 0))) for inputs, outputs in pairwise(widths)
    ]
    adam = Adam(layers, decay=0.05)
    starts = np.cumsum(lesson.sizes) - lesson.sizes
    weights = lesson.weights / lesson.weights.mean()

    def forward(words: Ints) -> tuple[Ints, Ints, list[Floats], Floats]:
        rows, owners = ranges(starts[words], lesson.sizes[words])
        outputs = activations(layers, (lesson.features[rows].astype(np.float32) - mean) / spread)
        return rows, owners, outputs, shares(outputs[-1][:, 0], owners)

    batches = -(-len(starts) // _WORDS_PER_STEP)
    epochs = max(epochs, _LEAST_STEPS // batches)
    for epoch in range(epochs):
        for step, words in enumerate(np.array_split(random.permutation(len(starts)), batches)):
            rows, owners, outputs, chances = forward(words)
            heed = weights[words]
            if epoch >= epochs // 4:
                # Published text has slips of its own. Taught as right, they would cap every probability.
                heed = heed * (lesson.is_error[words] | (np.bincount(owners, chances) < surely_a_slip))
            gradient = ((chances - lesson.is_right[rows]) * heed[owners])[:, None].astype(np.float32)
            gradients: list[Floats] = []
            for layer, inputs in zip(layers[::-1], outputs[-2::-1], strict=True):
                gradients.insert(0, np.vstack([inputs.T @ gradient, gradient.sum(axis=0)]))
                if layer is not layers[0]:
                    gradient = (gradient @ layer[:-1].T) * (inputs > 0)
            adam.step(gradients, 0.004 * (1 - (epoch + step / batches) / epochs))

    layers[0][:-1] /= spread[:, None]
    layers[0][-1] -= mean @ layers[0][:-1]
    layers[-1][-1] += log_odds_shift
    return layers
