"""Trains the network that tells a word from its neighbours, knowing where each of them stands.

It learns to pick the true word among others from the same text, so that its score is the log of how much
likelier the word is here than anywhere. A word is the sum of vectors for itself, its stem and its affixes.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from tqdm import tqdm

from spell_engine.arrays import Floats, Ints
from spell_engine.context.windows import FRAMES, OFFSETS, REACH
from spell_engine.training.optimiser import Adam, initial_weights
from spell_engine.training.recipe import Settings
from spell_engine.training.survey import Survey, unpack_ids
from spell_engine.training.word_classes import Families
from spell_engine.words.tokens import FIRST_WORD, Mark

SIZE = 64
HIDDEN = 384
_BATCH = 2048
_RIVALS = 768
_BLOCK = 2048
_BLOCKS_SHUFFLED = 512
_LEAST_STEPS = 60
_COMMONEST_SHARE = 1e-3  # Commoner words are asked for less often: they are soon learned.


@dataclass
class Network:
    words: Floats  # (2, rows, SIZE): as a neighbour, and as the word to tell
    frames: Floats  # (2, FRAMES, SIZE)
    hidden: Floats
    hidden_bias: Floats
    output: Floats


class _Table:
    """Vectors for rows, stems and frames, with AdaGrad, which touches only those that a batch uses."""

    def __init__(self, families: Families, words: Floats, frames: Floats) -> None:
        self._rows = rows = len(families.common)
        self._stem_row = families.stem_row
        self._parts = np.stack(
            [families.row, rows + families.stem_row[families.row], 2 * rows + families.frame], axis=1
        )
        self._vectors = np.concatenate([words, np.zeros_like(words), frames])
        self._squares = np.full(len(self._vectors), 1e-3, np.float32)

    def read(self, ids: Ints) -> Floats:
        parts = self._parts[ids].ravel()
        is_used = np.bincount(parts, minlength=len(self._vectors)) > 0
        self._used = np.flatnonzero(is_used)
        weights = np.repeat(ids != Mark.NOTHING, 3).astype(np.float32)
        self._sums = csr_array((weights, (np.cumsum(is_used) - 1)[parts], np.arange(0, len(parts) + 1, 3)))
        return np.asarray(self._sums @ self._vectors[self._used])

    def step(self, gradient: Floats, rate: float) -> None:
        summed = self._sums.T @ gradient
        self._squares[self._used] += np.einsum("ij,ij->i", summed, summed) / SIZE
        summed *= (rate / np.sqrt(self._squares[self._used]))[:, None]
        self._vectors[self._used] -= summed

    def result(self) -> tuple[Floats, Floats]:
        own, stems, frames = np.split(self._vectors, [self._rows, 2 * self._rows])
        words = own + stems[self._stem_row]
        words[Mark.NOTHING] = 0
        words[:FIRST_WORD] += frames[0] * (np.arange(FIRST_WORD) != Mark.NOTHING)[:, None]
        frames[0] = 0
        return words, frames


def initial_network(rows: int, seed: int) -> Network:
    random = np.random.default_rng(seed)
    return Network(
        random.normal(0, 0.05, (2, rows, SIZE)).astype(np.float32),
        np.zeros((2, FRAMES, SIZE), np.float32),
        initial_weights(random, 2 * REACH * SIZE, HIDDEN),
        np.zeros(HIDDEN, np.float32),
        initial_weights(random, HIDDEN, SIZE),
    )


def train_network(survey: Survey, families: Families, settings: Settings, start: Network, first_pace: float) -> Network:
    random = np.random.default_rng(settings.seed)
    neighbours, targets = (_Table(families, start.words[side], start.frames[side]) for side in (0, 1))
    hidden, bias, output = start.hidden.copy(), start.hidden_bias.copy(), start.output.copy()
    adam = Adam([hidden, bias, output], decay=0.01)
    with tqdm(total=100, desc="network", unit="%", disable=None) as bar:
        for done, windows in _batches(survey, settings, random):
            bar.update(int(100 * done) - bar.n)
            size, pace = len(windows), float(first_pace) * (1 - done)
            inputs = neighbours.read(windows[:, REACH + OFFSETS].ravel()).reshape(size, -1)
            active = np.maximum(inputs @ hidden + bias, 0)
            guesses = active @ output
            words = targets.read(windows[:, REACH])
            rivals = words[:_RIVALS]

            # Softmax over the true word and the batch's first words. Its mean is drawn to 1, to fix the scale.
            true = np.exp(np.minimum(np.einsum("ij,ij->i", guesses, words), 30))
            shares = guesses @ rivals.T
            np.exp(np.minimum(shares, 30, out=shares), out=shares)
            np.fill_diagonal(shares, 0)
            total = shares.sum(axis=1) + true + 1e-9
            scale = (1 + 0.05 * np.log(total / len(rivals))) / total
            shares *= scale[:, None]
            pull = (true * scale - 1)[:, None]

            to_guesses = shares @ rivals + pull * words
            to_words = pull * guesses
            to_words[:_RIVALS] += shares.T @ guesses
            to_active = to_guesses @ output.T
            to_active *= active > 0
            neighbours.step((to_active @ hidden.T).reshape(-1, SIZE), 0.07 * pace)
            targets.step(to_words, 0.07 * pace)
            adam.step([inputs.T @ to_active, to_active.sum(axis=0), active.T @ to_guesses], 0.003 * pace)
    words, frames = (np.stack(pair) for pair in zip(neighbours.result(), targets.result(), strict=True))
    return Network(words, frames, hidden, bias, output)


def _batches(survey: Survey, settings: Settings, random: np.random.Generator) -> Iterator[tuple[float, Ints]]:
    """Shuffled windows of text and of counted n-grams, with the share of the training that is done."""
    blocks = [
        (path, start, weight) for path, weight in survey.texts for start in range(0, path.stat().st_size // 4, _BLOCK)
    ]
    epochs = max(settings.network_epochs, _LEAST_STEPS / max(len(blocks), 1))
    plan = [
        blocks[index]
        for epoch in range(int(np.ceil(epochs)))
        for index in random.permutation(len(blocks))
        if random.random() < blocks[index][2] * min(1, epochs - epoch)
    ]
    asked = np.sqrt(_COMMONEST_SHARE * survey.seen.sum() / (survey.seen + 1e-9)).clip(0.2, 1)
    asked[:FIRST_WORD] = 0
    ngrams = _NgramWindows(survey, random)
    for first in range(0, len(plan), _BLOCKS_SHUFFLED):
        group = plan[first : first + _BLOCKS_SHUFFLED]
        ids = np.concatenate([np.fromfile(path, np.int32, _BLOCK, offset=4 * start) for path, start, _ in group])
        windows: Ints = np.lib.stride_tricks.sliding_window_view(np.pad(ids.astype(np.int64), REACH), 2 * REACH + 1)
        windows = np.concatenate([windows, ngrams.draw(int(len(windows) * settings.ngram_windows))])
        windows = windows[random.permutation(np.flatnonzero(random.random(len(windows)) < asked[windows[:, REACH]]))]
        # As in a sentence that is still being typed.
        windows[random.random(len(windows)) < 0.03, REACH + 1 :] = Mark.NOTHING
        for start in range(0, len(windows), _BATCH):
            yield (first + len(group) * start / len(windows)) / len(plan), windows[start : start + _BATCH]


class _NgramWindows:
    """Counted pairs and triples as windows whose other places are empty."""

    def __init__(self, survey: Survey, random: np.random.Generator) -> None:
        self._random = random
        (pairs, pair_counts), (triples, triple_counts) = survey.given_ngrams[2], survey.given_ngrams[3]
        self._grams = np.concatenate([np.stack(unpack_ids(keys, 3), axis=1) for keys in (pairs, triples)])
        self._shares = np.cumsum(np.concatenate([0.5 * pair_counts**0.7, triple_counts**0.7]), dtype=np.float64)

    def draw(self, count: int) -> Ints:
        windows = np.zeros((count if len(self._grams) else 0, 2 * REACH + 1), np.int64)
        if len(windows):
            grams = self._grams[np.searchsorted(self._shares, np.sort(self._random.random(count)) * self._shares[-1])]
            starts = REACH - self._random.integers(0, 3, count)
            windows[np.arange(count)[:, None], starts[:, None] + np.arange(3)] = grams
        return windows
