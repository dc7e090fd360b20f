"""The personal model: how often one writer has used each word, and each pair of words."""

import io
import zlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from spell_engine.arrays import Hashes, Ints
from spell_engine.errors import FileError
from spell_engine.project.files import write_bytes

FORMAT = 1
START = 0  # the number of the empty word, which stands before each sentence
PAIR_SHIFT = 32


def _no_ints() -> Ints:
    return np.zeros(0, np.int64)


@dataclass
class PersonalModel:
    words: list[str] = field(default_factory=lambda: [""])
    counts: Ints = field(default_factory=lambda: np.zeros(1, np.int64))
    capitals: Ints = field(default_factory=lambda: np.zeros(1, np.int64))
    """How often a word had a capital in mid-sentence."""

    pairs: Ints = field(default_factory=_no_ints)
    """Sorted. The first word's number is shifted above the second's."""

    pair_counts: Ints = field(default_factory=_no_ints)
    learnt: Hashes = field(default_factory=lambda: np.zeros(0, np.uint64))
    """A sorted hash for each message, so that none is counted twice."""

    @classmethod
    def load(cls, path: Path) -> PersonalModel:
        try:
            with np.load(path, allow_pickle=False) as arrays:
                if (found := int(arrays["format"])) != FORMAT:
                    raise FileError(path, f"it has format {found}, and this release reads {FORMAT}")
                words = arrays["words"].tobytes().decode().split("\n")
                return cls(words, *(arrays[name] for name in ("counts", "capitals", "pairs", "pair_counts", "learnt")))
        except OSError as error:
            raise FileError(path, error.strerror or str(error)) from error
        except (BadZipFile, EOFError, KeyError, TypeError, ValueError, zlib.error) as error:
            raise FileError(path, "it is damaged; run `shuddho learn --forget`, and learn again") from error

    def save(self, path: Path) -> None:
        data = io.BytesIO()
        words = np.frombuffer("\n".join(self.words).encode(), np.uint8)
        numbers = {"counts": self.counts, "capitals": self.capitals, "pairs": self.pairs}
        np.savez(
            data,
            allow_pickle=False,
            format=FORMAT,
            words=words,
            pair_counts=self.pair_counts,
            learnt=self.learnt,
            **numbers,
        )
        write_bytes(path, data.getvalue(), is_private=True)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def total(self) -> int:
        return int(self.counts[1:].sum())

    def count(self, word: str) -> int:
        return self.counts.item(self.numbers[word]) if word in self.numbers else 0

    def written(self, word: str) -> str:
        """With a capital, if the writer mostly gives it one."""
        number = self.numbers[word]
        return word.capitalize() if 2 * self.capitals[number] > self.counts[number] else word

    def pair_count(self, first: str, second: str) -> int:
        if first not in self.numbers or second not in self.numbers:
            return 0
        pair = self.numbers[first] << PAIR_SHIFT | self.numbers[second]
        at = int(self.pairs.searchsorted(pair))
        return self.pair_counts.item(at) if at < len(self.pairs) and self.pairs[at] == pair else 0

    def followers(self, word: str) -> tuple[Ints, Ints]:
        """The numbers of the words that have come after it, and how often."""
        return _partners(self.pairs, self.pair_counts, self.numbers[word])

    def leaders(self, word: str) -> tuple[Ints, Ints]:
        return _partners(*self._reversed_pairs, self.numbers[word])

    @cached_property
    def _reversed_pairs(self) -> tuple[Ints, Ints]:
        pairs = (self.pairs & (1 << PAIR_SHIFT) - 1) << PAIR_SHIFT | self.pairs >> PAIR_SHIFT
        order = np.argsort(pairs)
        return pairs[order], self.pair_counts[order]


def _partners(pairs: Ints, counts: Ints, number: int) -> tuple[Ints, Ints]:
    start, end = pairs.searchsorted([number << PAIR_SHIFT, number + 1 << PAIR_SHIFT])
    return pairs[start:end] & (1 << PAIR_SHIFT) - 1, counts[start:end]
