"""Finds the widespread misspellings that follow no rule, by edited text's avoiding them for a word close by."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from spell_engine.arrays import Bools
from spell_engine.training.company import Company
from spell_engine.training.neighbours import Neighbours
from spell_engine.training.survey import Survey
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
    same_sound: dict[int, int] = {}
    others: set[int] = set()
    for at in chosen[np.argsort(cost[chosen] - np.log(survey.count[meant[chosen]]) / 2, kind="stable")].tolist():
        word, target = int(typed[at]), int(meant[at])
        text, target_text = survey.words[word], survey.words[target]
        if word in same_sound or word in others or len(text) < _SHORTEST + in_dictionary[word]:
            continue
        shared = company.shared(word, target)
        if in_dictionary[word] or is_name[word] or is_name[target]:
            # Verbs and endings vary by region and register, and people spell their names as they please.
            is_alike = preferred[target] and neighbours.same_key[at] if shared is None else shared >= 0.5
            holds = (
                is_alike
                and text[-1] == target_text[-1]
                and not is_verb(word)
                and not (is_name[word] and is_name[target])
            )
        else:
            holds = len(text) > _SHORTEST and cost[at] < 9.5 if shared is None or edited[word] < 3 else shared >= 0.4
            holds = holds or (shared or 0) >= 0.5
        is_certain = neighbours.same_key[at] and cost[at] < 5 and (shared or preferred[target])
        if holds and is_certain and edited[word] < 0.03 * edited[target] + 4:
            same_sound[word] = target
        elif (
            holds and not is_name[word] and (edited[word] < 10 or (target_text not in text and not in_dictionary[word]))
        ):
            others.add(word)
    return Habits({old: new for old, new in same_sound.items() if new not in same_sound}, sorted(others))
