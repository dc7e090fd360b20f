"""Fits the few weights that set a masked language model's scores beside a pack's, on text that the pack never saw."""

from collections.abc import Iterator, Sequence
from math import log
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from scipy.optimize import minimize

from spell_engine.arrays import Floats
from spell_engine.checker import Checker
from spell_engine.masked.cases import LEAST_DOUBT, Case, non_word_cases, real_word_cases
from spell_engine.masked.gaps import Filler, Filling
from spell_engine.masked.judge import Balance, Evidence, Judge
from spell_engine.masked.scans import knots
from spell_engine.ocr.checker import for_scans
from spell_engine.training.build import REAL_WORD_RATE, TAUGHT_REAL_WORD_RATE
from spell_engine.training.corruption import Corruptor
from spell_engine.training.error_model import keys_in
from spell_engine.training.examples import Example
from spell_engine.training.ocr.pairs import Pair, speller_text
from spell_engine.training.recipe import Recipe
from spell_engine.words.language import Language
from spell_engine.words.reading import Word
from spell_engine.words.stream import Stream

_CLEAN_WORDS, _REAL_WORDS, _NON_WORDS = 40_000, 1500, 700
_LEAST_WORDS = 5  # in a line
_UNFOUND_SHARE = 0.1  # of real-word errors, whose fix is in no confusion set
_PULL = 1.0  # towards the general weights, where the lessons say little


class Row(NamedTuple):
    """Options, of which one is right. Leaving a word as it is has features that are all zero."""

    features: Floats
    right: int
    weight: float = 1.0


class Asked(NamedTuple):
    case: Case
    word: Word
    filling: Filling
    meant: str | None
    """None for a word that is right."""


class Fitter:
    def __init__(self, checker: Checker, language: Language, model: Filler) -> None:
        self._checker, self._language, self._model = checker, language, model
        self._speller = checker.speller(language)
        self._judge = Judge(self._speller)

    def for_typed_text(self, recipe: Recipe) -> dict[str, list[float]]:
        lines = [line for _, line, is_held in speller_text(recipe) if is_held and len(line.split()) >= _LEAST_WORDS]
        Random(recipe.settings.seed).shuffle(lines)
        corruptor = Corruptor(self._speller, recipe.settings.seed + 1)
        lengths = np.cumsum([len(line.split()) for line in lines])
        count = min(int(np.searchsorted(lengths, _CLEAN_WORDS)) + 1, len(lines))
        swapped = [one for one in corruptor.corrupt(lines[-_REAL_WORDS:], {"realword": 1}) if one.errors]
        weight = TAUGHT_REAL_WORD_RATE * lengths[count - 1] / len(swapped)
        rows = [
            *self._real_word_rows([Example(line) for line in lines[:count]], 1),
            *self._real_word_rows(swapped, weight),
        ]
        real_words = fitted(rows, Balance().real_words)
        real_words[0] = round(real_words[0] + log(REAL_WORD_RATE / TAUGHT_REAL_WORD_RATE), 3)
        kinds = {"nonword": 0.92, "missing-space": 0.04, "extra-space": 0.04}
        misspelt = [one for one in corruptor.corrupt(lines[:_NON_WORDS], kinds) if one.errors]
        non_words = [
            row
            for one in self.asked(misspelt, real_words=False)
            for row in _row(self._judge.non_word_evidence(*one[:3]), one.meant, 1, may_be_right=False)
        ]
        return {"real_words": real_words, "non_words": fitted(non_words, Balance().non_words)}

    def for_scans(self, pairs: Sequence[Pair]) -> dict[str, list[float]]:
        rows = []
        alternatives = for_scans(self._checker).alternatives([pair.scanned for pair in pairs])
        for (scanned, true), some in zip(pairs, alternatives, strict=True):
            found = list(knots(scanned, some))
            fillings = self._model.fillings([knot.gap for knot in found], self._language.letters)
            for knot, filling in zip(found, fillings, strict=True):
                texts = [scanned[: knot.start] + option + scanned[knot.end :] for option in knot.gap.options]
                errors = [Levenshtein.distance(text.split(), true.split()) for text in texts]
                # Where all are as wrong as the scan, nothing is to be learnt.
                if filling and min(errors) < max(errors):
                    right = -1 if errors[-1] == min(errors) else errors.index(min(errors))
                    features = np.pad(knot.features(filling), ((0, 1), (0, 0)))
                    rows.append(Row(features, right))
        return {"scans": fitted(rows, Balance().scans)}

    def asked(self, examples: Sequence[Example], *, real_words: bool) -> Iterator[Asked]:
        """What passes the gate: the errors of these examples, or all their words if none has any."""
        speller, tokenizer = self._speller, self._checker.tokenizer
        reading, places = speller.read(Stream([example.text for example in examples], tokenizer))
        meant = {
            place: keys_in(error.right, self._language, tokenizer)
            for place in places.tolist()
            for paragraph, start, _ in [reading.stream.locate(place)]
            for error in examples[paragraph].errors
            if error.start <= start < error.end
        }
        places = np.array(list(meant)) if meant else places
        if real_words:
            cases = list(real_word_cases(speller.real_word_verdicts(reading, places, always=True), reading, speller))
        else:
            cases = list(non_word_cases(speller.non_word_verdicts(reading, places), reading, speller))
        fillings = self._model.fillings([case.gap for case in cases], self._language.letters)
        for case, filling in zip(cases, fillings, strict=True):
            if filling:
                yield Asked(case, reading.word(case.verdict.place), filling, meant.get(case.verdict.place))

    def _real_word_rows(self, examples: Sequence[Example], weight: float) -> Iterator[Row]:
        for case, word, filling, meant in self.asked(examples, real_words=True):
            yield from _row(self._judge.real_word_evidence(case, word, filling), meant, weight)
            # Made errors all come from the confusion sets, so only by hiding their fixes can guesses be taught.
            if meant and (hidden := _without(meant, case, filling)):
                yield from _row(
                    self._judge.real_word_evidence(hidden[0], word, hidden[1]), meant, weight * _UNFOUND_SHARE
                )


