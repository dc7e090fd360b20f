"""Finds the spellings that the standard has replaced, although lists or counts hold them.

A rule only proposes. The proposal stands where copy-edited text prefers the result, and where the two spellings
keep the same company, which two different words that sound alike do not.
"""

from collections.abc import Callable

import numpy as np

from spell_engine.arrays import Bools, Ints
from spell_engine.training.company import Company
from spell_engine.training.survey import Survey
from spell_engine.words.language import Language
from spell_engine.words.lexicon import SHORTEST_REPLACED_STEM, Flag
from spell_engine.words.rules import Rewrite

_SAME_COMPANY = 0.35
_SELDOM_HOMOPHONES = 4  # letters


def find_replacements(
    survey: Survey, language: Language, company: Company, kept: Ints, vouched: Bools, preferred: Bools
) -> dict[int, int]:
    """From old spelling to standard one, among `kept`.

    `vouched` are the dictionary's words and their forms, and `preferred` those that editors give as corrections.
    """
    if not language.nonstandard and not language.respacing:
        return {}
    finder = _Finder(survey, language, company, vouched, preferred)
    # Preferred spellings first, so that a word with two faults can follow the one that has one.
    for word in kept[np.lexsort((-survey.count[kept], -survey.edited[kept]))].tolist():
        finder.consider(word)
    finder.extend_to_forms(kept.tolist())
    return {old: new for old, new in finder.found.items() if new not in finder.found}


class _Finder:
    def __init__(self, survey: Survey, language: Language, company: Company, vouched: Bools, preferred: Bools) -> None:
        self._words, self._ids, self._language, self._company = survey.words, survey.ids, language, company
        self._count, self._edited, self._listing = (
            survey.count.tolist(),
            survey.edited.tolist(),
            survey.listing.tolist(),
        )
        self._vouched, self._variants = vouched.tolist(), language.variant_keys(survey.words)
        self._preferred = preferred.tolist()
        self._tests: list[tuple[list[Rewrite], Callable[[int, int], bool]]] = [
            (language.respacing, self._lacks_joiner),
            (language.reforms, self._is_reformed),
            (language.nonstandard, self._is_outweighed),
        ]
        self.found: dict[int, int] = {}

    def consider(self, word: int) -> None:
        text = self._words[word]
        for rules, holds in self._tests:
            proposed = {self._ids.get(fix) for rule in rules if rule.find.search(text) for fix in rule.each_place(text)}
            targets = {self.found.get(one, one) for one in proposed if one is not None} - {word}
            for target in sorted(targets, key=lambda one: (-self._edited[one], one)):
                if (self._vouched[target] or self._preferred[target]) and holds(word, target):
                    self.found[word] = target
                    return

    def extend_to_forms(self, words: list[int]) -> None:
        """The forms of an old stem are old too, however rare."""
        old_stems = {self._words[old]: self._words[new] for old, new in self.found.items()}
        for word in words:
            if word in self.found or self._listing[word] & (Flag.NAME | Flag.DICTIONARY):
                continue
            for cut, fits in self._language.morphology.cuts(self._words[word]):
                if fits and len(cut.stem) >= SHORTEST_REPLACED_STEM and cut.stem in old_stems:
                    target = next((self._ids[form] for form in cut.on(old_stems[cut.stem]) if form in self._ids), None)
                    if (
                        target
                        and self._vouched[target]
                        and self._edited[target] >= self._edited[word]
                        and self._is_same_word(word, target)
                    ):
                        self.found[word] = target
                        break

    def _has_own_life(self, word: int, target: int) -> bool:
        """Whether edited text often has the word, or the stem that it is a form of: then it is a variant at worst."""
        is_short = len(self._words[word]) <= _SELDOM_HOMOPHONES
        often = 0.15 * self._edited[target] + (5 if is_short else 40)
        stems = self._stems(word, SHORTEST_REPLACED_STEM - is_short)
        return any(self._edited[one] > often and one not in self.found for one in (word, *stems))

    def _stems(self, word: int, shortest: int = SHORTEST_REPLACED_STEM) -> list[int]:
        cuts = self._language.morphology.cuts(self._words[word])
        return [
            self._ids[cut.stem] for cut, fits in cuts if fits and len(cut.stem) >= shortest and cut.stem in self._ids
        ]

    def _lacks_joiner(self, word: int, target: int) -> bool:
        text = self._words[word]
        respaced = (
            self._ids.get(text[:at] + joiner + text[at:])
            for at in range(1, len(text))
            for joiner in self._language.joiners
        )
        if self._listing[word] & Flag.NAME or self._count[target] < 0.95 * sum(
            self._count[one] for one in respaced if one
        ):
            return False
        # One that is also a word, or a regular form of another, must be much the rarer.
        return bool(self._count[target] > self._count[word] * (5 if self._vouched[word] else 0.3))

    def _is_reformed(self, word: int, target: int) -> bool:
        """Where the dictionary has both, the reform's direction decides, and edited text need only not object."""
        if not self._listing[target] & Flag.DICTIONARY or self._edited[target] < 1.5 * self._edited[word]:
            return False
        is_long_abandoned = (
            len(self._words[word]) >= _SELDOM_HOMOPHONES and self._edited[target] > 50 * self._edited[word] + 10
        )
        return self._is_same_word(word, target, unless_apart=not is_long_abandoned)

    def _is_outweighed(self, word: int, target: int) -> bool:
        edited, standard = self._edited[word], self._edited[target]
        reforms = (fix for rule in self._language.reforms for fix in rule.each_place(self._words[target]))
        undoes_reform = self._words[word] in reforms
        is_corrected = self._preferred[target] and not self._preferred[word] and edited < 0.05 * standard + 8
        if is_corrected and (standard > 3 * edited + 2 or not undoes_reform):
            return self._is_same_word(word, target)
        if self._vouched[word]:
            return standard >= (40 if undoes_reform else 10) * edited + 4 and self._is_same_word(word, target)
        # A rare word that no list holds is left to the ranker, which may know a likelier fix.
        is_established = self._listing[word] & Flag.RARE or self._count[word] >= 4
        return bool(is_established) and standard >= 3 * edited + 3 and self._is_same_word(word, target)

    def _is_same_word(self, word: int, target: int, *, unless_apart: bool = True) -> bool:
        # People spell their names as they please.
        relatives = (word, target, *self._stems(target))
        if any(self._company.among_names[one] for one in relatives):
            return False
        is_short = len(self._words[word]) <= _SELDOM_HOMOPHONES
        if self._edited[word] * 25 + 100 * is_short >= self._edited[target] and any(
            self._listing[one] & Flag.NAME for one in relatives
        ):
            return False
        if self._variants[word] == self._variants[target]:
            return False
        if self._vouched[word] and self._has_own_life(word, target):
            return False
        # The company of a spelling that edited text never has tells more of its writers than of its sense.
        is_edited = self._edited[word] > 3 + 0.05 * self._edited[target]
        is_telling = unless_apart and (is_edited or self._vouched[word] or is_short)
        shared = self._company.shared(word, target) if is_telling else None
        return len(self._words[word]) >= _SELDOM_HOMOPHONES if shared is None else shared >= _SAME_COMPANY
