"""One language's pack at work."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from spell_engine.arrays import Bools, Floats, Ints
from spell_engine.context.fit import ContextModel
from spell_engine.packs import Pack
from spell_engine.suggest.choices import Choices
from spell_engine.suggest.non_words import NonWords
from spell_engine.suggest.ranker import Ranker
from spell_engine.suggest.real_words import ConfusionSets
from spell_engine.verdicts import Fix, Verdict
from spell_engine.words.foreign import in_other_language
from spell_engine.words.language import Language
from spell_engine.words.lexicon import Flag, Lexicon
from spell_engine.words.reading import Reader, Reading, Shape, Standing, Word
from spell_engine.words.stream import Stream
from spell_engine.words.tokens import FIRST_WORD, Mark
from spell_engine.words.varieties import Variety

# Letters less odd than gibberish's still make a word wrong, with no fix in sight, where the ranker doubts it too.
_ODD_LETTERS, _MUCH_DOUBT = 0.78, 0.4
_WORTH_SHOWING = 0.004  # of the doubt, for a split or a made-up form, which may be no word at all


class Speller:
    def __init__(self, language: Language, pack: Pack) -> None:
        self.language, self.pack = language, pack
        self.alphabet: str = pack.values["alphabet"]
        self.lexicon = Lexicon(pack, language.morphology)
        self.reader = Reader(language, self.lexicon)
        self.context = context = ContextModel(pack, self.lexicon)
        self.ngrams, self.corpus_size = context.ngrams, float(pack.values["ngram_tokens"])
        self.non_words = NonWords(language, pack, self.lexicon, self.reader, context)
        self.confusions = ConfusionSets(pack, self.lexicon, context)
        self._varieties: dict[str, Variety] = {}

    # Loaded on first use: training needs the rest of the speller to make them.
    @cached_property
    def _unknown_ranker(self) -> Ranker:
        return Ranker(self.pack, "unknown_ranker")

    @cached_property
    def _wrong_word_ranker(self) -> Ranker:
        return Ranker(self.pack, "wrong_word_ranker")

    def variety(self, name: str) -> Variety | None:
        """None if the language has no variety of that name."""
        if name in self.language.varieties and name not in self._varieties:
            self._varieties[name] = Variety(self.pack, name)
        return self._varieties.get(name)

    def read(self, stream: Stream, own_words: Callable[[Reading], Bools] | None = None) -> tuple[Reading, Ints]:
        """The stream in this language's eyes, and the places of the words that it checks."""
        reading = self.reader.read(stream)
        if own_words:
            reading.own = own_words(reading)
            reading.foreign &= ~reading.own
            reading.doubtful &= ~reading.own
        commonest = (reading.ids >= FIRST_WORD) & (self.lexicon.counts[reading.ids] >= self.lexicon.commonest)
        is_checked = (reading.standings != Standing.UNCHECKED) & ~in_other_language(reading, commonest | reading.own)
        return reading, np.flatnonzero(is_checked)

    def non_word_verdicts(
        self, reading: Reading, places: Ints, *, always: bool = False, thorough: bool = False
    ) -> Iterator[Verdict]:
        """On those of `places` that are doubtful, and found wrong unless `always`."""
        places = places[reading.doubtful[places]]
        if not len(places):
            return
        words, values = list(map(reading.word, places.tolist())), self.pack.values
        doubts = self.non_words.doubts([word.key for word in words], thorough=thorough)
        choices = self.non_words.choices(reading, places, doubts)
        chances, options = self._unknown_ranker.probabilities(choices), choices.options
        is_fix = options.last_id != int(Mark.NOTHING)
        is_one_word = is_fix & (options.first_id == options.last_id)
        totals = (
            np.bincount(choices.owners, some).tolist() for some in (chances, chances * is_fix, chances * is_one_word)
        )
        # A name, a compound, or a word with some standing needs a likelier fix than any other string does.
        wrong = [
            of_any_fix >= values["name_threshold"]
            or (of_one_word >= values["unknown_threshold"] and not self._may_be_right(word))
            or self._is_gibberish(word, doubt.letter_cost, of_error)
            for word, doubt, of_error, of_any_fix, of_one_word in zip(words, doubts, *totals, strict=True)
        ]
        yield from map(self._decent, _verdicts(choices, chances, np.array(wrong), always))

    def real_word_verdicts(self, reading: Reading, places: Ints, *, always: bool = False) -> Iterator[Verdict]:
        """On those of `places` that are settled, and found wrong unless `always`."""
        places = places[reading.standings[places] == Standing.SETTLED]
        choices = self.confusions.choices(reading, places, is_gated=not always)
        if choices:
            chances = self._wrong_word_ranker.probabilities(choices)
            wrong = np.bincount(choices.owners, chances) >= self.pack.values["wrong_word_threshold"]
            for verdict in _verdicts(choices, chances, wrong, always):
                # A word is not wrong for being less likely than one that is never offered.
                if (decent := self._decent(verdict)).fixes[:1] == verdict.fixes[:1]:
                    yield decent
                elif always:
                    yield decent._replace(wrong=False, doubt=sum(fix.probability for fix in decent.fixes))

    def _decent(self, verdict: Verdict) -> Verdict:
        is_offensive = self.language.never_offered.fullmatch
        return verdict._replace(fixes=[fix for fix in verdict.fixes if not any(map(is_offensive, fix.key.split(" ")))])

    def _may_be_right(self, word: Word) -> bool:
        is_seen_form = self.lexicon.counts[word.id] and self.lexicon.analysis(word.key)
        return bool(word.shape != Shape.LOWER or is_seen_form or self.lexicon.has(word.id, Flag.NAME))

    def _is_gibberish(self, word: Word, letter_cost: float, doubt: float) -> bool:
        """Letters that could be no word or name are wrong even where no fix is in sight."""
        is_odd = letter_cost > self.pack.values["gibberish_cost"] * (_ODD_LETTERS if doubt >= _MUCH_DOUBT else 1)
        return bool(self.language.impossible.search(word.key)) or (is_odd and not self._has_excuse(word))

    def _has_excuse(self, word: Word) -> bool:
        """Odd letters are usual in what is listed, abbreviated, foreign, or a form of a known stem."""
        is_abbreviation = len(word.key) <= (6 if word.shape == Shape.UPPER else 3)
        return word.id != Mark.UNKNOWN or is_abbreviation or word.foreign or bool(self.lexicon.analysis(word.key))


def _verdicts(choices: Choices, chances: Floats, wrong: Bools, always: bool) -> Iterator[Verdict]:
    if not always and not wrong.any():
        return
    owners, options, doubts = choices.owners, choices.options, np.bincount(choices.owners, chances)
    is_listed = (options.first_id == options.last_id) & (options.first_id >= FIRST_WORD)
    is_shown = (options.last_id != int(Mark.NOTHING)) & (is_listed | (chances > _WORTH_SHOWING * doubts[owners]))
    shown = (is_shown & (wrong[owners] | always)).nonzero()[0]
    shown = shown[np.lexsort((-chances[shown], owners[shown]))]
    columns = [one[shown].tolist() for one in (chances, options.start, options.end)]
    columns += choices.attested[shown].T.tolist()
    fixes = list(map(Fix, map(choices.text, shown.tolist()), *columns, strict=True))
    bounds = owners[shown].searchsorted(np.arange(len(doubts) + 1)).tolist()
    for owner in (wrong | always).nonzero()[0].tolist():
        own = fixes[bounds[owner] : bounds[owner + 1]]
        yield Verdict(choices.places.item(owner), doubts.item(owner), wrong.item(owner), own)
