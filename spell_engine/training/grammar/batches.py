"""The text that the network learns from: stretches from all over the corpus, with fresh errors each time."""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from spell_engine.arrays import Ints
from spell_engine.grammar.network import REACH
from spell_engine.grammar.vocabulary import CODE, Case, Sound, Vocabulary
from spell_engine.training.grammar.corpus import Text
from spell_engine.training.grammar.perturbation import Perturbed, Perturber

_STRETCH = 160
# More errors teach more, but the odds are set by the last steps, which have them at their own rates.
_EARLY, _EARLY_SCALE = 0.7, 1.5
# The corpus has next to no code in its sentences, and little that is typed without capitals.
_NAMES_AS_CODE, _WORDS_AS_CODE, _WITHOUT_CAPITALS = 0.05, 0.001, 0.03


def batches(
    texts: Sequence[Text],
    perturber: Perturber,
    vocabulary: Vocabulary,
    size: int,
    steps: int,
    random: np.random.Generator,
) -> Iterator[Perturbed]:
    """Endless, each of `size` tokens. A text comes round as often as its weight says."""
    stretches, code = _stretches(texts, random), vocabulary.words[CODE]
    gap = np.array([[vocabulary.gap] * REACH, [0] * REACH])
    for step in count():
        parts, length = [gap], 0
        while length < 1.06 * size:
            parts += [next(stretches), gap]
            length += parts[-2].shape[1] + REACH
        rows, looks = np.concatenate(parts, axis=1)
        is_name = (looks >= Case.CAPITALISED * len(Sound)) & (np.roll(looks, 1) > 0)
        is_code = random.random(len(rows)) < np.where(is_name, _NAMES_AS_CODE, _WORDS_AS_CODE * (looks > 0))
        rows[is_code], looks[is_code] = code, 0
        perturbed = perturber.perturb(rows, looks, random, _EARLY_SCALE if step < _EARLY * steps else 1.0)
        if len(perturbed.rows) >= size:
            yield Perturbed(*(column[:size] for column in perturbed))


def _stretches(texts: Sequence[Text], random: np.random.Generator) -> Iterator[Ints]:
    while True:
        places = [
            (text, start)
            for text in texts
            for turn in range(int(text.weight) + 1)
            for start in range(0, len(text.rows), _STRETCH)
            if random.random() < text.weight - turn
        ]
        for index in random.permutation(len(places)).tolist():
            text, start = places[index]
            stretch = np.array([text.rows[start : start + _STRETCH], text.looks[start : start + _STRETCH]], np.int64)
            if random.random() < _WITHOUT_CAPITALS:
                stretch[1] %= len(Sound)
            yield stretch
