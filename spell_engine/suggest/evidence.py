"""What speaks for a doubtful word and for each of its candidates, whatever the sentence: features for the ranker."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from operator import eq
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from rapidfuzz.distance import OSA, Indel, Postfix, Prefix
from rapidfuzz.process import cpdist

from spell_engine.arrays import Floats, Ints
from spell_engine.suggest.candidates import Candidate, Generator
from spell_engine.words.language import Language
from spell_engine.words.lexicon import Flag, Lexicon, byte_to_log
from spell_engine.words.reading import Reader
from spell_engine.words.tokens import UNKNOWN, Mark

_SHORTEST_PART = 2
_LISTINGS = np.array([Flag.DICTIONARY, Flag.RARE, Flag.NAME, Flag.LOOSE, Flag.CAPITALISED], np.uint8)


class Described(NamedTuple):
    """One word's candidates, a row for each."""

    texts: list[str]
    numbers: Ints  # first id, last id, row and frame
    features: Floats


class Evidence:
    def __init__(self, language: Language, lexicon: Lexicon, reader: Reader, generator: Generator) -> None:
        self._language, self._lexicon, self._reader = language, lexicon, reader
        self._generator = generator

    def for_candidates(self, keys: Sequence[str], candidates: list[list[Candidate]]) -> list[Described]:
        language, lexicon = self._language, self._lexicon
        texts, first_ids, last_ids, log_counts, vouchers, costs, edits, promises = map(
            list, zip(*chain.from_iterable(candidates), strict=True)
        )
        bounds = list(pairwise(accumulate(map(len, candidates), initial=0)))
        owners = np.arange(len(keys)).repeat(list(map(len, candidates)))
        gaps = np.array(promises) - np.array([found[0].promise for found in candidates])[owners]
        rules = (*language.respacing, *language.nonstandard)
        is_by_rule: list[bool] = []
        is_stem: list[bool] = []
        for key, (start, end) in zip(keys, bounds, strict=True):
            by_rule = [fix for rule in rules for fix in rule.each_place(key)]
            stems = [cut.stem for cut in lexicon.analyses(key)]
            is_by_rule += map(by_rule.__contains__, texts[start:end])
            is_stem += map(stems.__contains__, texts[start:end])
        vectors = map(self._reader.vector_of, [text.rpartition(" ")[2] for text in texts], last_ids, strict=True)
        numbers = np.array([first_ids, last_ids, *zip(*vectors, strict=True)])
        standing = (log_counts, costs, edits, np.maximum(gaps, -20))
        kinship = (is_by_rule, is_stem, numbers[0] == UNKNOWN)
        rows = np.array([*standing, *self._likeness(keys, owners.tolist(), texts), *kinship], np.float32)
        # The option that stands for a fix not found has one feature, which says so.
        is_not_found = numbers[:1] == int(Mark.NOTHING)
        features = np.concatenate([rows * ~is_not_found, is_not_found, self._listings(vouchers).T], dtype=np.float32)
        numbers, features = numbers.T, np.ascontiguousarray(features.T)
        return [Described(texts[start:end], numbers[start:end], features[start:end]) for start, end in bounds]

    def for_words(self, keys: Sequence[str], candidates: list[list[Candidate]], letter_costs: Floats) -> Floats:
        """What speaks for each word as it is: its letters, its lists, and the words that it is made of."""
        language, lexicon = self._language, self._lexicon
        rows, stems = [], []
        for key, found in zip(keys, candidates, strict=True):
            analysis = lexicon.analysis(key)
            stems.append(lexicon.id(analysis.stem) if analysis else UNKNOWN)
            as_form = (1, self._generator.log_count_of_form(analysis), len(analysis.stem)) if analysis else (0, 0, 0)
            oddities = (bool(language.foreign_letter.search(key)), bool(language.impossible.search(key)))
            rivals = (max([one.promise for one in found] + [-25]), min([one.cost for one in found] + [25]))
            rows.append((min(len(key), 16), np.log(len(key)), *as_form, *self._as_compound(key), *oddities, *rivals))
        listings = [self._listings(ids) for ids in (list(map(lexicon.id, keys)), stems)]
        stem_counts = byte_to_log(lexicon.counts[stems])[:, None]
        return np.concatenate([np.array(rows), letter_costs, *listings, stem_counts], axis=1, dtype=np.float32)

    def _likeness(self, keys: Sequence[str], owners: list[int], meant: list[str]) -> list[ArrayLike]:
        """Typographic and phonetic distances from each text to its owner's key, capped where more says nothing new."""
        language, both = self._language, [*keys, *meant]

        def pairs(strings: list[str]) -> tuple[list[str], list[str]]:
            return list(map(strings.__getitem__, owners)), strings[len(keys) :]

        def scores(strings: tuple[list[str], list[str]], scorer: Any, most: int) -> Ints:
            found: Ints = cpdist(*strings, scorer=scorer)
            return np.minimum(found, most)

        spellings = pairs(both)
        lengths: Ints = np.fromiter(map(len, both), np.int64, len(both))
        starts = scores(spellings, Prefix.similarity, 8)
        spaces: Ints = np.array([text.find(" ") for text in meant])
        shorter_part: Ints = np.minimum(spaces, lengths[len(keys) :] - spaces - 1)
        return [
            scores(spellings, OSA.distance, 5),
            scores(pairs(language.sound.keys(both)), OSA.distance, 4),
            scores(pairs(language.skeleton.keys(both)), OSA.distance, 3),
            (lengths[len(keys) :] - lengths[owners]).clip(-3, 3),
            starts > 0,
            starts,
            scores(spellings, Postfix.similarity, 4),
            cpdist(*spellings, scorer=Indel.normalized_similarity),
            [len(typed) == len(text) and sorted(typed) == sorted(text) for typed, text in zip(*spellings, strict=True)],
            list(map(eq, *pairs(language.variant_keys(both)), strict=True)),
            spaces >= 0,
            np.minimum(shorter_part, 5) * (spaces >= 0),
        ]

    def _as_compound(self, key: str) -> tuple[float, int]:
        """Of the best cut into two right words: the log count of the rarer, and the length of the shorter."""
        lexicon, best = self._lexicon, (0.0, 0)
        for at, first in lexicon.heads(key, Flag.SETTLED):
            if _SHORTEST_PART <= at <= len(key) - _SHORTEST_PART:
                last = lexicon.id(tail := key[at:].lstrip(self._language.joiners))
                if not lexicon.has(last, Flag.SETTLED):
                    last = lexicon.id(analysis.stem) if (analysis := lexicon.analysis(tail)) else UNKNOWN
                if last != UNKNOWN:
                    # A cut that the writer marked with a joiner beats one that only the lexicon suggests.
                    shortest = 6 if len(tail) < len(key) - at else min(at, len(tail), 5)
                    cut = (1 + min(lexicon.log_count_of(first), lexicon.log_count_of(last)), shortest)
                    best = max(best, cut, key=lambda one: one[0] + 2 * one[1])
        return best

    def _listings(self, ids: list[int]) -> Floats:
        edited, flags = self._lexicon.edited_counts[ids], self._lexicon.flags[ids]
        return np.concatenate([byte_to_log(edited[:, None]), flags[:, None] & _LISTINGS > 0], axis=1)
