"""Words that the lexicon does not vouch for: the options for each, in its sentence."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from spell_engine.arrays import Floats, Ints
from spell_engine.context.fit import ContextModel, Options
from spell_engine.packs import Pack
from spell_engine.suggest.candidates import Candidate, Generator
from spell_engine.suggest.choices import Choices
from spell_engine.suggest.evidence import Described, Evidence
from spell_engine.words.language import Language
from spell_engine.words.letters import LetterModels
from spell_engine.words.lexicon import Flag, Lexicon, byte_to_log
from spell_engine.words.reading import Reader, Reading, Standing
from spell_engine.words.tokens import Mark

_DOUBTS_REMEMBERED = 3000
_SEARCHED_AT_ONCE = 128
_NOT_FOUND = Candidate("", Mark.NOTHING, Mark.NOTHING, 0.0, Mark.NOTHING)


class _Doubt(NamedTuple):
    """All that does not depend on the sentence, and so can be remembered."""

    candidates: Described
    own_features: Floats


class _Offer(NamedTuple):
    """Candidates for tokens `start` to `end`. For a join: 1, the neighbour's log count, and whether it is doubtful."""

    start: int
    end: int
    candidates: Described
    neighbour: tuple[float, float, float] = (0, 0, 0)


class NonWords:
    def __init__(self, language: Language, pack: Pack, lexicon: Lexicon, reader: Reader, context: ContextModel) -> None:
        self._lexicon, self._context = lexicon, context
        self.generator = Generator(language, pack, lexicon, context.ngrams)
        self.letters = LetterModels(pack)
        self._evidence = Evidence(language, lexicon, reader, self.generator, self.letters)
        self._doubts: dict[str, _Doubt] = {}

    def choices(self, reading: Reading, places: Ints, *, thorough: bool = False) -> Choices:
        keys = [reading.word(place).key for place in places.tolist()]
        doubts = self._searched(keys, thorough=True) if thorough else self._doubts_of(keys)
        offers = [
            (owner, offer)
            for owner, (place, doubt) in enumerate(zip(places.tolist(), doubts, strict=True))
            for offer in (_Offer(place, place, doubt.candidates), *self._joins(reading, place))
        ]
        texts, numbers, features = zip(*(offer.candidates for _, offer in offers), strict=True)
        sizes = list(map(len, texts))
        owners, starts, ends = np.repeat([(owner, offer.start, offer.end) for owner, offer in offers], sizes, axis=0).T
        options = Options(starts, ends, *np.concatenate(numbers).T)
        context = self._context.compare(reading, places, owners, options)
        columns = [
            context.features,
            np.concatenate(features),
            np.array([doubt.own_features for doubt in doubts])[owners],
            np.repeat([offer.neighbour for _, offer in offers], sizes, axis=0),
        ]
        all_features = np.concatenate(columns, axis=1, dtype=np.float32)
        all_texts = [text for some in texts for text in some]
        return Choices(places, owners, options, all_features, context.attested, all_texts.__getitem__)

    def _joins(self, reading: Reading, place: int) -> Iterator[_Offer]:
        """The word with a neighbour, where a stray space may have parted them."""
        lexicon = self._lexicon
        for start, other in ((place - 1, place - 1), (place, place + 1)):
            if reading.standings[other] == Standing.UNCHECKED:
                continue
            first, second = reading.word(start).key, reading.word(start + 1).key
            word, typed = first + second, f"{first} {second}"
            if lexicon.has(index := lexicon.id(word), Flag.OFFERED) and reading.stream.one_space_after(start):
                log_count, neighbour_count = byte_to_log(lexicon.counts[[index, reading.ids[other]]]).tolist()
                joined = Candidate(word, index, index, log_count, index, *self.generator.errors.cost(word, typed))
                (described,) = self._evidence.for_candidates([typed], [[joined]])
                yield _Offer(start, start + 1, described, (1, neighbour_count, reading.doubtful.item(other)))

    def _doubts_of(self, keys: list[str]) -> list[_Doubt]:
        if len(self._doubts) > _DOUBTS_REMEMBERED:
            self._doubts = {}
        doubts = self._doubts
        new = [key for key in dict.fromkeys(keys) if key not in doubts]
        for start in range(0, len(new), _SEARCHED_AT_ONCE):
            some = new[start : start + _SEARCHED_AT_ONCE]
            doubts.update(zip(some, self._searched(some), strict=True))
        return [doubts[key] for key in keys]

    def _searched(self, keys: list[str], *, thorough: bool = False) -> list[_Doubt]:
        candidates = self.generator.candidates(keys, thorough=thorough)
        described = self._evidence.for_candidates(keys, [[*found, _NOT_FOUND] for found in candidates])
        return list(map(_Doubt, described, self._evidence.for_words(keys, candidates)))
