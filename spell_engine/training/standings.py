"""Decides which words a pack keeps, which of them are right beyond doubt, and which it offers as fixes."""

from dataclasses import dataclass

import numpy as np

from spell_engine.arrays import Bools, Bytes
from spell_engine.suggest.index import ID_BITS
from spell_engine.suggest.slips import ErrorModel
from spell_engine.training.company import Company
from spell_engine.training.error_model import Pair
from spell_engine.training.files import rows
from spell_engine.training.habits import accepted_spellings, find_habits
from spell_engine.training.neighbours import Neighbours, find_neighbours
from spell_engine.training.recipe import Recipe
from spell_engine.training.replacements import find_replacements
from spell_engine.training.slip_suspects import IN_DOUBT, run_together, suspicion
from spell_engine.training.statistics import Statistics
from spell_engine.training.word_classes import analyser, attested, open_classes, word_classes
from spell_engine.words.language import Language
from spell_engine.words.lexicon import Flag
from spell_engine.words.tokens import FIRST_WORD

_CAPITALISED_SLIPS = 0.03  # Few slips have a capital.
_ESTABLISHED = 25  # uses in edited text, after which only a word that is used as another is a slip for it


@dataclass
class Standings:
    """Arrays are by survey id."""

    kept: Bools
    slips: Bools  # counted only because people misspell them: their counts say nothing in their favour
    flags: Bytes
    classes: Bytes
    replacements: dict[int, int]
    neighbours: Neighbours


