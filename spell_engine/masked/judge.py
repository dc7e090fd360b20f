"""The model's scores, weighed together with the fast models' and with the slips that they imply."""

import json
from math import log
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from spell_engine.arrays import Floats
from spell_engine.errors import ModelError
from spell_engine.masked.cases import Case
from spell_engine.masked.gaps import Filling
from spell_engine.speller import Speller
from spell_engine.suggest.real_words import HOMOPHONE
from spell_engine.verdicts import Fix, Verdict
from spell_engine.words.lexicon import Flag
from spell_engine.words.reading import Standing, Word

BALANCE_FILE = "masked.json"
_TINY = 1e-7
_MOST_GAIN = 12.0  # nats; the model is no more often right for being surer than this
_UNFOUND = 1e-3  # the probability that stands in for the fast models' where a fix is the model's own guess


class Balance(NamedTuple):
    """A language's weights, in the order of the features. One with no file has these, which trust the model less."""

    real_words: tuple[float, ...] = (-1.0, 0.8, 0.3, -0.1, 0.2, 0.0)
    non_words: tuple[float, ...] = (0.9, 0.3, -0.1, 0.2, -0.5, -1.0)
    scans: tuple[float, ...] = (0.0, 0.9, 0.25, 0.2, 0.6, 0.0)
    wrong_word_threshold: float = 0.4


def balance_in(folder: Path) -> Balance:
    path = folder / BALANCE_FILE
    try:
        balance = Balance(**json.loads(path.read_bytes())) if path.exists() else Balance()
        if [np.array(one, float).shape for one in balance] != [np.array(one).shape for one in Balance()]:
            raise ValueError("it has the wrong number of weights")
        return balance
    except (OSError, ValueError, TypeError) as error:
        raise ModelError(f"{path} cannot be used: {error}") from error


class Evidence(NamedTuple):
    """A row for each fix. Its log odds are its features by the weights, and its `priors`."""

    fixes: list[Fix]
    features: Floats
    priors: Floats | float = 0.0


class Judge:
    def __init__(self, speller: Speller) -> None:
        self._speller, self.balance = speller, balance_in(speller.language.folder)

    def real_word_verdict(self, case: Case, word: Word, filling: Filling) -> Verdict:
        evidence, verdict = self.real_word_evidence(case, word, filling), case.verdict
        odds = np.exp(evidence.features @ self.balance.real_words + evidence.priors)
        fixes = _with_rest(evidence.fixes, odds / (1 + odds.sum()), verdict.fixes)
        doubt = float(odds.sum() / (1 + odds.sum()))
        return Verdict(verdict.place, doubt, doubt >= self.balance.wrong_word_threshold, fixes)

    def non_word_verdict(self, case: Case, word: Word, filling: Filling) -> Verdict:
        """Only the fixes change: the model knows too few names to say which strings are words."""
        evidence = self.non_word_evidence(case, word, filling)
        scores = evidence.features @ self.balance.non_words
        odds = np.exp(scores - scores.max())
        shared = sum(fix.probability for fix in case.verdict.fixes if fix in evidence.fixes)
        return case.verdict._replace(fixes=_with_rest(evidence.fixes, shared * odds / odds.sum(), case.verdict.fixes))

    def real_word_evidence(self, case: Case, word: Word, filling: Filling) -> Evidence:
        speller, lexicon = self._speller, self._speller.lexicon
        _, members, _, relations = speller.confusions.members(np.array([word.id]))
        homophones = set(map(lexicon.word, members[relations & HOMOPHONE > 0].tolist()))
        own_score, own_pieces, own_count = filling.scores[-1], filling.pieces[-1], lexicon.log_count(word.key)
        scored, rows, priors = self.scored(case, word, filling), [], []
        for fix, score, pieces in scored:
            # Writers confuse homophones more than the made errors do, so that stays outside what is fitted to them.
            priors.append(log(speller.pack.values["homophone_odds"]) * (fix.key in homophones))
            fast = log((fix.probability or _UNFOUND) / max(1 - case.verdict.doubt, _TINY)) - priors[-1]
            commoner = lexicon.log_count(fix.key) - own_count
            rows.append((1, fast, clipped(score - own_score), commoner, pieces - own_pieces, not fix.probability))
        return Evidence([fix for fix, _, _ in scored], np.array(rows, np.float32), np.array(priors, np.float32))

    def non_word_evidence(self, case: Case, word: Word, filling: Filling) -> Evidence:
        scored = self.scored(case, word, filling)
        best = max(score for _, score, _ in scored)
        rows = [
            (
                log(max(fix.probability or _UNFOUND, _TINY)),
                clipped(score - best),
                min(map(self._speller.lexicon.log_count, fix.key.split(" "))),
                pieces,
                OSA.distance(fix.key, word.key) * (fix.start == fix.end),
                not fix.probability,
            )
            for fix, score, pieces in scored
        ]
        return Evidence([fix for fix, _, _ in scored], np.array(rows, np.float32))

    def scored(self, case: Case, word: Word, filling: Filling) -> list[tuple[Fix, float, int]]:
        """The case's fixes, then those of the model's guesses that a slip could have turned into the word."""
        language, lexicon, place = self._speller.language, self._speller.lexicon, case.verdict.place
        most_edits = 1 if word.standing == Standing.SETTLED else 2  # and one more for a word that sounds the same
        scored = {fix: (score, pieces) for fix, score, pieces in zip(case.fixes, *filling[:2], strict=False)}
        known = {fix.key: fix for fix in case.verdict.fixes if fix.start == fix.end}
        # In a gap of two tokens, a guess is not one for this word.
        for text, score in filling.guesses.items() if all(fix.start == fix.end for fix in case.fixes) else ():
            key = language.key(text)
            edits = OSA.distance(key, word.key)
            if key in known:
                scored.setdefault(known[key], (score, 1))
            elif 0 < edits <= most_edits + 1 and lexicon.has(lexicon.id(key), Flag.OFFERED):
                sounds, variants = language.sound.keys([key, word.key]), language.variant_keys([key, word.key])
                if variants[0] != variants[1] and (edits <= most_edits or sounds[0] == sounds[1]):
                    scored.setdefault(Fix(key, 0.0, place, place, False, False), (score, 1))
        return [(fix, *numbers) for fix, numbers in scored.items()]


def clipped(nats: float) -> float:
    return min(max(nats, -_MOST_GAIN), _MOST_GAIN)


def _with_rest(weighed: list[Fix], chances: Floats, all_fixes: list[Fix]) -> list[Fix]:
    """Best first. The fixes that the model was not asked about gain nothing, and fall as the best one falls."""
    fixes = [fix._replace(probability=chance) for fix, chance in zip(weighed, chances.tolist(), strict=True)]
    rest = [fix for fix in all_fixes if fix not in weighed]
    room = max(1 - sum(fix.probability for fix in fixes), 0) / max(sum(fix.probability for fix in rest), _TINY)
    scale = min(1, room, max(chances) / max(fix.probability for fix in all_fixes))
    fixes += [fix._replace(probability=float(fix.probability * scale)) for fix in rest]
    return sorted(fixes, key=lambda fix: -fix.probability)
