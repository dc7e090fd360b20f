"""Words that the lexicon does not vouch for: the options for each, in its sentence."""

from collections.abc import Iterator, Sequence
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from spell_engine.arrays import Floats, Ints
from spell_engine.context.fit import ContextModel, Options
from spell_engine.packs import Pack
from spell_engine.suggest.candidates import Candidate, Generator, promise
from spell_engine.suggest.choices import Choices
from spell_engine.suggest.evidence import Described, Evidence
from spell_engine.words.language import Language
from spell_engine.words.letters import LetterModels, least_mean
from spell_engine.words.lexicon import Flag, Lexicon
from spell_engine.words.reading import Reader, Reading, Standing
from spell_engine.words.tokens import Mark

_DOUBTS_REMEMBERED = 3000
_SEARCHED_AT_ONCE = 256
_NOT_FOUND = Candidate("", Mark.NOTHING, Mark.NOTHING, 0.0, Mark.NOTHING, 0.0, 0, 0.0)


class Doubt(NamedTuple):
    """All that does not depend on the sentence, and so can be remembered."""

    candidates: Described
    own_features: Floats
    letter_cost: float


class _Join(NamedTuple):
    owner: int
    start: int
    neighbour: tuple[float, float, float]  # 1, its log count, and whether it is doubtful
    typed: str
    candidate: Candidate


class NonWords:
    def __init__(self, language: Language, pack: Pack, lexicon: Lexicon, reader: Reader, context: ContextModel) -> None:
        self._lexicon, self._context = lexicon, context
        self.generator = Generator(language, pack, lexicon, context.ngrams)
        self.letters = LetterModels(pack)
        self._evidence = Evidence(language, lexicon, reader, self.generator)
        self._doubts: dict[str, Doubt] = {}

    def doubts(self, keys: list[str], *, thorough: bool = False) -> list[Doubt]:
        if thorough:
            return self._searched(keys, thorough=True)
        if len(self._doubts) > _DOUBTS_REMEMBERED:
            self._doubts = {}
        doubts = self._doubts
        new = [key for key in dict.fromkeys(keys) if key not in doubts]
        for start in range(0, len(new), _SEARCHED_AT_ONCE):
            some = new[start : start + _SEARCHED_AT_ONCE]
            doubts.update(zip(some, self._searched(some), strict=True))
        return [doubts[key] for key in keys]

    def choices(self, reading: Reading, places: Ints, doubts: Sequence[Doubt] = ()) -> Choices:
        doubts = doubts or self.doubts([reading.word(place).key for place in places.tolist()])
        # Each offer: its owner, its first and last token, its neighbour, and its candidates.
        offers = [(owner, at, at, 0.0, 0.0, 0.0, doubts[owner].candidates) for owner, at in enumerate(places.tolist())]
        if joins := list(self._joins(reading, places)):
            found = self._evidence.for_candidates([one.typed for one in joins], [[one.candidate] for one in joins])
            offers += [
                (one.owner, one.start, one.start + 1, *one.neighbour, its)
                for one, its in zip(joins, found, strict=True)
            ]
            offers.sort(key=itemgetter(0))
        texts, numbers, features = zip(*(offer[-1] for offer in offers), strict=True)
        spans = np.array([offer[:-1] for offer in offers]).repeat(list(map(len, texts)), axis=0)
        owners, starts, ends = spans[:, :3].T.astype(np.int64, order="C")
        options = Options(starts, ends, *np.concatenate(numbers).T)
        context = self._context.compare(reading, places, owners, options)
        own_features = np.array([doubt.own_features for doubt in doubts])[owners]
        columns = [context.features, np.concatenate(features), own_features, spans[:, 3:]]
        all_features = np.concatenate(columns, axis=1, dtype=np.float32)
        all_texts = list(chain.from_iterable(texts))
        return Choices(places, owners, options, all_features, context.attested, all_texts.__getitem__)

    def _joins(self, reading: Reading, places: Ints) -> Iterator[_Join]:
        """Each word with a neighbour, where a stray space may have parted them."""
        lexicon = self._lexicon
        for owner, place in enumerate(places.tolist()):
            left, own, right = map(reading.word, (place - 1, place, place + 1))
            for start, other, first, second in ((place - 1, left, left, own), (place, right, own, right)):
                if other.standing == Standing.UNCHECKED:
                    continue
                word, typed = first.key + second.key, f"{first.key} {second.key}"
                if lexicon.has(index := lexicon.id(word), Flag.OFFERED) and reading.stream.one_space_after(start):
                    log_count, (cost, edits) = lexicon.log_count_of(index), self.generator.errors.cost(word, typed)
                    joined = Candidate(word, index, index, log_count, index, cost, edits, promise(log_count, cost))
                    is_doubtful = reading.doubtful.item(2 * start + 1 - place)
                    yield _Join(owner, start, (1, lexicon.log_count_of(other.id), is_doubtful), typed, joined)

    def _searched(self, keys: list[str], *, thorough: bool = False) -> list[Doubt]:
        candidates, costs = self.generator.candidates(keys, thorough=thorough), self.letters.costs(keys)
        described = self._evidence.for_candidates(keys, [[*found, _NOT_FOUND] for found in candidates])
        own_features = self._evidence.for_words(keys, candidates, costs)
        return list(map(Doubt, described, own_features, least_mean(costs).tolist(), strict=True))
