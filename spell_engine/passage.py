"""A batch of paragraphs as one language reads it for one writer, and what is found in it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from spell_engine.arrays import Ints
from spell_engine.findings import Finding, Suggestion
from spell_engine.personal.habits import Habits
from spell_engine.personal.ranking import real_words_by_habit, with_habits
from spell_engine.reporting.reporter import Reporter
from spell_engine.speller import Speller
from spell_engine.suggest.added_words import with_added_words
from spell_engine.verdicts import Verdict
from spell_engine.words.dictionary import Dictionary
from spell_engine.words.stream import Stream


class Writer(NamedTuple):
    dictionary: Dictionary
    spelling: str = ""  # the variety that they keep to
    is_typing: bool = False  # so that the sure fixes are autocorrect's


class Passage:
    """Whatever it finds comes with the number of its paragraph."""

    def __init__(self, stream: Stream, speller: Speller, writer: Writer, habits: Habits | None) -> None:
        self.speller, self._dictionary, self._habits = speller, writer.dictionary, habits
        self.reading, places = speller.read(stream, habits.own if habits else None)
        self.places = writer.dictionary.without_own(places, self.reading, speller.language, speller.lexicon)
        """Of the words that are checked."""

        self._reporter = Reporter(speller, self.reading, speller.variety(writer.spelling), writer.is_typing)

    def misspellings(self) -> Iterator[tuple[int, Finding]]:
        return self._reporter.misspellings(self.places, self._non_word_verdicts(always=False))

    def wrong_words(self, misspellings: Sequence[list[Finding]]) -> Iterator[tuple[int, Finding]]:
        return self._reporter.wrong_words(self._real_word_verdicts(always=False), misspellings)

    def readings(self) -> Iterator[tuple[int, Suggestion]]:
        """What may have been meant by paragraphs of one word each."""
        reading, stream, speller = self.reading, self.reading.stream, self.speller
        both = chain(self._non_word_verdicts(always=True), self._real_word_verdicts(always=True))
        verdicts = {verdict.place: verdict for verdict in reversed(list(both))}  # The first on a word stands.
        for paragraph, place in enumerate(stream.starts):
            if stream.kinds[stream.distinct_of[place]] is not speller.language:
                continue
            if self._dictionary.has_form(reading.word(place).key, speller.language, speller.lexicon):
                yield paragraph, Suggestion(stream.tokens[place], 1.0)
            else:
                yield from ((paragraph, one) for one in self._reporter.readings(place, verdicts.get(place)))

    def _non_word_verdicts(self, always: bool) -> Iterable[Verdict]:
        """On the words that are found wrong, or with `always` on any that can be judged."""
        speller, reading = self.speller, self.reading
        may_change = bool(self._habits) or self._dictionary.has_words_of(speller.language)
        verdicts = speller.non_word_verdicts(reading, self.places, always=always or may_change, thorough=always)
        if self._habits:
            verdicts = with_habits(verdicts, reading, self._habits)
        return with_added_words(verdicts, reading, speller, self._dictionary)

    def _real_word_verdicts(self, always: bool) -> Iterator[Verdict]:
        places = self.places
        if self._habits:
            # Everyone's model cannot judge a real word by neighbours that only this writer uses.
            is_near_own = self.reading.is_near_own(places)
            yield from real_words_by_habit(self.reading, places[is_near_own | always], self._habits, always=always)
            places = places[~is_near_own]
        yield from self._by_everyones_model(places, always)

    def _by_everyones_model(self, places: Ints, always: bool) -> Iterator[Verdict]:
        return self.speller.real_word_verdicts(self.reading, places, always=always)
