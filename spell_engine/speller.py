"""One language's pack at work."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from spell_engine.arrays import Ints
from spell_engine.context.fit import ContextModel
from spell_engine.packs import Pack
from spell_engine.suggest.choices import Choices
from spell_engine.suggest.non_words import NonWords
from spell_engine.suggest.ranker import Ranker
from spell_engine.suggest.real_words import GATE, ConfusionSets
from spell_engine.verdicts import Fix, Verdict
from spell_engine.words.foreign import in_other_language
from spell_engine.words.language import Language
from spell_engine.words.lexicon import Lexicon
from spell_engine.words.reading import Reader, Reading, Shape, Standing
from spell_engine.words.stream import Stream
from spell_engine.words.tokens import FIRST_WORD, Mark


class Speller:
    def __init__(self, language: Language, pack: Pack) -> None:
        self.language, self._pack = language, pack
        self.alphabet: str = pack.values["alphabet"]
        self.lexicon = Lexicon(pack, language.morphology)
        self.reader = Reader(language, self.lexicon)
        context = ContextModel(pack, self.lexicon)
        self.non_words = NonWords(language, pack, self.lexicon, self.reader, context)
        self.confusions = ConfusionSets(pack, self.lexicon, context)

    # Loaded on first use: training needs the rest of the speller to make them.
    @cached_property
    def _unknown_ranker(self) -> Ranker:
        return Ranker(self._pack, "unknown_ranker")

    @cached_property
    def _wrong_word_ranker(self) -> Ranker:
        return Ranker(self._pack, "wrong_word_ranker")

    def read(self, stream: Stream) -> tuple[Reading, Ints]:
        """The stream in this language's eyes, and the places of the words that it checks."""
        reading = self.reader.read(stream)
        commonest = (reading.ids >= FIRST_WORD) & (self.lexicon.counts[reading.ids] >= self._pack.values["commonest"])
        return reading, np.flatnonzero((reading.standings != Standing.UNCHECKED) & ~in_other_language(reading, commonest))

    def non_word_verdicts(self, reading: Reading, places: Ints, *, always: bool = False) -> Iterator[Verdict]:
        """On those of `places` that are doubtful, and found wrong unless `always`."""
        places = places[reading.doubtful[places]]
        if len(places):
            thresholds = np.where(self._is_gibberish(reading, places), 0, self._pack.values["unknown_threshold"])
            yield from self._verdicts(self.non_words.choices(reading, places), self._unknown_ranker, thresholds, always)

    def real_word_verdicts(self, reading: Reading, places: Ints, *, always: bool = False) -> Iterator[Verdict]:
        """On those of `places` that are settled, and found wrong unless `always`."""
        choices = self.confusions.choices(reading, places[reading.standings[places] == Standing.SETTLED], -np.inf if always else GATE)
        if len(choices.places):
            thresholds = np.full(len(choices.places), self._pack.values["wrong_word_threshold"])
            yield from self._verdicts(choices, self._wrong_word_ranker, thresholds, always)

    def _is_gibberish(self, reading: Reading, places: Ints) -> list[bool]:
        """Letters that could be no word or name are wrong even where no fix is in sight."""
        words = [reading.word(place) for place in places.tolist()]
        costs = self.non_words.letters.costs([word.key for word in words])[:, ::3].min(axis=1)
        return [
            bool(self.language.impossible.search(word.key))
            or (
                cost > self._pack.values["gibberish_cost"]
                and word.id == Mark.UNKNOWN
                and len(word.key) > (6 if word.shape == Shape.UPPER else 3)
                and not word.foreign
                and not self.lexicon.analysis(word.key)
            )
            for word, cost in zip(words, costs.tolist(), strict=True)
        ]

    def _verdicts(self, choices: Choices, ranker: Ranker, thresholds: np.ndarray, always: bool) -> Iterator[Verdict]:
        probabilities = ranker.probabilities(choices.features, choices.owners)
        doubts = np.bincount(choices.owners, probabilities)
        wrong = doubts >= thresholds
        bounds = np.searchsorted(choices.owners, np.arange(len(doubts) + 1))
        for owner in np.flatnonzero(wrong | always).tolist():
            ranked = bounds[owner] + np.argsort(-probabilities[bounds[owner] : bounds[owner + 1]], kind="stable")
            fixes = [
                Fix(text, float(probabilities[at]), int(choices.options.start[at]), int(choices.options.end[at]), *choices.attested[at].tolist())
                for at in ranked.tolist()
                if (text := choices.text(at))
            ]
            yield Verdict(int(choices.places[owner]), float(doubts[owner]), bool(wrong[owner]), fixes)
