"""A batch of paragraphs as one language reads it for one writer, and the verdicts on its words."""

from collections.abc import Iterable, Iterator

from spell_engine.arrays import Ints
from spell_engine.personal.habits import Habits
from spell_engine.personal.ranking import real_words_by_habit, with_habits
from spell_engine.speller import Speller
from spell_engine.suggest.added_words import with_added_words
from spell_engine.verdicts import Verdict
from spell_engine.words.dictionary import Dictionary
from spell_engine.words.stream import Stream


class Passage:
    """A verdict is given on a word that is found wrong, and with `always` on any that can be judged."""

    def __init__(self, stream: Stream, speller: Speller, dictionary: Dictionary, habits: Habits | None) -> None:
        self.speller, self._dictionary, self._habits = speller, dictionary, habits
        self.reading, places = speller.read(stream, habits.own if habits else None)
        self.places = dictionary.without_own(places, self.reading, speller.language, speller.lexicon)
        """Of the words that are checked."""

    def non_word_verdicts(self, *, always: bool = False) -> Iterable[Verdict]:
        speller, reading = self.speller, self.reading
        may_change = bool(self._habits) or self._dictionary.has_words_of(speller.language)
        verdicts = speller.non_word_verdicts(reading, self.places, always=always or may_change, thorough=always)
        if self._habits:
            verdicts = with_habits(verdicts, reading, self._habits)
        return with_added_words(verdicts, reading, speller, self._dictionary)

    def real_word_verdicts(self, *, always: bool = False) -> Iterator[Verdict]:
        places = self.places
        if self._habits:
            # Everyone's model cannot judge a real word by neighbours that only this writer uses.
            is_near_own = self.reading.is_near_own(places)
            yield from real_words_by_habit(self.reading, places[is_near_own | always], self._habits, always=always)
            places = places[~is_near_own]
        yield from self._by_everyones_model(places, always)

    def _by_everyones_model(self, places: Ints, always: bool) -> Iterator[Verdict]:
        return self.speller.real_word_verdicts(self.reading, places, always=always)
