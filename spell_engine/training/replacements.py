"""Finds the spellings that the standard has replaced, although lists or counts hold them.

A rule only proposes. The proposal stands where copy-edited text prefers the result, and where the two spellings
keep the same company, which two different words that sound alike do not.
"""

import numpy as np

from spell_engine.arrays import Bools, Ints
from spell_engine.training.ngram_counts import Counts
from spell_engine.training.survey import Survey, unpack_ids
from spell_engine.words.language import Language
from spell_engine.words.lexicon import SHORTEST_REPLACED_STEM, Flag
from spell_engine.words.tokens import FIRST_WORD

_PREFERENCE = 8  # How many times as often edited text must have the standard spelling.
_SAME_COMPANY = 0.33
_ENOUGH_COMPANY = 5  # different neighbours
_SELDOM_HOMOPHONES = 5  # letters


class Company:
    """The words that stand beside each word."""

    def __init__(self, pairs: Counts) -> None:
        left, right = unpack_ids(pairs[0], 2)
        kept = (left >= FIRST_WORD) & (right >= FIRST_WORD)
        words = np.concatenate([left[kept], right[kept]])
        order = np.argsort(words, kind="stable")
        self._words = words[order]
        self._neighbours = np.concatenate([right[kept], -left[kept]])[order]
        self._counts = np.tile(pairs[1][kept], 2)[order]

    def shared(self, word: int, other: int) -> float | None:
        """How much of the word's company the other keeps too, from 0 to 1; None where too little is known."""
        own, others = (slice(*np.searchsorted(self._words, [one, one + 1])) for one in (word, other))
        if own.stop - own.start < _ENOUGH_COMPANY:
            return None
        shares, other_shares = (self._counts[one] / max(self._counts[one].sum(), 1) for one in (own, others))
        _, here, there = np.intersect1d(self._neighbours[own], self._neighbours[others], True, True)
        return float(np.minimum(shares[here], 6 * other_shares[there]).sum())


def find_replacements(survey: Survey, language: Language, pairs: Counts, kept: Ints, vouched: Bools) -> dict[int, int]:
    """From old spelling to standard one, among `kept`. `vouched` are the dictionary's words and their forms."""
    if not language.nonstandard and not language.respacing:
        return {}
    finder = _Finder(survey, language, Company(pairs), vouched)
    # Preferred spellings first, so that a word with two faults can follow the one that has one.
    for word in kept[np.lexsort((-survey.count[kept], -survey.edited[kept]))].tolist():
        finder.consider(word)
    finder.extend_to_forms(kept.tolist())
    return finder.found


class _Finder:
    def __init__(self, survey: Survey, language: Language, company: Company, vouched: Bools) -> None:
        self._words, self._ids, self._language, self._company = survey.words, survey.ids, language, company
        self._count, self._edited, self._listing = survey.count.tolist(), survey.edited.tolist(), survey.listing.tolist()
        self._vouched = vouched.tolist()
        self.found: dict[int, int] = {}

    def consider(self, word: int) -> None:
        text, language = self._words[word], self._language
        for rules, holds in ((language.respacing, self._lacks_space), (language.reforms, self._is_reformed), (language.nonstandard, self._is_outweighed)):
            proposed = {self._ids.get(fix) for rule in rules if rule.find.search(text) for fix in rule.each_place(text)}
            targets = {self.found.get(one, one) for one in proposed if one is not None} - {word}
            for target in sorted(targets, key=lambda one: (-self._edited[one], one)):
                if self._vouched[target] and holds(word, target):
                    self.found[word] = target
                    return

    def extend_to_forms(self, words: list[int]) -> None:
        """The forms of an old stem are old too, however rare."""
        old_stems = {self._words[old]: self._words[new] for old, new in self.found.items()}
        for word in words:
            if word in self.found or self._listing[word] & Flag.NAME:
                continue
            for cut, fits in self._language.morphology.cuts(self._words[word]):
                if fits and len(cut.stem) >= SHORTEST_REPLACED_STEM and cut.stem in old_stems:
                    target = next((self._ids[form] for form in cut.affixes.attach(old_stems[cut.stem]) if form in self._ids), None)
                    if target and self._vouched[target] and self._edited[target] >= self._edited[word]:
                        self.found[word] = target
                        break
        # A standard spelling is never itself replaced.
        self.found = {old: new for old, new in self.found.items() if new not in self.found}

    def _lacks_space(self, word: int, target: int) -> bool:
        if self._listing[word] & (Flag.DICTIONARY | Flag.NAME):
            return False
        # One that is also a regular form of some other word must be much the rarer.
        return bool(self._count[target] > self._count[word] * (4 if self._vouched[word] else 0.3))

    def _is_reformed(self, word: int, target: int) -> bool:
        """Where the dictionary has both, the reform's direction decides, and edited text need only not object."""
        if not self._listing[target] & Flag.DICTIONARY or self._edited[target] < 1.5 * self._edited[word]:
            return False
        return self._is_same_word(word, target)

    def _is_outweighed(self, word: int, target: int) -> bool:
        is_listed = self._listing[word] & Flag.DICTIONARY
        if self._edited[target] < _PREFERENCE * self._edited[word] + (4 if is_listed else 2):
            return False
        return self._is_same_word(word, target)

    def _is_same_word(self, word: int, target: int) -> bool:
        if self._listing[word] & Flag.NAME and self._edited[word] * 50 > self._edited[target]:
            return False  # People spell their names as they please.
        first, second = self._language.variant_keys([self._words[word], self._words[target]])
        if first == second:
            return False
        if (shared := self._company.shared(word, target)) is not None:
            return shared >= _SAME_COMPANY
        # A rare word that no list holds is left to the ranker, which may know a likelier fix.
        is_established = self._listing[word] & (Flag.DICTIONARY | Flag.RARE) or self._count[word] >= 4
        return bool(is_established) and len(self._words[word]) >= _SELDOM_HOMOPHONES
