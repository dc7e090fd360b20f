"""Agreement by rule: a pronoun with its verb, and a word of quantity with its noun."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from spell_engine.arrays import Ints
from spell_engine.findings import Code, Finding, Suggestion
from spell_engine.grammar.agreement_persons import Clauses
from spell_engine.grammar.agreement_plurals import may_count_next, singulars
from spell_engine.grammar.agreement_rules import AgreementRules
from spell_engine.speller import Speller
from spell_engine.tagger.model import model_of
from spell_engine.tagger.network import LAYERS
from spell_engine.words.reading import Reading

# The pronoun or the word of quantity may be the slip, so these fixes are never certain.
_CHANCES = (0.85, 0.05, 0.02)


class Agreement:
    def __init__(self, speller: Speller, *, uses_tags: bool = True) -> None:
        self._speller, self._rules, self._uses_tags = speller, AgreementRules(speller.language), uses_tags
        self._telling = self._rules.quantifiers.union(self._rules.subjects)

    def findings(self, reading: Reading, places: Ints) -> Iterator[tuple[int, Finding]]:
        """Each finding with its paragraph. Only words at `places` are reported."""
        rules, stream, keys = self._rules, reading.stream, [word.key for word in reading.words]
        if self._telling.isdisjoint(keys):
            return
        is_telling = np.fromiter(map(self._telling.__contains__, keys), bool, len(keys))
        telling = places[is_telling[stream.distinct_of[places]]].tolist()
        subjects = [place for place in telling if reading.word(place).key in rules.subjects]
        quantifiers = [place for place in telling if reading.word(place).key in rules.quantifiers]
        is_checked = np.zeros(len(reading.ids), bool)
        is_checked[places] = True
        for place, message, fixes in chain(self._verbs(reading, keys, subjects), self._plurals(reading, quantifiers)):
            if is_checked[place]:
                paragraph, start, end = stream.locate(place)
                suggestions = tuple(map(Suggestion, fixes, _CHANCES, strict=False))
                yield paragraph, Finding(start, end, Code.GRAMMAR, stream.tokens[place], message, suggestions)

    def _verbs(self, reading: Reading, words: list[str], subjects: list[int]) -> Iterator[tuple[int, str, list[str]]]:
        rules, tokens = self._rules, reading.stream.tokens
        if not subjects:
            return
        clauses = Clauses(rules, self._speller, reading, words)
        for clash in filter(None, map(clauses.clash, subjects)):
            subject, verb, written, wanted, keys = clash
            tags = self._tags(reading, subject, verb)
            if (tags and tags[-1] not in rules.tags["verbs"]) or clauses.may_be_two_clauses(clash, tags):
                continue
            fixes = list(map(reading.word(verb).dressed, keys))
            message = (
                f"“{tokens[subject]}” takes the {rules.persons[wanted]} form “{fixes[0]}”, "
                f"but “{tokens[verb]}” is {rules.persons[written]}."
            )
            yield verb, message, fixes

    def _plurals(self, reading: Reading, quantifiers: list[int]) -> Iterator[tuple[int, str, list[str]]]:
        rules, tokens = self._rules, reading.stream.tokens
        for quantifier in quantifiers:
            noun, after = reading.word(quantifier + 1), reading.word(quantifier + 2)
            if not noun.key or not (keys := singulars(noun.key, after.id, rules, self._speller)):
                continue
            tags = self._tags(reading, quantifier + 1, quantifier + 2)
            if tags and tags[0] not in rules.tags["nouns"]:
                continue
            if after.key and may_count_next(reading.word(quantifier).key, noun.key, tags[1:], rules):
                continue
            fixes, said = list(map(noun.dressed, keys)), tokens[quantifier]
            yield quantifier + 1, f"“{said}” makes the noun plural already: “{said} {fixes[0]}”.", fixes

    def _tags(self, reading: Reading, first: int, last: int) -> list[str]:
        """Of tokens `first` to `last`, inclusive. Empty if the pack has no tagger."""
        model = model_of(self._speller) if self._uses_tags else None
        if model is None:
            return []
        # The gaps between paragraphs are spaces, which become the tagger's own empty gaps.
        tokens = [token.strip() for token in reading.stream.tokens[first - LAYERS : last + LAYERS + 1]]
        return model.tag([tokens])[0][LAYERS:-LAYERS]
