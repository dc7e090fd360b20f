"""Puts grammatical errors into rows of clean text, and labels each token with the edit that mends it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spell_engine.arrays import Ints
from spell_engine.grammar.edits import DELETE, KEEP, NO_WORD, Edits
from spell_engine.grammar.vocabulary import SOUNDS, Case, Sound, Vocabulary
from spell_engine.training.grammar.rules import Fault, Rules

DOUBLED = "doubled"
_ANYWHERE = 0.2  # of needless words, which stand where chance puts them
_NO_FAULT = -1


class Perturbed(NamedTuple):
    rows: Ints
    looks: Ints
    labels: Ints
    kinds: Ints
    """Where the label is not to keep."""

    origins: Ints
    """The place in the clean text of the token, or of the one that it was put before."""


def kinds_of(faults: Iterable[Fault]) -> list[str]:
    return [DOUBLED, *sorted({fault.kind for fault in faults})]


def edits_of(faults: Sequence[Fault], vocabulary: Vocabulary) -> tuple[Edits, Ints]:
    """The edits that mend the faults, and for each of their entries its fault's number."""
    inserts = sorted({fault.label for fault in faults if not fault.wrong})
    others = sorted({fault.label for fault in faults if fault.wrong and fault.right})
    labels = {name: label for label, name in enumerate(["keep", "delete", *inserts, *others])}
    row, kinds = vocabulary.words.get, kinds_of(faults)
    entries = [
        (row(fault.wrong, NO_WORD), labels[fault.label], row(fault.right, NO_WORD), kinds.index(fault.kind), number)
        for number, fault in enumerate(faults)
    ]
    wrong, label, right, kind, numbers = np.array(sorted(entries), np.int64).T.copy()
    return Edits(len(labels), len(inserts), wrong, label, right, kind), numbers


