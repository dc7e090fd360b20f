"""Verbs that do not agree with a pronoun before them.

Subjects are often dropped and "to be" is often unsaid, so a verb may belong to someone who is not named. The search
gives up at anything that could open another clause.
"""

from itertools import islice, takewhile
from typing import NamedTuple

import numpy as np

from spell_engine.grammar.agreement_rules import AgreementRules, Form
from spell_engine.speller import Speller
from spell_engine.words.reading import Reading
from spell_engine.words.tokens import FIRST_WORD, Mark

_REACH = 14  # tokens from a pronoun to its verb
_WITHIN_CLAUSE = frozenset({Mark.UNKNOWN, Mark.NAME, Mark.NUMBER, Mark.HYPHEN, Mark.OTHER})
_SENTENCE_ENDS = frozenset({Mark.STOP, Mark.NOTHING})


class Clash(NamedTuple):
    subject: int
    verb: int
    written_person: int
    wanted_person: int
    fixes: list[str]


class Clauses:
    def __init__(self, rules: AgreementRules, speller: Speller, reading: Reading) -> None:
        self._rules, self._verbs, self._speller = rules, rules.verbs, speller
        self._stream = reading.stream
        self._keys = list(map([word.key for word in reading.words].__getitem__, reading.stream.distinct_of.tolist()))
        self._ids: list[int] = reading.ids.tolist()

    def clash(self, subject: int) -> Clash | None:
        rules = self._rules
        persons = rules.subjects[self._keys[subject]]
        verb = self._odd_verb(subject, persons)
        if verb is None or not self._is_whole_subject(subject, persons) or self._has_other_subject(subject, verb):
            return None
        forms, emphatic = self._forms(verb)
        fixes = dict.fromkeys(fix + emphatic for form in forms if (fix := form.for_person(persons[0])))
        # যাবে is both familiar and third person, and the third is the likelier.
        written = max(form.person for form in forms if form.tense is forms[0].tense)
        return Clash(subject, verb, written, persons[0], list(fixes)) if fixes else None

    def is_linking(self, place: int) -> bool:
        return self._keys[place] in self._verbs.linking

    def _odd_verb(self, subject: int, persons: list[int]) -> int | None:
        """The verb of the pronoun's clause, if it is of another person."""
        rules = self._rules
        for place in range(subject + 1, subject + _REACH):
            key = self._keys[place]
            if self._is_boundary(place) or key in rules.subjects or key in rules.barriers:
                return None
            if key in self._verbs.conditionals or key in rules.asides or (key in rules.things and place > subject + 1):
                return None
            if self.is_linking(place) and self._forms(place + 1)[0]:
                continue
            if self._agrees(place, persons):
                return None
            if self._forms(place)[0] and self._is_finite(place):
                return place
        return None

    def _forms(self, place: int) -> tuple[list[Form], str]:
        """The word's readings as a finite verb, and the emphatic after it."""
        key, finite = self._keys[place], self._verbs.finite
        if key in finite:
            return finite[key], ""
        if (
            key.endswith(self._rules.emphatics)
            and key[:-1] not in self._verbs.linking
            and key[:-1] not in self._verbs.conditionals
        ):
            return finite.get(key[:-1], []), key[-1]
        return [], ""

    def _agrees(self, place: int, persons: list[int]) -> bool:
        return any(form.person in persons for form in self._forms(place)[0])

    def _is_mark(self, place: int) -> bool:
        return self._ids[place] < FIRST_WORD and self._ids[place] not in _WITHIN_CLAUSE

    def _is_boundary(self, place: int) -> bool:
        return self._is_mark(place) or self._keys[place] in self._rules.joiners

    def _is_finite(self, verb: int) -> bool:
        """Whether it closes a clause, as no participle or noun of the same letters would."""
        rules, key, end = self._rules, self._keys[verb], verb + 1
        # A bare stem is more often a noun.
        if any(key == form.stems[0] for form in self._forms(verb)[0]) or self._ids[verb - 1] == Mark.HYPHEN:
            return False
        if key in rules.finite_at_end:
            return self._ids[end] == Mark.STOP and self._keys[verb - 1] not in rules.subjects
        while self._keys[end] in rules.trailers and end < verb + 3:
            end += 1
        if not self.is_linking(verb) and key not in rules.seldom_finite:
            return self._is_boundary(end) or self._keys[end] in rules.subjects or self._opens_clause(verb)
        # An infinitive can end a sentence as an afterthought, and a participle only as a state.
        if key in self._verbs.infinitives:
            return False
        if self._keys[verb + 1] in rules.negations:
            return self._is_boundary(end)
        is_plain = key not in rules.seldom_finite and self._keys[verb - 1] not in rules.questions
        return is_plain and self._ids[end] == Mark.STOP

    def _opens_clause(self, verb: int) -> bool:
        """Just after its pronoun, with no other verb for the pronoun to have: আমি চাই টম আসুক."""
        persons = self._rules.subjects.get(self._keys[verb - 1])
        rest = takewhile(lambda place: self._ids[place] not in _SENTENCE_ENDS, range(verb + 1, len(self._ids)))
        return bool(persons) and not any(self._agrees(place, persons or []) for place in islice(rest, 2 * _REACH))

    def _is_whole_subject(self, subject: int, persons: list[int]) -> bool:
        rules, before = self._rules, subject - 1
        if Mark.HYPHEN in (self._ids[before], self._ids[subject + 1]) or self._agrees(before, persons):
            return False
        if self._ids[before] == Mark.QUOTE and self._touches_word_before(before):
            return False  # ব’সে
        # The first person wins over any that it is joined to.
        if self._keys[before] in rules.coordinators and persons != [0]:
            return self._ids[before - 1] in _SENTENCE_ENDS or bool(self._forms(before - 1)[0])
        return self._keys[subject] not in rules.also_pointers or not self._is_pointed_at(subject + 1)

    def _touches_word_before(self, place: int) -> bool:
        return bool(self._keys[place - 1]) and not self._stream.one_space_after(place - 1)

    def _is_pointed_at(self, place: int) -> bool:
        def pull_of(words: frozenset[str]) -> float:
            lefts = np.array([self._speller.lexicon.id(word) for word in sorted(words)])
            return float(self._speller.ngrams.attraction(lefts, np.full(len(lefts), self._ids[place])).max())

        return not self._forms(place)[0] and pull_of(self._rules.pointers) >= pull_of(self._rules.pronouns)

    def _has_other_subject(self, subject: int, verb: int) -> bool:
        """An unsaid one, or an earlier one whose clause is still open."""
        rules, before = self._rules, self._keys[verb - 1]
        stems = {form.stems[0] for form in self._forms(verb)[0]}
        if stems & rules.reporting_verbs and not rules.questions.isdisjoint(self._keys[subject:verb]):
            return True
        if stems & rules.impersonal_verbs and (before in self._verbs.infinitives or before in rules.before_impersonal):
            return True
        for place in range(subject - 1, max(subject - _REACH, 0), -1):
            if self._ids[place] in _SENTENCE_ENDS or (self._forms(place)[0] and not self.is_linking(place)):
                break
            if self._agrees(verb, rules.subjects.get(self._keys[place], [])):
                return True
        return False
