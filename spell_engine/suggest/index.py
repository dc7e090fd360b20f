"""Finds the words near a string by symmetric delete, over spellings and over phonetic keys.

The index holds a hash of each word's spelling and keys, whole and with one letter deleted. Two deletes a word
would make it several times as large, so the query makes up the second edit. Hashes are polynomial, which lets
NumPy derive those of all the edits from the string's own, without making a string.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spell_engine.arrays import Floats, Hashes, Ints, best_in_groups, ranges, scrambled
from spell_engine.words.language import Language

ID_BITS = 19
FINGERPRINT_BITS = 12
SPELLING, SOUND, SKELETON = range(3)

_BASE = 0x9E3779B97F4A7C15
_POWERS = np.array([pow(_BASE, power, 1 << 64) for power in range(1, 200)], np.uint64)
_FORWARD, _BACK = np.uint64(_BASE), np.uint64(pow(_BASE, -1, 1 << 64))
_BACK_TWICE = np.uint64(pow(_BASE, -2, 1 << 64))

# A rough cost, in nats, of each edit to the spelling, the sound and the skeleton, and the edits assumed where no
# entry was met. They only choose what the error model looks at.
_EDIT_COSTS = np.array([3.0, 2.2, 1.5], np.float32)
_EDITS_IF_MISSED = np.array([3.0, 1.8, 1.0], np.float32)


class Hashed:
    """Strings of one length, and the hashes of their edits, a row for each string."""

    def __init__(self, strings: list[str]) -> None:
        letters = np.frombuffer("".join(strings).encode("utf-32-le"), np.uint32).reshape(len(strings), -1)
        self._letters = letters.astype(np.uint64)
        self._length = letters.shape[1]
        self._powers = _POWERS[: self._length + 1]
        self._heads = np.zeros((len(strings), self._length + 1), np.uint64)
        np.cumsum(self._letters * self._powers[:-1], axis=1, out=self._heads[:, 1:])
        self.whole: Hashes = self._heads[:, -1:]
        self._tails = self.whole - self._heads

    def deleted(self) -> Hashes:
        return self._heads[:, :-1] + self._tails[:, 1:] * _BACK

    def deleted_twice(self) -> Hashes:
        first, second = _pairs(self._length)
        heads = self._heads
        return (
            heads[:, first]
            + (heads[:, second] - heads[:, first + 1]) * _BACK
            + self._tails[:, second + 1] * _BACK_TWICE
        )

    def swapped(self) -> Hashes:
        return self.whole + (self._letters[:, 1:] - self._letters[:, :-1]) * (self._powers[:-2] - self._powers[1:-1])

    def with_letter(self, alphabet: Hashes) -> Hashes:
        """Each letter put in for one, and before or after any."""
        gaps = np.concatenate([self._heads[:, :-1] + self._tails[:, 1:], self._heads + self._tails * _FORWARD], axis=1)
        weights = np.concatenate([self._powers[:-1], self._powers])
        return np.reshape(gaps[:, :, None] + weights[:, None] * alphabet, (len(gaps), -1))


@cache
def _pairs(length: int) -> tuple[Ints, Ints]:
    first, second = np.triu_indices(length, 1)
    return first, second


def hashed_by_scheme(words: Sequence[str], language: Language) -> Iterator[tuple[int, Ints, Hashed]]:
    """The words' spellings, sound keys and skeletons, in groups of one length, with their places in `words`."""
    sounds = language.sound.keys(words)
    second_sounds = [
        "" if second == first else second
        for first, second in zip(sounds, language.sound.second_keys(words), strict=True)
    ]
    for scheme, strings in (
        (SPELLING, words),
        (SOUND, sounds),
        (SOUND, second_sounds),
        (SKELETON, language.skeleton.keys(words)),
    ):
        by_length: dict[int, list[int]] = defaultdict(list)
        for place, string in enumerate(strings):
            if 0 < len(string) < len(_POWERS):
                by_length[len(string)].append(place)
        for places in by_length.values():
            yield scheme, np.array(places), Hashed([strings[place] for place in places])


def bucket_and_fingerprint(hashes: Hashes, schemes: Ints, buckets: int) -> tuple[Ints, NDArray[np.uint32]]:
    mixed = scrambled(hashes + schemes.astype(np.uint64))
    bucket = (mixed >> np.uint64(32)) * np.uint64(buckets) >> np.uint64(32)
    return bucket.view(np.int64), mixed.astype(np.uint32) & np.uint32((1 << FINGERPRINT_BITS) - 1)


class Near(NamedTuple):
    query: Ints
    word: Ints
    edits: Floats  # a column for each scheme


class Index:
    """An entry is a word's id, whether a letter was deleted, and a fingerprint of the hash."""

    def __init__(
        self, language: Language, alphabet: str, buckets: NDArray[np.uint32], entries: NDArray[np.uint32]
    ) -> None:
        self._language, self._buckets, self._entries = language, buckets, entries
        self._alphabet = np.array([ord(letter) for letter in alphabet], np.uint64)

    def search(self, queries: Sequence[str], log_counts: Floats, most: int, *, far: bool) -> Near:
        """The likeliest `most` words for each query: within one edit or one sound, or, if `far`, within two edits."""
        probes = [
            (hashes.ravel(), np.repeat(places << 6 | scheme << 4 | whole << 2 | deleted, hashes.shape[1]))
            for scheme, places, strings in hashed_by_scheme(queries, self._language)
            for hashes, whole, deleted in self._probes(scheme, strings, far)
        ]
        if not probes:
            return Near(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros((0, 3), np.float32))
        hashes, routes = map(np.concatenate, zip(*probes, strict=True))
        bucket, fingerprint = bucket_and_fingerprint(hashes, routes >> 4 & 3, len(self._buckets) - 1)
        starts = self._buckets[bucket].astype(np.int64)
        slots, probe = ranges(starts, self._buckets[bucket + 1] - starts)
        entries = self._entries[slots]
        hit = np.flatnonzero((entries & ((1 << FINGERPRINT_BITS) - 1)) == fingerprint[probe])
        entries, routes = entries[hit].astype(np.int64), routes[probe[hit]]

        pairs, pair_of = np.unique(routes >> 6 << ID_BITS | entries >> (FINGERPRINT_BITS + 1), return_inverse=True)
        edits = np.tile(_EDITS_IF_MISSED, len(pairs))
        steps = np.where(entries >> FINGERPRINT_BITS & 1, routes & 3, routes >> 2 & 3)
        np.minimum.at(edits, 3 * pair_of + (routes >> 4 & 3), steps.astype(np.float32))
        near = Near(pairs >> ID_BITS, pairs & ((1 << ID_BITS) - 1), edits.reshape(-1, 3))
        best = best_in_groups(near.query, log_counts[near.word] - near.edits @ _EDIT_COSTS, most)
        return Near._make(column[best] for column in near)

    def _probes(self, scheme: int, strings: Hashed, far: bool) -> Iterator[tuple[Hashes, int, int]]:
        """Hashes to look up, and the edits that a hit stands for: on a whole entry, and on one with a delete."""
        yield strings.whole, 0, 1
        if scheme == SPELLING:
            yield strings.deleted(), 1, 2 if far else 1
            yield strings.swapped(), 1, 2
            if far:
                yield strings.deleted_twice(), 2, 2
                yield strings.with_letter(self._alphabet), 1, 2
        elif scheme == SOUND and far:
            yield strings.deleted(), 1, 1
