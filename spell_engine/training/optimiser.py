"""Gradient descent for the small networks that packs hold."""

import numpy as np

from spell_engine.arrays import Floats


def initial_weights(random: np.random.Generator, inputs: int, outputs: int) -> Floats:
    return random.normal(0, np.sqrt(1 / inputs), (inputs, outputs)).astype(np.float32)


class Adam:
    """Updates `parameters` in place."""

    def __init__(self, parameters: list[Floats], decay: float = 0.0) -> None:
        self._parameters, self._decay = parameters, decay
        self._means = [np.zeros_like(one) for one in parameters]
        self._squares = [np.zeros_like(one) for one in parameters]
        self._steps = 0

    def step(self, gradients: list[Floats], rate: float) -> None:
        self._steps += 1
        corrected = rate * (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for parameter, gradient, mean, square in zip(
            self._parameters, gradients, self._means, self._squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            parameter *= 1 - rate * self._decay
            parameter -= corrected * mean / (np.sqrt(square) + 1e-8)
