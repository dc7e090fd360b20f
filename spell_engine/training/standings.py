"""Decides which words a pack keeps, which of them are right beyond doubt, and which it offers as fixes."""

from dataclasses import dataclass

import numpy as np

from spell_engine.arrays import Bools, Bytes, Ints
from spell_engine.suggest.index import ID_BITS
from spell_engine.suggest.slips import ErrorModel
from spell_engine.training.error_model import Pair
from spell_engine.training.neighbours import Neighbours, find_neighbours
from spell_engine.training.recipe import Settings
from spell_engine.training.replacements import find_replacements
from spell_engine.training.statistics import Statistics
from spell_engine.training.survey import Survey
from spell_engine.training.word_classes import attested, open_classes, word_classes
from spell_engine.words.language import Language
from spell_engine.words.lexicon import Flag
from spell_engine.words.tokens import FIRST_WORD, Mark

_SLIP_RATE = 0.004  # slips a word in the sources
_MOST_SLIPS = 0.1  # the share of a word's uses that slips may explain, if it is to be settled
_OUTSOUNDED = 12  # How many times as often edited text has a sound-alike, for an unlisted word to stay in doubt.


@dataclass
class Standings:
    """Arrays are by survey id."""

    kept: Bools
    flags: Bytes
    classes: Bytes
    replacements: dict[int, int]
    neighbours: Neighbours


def judge(
    statistics: Statistics, language: Language, settings: Settings, errors: ErrorModel, real: list[Pair], homophones: list[list[str]]
) -> Standings:
    survey = statistics.survey
    first_classes = word_classes(survey, language.morphology, attested(survey))
    kept = _kept(statistics, language, settings, first_classes)
    listing = survey.listing
    vouched = _vouched(survey, language, first_classes, kept)

    is_listed = listing & (Flag.RARE | Flag.NAME) > 0
    needed = np.where(is_listed, 1, np.where(vouched | (listing > 0), settings.trusted_count / 2, settings.trusted_count))
    in_dictionary = listing & Flag.DICTIONARY > 0
    plausible = kept & (in_dictionary | (survey.count >= needed))
    plausible[[index for index in np.flatnonzero(plausible) if language.impossible.search(survey.words[index])]] = False

    common = statistics.families.common[plausible[statistics.families.common]]
    common = common[np.argsort(-survey.count[common], kind="stable")]
    neighbours = find_neighbours(survey, language, np.flatnonzero(plausible), common, errors, real, homophones)
    replacements = find_replacements(survey, language, statistics.ngrams[2], np.flatnonzero(kept), vouched)
    replacements = {old: new for old, new in replacements.items() if kept[new]}
    replaced = np.zeros_like(kept)
    replaced[list(replacements)] = True

    settled = plausible & (in_dictionary | ~_likely_slips(survey, neighbours, vouched)) & ~replaced
    settled[list(replacements.values())] = True
    offered = settled & (in_dictionary | (survey.count >= settings.trusted_count * np.where(is_listed, 1, 2)))
    capitalised = np.zeros_like(kept)
    capitalised[[survey.ids[word] for word in survey.capitalised]] = True
    flags = listing | Flag.SETTLED * settled | Flag.OFFERED * offered | Flag.CAPITALISED * capitalised | Flag.REPLACED * replaced

    # Only a right word takes endings; the stem of a verb is no word, and keeps its classes.
    classes = first_classes * ~replaced & _closed_bits(language)
    classes |= open_classes(survey, language.morphology, settled | (kept & is_listed & ~replaced), classes)
    return Standings(kept, flags.astype(np.uint8), classes, replacements, neighbours.where(settled[neighbours.typed] & offered[neighbours.meant]))


def _closed_bits(language: Language) -> int:
    return sum(one.bit for one in language.morphology.classes if one.members == "witnessed")


def _kept(statistics: Statistics, language: Language, settings: Settings, classes: Bytes) -> Bools:
    survey = statistics.survey
    kept = (survey.listing > 0) | (survey.count >= settings.least_count) | (classes & _closed_bits(language) > 0)
    rare: Ints = np.flatnonzero(kept & (survey.count < settings.trusted_count))
    kept[[index for index in rare.tolist() if language.kept_ending.search(survey.words[index])]] = False
    worth = np.where(kept, survey.count + 3.0 * (survey.listing & Flag.DICTIONARY > 0) + (survey.listing > 0), -1)
    worth[classes & _closed_bits(language) > 0] += 10
    worth[statistics.families.common] = np.inf
    kept[statistics.families.common] = True
    kept[np.argsort(-worth, kind="stable")[min(settings.most_words, 1 << ID_BITS) :]] = False
    kept[:FIRST_WORD] = False
    return np.asarray(kept)


def _vouched(survey: Survey, language: Language, classes: Bytes, kept: Bools) -> Bools:
    """The dictionary's words, and the regular forms of its stems."""
    vouched = survey.listing & Flag.DICTIONARY > 0
    stem_classes = np.where(vouched, classes, classes & _closed_bits(language)).tolist()
    for index in np.flatnonzero(kept & ~vouched).tolist():
        analyses = language.morphology.analyses(survey.words[index], lambda stem: stem_classes[survey.ids.get(stem, Mark.UNKNOWN)])
        vouched[index] = bool(analyses)
    return vouched


def _likely_slips(survey: Survey, neighbours: Neighbours, vouched: Bools) -> Bools:
    """Counted words that slips on commoner ones would explain."""
    typed, meant = neighbours.typed, neighbours.meant
    slips = np.bincount(typed, survey.count[meant] * np.exp(-neighbours.cost) * _SLIP_RATE, len(vouched))
    likely = slips > _MOST_SLIPS * survey.count
    outsounded = (neighbours.same_key | (neighbours.cost < 5)) & vouched[meant] & ~vouched[typed]
    outsounded &= survey.edited[meant] > _OUTSOUNDED * (survey.edited[typed] + 0.5)
    outsounded &= survey.count[typed] < 50 * (1 + 20 * (survey.listing[typed] == 0))
    likely[typed[outsounded]] = True
    return np.asarray(likely)
