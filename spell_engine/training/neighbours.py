"""For each word, the words that it could be a slip for."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from spell_engine.arrays import Bools, Floats, Ints
from spell_engine.suggest.index import SOUND, Index
from spell_engine.suggest.slips import ErrorModel
from spell_engine.training.error_model import Pair
from spell_engine.training.index_builder import build_index
from spell_engine.training.survey import Survey
from spell_engine.words.language import Language

_AT_ONCE = 4000
_FOR_A_COMMON_WORD, _FOR_A_RARE_WORD = 48, 8
# What hearing adds to the chance that a slip on one word gives just this other.
_HOMOPHONE_CHANCE, _SAME_KEY_CHANCE = 0.05, 0.001


class Neighbours(NamedTuple):
    """A row for each pair of survey ids. Accepted variants of one word are no pair."""

    typed: Ints
    meant: Ints
    cost: Floats
    same_key: Bools
    homophone: Bools

    def where(self, kept: Bools | Ints) -> Neighbours:
        return Neighbours._make(column[kept] for column in self)


def find_neighbours(
    survey: Survey,
    language: Language,
    wanted: Bools,
    targets: Bools,
    has_row: Bools,
    errors: ErrorModel,
    real: list[Pair],
    homophones: list[list[str]],
) -> Neighbours:
    """For each of `wanted`, its neighbours among `targets`."""
    words, ids, typed = survey.words, survey.ids, np.flatnonzero(wanted)
    common = np.flatnonzero(targets & (survey.count > 0))
    common = common[np.argsort(-survey.count[common], kind="stable")]
    index = Index(
        language, "", *build_index([words[one] for one in common], np.arange(len(common)), language, 2 * len(common))
    )
    log_counts = np.log1p(survey.count[common])
    is_common = has_row[typed]
    same_key: dict[tuple[int, int], bool] = {}
    batches = [
        (group[start : start + _AT_ONCE], most)
        for group, most in ((typed[is_common], _FOR_A_COMMON_WORD), (typed[~is_common], _FOR_A_RARE_WORD))
        for start in range(0, len(group), _AT_ONCE)
    ]
    for batch, most in tqdm(batches, "confusion sets", disable=None):
        near = index.search([words[one] for one in batch], log_counts, most, far=False)
        pairs = zip(batch[near.query].tolist(), common[near.word].tolist(), strict=True)
        same_key.update(zip(pairs, (near.edits[:, SOUND] == 0).tolist(), strict=True))

    heard = {
        (ids[one], ids[other])
        for group in homophones
        for one in group
        for other in group
        if one in ids and other in ids
    }
    observed = _observed_chances(real, ids)
    can_be_typed, can_be_meant = set(typed.tolist()), set(common.tolist())
    for pair in sorted(heard | observed.keys()):
        if pair[0] in can_be_typed and pair[1] in can_be_meant:
            same_key.setdefault(pair, False)

    variants = language.variant_keys(words)
    kept = [pair for pair in same_key if variants[pair[0]] != variants[pair[1]]]
    is_same_key = np.array([same_key[pair] for pair in kept], bool)
    chances = np.exp([-errors.cost(words[meant], words[wrong])[0] for wrong, meant in kept])
    # No list of homophones is complete.
    is_heard = np.array([pair in heard for pair in kept], bool) | (is_same_key & (chances > _HOMOPHONE_CHANCE))
    chances += (
        np.array([observed.get(pair, 0) for pair in kept])
        + _HOMOPHONE_CHANCE * is_heard
        + _SAME_KEY_CHANCE * is_same_key
    )
    wrong, meant = np.array(kept, np.int64).reshape(-1, 2).T
    return Neighbours(wrong, meant, np.maximum(-np.log(chances), 0).astype(np.float32), is_same_key, is_heard)


def _observed_chances(real: list[Pair], ids: dict[str, int]) -> dict[tuple[int, int], float]:
    """Of the real errors on a word, the share that gave each other word more than once."""
    totals: dict[str, float] = defaultdict(float)
    weights: dict[tuple[str, str], list[float]] = defaultdict(list)
    for typed, meant, weight in real:
        totals[meant] += weight
        weights[typed, meant].append(weight)
    return {
        (ids[typed], ids[meant]): sum(seen[1:]) / (totals[meant] + 20)
        for (typed, meant), seen in weights.items()
        if len(seen) > 1 and typed in ids and meant in ids
    }
