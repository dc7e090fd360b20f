"""The text that the network learns from: stretches from all over the corpus, with fresh errors each time."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from spell_engine.arrays import Bools, Ints
from spell_engine.grammar.edits import KEEP
from spell_engine.grammar.network import REACH
from spell_engine.grammar.vocabulary import CODE, SOUNDS, Case
from spell_engine.training.grammar.corpus import Text
from spell_engine.training.grammar.model import WIDEST
from spell_engine.training.grammar.perturbation import Perturber
from spell_engine.training.recipe import Settings

_STRETCH = 160
_STEP_TOKENS = 192 * WIDEST
_SPARE = 1.1  # Dropped words shorten a text.
# More errors teach more, but the odds are set by the last steps, which have them at their own rates.
_EARLY, _EARLY_SCALE = 0.7, 1.5
# The corpus has next to no code in its sentences, and little that is typed without capitals.
_NAMES_AS_CODE, _WORDS_AS_CODE, _WITHOUT_CAPITALS = 0.05, 0.001, 0.03


class Batch(NamedTuple):
    """The rows and looks have `REACH` more tokens at each end."""

    rows: Ints
    looks: Ints
    labels: Ints
    is_near: Bools  # whether an error is within two tokens
    paragraphs: Ints


class Batches:
    """One for each step, made from the seed and the step alone. A text comes round as often as its weight says."""

    def __init__(self, texts: Sequence[Text], perturber: Perturber, settings: Settings) -> None:
        self._perturber, self._seed = perturber, settings.seed
        self.steps = ceil(settings.grammar_tokens / _STEP_TOKENS)
        self._rows = np.concatenate([text.rows for text in texts])
        self._looks = np.concatenate([text.looks for text in texts])
        self._ends = np.cumsum([0, *(len(text.rows) for text in texts)])
        self._weighted_ends = np.cumsum([0, *(len(text.rows) * text.weight for text in texts)])

    def at(self, step: int) -> Batch:
        random = np.random.default_rng([self._seed, step])
        rows, looks = self._stretches(step, random)
        is_name = (looks >= Case.CAPITALISED * SOUNDS) & (np.roll(looks, 1) > 0)
        is_code = random.random(len(rows)) < np.where(is_name, _NAMES_AS_CODE, _WORDS_AS_CODE * (looks > 0))
        rows[is_code], looks[is_code] = self._perturber.vocabulary.words[CODE], 0
        perturbed = self._perturber.perturb(rows, looks, random, _EARLY_SCALE if step < _EARLY * self.steps else 1.0)
        rows, looks, labels = (np.resize(column, _STEP_TOKENS + 2 * REACH) for column in perturbed[:3])
        is_near, is_gap = np.convolve(labels != KEEP, np.ones(5), "same") > 0, rows == self._perturber.vocabulary.gap
        inside, paragraphs = slice(REACH, -REACH), np.where(is_gap, -1, is_gap.cumsum())
        return Batch(rows, looks, labels[inside], is_near[inside], paragraphs[inside].reshape(-1, WIDEST))

    def _stretches(self, step: int, random: np.random.Generator) -> tuple[Ints, Ints]:
        count = int(_SPARE * _STEP_TOKENS / _STRETCH) + 1
        # Multiples of the golden ratio cover the corpus evenly, however many there are.
        shares = (step * count + np.arange(count)) * (5**0.5 - 1) / 2 % 1
        starts = np.interp(shares * self._weighted_ends[-1], self._weighted_ends, self._ends).astype(np.int64)
        places = (starts[:, None] + np.arange(_STRETCH + REACH)) % len(self._rows)
        rows, looks = self._rows[places].astype(np.int64), self._looks[places].astype(np.int64)
        looks[random.random(count) < _WITHOUT_CAPITALS] %= SOUNDS
        rows[:, _STRETCH:], looks[:, _STRETCH:] = self._perturber.vocabulary.gap, 0
        return rows.ravel(), looks.ravel()