class Perturber:
    """`texts` show beside which words each small word is at home, and so where a needless one is a likely error."""

    def __init__(
        self, rules: Rules, faults: Sequence[Fault], vocabulary: Vocabulary, texts: Sequence[NDArray[Any]]
    ) -> None:
        self.edits, numbers = edits_of(faults, vocabulary)
        self.kinds, self.vocabulary, self._doubled_rate = kinds_of(faults), vocabulary, rules.doubled_rate
        rates = np.array([fault.rate for fault in faults])[numbers]
        # All the faults of one right word lie on a line from its row on, each as long as its rate.
        self._of_words = np.flatnonzero(self.edits.right != NO_WORD)
        self._of_words = self._of_words[np.argsort(self.edits.right[self._of_words], kind="stable")]
        rights, ends = self.edits.right[self._of_words], np.cumsum(rates[self._of_words])
        self._ends = rights + ends - (ends - rates[self._of_words])[np.searchsorted(rights, rights)]
        self._conditions = [
            (entry, vocabulary.marking(faults[at].after)) for entry, at in enumerate(numbers) if faults[at].after
        ]
        self._needless = np.flatnonzero(self.edits.right == NO_WORD)
        self._before, self._after = self._company(texts, rates[self._needless])
        words = list(map(vocabulary.word, range(len(vocabulary))))
        self._sounds = np.array(list(map(vocabulary.sound, words)))
        self._is_word = np.array([word[0].isalpha() for word in words])
        self._is_article, self._is_hyphen = vocabulary.marking(vocabulary.usage.articles), vocabulary.marking("-/")
        self._opens = vocabulary.is_before_capital

    def perturb(self, rows: Ints, looks: Ints, random: np.random.Generator, scale: float = 1.0) -> Perturbed:
        """Each fault is made at `scale` times its rate, but never straight after another. The text ends in a gap."""
        edits, (cases, sounds) = self.edits, np.divmod(looks, SOUNDS)
        before, after = np.roll(rows, 1), np.roll(rows, -1)
        is_lower = cases == Case.LOWER
        is_free = self._is_word[rows] & ~self._is_hyphen[before] & ~self._is_hyphen[after]
        is_free &= is_lower | (cases == Case.CAPITALISED) & self._opens[before]
        entries = np.where(is_free, self._word_faults(rows, before, random.random(len(rows)) / scale), _NO_FAULT)
        wrong = edits.wrong[entries]
        is_dropped = wrong == NO_WORD
        has_no_sense = self._is_article[rows] & self._is_article[wrong] & (np.roll(sounds, -1) == Sound.EITHER)
        is_last = ~self._is_word[after] & (np.roll(looks, -1) == 0)
        entries[np.where(is_dropped, is_last, has_no_sense)] = _NO_FAULT

        is_inside = ~self._opens[before] & ~self._is_hyphen[before] & (looks > 0) & (entries == _NO_FAULT)
        extras = self._needless_words(rows, before, random.random(len(rows)) / scale)
        is_extra = is_inside & (extras != _NO_FAULT) & (edits.wrong[extras] != rows) & (edits.wrong[extras] != before)
        is_doubled = is_free & (random.random(len(rows)) < self._doubled_rate * scale) & (entries == _NO_FAULT)
        is_changed = (entries != _NO_FAULT) | is_extra | is_doubled
        is_changed &= ~np.roll(is_changed, 1)
        is_extra &= is_changed & ~is_doubled
        is_doubled &= is_changed
        is_dropped &= is_changed & (entries != _NO_FAULT)
        is_swapped = is_changed & (entries != _NO_FAULT) & ~is_dropped

        copies = 1 + is_extra + is_doubled - is_dropped
        origins, firsts = np.repeat(np.arange(len(rows)), copies), np.cumsum(copies) - copies
        new_rows, new_cases, new_sounds = rows[origins], cases[origins], sounds[origins]
        labels, kinds = np.full(len(origins), KEEP), np.zeros(len(origins), np.int64)
        for places, chosen in ((is_swapped, entries), (is_extra, extras), (is_dropped, entries)):
            at, made = firsts[places], chosen[places]
            labels[at], kinds[at] = edits.label[made], edits.kind[made]
            if places is not is_dropped:
                new_rows[at], new_sounds[at] = edits.wrong[made], self._sounds[edits.wrong[made]]
        heirs = firsts[is_dropped & ~is_lower]
        new_cases[heirs] = np.maximum(new_cases[heirs], Case.CAPITALISED)
        repeats = firsts[is_doubled] + 1
        labels[repeats] = DELETE
        new_cases[repeats] = new_cases[firsts[is_extra]] = Case.LOWER
        return Perturbed(new_rows, new_cases * SOUNDS + new_sounds, labels, kinds, origins)

    def _word_faults(self, rows: Ints, before: Ints, draws: NDArray[np.float64]) -> Ints:
        drawn = np.searchsorted(self._ends, rows + np.minimum(draws, 0.999), "right")
        entries = self._of_words[np.minimum(drawn, len(self._ends) - 1)]
        entries[(self.edits.right[entries] != rows) | (drawn == len(self._ends))] = _NO_FAULT
        for entry, may_precede in self._conditions:
            entries[(entries == entry) & ~may_precede[before]] = _NO_FAULT
        return entries

    def _needless_words(self, rows: Ints, before: Ints, draws: NDArray[np.float64]) -> Ints:
        entries = np.full(len(rows), _NO_FAULT)
        if len(self._needless):
            at = np.flatnonzero(draws <= self._before[:, -1][rows] + self._after[:, -1][before])
            chances = self._before[rows[at]] + self._after[before[at]]
            entries[at] = self._needless[(chances < draws[at, None]).sum(axis=1)]
        return entries

    def _company(self, texts: Sequence[NDArray[Any]], rates: NDArray[np.float64]) -> NDArray[np.float64]:
        """For each word, the chances of each needless one before it and after it, added up along the row."""
        size, others = len(self.vocabulary), len(rates)
        columns = np.full(size, others)
        columns[self.edits.wrong[self._needless]] = np.arange(others)
        counts = np.zeros((2, size, others + 1))
        for text in texts:
            for side, (words, neighbours) in enumerate(((text[1:], text[:-1]), (text[:-1], text[1:]))):
                cells = words.astype(np.int64) * (others + 1) + columns[neighbours]
                counts[side] += np.bincount(cells, minlength=counts[side].size).reshape(size, -1)
        overall = (counts[0].sum(axis=0) + 1) / (counts[0].sum() + others + 1)
        shares = (counts + overall) / (counts.sum(axis=2, keepdims=True) + 1)
        return np.cumsum(((1 - _ANYWHERE) * shares + _ANYWHERE * overall)[..., :others] * rates / 2, axis=2)
