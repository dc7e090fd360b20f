"""A small network that weighs every option for a word against leaving it as it is."""

import numpy as np

from spell_engine.arrays import Floats, Ints
from spell_engine.packs import Pack
from spell_engine.suggest.choices import Choices

LAYERS = 3


def activations(layers: list[Floats], features: Floats) -> list[Floats]:
    """The input and each layer's output. A layer's last row is its bias."""
    outputs = [features]
    for depth, layer in enumerate(layers, 1):
        output = outputs[-1] @ layer[:-1]
        output += layer[-1]
        outputs.append(output if depth == len(layers) else np.maximum(output, 0, out=output))
    return outputs


def shares(log_odds: Floats, owners: Ints) -> Floats:
    """Each option's probability. What its word's options leave of 1 is that of the word being right."""
    odds = np.exp(np.minimum(log_odds, 40), dtype=np.float64)
    return (odds / (1 + np.bincount(owners, odds))[owners]).astype(np.float32)


class Ranker:
    def __init__(self, pack: Pack, name: str) -> None:
        self._layers = [pack.array(f"{name}_{depth}") for depth in range(LAYERS)]

    def probabilities(self, choices: Choices) -> Floats:
        return shares(self.log_odds(choices.features) + choices.log_prior, choices.owners)

    def log_odds(self, features: Floats) -> Floats:
        return activations(self._layers, features)[-1][:, 0]
