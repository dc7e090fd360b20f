"""Finds the words near a string by symmetric delete, over spellings and over phonetic keys.

The index holds a hash of each word's spelling and keys, whole and with one letter deleted. Two deletes a word
would make it several times as large, so the query makes up the second edit. Hashes are polynomial, which lets
NumPy derive those of all the edits from the string's own, without making a string.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spell_engine.arrays import Floats, Hashes, Ints, best_in_groups, ranges, run_starts, scaled, scrambled
from spell_engine.words.language import Language

ID_BITS = 19
FINGERPRINT_BITS = 12
SPELLING, SOUND, SKELETON = range(3)
_SCHEMES = np.array([SPELLING, SOUND, SOUND, SKELETON])

_BASE = 0x9E3779B97F4A7C15
_POWERS = np.array([pow(_BASE, power, 1 << 64) for power in range(1, 200)], np.uint64)
_FORWARD, _BACK = np.uint64(_BASE), np.uint64(pow(_BASE, -1, 1 << 64))
_BACK_TWICE = np.uint64(pow(_BASE, -2, 1 << 64))

# A rough cost, in nats, of each edit to the spelling, the sound and the skeleton, and the edits assumed where no
# entry was met. They only choose what the error model looks at.
_EDIT_COSTS = np.array([3.0, 2.2, 1.5], np.float32)
_EDITS_IF_MISSED = np.array([3.0, 1.8, 1.0], np.float32)

# For each kind of probe, in `search`'s order: the edits that a hit stands for, on a whole entry and on a delete.
_STEPS = np.array([[0, 1], [1, 1], [1, 2], [2, 2], [1, 2]])

_FINGERPRINT = np.uint32((1 << FINGERPRINT_BITS) - 1)
_WORTH_SIFTING = 10_000  # probes


class Hashed:
    """Words' spellings, sound keys and skeletons, end to end, with a stop after each. Arrays have an item a letter."""

    def __init__(self, words: Sequence[str], language: Language) -> None:
        sounds = language.sound.keys(words)
        seconds = language.sound.second_keys(words, sounds)
        strings = [
            one if len(one) < len(_POWERS) - 1 else ""
            for one in (*words, *sounds, *seconds, *language.skeleton.keys(words))
        ]
        self._letters = np.frombuffer("\0".join([*strings, ""]).encode("utf-32-le"), np.uint32).astype(np.uint64)
        sizes = np.fromiter(map(len, strings), np.int64, len(strings)) + 1
        self._places, strings_of = ranges(np.zeros_like(sizes), sizes)
        self._left = sizes[strings_of] - self._places - 1  # this letter and those after it
        kinds, self.words = np.divmod(strings_of, max(len(words), 1))
        self.schemes: Ints = _SCHEMES[kinds]
        self._powers = _POWERS[self._places]
        terms = self._letters * self._powers
        sums, stops = terms.cumsum(), sizes.cumsum() - 1
        self._tails = sums[stops][strings_of] - sums + terms
        self._wholes = self._tails[stops - sizes + 1][strings_of]
        self._heads = self._wholes - self._tails
        self._rests = self._tails - terms

    def whole(self) -> tuple[Hashes, Ints]:
        """Each method gives hashes, and for each the position of a letter of the string that it is from."""
        at = ((self._places == 0) & (self._left > 0)).nonzero()[0]
        return self._wholes[at], at

    def deleted(self, last_scheme: int) -> tuple[Hashes, Ints]:
        at = self._with_letters_left(1, last_scheme)
        return self._heads[at] + self._rests[at] * _BACK, at

    def deleted_twice(self) -> tuple[Hashes, Ints]:
        at = self._with_letters_left(2)
        second, of = ranges(at + 1, self._left[at] - 1)
        before = self._heads[at] - self._heads[at + 1] * _BACK
        return before[of] + self._heads[second] * _BACK + self._rests[second] * _BACK_TWICE, at[of]

    def swapped(self) -> tuple[Hashes, Ints]:
        at = self._with_letters_left(2)
        letters, powers = self._letters, self._powers
        return self._wholes[at] + (letters[at + 1] - letters[at]) * (powers[at] - powers[at + 1]), at

    def with_letter(self, alphabet: Hashes) -> tuple[Hashes, Ints]:
        """Each letter put in for one, and before or after any."""
        letters, gaps = self._with_letters_left(1), self._with_letters_left(0)
        others = self._heads[letters] + self._rests[letters], self._heads[gaps] + self._tails[gaps] * _FORWARD
        at = np.concatenate([letters, gaps])
        hashes = self._powers[at, None] * alphabet
        hashes += np.concatenate(others)[:, None]
        return hashes.ravel(), at.repeat(len(alphabet))

    def _with_letters_left(self, least: int, last_scheme: int = SPELLING) -> Ints:
        return ((self._left >= least) & (self.schemes <= last_scheme)).nonzero()[0]


