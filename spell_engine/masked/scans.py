"""The model's say among the readings of a scan."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from spell_engine.arrays import Floats
from spell_engine.checker import Checker, OnError
from spell_engine.findings import Code
from spell_engine.masked.checker import MaskedChecker, judge_of
from spell_engine.masked.gaps import REACH, Filling, Gap, gap_in
from spell_engine.masked.judge import clipped
from spell_engine.ocr.checker import ScanChecker
from spell_engine.ocr.corrector import Alternative, best_reading
from spell_engine.words.language import Language

_LEAST_PROBABILITY, _BEYOND_DOUBT = 0.02, 0.97
_WORTH_ASKING = 0.06
_MOST_READINGS = 4
_TINY = 1e-4


class Knot(NamedTuple):
    """Readings that exclude one another. The gap's options are these, and then the text as it was scanned."""

    start: int
    end: int
    readings: list[Alternative]
    gap: Gap

    @property
    def as_scanned(self) -> float:
        return max(min(one.as_scanned for one in self.readings), _TINY)

    def features(self, filling: Filling) -> Floats:
        scanned, own_score, own_pieces = self.gap.options[-1], filling.scores[-1], filling.pieces[-1]
        rows = []
        for one, text, score, pieces in zip(self.readings, self.gap.options, *filling[:2], strict=False):
            gain, is_word = clipped((score - own_score) / 2), one.code is Code.WRONG_WORD
            marks = sum(map(_is_mark, text)) - sum(map(_is_mark, scanned))
            rows.append((1, log(one.probability / self.as_scanned), gain, gain * is_word, pieces - own_pieces, marks))
        return np.array(rows, np.float32)


class MaskedScanChecker(MaskedChecker, ScanChecker):
    def alternatives(self, paragraphs: Sequence[str], on_error: OnError | None = None) -> list[list[Alternative]]:
        return list(map(self._reweighed, paragraphs, super().alternatives(paragraphs, on_error), strict=True))

    def _reweighed(self, paragraph: str, alternatives: list[Alternative]) -> list[Alternative]:
        revised: dict[Alternative, Alternative] = {}
        if found := list(knots(paragraph, alternatives)):
            language = language_of(paragraph, self)
            weights = judge_of(self.speller(language)).balance.scans
            fillings = self._model.fillings([knot.gap for knot in found], language.letters)
            for knot, filling in zip(found, fillings, strict=True):
                if filling:
                    odds = np.exp(knot.features(filling) @ weights)
                    # What the readings that were not asked about had, they keep.
                    share = min(knot.as_scanned + sum(one.probability for one in knot.readings), 1) / (1 + odds.sum())
                    for one, own in zip(knot.readings, odds.tolist(), strict=True):
                        revised[one] = one._replace(probability=float(own * share), as_scanned=float(share))
        return [revised.get(one, one) for one in alternatives]


def language_of(paragraph: str, checker: Checker) -> Language:
    """Of a paragraph that has readings, and so has words in a language that is checked."""
    kinds = list(map(checker.tokenizer.classify, checker.tokenizer.tokens(paragraph)))
    return max(checker.languages, key=kinds.count)


def knots(paragraph: str, alternatives: list[Alternative]) -> Iterator[Knot]:
    """The close calls, each in the best reading of the text round it."""
    chosen = best_reading(alternatives)
    starts, ends = [one.start for one in chosen], [one.end for one in chosen]
    for readings in _rivals([one for one in alternatives if one.text and one.probability >= _LEAST_PROBABILITY]):
        if _WORTH_ASKING <= readings[0].probability < _BEYOND_DOUBT:
            start, end = min(one.start for one in readings), max(one.end for one in readings)
            first, last = max(start - REACH, 0), end + REACH
            before = _read(paragraph, first, start, chosen[bisect_left(starts, first) : bisect_right(ends, start)])
            after = _read(paragraph, end, last, chosen[bisect_left(starts, end) : bisect_right(ends, last)])
            options = [*(_read(paragraph, start, end, [one]) for one in readings), paragraph[start:end]]
            yield Knot(start, end, readings, gap_in(before + after, len(before), len(before), options))


def _rivals(alternatives: list[Alternative]) -> Iterator[list[Alternative]]:
    """Each likeliest reading that is left, with the next likeliest that overlap it and one another."""
    groups: dict[int, list[Alternative]] = {}  # by each offset that its first reading covers
    for one in sorted(alternatives, key=lambda one: -one.probability):
        group = next((groups[at] for at in range(one.start, one.end) if at in groups), None)
        if group is None:
            groups.update(dict.fromkeys(range(one.start, one.end), [one]))  # noqa: RUF024 - they share one group
        elif len(group) < _MOST_READINGS and all(one.start < other.end and other.start < one.end for other in group):
            group.append(one)
    return (group for at, group in groups.items() if at == group[0].start)


def _read(paragraph: str, start: int, end: int, readings: Sequence[Alternative]) -> str:
    text = ""
    for one in readings:
        text, start = text + paragraph[start : one.start] + one.text, one.end
    return text + paragraph[start:end]


def _is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] in "PS"