def fitted(rows: Sequence[Row], general: Sequence[float]) -> list[float]:
    """By the likelihood of the right options."""
    features = np.concatenate([row.features for row in rows])
    sizes, weights = np.array([len(row.features) for row in rows]), np.array([row.weight for row in rows])
    starts, owners = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(rows)), sizes)
    right = starts + np.array([row.right for row in rows]) % sizes

    def loss(point: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores, moved = features @ point, point - general
        totals = np.logaddexp.reduceat(scores, starts)
        expected = (np.exp(scores - totals[owners]) * weights[owners]) @ features
        value = weights @ (totals - scores[right]) + _PULL * moved @ moved / 2
        return value, expected - weights @ features[right] + _PULL * moved

    return [round(float(one), 3) for one in minimize(loss, general, jac=True).x]


def _row(evidence: Evidence, meant: str | None, weight: float, *, may_be_right: bool = True) -> Iterator[Row]:
    """An error whose fix is not among the options teaches nothing."""
    keys: list[str | None] = [fix.key for fix in evidence.fixes]
    keys += [None] * may_be_right
    if meant in keys:
        features = np.pad(evidence.features, ((0, int(may_be_right)), (0, 0)))
        # The made errors have no more homophones than the rankers' lessons had, so the priors are left out.
        yield Row(features, keys.index(meant), weight)


def _without(key: str, case: Case, filling: Filling) -> tuple[Case, Filling] | None:
    """As if the fast models had not found that fix. None if the word would then not pass the gate."""
    fixes = [fix for fix in case.verdict.fixes if fix.key != key]
    left = max(1 - case.verdict.doubt, 1e-6) + sum(fix.probability for fix in fixes)
    kept = [at for at, fix in enumerate(case.fixes) if fix.key != key]
    scaled = {fix: fix._replace(probability=fix.probability / left) for fix in fixes}
    doubt = sum(fix.probability for fix in scaled.values())
    if not kept or doubt < LEAST_DOUBT:
        return None
    verdict = case.verdict._replace(doubt=doubt, fixes=list(scaled.values()))
    scores, pieces = [filling.scores[at] for at in (*kept, -1)], [filling.pieces[at] for at in (*kept, -1)]
    return Case(verdict, [scaled[case.fixes[at]] for at in kept], case.gap), Filling(scores, pieces, filling.guesses)
