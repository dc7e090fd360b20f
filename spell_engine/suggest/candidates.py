"""The words that a doubtful string may have been meant for, whatever its sentence."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from spell_engine.context.ngrams import Ngrams
from spell_engine.context.windows import frame_of
from spell_engine.packs import Pack
from spell_engine.suggest.index import Index
from spell_engine.suggest.slips import ErrorModel
from spell_engine.words.language import Language
from spell_engine.words.lexicon import Flag, Lexicon, byte_to_log
from spell_engine.words.stemmer import Analysis, Ways
from spell_engine.words.tokens import UNKNOWN

_FROM_INDEX = 36
_FOR_A_STEM = 6
_STEMS_TRIED = 3
_RELATIVES = 5
_KEPT = 15
_IRREGULAR_COST = 1.0
_PROMISE = attrgetter("promise")
_COST_WEIGHT = 1.1  # How a slip's cost weighs against a word's count before the ranker has its say.

Found = tuple[int, str, int, int, float, int]  # whose it is, and the first fields of a Candidate


class Candidate(NamedTuple):
    text: str
    first_id: int
    last_id: int
    log_count: float  # an estimate, where the lexicon lacks it
    voucher: int  # the word that speaks for it: itself, or the stem that it was made from
    cost: float
    edits: int
    promise: float


def promise(log_count: float, cost: float) -> float:
    return log_count - _COST_WEIGHT * (cost if cost < 12 else 6 + cost / 2)


class Generator:
    def __init__(self, language: Language, pack: Pack, lexicon: Lexicon, ngrams: Ngrams) -> None:
        self._language, self._lexicon, self._ngrams = language, lexicon, ngrams
        self._index = Index(language, pack.values["alphabet"], pack.array("index_buckets"), pack.array("index_entries"))
        self._log_counts = byte_to_log(lexicon.counts)
        self._frame_rarity = byte_to_log(pack.array("frame_rarity"))
        self.errors = ErrorModel(pack.json("slips"))

    def candidates(self, keys: Sequence[str], *, thorough: bool = False) -> list[list[Candidate]]:
        """The most promising first. A `thorough` search is slower, and misses no word two substitutions away."""
        found: list[dict[str, Candidate]] = [{} for _ in keys]

        distance, cost_of = OSA.distance, self.errors.cost

        def add(source: Iterable[Found], edits_per_letter: float, fixed_cost: float = 0) -> None:
            reaches = [2 + edits_per_letter * len(key) for key in keys]
            for owner, text, first_id, last_id, log_count, voucher in source:
                if text not in found[owner] and 0 < distance(text, keys[owner]) <= reaches[owner]:
                    cost, edits = (fixed_cost, 1) if fixed_cost else cost_of(text, keys[owner])
                    fields = text, first_id, last_id, log_count, voucher, cost, edits, promise(log_count, cost)
                    found[owner][text] = Candidate._make(fields)

        add(self._irregular(keys), 1, _IRREGULAR_COST)
        add(chain(self._listed(keys), self._inflected(keys), self._split(keys)), 0.4)
        if thorough:
            add(self._twice_substituted(keys), 0)
        likeliest = [max(some.values(), key=_PROMISE).text if some else "" for some in found]
        add(chain(self._relatives(keys), self._relatives(likeliest)), 0.4)
        return [sorted(some.values(), key=_PROMISE, reverse=True)[:_KEPT] for some in found]

    def log_count_of_form(self, analysis: Analysis) -> float:
        """What a form's stem and affixes lead one to expect of its count."""
        return self._lexicon.log_count(analysis.stem) - self._frame_rarity.item(frame_of("", analysis))

    def _listed(self, keys: Sequence[str]) -> Iterator[Found]:
        near = self._index.search(keys, self._log_counts, _FROM_INDEX, far=True)
        words, log_counts = near.word.tolist(), self._log_counts[near.word].tolist()
        return zip(near.query.tolist(), map(self._lexicon.word, words), words, words, log_counts, words, strict=True)

    def _twice_substituted(self, keys: Sequence[str]) -> Iterator[Found]:
        """With one wrong letter taken out, the word is a substitution and an insertion away, which the index finds."""
        shorter = [(owner, key[:at] + key[at + 1 :]) for owner, key in enumerate(keys) for at in range(len(key))]
        for found in self._listed([key for _, key in shorter]):
            yield shorter[found[0]][0], *found[1:]

    def _irregular(self, keys: Sequence[str]) -> Iterator[Found]:
        for owner, key in enumerate(keys):
            for form in self._language.morphology.irregular_forms(key):
                word = self._lexicon.id(form)
                yield owner, form, word, word, self._log_counts.item(word), word

    def _relatives(self, keys: Sequence[str]) -> Iterator[Found]:
        """A made-up ending can be many edits from the right one, but leaves the start of the word."""
        lexicon = self._lexicon
        for owner, key in enumerate(keys):
            words = [
                word for word in lexicon.sharing_start(key, max(4, len(key) // 2)) if lexicon.has(word, Flag.OFFERED)
            ]
            for word in sorted(words, key=self._log_counts.item)[-_RELATIVES:]:
                yield owner, lexicon.word(word), word, word, self._log_counts.item(word), word

    def _inflected(self, keys: Sequence[str]) -> Iterator[Found]:
        """A misspelt stem is mended under its affixes, and a misshapen ending on its stem."""
        lexicon = self._lexicon
        stems: list[tuple[int, str, list[tuple[str, Ways]]]] = []
        for owner, key in enumerate(keys):
            cuts: dict[str, list[tuple[str, Ways]]] = {}
            for stem, ending, ways in self._language.morphology.stems(key):
                if len(stem) > 1:
                    cuts.setdefault(stem, []).append((ending, ways))
            stems += [(owner, stem, cuts[stem]) for stem in sorted(cuts, key=len)[:_STEMS_TRIED]]
        if not stems:
            return
        near = self._index.search([stem for _, stem, _ in stems], self._log_counts, _FOR_A_STEM, far=False)
        for query, word, classes in zip(
            *(one.tolist() for one in (*near[:2], lexicon.classes[near.word])), strict=True
        ):
            owner, _, endings = stems[query]
            for ending, ways in endings:
                for _, affixes in ways:
                    if classes & affixes.class_bit:
                        yield from self._forms(owner, Analysis(lexicon.word(word), ending, affixes), word)

    def _forms(self, owner: int, cut: Analysis, stem_id: int) -> Iterator[Found]:
        lexicon = self._lexicon
        for form in cut.on(cut.stem):
            if (index := lexicon.id(form)) == UNKNOWN:
                yield owner, form, index, index, min(self.log_count_of_form(cut), 2.0) - 2.0, stem_id
            elif (log_count := lexicon.log_count_of(index)) and not lexicon.has(index, Flag.REPLACED):
                yield owner, form, index, index, log_count, stem_id

    def _split(self, keys: Sequence[str]) -> Iterator[Found]:
        lexicon = self._lexicon
        splits = [
            (owner, f"{key[:at]} {key[at:]}", first, last)
            for owner, key in enumerate(keys)
            for at, first in lexicon.heads(key, Flag.OFFERED)
            if lexicon.has(last := lexicon.id(key[at:]), Flag.OFFERED)
        ]
        if splits:
            ids = np.array([split[2:] for split in splits])
            for split, count in zip(splits, self._ngrams.log_count(ids[:, 0], ids[:, 1]).tolist(), strict=True):
                yield *split, count, split[-1]
