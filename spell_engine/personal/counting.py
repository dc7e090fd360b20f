"""Add texts to a personal model, in batches, so that memory grows with the vocabulary and not with the text."""

from collections.abc import Iterable
from hashlib import blake2b
from itertools import islice
from typing import NamedTuple

import numpy as np

from spell_engine.arrays import Hashes, Ints
from spell_engine.checker import Checker
from spell_engine.personal.model import PAIR_SHIFT, START, PersonalModel
from spell_engine.words.language import Language
from spell_engine.words.reading import Shape, Standing
from spell_engine.words.tokens import Mark

_BATCH = 50_000  # texts
_SEPARATOR = b"\xff"  # which UTF-8 never has
_NO_WORD = -2  # A code is a word's number doubled, plus 1 if it has a capital.


class Text(bytes):
    """Words, and an origin that tells them from every other text. It is packed, since a chat may hold a million."""

    __slots__ = ()

    @classmethod
    def of(cls, origin: str, words: str) -> Text:
        return cls(origin.encode(errors="replace") + _SEPARATOR + words.encode(errors="replace"))

    @property
    def words(self) -> str:
        return self.partition(_SEPARATOR)[2].decode()


class Tally(NamedTuple):
    new_texts: int
    known_texts: int
    words: int


class _Codes(dict[str, int]):
    def __init__(self, checker: Checker, words: list[str]) -> None:
        self._checker = checker
        self.numbers = {word: number for number, word in enumerate(words)}

    def __missing__(self, token: str) -> int:
        kind = self._checker.tokenizer.classify(token)
        if not isinstance(kind, Language):
            # Links and numbers are many, and each is seldom seen again.
            return 2 * START if kind == Mark.STOP else _NO_WORD
        word = self._checker.speller(kind).reader.word(token)
        code = _NO_WORD
        if word.standing != Standing.UNCHECKED:
            code = 2 * self.numbers.setdefault(word.key, len(self.numbers)) + (word.shape == Shape.CAPITALISED)
        self[token] = code
        return code


def with_texts(model: PersonalModel, texts: Iterable[Text], checker: Checker) -> tuple[PersonalModel, Tally]:
    codes, texts = _Codes(checker, model.words), iter(texts)
    counts, capitals, learnt = model.counts, model.capitals, model.learnt
    pairs, pair_counts = model.pairs, model.pair_counts
    seen = 0
    while batch := list(islice(texts, _BATCH)):
        seen += len(batch)
        hashes, firsts = np.unique(_hashes(batch), return_index=True)
        is_new = ~np.isin(hashes, learnt, assume_unique=True)
        learnt = np.sort(np.concatenate([learnt, hashes[is_new]]))
        tokens = (
            token for at in firsts[is_new].tolist() for token in (".", *checker.tokenizer.tokens(batch[at].words))
        )
        coded = np.fromiter(map(codes.__getitem__, tokens), np.int64)
        before, numbers = coded[:-1] >> 1, coded[1:] >> 1
        is_word = numbers > START
        is_pair = is_word & (before >= START)
        size = len(codes.numbers)
        counts = _added(counts, np.concatenate([numbers[is_word], before[is_pair & (before == START)]]), size)
        capitals = _added(capitals, numbers[is_word & (before != START) & (coded[1:] & 1 > 0)], size)
        pairs, pair_counts = _merged(pairs, pair_counts, before[is_pair] << PAIR_SHIFT | numbers[is_pair])
    new = PersonalModel(list(codes.numbers), counts, capitals, pairs, pair_counts, learnt)
    new_texts = len(learnt) - len(model.learnt)
    return new, Tally(new_texts, seen - new_texts, new.total - model.total)


def _hashes(texts: list[Text]) -> Hashes:
    digests = (blake2b(text, digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(digests), "<u8")


def _added(counts: Ints, numbers: Ints, size: int) -> Ints:
    return np.pad(counts, (0, size - len(counts))) + np.bincount(numbers, minlength=size)


def _merged(pairs: Ints, counts: Ints, more: Ints) -> tuple[Ints, Ints]:
    more, more_counts = np.unique(more, return_counts=True)
    places = pairs.searchsorted(more)
    is_old = np.append(pairs, -1)[places] == more
    counts = counts.copy()
    counts[places[is_old]] += more_counts[is_old]
    return np.insert(pairs, places[~is_old], more[~is_old]), np.insert(counts, places[~is_old], more_counts[~is_old])