def bucket_and_fingerprint(hashes: Hashes, schemes: Ints, buckets: int) -> tuple[Ints, NDArray[np.uint32]]:
    mixed = scrambled(hashes + schemes.view(np.uint64))
    return scaled(mixed, buckets), mixed.astype(np.uint32) & _FINGERPRINT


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
        strings = Hashed(queries, self._language)
        probes = [strings.whole(), strings.deleted(SOUND if far else SPELLING), strings.swapped()]
        if far:
            probes += [strings.deleted_twice(), strings.with_letter(self._alphabet)]
        hashes, letters = map(np.concatenate, zip(*probes, strict=True))
        entries, probe = self._entries_under(hashes, strings.schemes.take(letters))
        kinds, letters = np.cumsum([len(some) for some, _ in probes]).searchsorted(probe, "right"), letters[probe]
        schemes = strings.schemes[letters]
        steps = _STEPS[kinds, entries >> FINGERPRINT_BITS & 1]
        if far:
            # Among them are the substitutions, which `with_letter` finds as one edit.
            steps += (kinds == 1) & (schemes == SPELLING) & (entries >> FINGERPRINT_BITS & 1 > 0)

        hits = (strings.words[letters] << ID_BITS | entries >> (FINGERPRINT_BITS + 1)) << 4 | schemes << 2 | steps
        hits.sort()
        hits = hits[run_starts(hits >> 2)]  # the fewest steps in each scheme
        is_new = run_starts(hits >> 4)
        pairs = hits[is_new] >> 4
        edits = _EDITS_IF_MISSED[None].repeat(len(pairs), axis=0)
        edits[is_new.cumsum() - 1, hits >> 2 & 3] = hits & 3
        query, word = pairs >> ID_BITS, pairs & ((1 << ID_BITS) - 1)
        best = best_in_groups(query, log_counts[word] - edits @ _EDIT_COSTS, most)
        return Near(query[best], word[best], edits[best])

    def _entries_under(self, hashes: Hashes, schemes: Ints) -> tuple[Ints, Ints]:
        """The entries, and the place in `hashes` of each one's hash."""
        buckets, fingerprints = bucket_and_fingerprint(hashes, schemes, len(self._buckets) - 1)
        probes = np.arange(len(hashes))
        if len(hashes) > _WORTH_SIFTING:
            for shift, sieve in self._sieves:
                passed = (sieve.take(buckets) >> (fingerprints >> shift & 63) & 1).astype(bool).nonzero()[0]
                probes, buckets, fingerprints = probes.take(passed), buckets.take(passed), fingerprints.take(passed)
        starts = self._buckets.take(buckets).astype(np.int64)
        slots, of = ranges(starts, self._buckets.take(buckets + 1) - starts)
        entries = self._entries.take(slots)
        hit = (entries & _FINGERPRINT == fingerprints.take(of)).nonzero()[0]
        return entries[hit].astype(np.int64), probes[of[hit]]

    @cached_property
    def _sieves(self) -> list[tuple[int, Hashes]]:
        """For each half of a fingerprint, and each bucket, a bit for every value that it has there.

        Nearly all probes find nothing, and these tell so without reading the bucket.
        """
        entries, starts = np.append(self._entries, _FINGERPRINT), self._buckets[:-1]  # The last bucket may be empty.
        return [
            (shift, np.bitwise_or.reduceat(np.uint64(1) << (entries >> shift & 63).astype(np.uint8), starts))
            for shift in (0, FINGERPRINT_BITS // 2)
        ]
