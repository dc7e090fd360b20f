"""Finds the counted words that the sources hold only because their writers slip."""

from typing import NamedTuple

import numpy as np

from spell_engine.arrays import Bools, Floats
from spell_engine.training.company import Company
from spell_engine.training.neighbours import Neighbours
from spell_engine.training.survey import Survey
from spell_engine.words.tokens import Mark

IN_DOUBT = 0.15  # A word stays in doubt if slips on others would explain this share of its uses.
_OWN_COMPANY = 0.3
_RUN_TOGETHER = 25  # How many times as often two words must stand apart, for their join to be a slip.


class Suspicion(NamedTuple):
    explained: Floats  # how many times over slips on a better word would explain each word's uses
    is_used_alike: Bools  # whether it keeps that word's company


def suspicion(survey: Survey, neighbours: Neighbours, company: Company, vouched: Bools, slip_rate: float) -> Suspicion:
    typed, meant, cost = neighbours.typed, neighbours.meant, neighbours.cost
    count, edited = survey.count, survey.edited
    is_outvouched = vouched[meant] & ~vouched[typed]
    is_better = (count[meant] > np.where(is_outvouched, 0.5, 10) * count[typed]) & (edited[meant] >= 2 * edited[typed])
    share = is_better * slip_rate * count[meant] * np.exp(-cost) / (count[typed] + 0.5)
    # However well a sound-alike is liked, it is no more right than the dictionary's word that it stands for.
    share[is_better & is_outvouched & (cost < np.where(neighbours.same_key, 8, 5))] += 2 * slip_rate

    explained, is_used_alike = np.zeros(len(count), np.float32), np.zeros(len(count), bool)
    for at in np.flatnonzero(share > IN_DOUBT / 2).tolist():
        word, shared = typed[at], company.shared(typed[at], meant[at])
        is_used_alike[word] |= shared is not None and shared > 1.5 * _OWN_COMPANY
        # One that keeps its own company may be a slip at times, but is a word too.
        has_own_company = shared is not None and shared <= _OWN_COMPANY
        explained[word] = max(explained[word], min(share[at], 0.9) if has_own_company else share[at])
    return Suspicion(explained, is_used_alike)


def run_together(survey: Survey, company: Company, words: Bools, parts: Bools, by_edited: bool) -> Bools:
    """Those of `words` that are far more often written as two of `parts`; `by_edited` lets edited text decide."""
    found = np.zeros_like(words)
    is_part = parts.tolist()
    for index in np.flatnonzero(words).tolist():
        word = survey.words[index]
        for at in range(1, len(word)):
            left, right = survey.ids.get(word[:at], Mark.UNKNOWN), survey.ids.get(word[at:], Mark.UNKNOWN)
            if is_part[left] and is_part[right]:
                apart = company.together(left, right) / max(survey.seen[left], 1)
                found[index] |= apart * survey.count[left] > _RUN_TOGETHER * survey.count[index]
                found[index] |= by_edited and apart * survey.edited[left] > _RUN_TOGETHER * (survey.edited[index] + 1)
    return found