class Judge:
    def __init__(self, statistics: Statistics, language: Language, recipe: Recipe) -> None:
        self._survey = survey = statistics.survey
        self._language, self._recipe, self._settings = language, recipe, recipe.settings
        self._classes = word_classes(survey, language.morphology, attested(survey))
        closed_bits = sum(one.bit for one in language.morphology.classes if not one.is_open)
        self._closed: Bytes = self._classes & np.uint8(closed_bits)
        self._company = Company(survey, statistics.ngrams[2])

        self._has_row = survey.marking(statistics.families.common[FIRST_WORD:].tolist())
        self._capitalised = survey.marking(survey.ids[word] for word in survey.capitalised)
        corrections = (language.key(row[source.column]) for source in recipe.preferred for row in rows(source))
        self._preferred = survey.marking(survey.ids[word] for word in corrections if word in survey.ids)
        self._in_dictionary = survey.listed(Flag.DICTIONARY)
        self._is_listed = survey.listed(Flag.RARE | Flag.NAME)
        self._kept = self._worth_keeping()

    def judge(self, errors: ErrorModel, real: list[Pair]) -> Standings:
        survey, language, company, kept = self._survey, self._language, self._company, self._kept
        was_vouched = self._vouched(kept)
        found = find_replacements(survey, language, company, np.flatnonzero(kept), was_vouched, self._preferred)
        replacements = {old: new for old, new in found.items() if kept[new]}
        in_use = kept & ~survey.marking(replacements)
        vouched = self._vouched(in_use)
        # Rare forms of a replaced stem are forgotten, so that the stemmer finds the stem behind them.
        slips = was_vouched & ~vouched & ~self._is_listed & (survey.edited < 3)

        plausible, worth_offering = self._seen_enough(in_use, vouched)
        homophones = [list(map(language.key, row)) for source in self._recipe.homophones for row in rows(source)]
        neighbours = find_neighbours(survey, language, in_use, worth_offering, self._has_row, errors, real, homophones)
        if self._settings.edited_text_decides:
            verb_forms = analyser(survey, language.morphology, self._closed)

            def is_verb(word: int) -> bool:
                return bool(self._closed[word] or verb_forms(word))

            habits = find_habits(survey, neighbours, company, vouched, self._preferred, is_verb)
            replacements = {old: habits.same_sound.get(new, new) for old, new in replacements.items()}
            replacements |= habits.same_sound
            slips[habits.others] = True
            neighbours = neighbours.where(~accepted_spellings(survey, language, neighbours, company))
        replaced, is_standard = survey.marking(replacements), survey.marking(replacements.values())
        plausible &= ~replaced
        worth_offering &= ~replaced

        explained, is_used_alike = suspicion(survey, neighbours, company, vouched, self._settings.slip_rate)
        explained[self._capitalised] *= _CAPITALISED_SLIPS
        explained[self._in_dictionary | ((survey.edited >= _ESTABLISHED) & (vouched | ~is_used_alike))] = 0
        is_name = self._capitalised | survey.listed(Flag.NAME)
        protected = vouched | is_name | (self._is_listed & ~is_used_alike & (explained < 10))
        slips |= (explained > 1) & ~protected
        unlisted = plausible & ~self._in_dictionary & ~is_name
        slips |= run_together(survey, company, unlisted, worth_offering, self._settings.edited_text_decides)
        slips &= ~replaced & ~is_standard

        settled = is_standard | (plausible & ~slips & (explained < np.where(vouched, 1, IN_DOUBT)))
        # A name that is near a commoner word is still a name.
        offered = worth_offering & (settled | (protected & ~slips & (survey.count >= 3 * self._settings.offered_count)))
        flags = survey.listing | Flag.SETTLED * settled | Flag.OFFERED * offered | Flag.REPLACED * replaced
        flags |= Flag.CAPITALISED * self._capitalised

        closed = np.where(replaced, 0, self._closed).astype(np.uint8)
        takes_endings = settled | (kept & protected & ~replaced & ~slips & (survey.listing > 0))
        return Standings(
            kept & (~slips | self._has_row | (closed > 0)),
            slips,
            (flags * ~slips).astype(np.uint8),
            closed | open_classes(survey, language.morphology, takes_endings, closed),
            replacements,
            neighbours.where(settled[neighbours.typed] & (offered & settled & self._has_row)[neighbours.meant]),
        )

    def _worth_keeping(self) -> Bools:
        survey, settings = self._survey, self._settings
        kept = (survey.listing > 0) | (survey.count >= settings.least_count)
        rare = np.flatnonzero(kept & (survey.count < settings.trusted_count)).tolist()
        kept[[index for index in rare if self._language.kept_ending.search(survey.words[index])]] = False
        needed = self._has_row | (self._closed > 0)
        kept |= needed
        kept[:FIRST_WORD] = False
        worth = (survey.count + 100.0 * self._in_dictionary + 3.0 * self._is_listed + (survey.listing > 0)) * kept
        most = min(max(settings.most_words, needed.sum()), (1 << ID_BITS) - FIRST_WORD)
        kept[np.argsort(-np.where(needed, np.inf, worth), kind="stable")[most:]] = False
        return np.asarray(kept)

    def _vouched(self, words: Bools) -> Bools:
        """Of `words`, the dictionary's, and the regular forms of those and of closed classes' stems."""
        vouched = words & self._in_dictionary
        analyses = analyser(self._survey, self._language.morphology, np.where(vouched, self._classes, self._closed))
        return vouched | self._survey.marking(filter(analyses, np.flatnonzero(words & ~vouched).tolist()))

    def _seen_enough(self, words: Bools, vouched: Bools) -> tuple[Bools, Bools]:
        """Of `words`, those that are seen enough to be trusted, and to be offered. Lists lower the bar."""
        survey, settings = self._survey, self._settings
        to_trust = settings.trusted_count * np.where(vouched | (survey.listing > 0), 0.5, 1)
        to_trust[self._is_listed | self._preferred] = 1
        plausible = words & (self._in_dictionary | (survey.count >= to_trust))
        is_impossible = self._language.impossible.search
        plausible[[index for index in np.flatnonzero(plausible) if is_impossible(survey.words[index])]] = False
        to_offer = settings.offered_count * np.where(self._is_listed | vouched, 0.5, 1)
        return plausible, plausible & (self._in_dictionary | self._preferred | (survey.count >= to_offer))
