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
    def __init__(self, rules: AgreementRules, speller: Speller, reading: Reading, keys: list[str]) -> None:
        """`keys` are those of the reading's distinct words."""
        self._rules, self._verbs, self._speller = rules, rules.verbs, speller
        self._stream = reading.stream
        self._keys = list(map(keys.__getitem__, reading.stream.distinct_of.tolist()))
        self._ids: list[int] = reading.ids.tolist()

    def clash(self, subject: int) -> Clash | None:
        rules = self._rules
        persons = rules.subjects[self._keys[subject]]
        verb = self._odd_verb(subject, persons)
        if verb is None or not self._is_whole_subject(subject, persons) or self._has_other_subject(subject, verb):
            return None
        if self._has_line_break(subject, verb):
            return None
        forms, emphatic = self._forms(verb)
        is_request = any(form.is_imperative for form in forms) and self._is_request(subject, verb)
        # A verb's odd forms are listed last, and হোন is a plainer request than হন.
        ranked = sorted(forms[::-1] if is_request else forms, key=lambda form: form.is_imperative != is_request)
        fixes = dict.fromkeys(fix + emphatic for form in ranked if (fix := form.for_person(persons[0])))
        # যাবে is both familiar and third person, and the third is the likelier.
        written = max(form.person for form in forms if form.tense is forms[0].tense)
        return Clash(subject, verb, written, persons[0], list(fixes)) if fixes else None

    def may_be_two_clauses(self, clash: Clash, tags: list[str]) -> bool:
        """`tags` are those from the pronoun to the verb, or none."""
        tag_at = dict(enumerate(tags, clash.subject))
        may_be_nouns = clash.written_person in self._rules.noun_persons
        return self._is_reported(clash, tag_at) or (may_be_nouns and self._has_noun_subject(clash, tag_at))

    def _is_reported(self, clash: Clash, tag_at: dict[int, str]) -> bool:
        """Whether the pronoun's clause may have no verb, and be what someone knows: সে ভালো ছেলে জানি."""
        rules = self._rules
        last = max(filter(self._reports, range(clash.subject + 1, clash.verb + 1)), default=0)
        if not last or self._keys[last - 1] in rules.objects:
            return False
        between = range(clash.subject + 1, last)
        if any(tag_at.get(place) in rules.tags["adjectives"] for place in between):
            return True
        # A verb that has its object needs no clause: তুমি খবরটা শুনে.
        if self._ending(last - 1) in rules.object_endings:
            return False
        return any(not tag_at or tag_at[place] in rules.tags["predicates"] for place in between)

    def _reports(self, place: int) -> bool:
        rules, key = self._rules, self._keys[place]
        stems = {self._verbs.linking.get(rules.without_emphatic(key)), *self._stems(place)}
        return key in rules.reporting_nouns or not rules.reporting_verbs.isdisjoint(stems)

    def _has_noun_subject(self, clash: Clash, tag_at: dict[int, str]) -> bool:
        rules, tags = self._rules, self._rules.tags
        return any(
            self._keys[place] in rules.people
            or self._ending(place) in rules.people_endings
            or (tag_at.get(place) in tags["names"] and tag_at.get(place - 1) in tags["adjectives"])
            # Another verb on the way may have opened a clause.
            or (tag_at.get(place) in tags["clause_heads"] and not self._is_linking(place))
            for place in range(clash.subject + 1, clash.verb)
        )

    def _ending(self, place: int) -> str:
        """Empty if the word is commoner than its stem, and so may only seem to have an ending."""
        lexicon, key = self._speller.lexicon, self._keys[place]
        cut = lexicon.analysis(key) if key else None
        return cut.ending if cut and lexicon.log_count(cut.stem) > lexicon.log_count(key) else ""

    def _has_line_break(self, first: int, last: int) -> bool:
        """Messages, lists and verse end a sentence with the line alone."""
        paragraph, start, _ = self._stream.locate(first)
        return len(self._stream.paragraphs[paragraph][start : self._stream.locate(last)[2]].splitlines()) > 1

    def _is_request(self, subject: int, verb: int) -> bool:
        rules = self._rules
        if rules.addressees.isdisjoint({self._keys[subject], rules.without_emphatic(self._keys[subject])}):
            return False
        start, end = subject, self._past_trailers(verb)
        while start > subject - _REACH and not self._is_mark(start - 1):
            start -= 1
        clause = set(self._keys[start:end])
        if self._stream.tokens[end] in rules.question_marks:
            return False
        is_statement = clause & (rules.questions | rules.statement_words) or self._stems(verb) & rules.stative_verbs
        return bool(clause & rules.pleas) or not is_statement

    def _past_trailers(self, verb: int) -> int:
        end = verb + 1
        while self._keys[end] in self._rules.trailers and end < verb + 3:
            end += 1
        return end

    def _stems(self, place: int) -> set[str]:
        return {form.stems[0] for form in self._forms(place)[0]}

    def _is_linking(self, place: int) -> bool:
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
            if self._is_linking(place) and self._forms(place + 1)[0]:
                continue
            if not self._forms(place)[0]:
                continue
            if self._agrees(place, persons):
                return None
            if self._is_finite(place):
                return place
        return None

    def _forms(self, place: int) -> tuple[list[Form], str]:
        """The word's readings as a finite verb, and the emphatic after it."""
        key, verbs = self._keys[place], self._verbs
        if (forms := verbs.finite(key)) or not key.endswith(self._rules.emphatics):
            return forms, ""
        bare = key[:-1]
        return ([], "") if bare in verbs.linking or bare in verbs.conditionals else (verbs.finite(bare), key[-1])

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
        if key in self._stems(verb) or self._ids[verb - 1] == Mark.HYPHEN:
            return False
        if key in rules.finite_at_end:
            return self._ids[end] == Mark.STOP and self._keys[verb - 1] not in rules.subjects
        end = self._past_trailers(verb)
        if not self._is_linking(verb) and key not in rules.seldom_finite:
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
        stems = self._stems(verb)
        if stems & rules.reporting_verbs and not rules.questions.isdisjoint(self._keys[subject:verb]):
            return True
        if stems & rules.impersonal_verbs and (before in self._verbs.infinitives or before in rules.before_impersonal):
            return True
        for place in range(subject - 1, max(subject - _REACH, 0), -1):
            if self._ids[place] in _SENTENCE_ENDS or (self._forms(place)[0] and not self._is_linking(place)):
                break
            if self._agrees(verb, rules.subjects.get(self._keys[place], [])):
                return True
        return False
