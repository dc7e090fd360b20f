"""Which verdicts are reported."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from spell_engine.arrays import Ints
from spell_engine.findings import Finding, Suggestion
from spell_engine.reporting.wording import CERTAIN, Wording
from spell_engine.speller import Speller
from spell_engine.verdicts import Verdict
from spell_engine.words.reading import Reading, Standing
from spell_engine.words.tokens import Mark
from spell_engine.words.varieties import Variety

_TITLE = 3  # letters


class Reporter:
    """Each finding comes with its paragraph, and no two overlap."""

    def __init__(self, speller: Speller, reading: Reading, variety: Variety | None, as_typed: bool) -> None:
        self._language, self._lexicon, self._reading = speller.language, speller.lexicon, reading
        self._stream = reading.stream
        self._variety, self._wording = variety, Wording(speller, reading, variety, as_typed)

    def misspellings(self, places: Ints, non_words: Iterable[Verdict]) -> Iterator[tuple[int, Finding]]:
        reading = self._reading
        taken: set[int] = set()
        for verdict in sorted((one for one in non_words if one.wrong), key=lambda one: -one.doubt):
            place = verdict.place
            suggestions = self._wording.suggestions(verdict, place, place)
            if place not in taken and not self._is_excused(verdict, suggestions):
                fixes = [fix for fix in verdict.fixes if fix.start not in taken and fix.end not in taken]
                start, end = (fixes[0].start, fixes[0].end) if fixes else (place, place)
                taken.update((start, end))
                verdict = verdict._replace(fixes=fixes)
                if start != end:
                    suggestions = self._wording.suggestions(verdict, start, end)
                yield self._wording.unknown(verdict, suggestions, start, end)
        for place in places[(reading.standings[places] == Standing.REPLACED) | reading.misencoded[places]].tolist():
            if place not in taken:
                taken.add(place)
                yield self._wording.by_rule(place)
        if self._variety:
            yield from self._of_other_variety(places, self._variety, taken)

    def wrong_words(
        self, real_words: Iterable[Verdict], misspellings: Sequence[list[Finding]]
    ) -> Iterator[tuple[int, Finding]]:
        """A slip makes its neighbours look wrong too, so only the likeliest of a run is reported."""
        taken: set[int] = set()
        for verdict in sorted(real_words, key=lambda one: -one.doubt):
            place = verdict.place
            if not taken.isdisjoint((place - 1, place + 1)) or self._is_beside_non_word(place, misspellings):
                continue
            suggestions = self._wording.suggestions(verdict, place, place)
            if suggestions and not self._is_excused(verdict, suggestions) and not self._is_past_judging(verdict):
                taken.add(place)
                yield self._wording.wrong_word(verdict, suggestions)

    def readings(self, place: int, verdict: Verdict | None) -> list[Suggestion]:
        """Every word that one token may stand for, itself included unless it is wrong."""
        word = self._reading.word(place)
        if word.replacement:
            return list(self._wording.by_rule(place)[1].suggestions)
        itself = unicodedata.normalize("NFC", word.standard) if word.misencoded else self._stream.tokens[place]
        if verdict is None:
            return [Suggestion(itself, 1.0)]
        others = list(self._wording.suggestions(verdict, place, place))
        return others if verdict.wrong else [Suggestion(itself, 1 - verdict.doubt), *others]

    def _of_other_variety(self, places: Ints, variety: Variety, taken: set[int]) -> Iterator[tuple[int, Finding]]:
        reading = self._reading
        spellings = [variety.own_spelling(word.key) for word in reading.words]
        for place, token in zip(places.tolist(), self._stream.distinct_of[places].tolist(), strict=True):
            # A name keeps its spelling: the Labour Party, Pearl Harbor.
            if (spelling := spellings[token]) and place not in taken and not self._reading.looks_like_name(place):
                yield self._wording.other_variety(place, spelling, variety)

    def _is_beside_non_word(self, place: int, misspellings: Sequence[list[Finding]]) -> bool:
        """Or beside the word that its fix joins it to."""
        doubtful, locate = self._reading.doubtful, self._stream.locate
        for near, far in ((place - 1, place - 2), (place + 1, place + 2)):
            if self._reading.standings[near] != Standing.UNCHECKED and (doubtful[near] or doubtful[far]):
                paragraph, start, end = locate(near)
                underlines = (one for one in misspellings[paragraph] if one.start <= start and end <= one.end)
                if any(doubtful[near] or one.end - one.start > end - start for one in underlines):
                    return True
        return False

    def _is_excused(self, verdict: Verdict, suggestions: tuple[Suggestion, ...]) -> bool:
        place = verdict.place
        # Capitals can hide the difference between two words, as I does between the Turkish i and ı.
        is_own_fix = any(one.text == self._stream.tokens[place] for one in suggestions)
        return is_own_fix or self._is_attached_ending(place) or self._is_regular_variant(verdict)

    def _is_past_judging(self, verdict: Verdict) -> bool:
        """The choice of “a” or “an” is the grammar check's, and a word may be cut short: Jul 4, Ms. Roy."""
        word, meant, following = self._reading.word(verdict.place), verdict.fixes[0].key, verdict.place + 1
        if {word.key, meant} <= self._language.chosen_by_next_sound:
            return True
        if word.shape and len(word.key) <= _TITLE and self._stream.tokens[following] == ".":
            return bool(self._reading.shapes[following + 1])
        return bool(word.shape and meant.startswith(word.key) and self._reading.ids[following] == Mark.NUMBER)

    def _is_regular_variant(self, verdict: Verdict) -> bool:
        """A regular form is no fault for being rarer than its accepted variant, unless the ranker is sure."""
        key = self._reading.word(verdict.place).key
        if not verdict.fixes or verdict.doubt > CERTAIN or not self._lexicon.analysis(key):
            return False
        own, other = self._language.variant_keys([key, verdict.fixes[0].key])
        return own == other

    def _is_attached_ending(self, place: int) -> bool:
        """As on a foreign word, an abbreviation or a quotation: file-টি, ‘চুরি’র."""
        if "" not in self._language.morphology.endings.get(self._reading.word(place).key, ()):
            return False
        paragraph, start, _ = self._stream.locate(place)
        return start > 0 and not self._stream.paragraphs[paragraph][start - 1].isspace()
