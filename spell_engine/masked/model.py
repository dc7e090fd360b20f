"""How likely some words are in a gap of a text, and what the model itself would put there."""

import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Postfix, Prefix
from tokenizers import Tokenizer

from spell_engine.arrays import Floats, Ints
from spell_engine.errors import ModelError
from spell_engine.masked import files
from spell_engine.masked.encoder import Encoder
from spell_engine.masked.gaps import Filling, Gap
from spell_engine.masked.layout import Layout, Pieces, laid_out, steps_of
from spell_engine.masked.weights import Weights, read_config

_LEFT, _RIGHT = 28, 22  # pieces of context
_MOST_PIECES = 8  # in an option; the cost grows with their square
_MOST_RIVALS = 20_000  # Vocabularies start with their commonest pieces.
_GUESSES = 40
_GAPS_AT_ONCE = 32


class _Rivals(NamedTuple):
    """The pieces among which a probability is shared: those that a language's text can have."""

    pieces: Ints
    vectors: Floats


class _Question(NamedTuple):
    words: list[Pieces]
    layout: Layout


class MaskedModel:
    """`threads` is 0 for one on each core."""

    def __init__(self, folder: Path, threads: int = 0) -> None:
        config = read_config(folder / files.CONFIG)
        try:
            self._tokenizer = Tokenizer.from_file(folder / files.TOKENIZER).compile()
            self._mask, self._unknown = self._special("<mask>", "[MASK]"), self._special("<unk>", "[UNK]")
            self._first, self._last = self._tokenizer.encode("", padding=None).ids
            self._weights = Weights(folder / files.WEIGHTS)
            self._biases = self._weights["output.bias"]
            if self._tokenizer.get_vocab_size() > len(self._biases):
                raise ValueError("the tokenizer has more pieces than the weights")
            self._encoder = Encoder(self._weights, config)
            longest = _LEFT + _MOST_PIECES + _RIGHT + 2
            self._encoder.states([self._mask], [longest], np.ones((1, 1), bool), np.zeros(1, np.int64))
        except ModelError:
            raise
        except Exception as error:  # The tokenizer and the runtime raise nothing narrower.
            raise ModelError(f"the model in {folder} cannot be used: {' '.join(str(error).split())}") from error
        self._pool = ThreadPoolExecutor(threads or os.process_cpu_count())
        self._rivals: dict[str, _Rivals] = {}

    def fillings(self, gaps: Sequence[Gap], letters: str) -> list[Filling | None]:
        """None for a gap with an option that the model cannot spell. `letters` are those of the gaps' language."""
        fillings: list[Filling | None] = []
        for start in range(0, len(gaps), _GAPS_AT_ONCE):
            questions = [self._question(gap) for gap in gaps[start : start + _GAPS_AT_ONCE]]
            answers = iter(self._answers([one for one in questions if one], letters))
            fillings += [one and next(answers) for one in questions]
        return fillings

    def _special(self, *names: str) -> int:
        for name in names:
            if (piece := self._tokenizer.token_to_id(name)) is not None:
                return int(piece)
        raise ValueError(f"the tokenizer has no {' or '.join(names)}")

    def _cut(self, text: str) -> list[int]:
        # A text that speaks of “<mask>” holds no mask.
        return self._tokenizer.encode(
            text, add_special_tokens=False, encode_special_tokens=True, padding=None, truncation=None
        ).ids

    def _question(self, gap: Gap) -> _Question | None:
        # Each is cut in its context, since a piece may hold a space or a sign beside the word.
        cuts = [self._cut(f"{gap.before}{option}{gap.after}") for option in gap.options]
        first = cuts[0]
        before = min(Prefix.similarity(first, cut) for cut in (*cuts, self._cut(gap.before.rstrip())))
        after = min(Postfix.similarity(first, cut) for cut in cuts)
        for option, cut in zip(gap.options, cuts, strict=True):
            after = min(after, len(cut) - len(self._cut(f"{gap.before}{option}")))
        words = [tuple(cut[before : len(cut) - after]) for cut in cuts]
        if any(self._unknown in word or not 0 < len(word) <= _MOST_PIECES for word in words):
            return None
        left = (self._first, *first[:before][-_LEFT:])
        right = (*first[len(first) - after :][:_RIGHT], self._last)
        return _Question(words, laid_out(left, words, right, self._mask))

    def _answers(self, questions: list[_Question], letters: str) -> list[Filling]:
        if not questions:
            return []
        rivals = self._rivals_in(letters)
        # A run for each gap, so that no rounding depends on another paragraph.
        states = list(self._pool.map(lambda question: self._encoder.states(*question.layout[:4]), questions))
        logits = np.concatenate(states) @ rivals.vectors.T + self._biases[rivals.pieces]
        highest = logits.max(axis=1)
        totals = highest + np.log(np.exp(logits - highest[:, None]).sum(axis=1))
        answers, first = [], 0
        for (words, layout), own in zip(questions, states, strict=True):
            scores = []
            for word in words:
                rows = np.array([layout.steps.index(step) for step in steps_of(word)])
                fits = (own[rows] * self._weights.rows("output.weight", word)).sum(axis=1) + self._biases[list(word)]
                scores.append(float(np.minimum(fits - totals[first + rows], 0).sum()))
            guesses = self._guesses(rivals.pieces, logits[first] - totals[first])
            answers.append(Filling(scores, list(map(len, words)), guesses))
            first += len(own)
        return answers

    def _guesses(self, pieces: Ints, scores: Floats) -> dict[str, float]:
        best = np.argsort(-scores)[:_GUESSES].tolist()
        return {self._texts[pieces[at]]: scores.item(at) for at in best if self._starts_word(pieces.item(at))}

    def _starts_word(self, piece: int) -> bool:
        return self._cut(f" {self._texts[piece]}") == [piece]

    @cached_property
    def _texts(self) -> list[str]:
        return [self._tokenizer.decode([piece]).strip() for piece in range(self._tokenizer.get_vocab_size())]

    def _rivals_in(self, letters: str) -> _Rivals:
        if letters not in self._rivals:
            is_own = re.compile(rf"[{letters}\W\d]*").fullmatch
            pieces = list(islice((piece for piece, text in enumerate(self._texts) if is_own(text)), _MOST_RIVALS))
            self._rivals[letters] = _Rivals(np.array(pieces), self._weights.rows("output.weight", pieces))
        return self._rivals[letters]
