"""What the habits of edited text say of words close together: which is a misspelling, and which only a variant."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from spell_engine.arrays import Bools
from spell_engine.training.company import Company
from spell_engine.training.neighbours import Neighbours
from spell_engine.training.survey import Survey
from spell_engine.words.language import Language
from spell_engine.words.lexicon import Flag

_WIDESPREAD = 5  # uses
_SHORTEST = 4  # letters; shorter words are all close to one another


class Habits(NamedTuple):
    same_sound: dict[int, int]  # The right spelling is certain.
    others: list[int]  # The sentence must say what was meant, if anything else was.


def find_habits(
    survey: Survey,
    neighbours: Neighbours,
    company: Company,
    vouched: Bools,
    preferred: Bools,
    is_verb: Callable[[int], bool],
) -> Habits:
    """The widespread misspellings that follow no rule."""
    typed, meant, cost, edited = neighbours.typed, neighbours.meant, neighbours.cost, survey.edited
    in_dictionary, is_name = survey.listed(Flag.DICTIONARY), survey.listed(Flag.NAME)
    avoided = edited[meant] >= np.where(in_dictionary | is_name, 20, 4)[typed] * edited[typed] + 4
    # Where edited text seldom has either word, the lists decide.
    outlisted = (
        (preferred[meant] | (in_dictionary[meant] & ~in_dictionary[typed])) & ~preferred[typed] & ~is_name[typed]
    )
    outlisted &= edited[typed] < np.where(preferred[meant], 0.05 * edited[meant] + 8, 3)
    is_standard = vouched | preferred | (survey.listed(Flag.RARE) & (edited >= 50))
    close = np.where(in_dictionary[typed], cost < 5, ~vouched[typed] & (cost < 15)) & is_standard[meant]
    close &= ~company.among_names[typed] & ~company.among_names[meant]
    close &= ~in_dictionary[typed] | neighbours.same_key | preferred[meant]
    chosen = np.flatnonzero(((avoided & (survey.count[typed] >= _WIDESPREAD)) | (outlisted & (cost < 9))) & close)

    def is_same_word(at: int, shared: float | None) -> bool:
        word, target = int(typed[at]), int(meant[at])
        text = survey.words[word]
        if in_dictionary[word] or is_name[word] or is_name[target]:
            # Verbs and endings vary by region and register, and people spell their names as they please.
            may_vary = text[-1] != survey.words[target][-1] or is_verb(word) or (is_name[word] and is_name[target])
            is_alike = preferred[target] and neighbours.same_key[at] if shared is None else shared >= 0.5
            return bool(is_alike) and not may_vary
        if shared is not None and edited[word] >= 3:
            return shared >= 0.4
        return (shared or 0) >= 0.5 or (len(text) > _SHORTEST and cost[at] < 9.5)

    same_sound: dict[int, int] = {}
    others: set[int] = set()
    for at in chosen[np.argsort(cost[chosen] - np.log(survey.count[meant[chosen]]) / 2, kind="stable")].tolist():
        word, target = int(typed[at]), int(meant[at])
        text, target_text = survey.words[word], survey.words[target]
        if word in same_sound or word in others or len(text) < _SHORTEST + in_dictionary[word]:
            continue
        if not is_same_word(at, shared := company.shared(word, target)):
            continue
        is_certain = neighbours.same_key[at] and cost[at] < 5 and (shared or preferred[target])
        is_widespread = (in_dictionary[word] or survey.count[word] >= 3 * _WIDESPREAD) and edited[target] >= 4
        if is_certain and is_widespread and edited[word] < 0.03 * edited[target] + 4:
            same_sound[word] = target
        # One that edited text has, and that holds the other, is likelier a derivation or a loan's plural.
        elif not is_name[word] and (edited[word] < 10 or (target_text not in text and not in_dictionary[word])):
            others.add(word)
    return Habits({old: new for old, new in same_sound.items() if new not in same_sound}, sorted(others))


def accepted_spellings(survey: Survey, language: Language, neighbours: Neighbours, company: Company) -> Bools:
    """The homophones that are two spellings of one word, both at home in edited text."""
    typed, meant, edited = neighbours.typed, neighbours.meant, survey.edited
    accepted = np.zeros(len(typed), bool)
    for at in np.flatnonzero(
        (neighbours.homophone | neighbours.same_key) & (edited[typed] >= 0.02 * edited[meant] + 3)
    ):
        word, other = typed[at], meant[at]
        text, shared = survey.words[word], (company.shared(word, other), company.shared(other, word))
        is_reformed = any(text in rule.each_place(survey.words[other]) for rule in language.reforms)
        is_name = company.among_names[word] and company.among_names[other]
        is_alike = min(0.5 if one is None else one for one in shared) >= 0.45 and len(text) >= _SHORTEST
        accepted[at] = is_name or is_alike or (is_reformed and len(text) >= _SHORTEST)
    return accepted
