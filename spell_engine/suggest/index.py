"""Finds the words near a string by symmetric delete, over spellings and over phonetic keys.

The index holds a hash of each word's spelling and keys, whole and with one letter deleted. Two deletes a word
would make it several times as large, so the query makes up the second edit. Hashes are polynomial, which lets
NumPy derive those of all the edits from the string's own, without making a string.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spell_engine.arrays import Bools, Floats, Hashes, Ints, best_in_groups, ranges, run_starts, scaled, scrambled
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

_FINGERPRINT = np.uint32((1 << FINGERPRINT_BITS) - 1)
_WORTH_SIFTING = 8000  # probes


class Probes(NamedTuple):
    hashes: Hashes
    letters: Ints  # for each, the position of a letter of the string that it is from
    steps: int  # the edits that a hit on a whole entry stands for
    steps_to_delete: int  # and on an entry with a delete


class Hashed:
    """Strings end to end, with a stop after each. Arrays have an item a letter, and `where` chooses among them."""

    def __init__(self, columns: Sequence[Sequence[str]]) -> None:
        """`columns` are the same words in each of the `_SCHEMES`, or in the first alone."""
        strings = [one if len(one) < len(_POWERS) - 1 else "" for column in columns for one in column]
        self._letters = np.frombuffer("\0".join([*strings, ""]).encode("utf-32-le"), np.uint32).astype(np.uint64)
        sizes = np.fromiter(map(len, strings), np.int64, len(strings)) + 1
        self._places, strings_of = ranges(sizes * 0, sizes)
        self._left = sizes[strings_of] - self._places - 1  # this letter and those after it
        kinds, self.words = np.divmod(strings_of, max(len(columns[0]), 1))
        self.schemes: Ints = _SCHEMES[kinds]
        self._powers = _POWERS[self._places]
        terms = self._letters * self._powers
        sums, stops = terms.cumsum(dtype=np.uint64), sizes.cumsum() - 1
        self._rests = sums[stops][strings_of] - sums
        self._tails = self._rests + terms
        self._wholes = self._tails[stops - sizes + 1][strings_of]
        self._heads = self._wholes - self._tails

    @classmethod
    def in_every_scheme(cls, words: Sequence[str], language: Language) -> Hashed:
        sounds = language.sound.keys(words)
        return cls([words, sounds, language.sound.second_keys(words, sounds), language.skeleton.keys(words)])

    def whole(self) -> Probes:
        at = self._with_letters_left(1, self._places == 0)
        return Probes(self._wholes[at], at, 0, 1)

    def deleted(self, where: Bools) -> Probes:
        at = self._with_letters_left(1, where)
        return Probes(self._heads[at] + self._rests[at] * _BACK, at, 1, 1)

    def deleted_twice(self, where: Bools) -> Probes:
        at = self._with_letters_left(2, where)
        second, of = ranges(at + 1, self._left[at] - 1)
        before = self._heads[at] - self._heads[at + 1] * _BACK
        return Probes(before[of] + self._heads[second] * _BACK + self._rests[second] * _BACK_TWICE, at[of], 2, 2)

    def swapped(self, where: Bools) -> Probes:
        at = self._with_letters_left(2, where)
        letters, powers = self._letters, self._powers
        return Probes(self._wholes[at] + (letters[at + 1] - letters[at]) * (powers[at] - powers[at + 1]), at, 1, 2)

    def substituted(self, where: Bools, alphabet: Hashes) -> Probes:
        at = self._with_letters_left(1, where)
        return self._with_each_letter(at, self._rests[at], alphabet)

    def inserted(self, where: Bools, alphabet: Hashes) -> Probes:
        at = where.nonzero()[0]
        return self._with_each_letter(at, self._tails[at] * _FORWARD, alphabet)

    def _with_each_letter(self, at: Ints, following: Hashes, alphabet: Hashes) -> Probes:
        hashes = self._powers[at, None] * alphabet
        hashes += (self._heads[at] + following)[:, None]
        return Probes(hashes.ravel(), at.repeat(len(alphabet)), 1, 2)

    def _with_letters_left(self, least: int, where: Bools) -> Ints:
        return ((self._left >= least) & where).nonzero()[0]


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

    def search(self, queries: Sequence[str], log_counts: Floats, most: int | Ints, *, far: bool | Bools) -> Near:
        """The likeliest `most` words for each query: within one edit or one sound, or, if `far`, within two edits."""
        strings = Hashed.in_every_scheme(queries, self._language)
        is_spelling, is_far = strings.schemes == SPELLING, np.full(len(queries), far)[strings.words]
        far_spelling = is_spelling & is_far
        probes = [
            strings.whole(),
            strings.deleted(is_spelling ^ (is_far & (strings.schemes != SKELETON))),
            strings.swapped(is_spelling),
            # Of these, `substituted` finds the words that are one edit away.
            strings.deleted(far_spelling)._replace(steps_to_delete=2),
            strings.deleted_twice(far_spelling),
            strings.substituted(far_spelling, self._alphabet),
            strings.inserted(far_spelling, self._alphabet),
        ]
        letters, words, steps = self._hits(strings, probes)
        hits = (strings.words[letters] << ID_BITS | words) << 4 | strings.schemes[letters] << 2 | steps
        hits.sort()
        hits = hits[run_starts(hits >> 2)]  # the fewest steps in each scheme
        is_new = run_starts(hits >> 4)
        pairs = hits[is_new] >> 4
        edits = _EDITS_IF_MISSED[None].repeat(len(pairs), axis=0)
        edits[is_new.cumsum() - 1, hits >> 2 & 3] = hits & 3
        query, word = pairs >> ID_BITS, pairs & ((1 << ID_BITS) - 1)
        best = best_in_groups(query, log_counts[word] - edits @ _EDIT_COSTS, np.full(len(queries), most)[query])
        return Near(query[best], word[best], edits[best])

    def twice_changed(self, queries: Sequence[str]) -> tuple[Ints, Ints]:
        """Queries and words, among them those a substitution and a second one, or a swap, away, which `search` misses.

        With the wrong letter taken out, the rest is one edit from an entry with a delete.
        """
        strings = Hashed([[query[:at] + query[at + 1 :] for query in queries for at in range(len(query))]])
        everywhere = strings.schemes == SPELLING
        probes = [strings.swapped(everywhere), strings.substituted(everywhere, self._alphabet)]
        letters, words, _ = self._hits(strings, probes)
        owners = np.arange(len(queries)).repeat(list(map(len, queries)))
        pairs = np.unique(owners[strings.words[letters]] << ID_BITS | words)
        return pairs >> ID_BITS, pairs & ((1 << ID_BITS) - 1)

    def _hits(self, strings: Hashed, probes: list[Probes]) -> tuple[Ints, Ints, Ints]:
        """For each entry that is met: a letter of the string, the entry's word, and the edits between the two."""
        hashes, letters, *steps = zip(*probes, strict=True)
        all_letters = np.concatenate(letters)
        entries, probe = self._entries_under(np.concatenate(hashes), strings.schemes.take(all_letters))
        kinds = np.array(list(accumulate(map(len, hashes)))).searchsorted(probe, "right")
        return (
            all_letters[probe],
            entries >> (FINGERPRINT_BITS + 1),
            np.array(steps)[entries >> FINGERPRINT_BITS & 1, kinds],
        )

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
