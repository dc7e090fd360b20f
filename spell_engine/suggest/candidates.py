"""The words that a doubtful string may have been meant for, whatever its sentence."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from spell_engine.arrays import Ints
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


class _Stem(NamedTuple):
    owner: int
    text: str
    endings: list[tuple[str, Ways]]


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
        add(chain(self._from_index(keys), self._split(keys)), 0.4)
        if thorough:
            add(self._listed(*self._index.twice_changed(keys)), 0)
        likeliest = [max(some.values(), key=_PROMISE).text if some else "" for some in found]
        add(chain(self._relatives(keys), self._relatives(likeliest)), 0.4)
        return [sorted(some.values(), key=_PROMISE, reverse=True)[:_KEPT] for some in found]

    def log_count_of_form(self, analysis: Analysis) -> float:
        """What a form's stem and affixes lead one to expect of its count."""
        return self._lexicon.log_count(analysis.stem) - self._frame_rarity.item(frame_of("", analysis))

    def _from_index(self, keys: Sequence[str]) -> Iterator[Found]:
        """Words and stems are searched for together, since a search's overhead is what a keystroke pays."""
        stems = [stem for owner, key in enumerate(keys) for stem in self._stems(owner, key)]
        is_word = np.arange(len(keys) + len(stems)) < len(keys)
        queries, most = [*keys, *(stem.text for stem in stems)], np.where(is_word, _FROM_INDEX, _FOR_A_STEM)
        owners, words, _ = self._index.search(queries, self._log_counts, most, far=is_word)
        cut = owners.searchsorted(len(keys))
        mended = [stems[owner - len(keys)] for owner in owners[cut:].tolist()]
        return chain(self._listed(owners[:cut], words[:cut]), self._inflected(mended, words[cut:].tolist()))

    def _listed(self, owners: Ints, ids: Ints) -> Iterator[Found]:
        words, log_counts = ids.tolist(), self._log_counts[ids].tolist()
        return zip(owners.tolist(), map(self._lexicon.word, words), words, words, log_counts, words, strict=True)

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

    def _stems(self, owner: int, key: str) -> list[_Stem]:
        cuts: dict[str, list[tuple[str, Ways]]] = {}
        for stem, ending, ways in self._language.morphology.stems(key):
            if len(stem) > 1:
                cuts.setdefault(stem, []).append((ending, ways))
        return [_Stem(owner, stem, cuts[stem]) for stem in sorted(cuts, key=len)[:_STEMS_TRIED]]

    def _inflected(self, typed: list[_Stem], meant: list[int]) -> Iterator[Found]:
        """A misspelt stem is mended under its affixes, and a misshapen ending on its stem."""
        for (owner, _, endings), word in zip(typed, meant, strict=True):
            classes = self._lexicon.classes.item(word)
            for ending, ways in endings:
                for _, affixes in ways:
                    if classes & affixes.class_bit:
                        yield from self._forms(owner, Analysis(self._lexicon.word(word), ending, affixes), word)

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
