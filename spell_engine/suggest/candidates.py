"""The words that a doubtful string may have been meant for, whatever its sentence."""

from collections.abc import Iterator, Sequence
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
from spell_engine.words.stemmer import Analysis
from spell_engine.words.tokens import Mark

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
    cost: float = 0.0
    edits: int = 0

    @property
    def promise(self) -> float:
        return self.log_count - _COST_WEIGHT * min(self.cost, 6 + self.cost / 2)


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

        def add(source: Iterator[Found], edits_per_letter: float, cost: float | None = None) -> None:
            for owner, text, first_id, last_id, log_count, voucher in source:
                key = keys[owner]
                if text not in found[owner] and 0 < OSA.distance(text, key) <= 2 + edits_per_letter * len(key):
                    slip = self.errors.cost(text, key) if cost is None else (cost, 1)
                    found[owner][text] = Candidate(text, first_id, last_id, log_count, voucher, *slip)

        add(self._irregular(keys), 1, _IRREGULAR_COST)
        add(chain(self._listed(keys), self._inflected(keys), self._split(keys)), 0.4)
        add(self._twice_substituted(keys) if thorough else iter(()), 0)
        likeliest = [max(some.values(), key=_PROMISE).text if some else "" for some in found]
        add(chain(self._relatives(keys), self._relatives(likeliest)), 0.4)
        return [sorted(some.values(), key=_PROMISE, reverse=True)[:_KEPT] for some in found]

    def log_count_of_form(self, analysis: Analysis) -> float:
        """What a form's stem and affixes lead one to expect of its count."""
        return float(self._log_counts[self._lexicon.id(analysis.stem)] - self._frame_rarity[frame_of("", analysis)])

    def _listed(self, keys: Sequence[str]) -> Iterator[Found]:
        near = self._index.search(keys, self._log_counts, _FROM_INDEX, far=True)
        for owner, word, log_count in zip(
            near.query.tolist(), near.word.tolist(), self._log_counts[near.word].tolist(), strict=True
        ):
            yield owner, self._lexicon.word(word), word, word, log_count, word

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
        stems: list[tuple[int, str, list[Analysis]]] = []
        for owner, key in enumerate(keys):
            cuts: dict[str, list[Analysis]] = {}
            for cut, _ in self._language.morphology.cuts(key):
                if len(cut.stem) > 1:
                    cuts.setdefault(cut.stem, []).append(cut)
            stems += [(owner, stem, cuts[stem]) for stem in sorted(cuts, key=len)[:_STEMS_TRIED]]
        near = self._index.search([stem for _, stem, _ in stems], self._log_counts, _FOR_A_STEM, far=False)
        for query, word in zip(near.query.tolist(), near.word.tolist(), strict=True):
            (owner, _, analyses), stem = stems[query], lexicon.word(word)
            classes = lexicon.classes_of(stem)
            for cut in analyses:
                if classes & cut.affixes.class_bit:
                    for form in cut.on(stem):
                        index = lexicon.id(form)
                        if index == Mark.UNKNOWN:
                            estimate = min(self.log_count_of_form(cut._replace(stem=stem)), 2.0) - 2.0
                            yield owner, form, index, index, estimate, word
                        elif lexicon.counts[index] and not lexicon.has(index, Flag.REPLACED):
                            yield owner, form, index, index, self._log_counts.item(index), word

    def _split(self, keys: Sequence[str]) -> Iterator[Found]:
        lexicon = self._lexicon
        splits = [
            (owner, f"{key[:at]} {key[at:]}", first, last)
            for owner, key in enumerate(keys)
            for at in range(1, len(key))
            if lexicon.has(first := lexicon.id(key[:at]), Flag.OFFERED)
            and lexicon.has(last := lexicon.id(key[at:]), Flag.OFFERED)
        ]
        if splits:
            ids = np.array([split[2:] for split in splits])
            for split, count in zip(splits, self._ngrams.log_count(ids[:, 0], ids[:, 1]).tolist(), strict=True):
                yield *split, count, split[-1]
