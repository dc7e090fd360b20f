"""What speaks for a doubtful word and for each of its candidates, whatever the sentence: features for the ranker."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA, Indel, Postfix, Prefix

from spell_engine.arrays import Floats, Ints
from spell_engine.suggest.candidates import Candidate, Generator
from spell_engine.words.language import Language
from spell_engine.words.letters import LetterModels
from spell_engine.words.lexicon import Flag, Lexicon, byte_to_log
from spell_engine.words.reading import Reader
from spell_engine.words.tokens import Mark

_SHORTEST_PART = 2
_LISTINGS = np.array([Flag.DICTIONARY, Flag.RARE, Flag.NAME, Flag.LOOSE, Flag.CAPITALISED], np.uint8)


class Described(NamedTuple):
    """One word's candidates, a row for each."""

    texts: list[str]
    numbers: Ints  # first id, last id, row and frame
    features: Floats


class _Keys(NamedTuple):
    sound: str
    skeleton: str
    variant: str


class Evidence:
    def __init__(
        self, language: Language, lexicon: Lexicon, reader: Reader, generator: Generator, letters: LetterModels
    ) -> None:
        self._language, self._lexicon, self._reader = language, lexicon, reader
        self._generator, self._letters = generator, letters

    def for_candidates(self, keys: Sequence[str], candidates: list[list[Candidate]]) -> list[Described]:
        language, lexicon = self._language, self._lexicon
        everyone = [one for found in candidates for one in found]
        strings = list({*keys, *(one.text for one in everyone)})
        encoded = map(
            _Keys, language.sound.keys(strings), language.skeleton.keys(strings), language.variant_keys(strings)
        )
        keys_of = dict(zip(strings, encoded, strict=True))
        rows = []
        for key, found in zip(keys, candidates, strict=True):
            by_rule = {fix for rule in (*language.respacing, *language.nonstandard) for fix in rule.each_place(key)}
            stems = {cut.stem for cut in language.morphology.analyses(key, lexicon.classes_of)}
            for one in found:
                standing = (one.log_count, one.cost, one.edits, max(one.promise - found[0].promise, -20))
                kinship = (one.text in by_rule, one.text in stems, one.first_id == Mark.UNKNOWN)
                rows.append((*standing, *_likeness(key, one.text, keys_of[key], keys_of[one.text]), *kinship))
        # The option that stands for a fix not found has one feature, which says so.
        is_not_found = np.array([[not one.text] for one in everyone])
        vouchers = self._listings([one.voucher for one in everyone])
        features = np.concatenate([np.array(rows) * ~is_not_found, is_not_found, vouchers], axis=1, dtype=np.float32)
        vector_of = self._reader.vector_of
        numbers = np.array(
            [(one.first_id, one.last_id, *vector_of(one.text.rpartition(" ")[2], one.last_id)) for one in everyone]
        )
        return [
            Described([one.text for one in everyone[start:end]], numbers[start:end], features[start:end])
            for start, end in pairwise(accumulate(map(len, candidates), initial=0))
        ]

    def for_words(self, keys: Sequence[str], candidates: list[list[Candidate]]) -> Floats:
        """What speaks for each word as it is: its letters, its lists, and the words that it is made of."""
        language, lexicon = self._language, self._lexicon
        rows, stems = [], []
        for key, found in zip(keys, candidates, strict=True):
            analysis = lexicon.analysis(key)
            stems.append(lexicon.id(analysis.stem) if analysis else Mark.UNKNOWN)
            as_form = (1, self._generator.log_count_of_form(analysis), len(analysis.stem)) if analysis else (0, 0, 0)
            oddities = (bool(language.foreign_letter.search(key)), bool(language.impossible.search(key)))
            rivals = (max([one.promise for one in found] + [-25]), min([one.cost for one in found] + [25]))
            rows.append((min(len(key), 16), np.log(len(key)), *as_form, *self._as_compound(key), *oddities, *rivals))
        listings = [self._listings(ids) for ids in (list(map(lexicon.id, keys)), stems)]
        stem_counts = byte_to_log(lexicon.counts[stems])[:, None]
        return np.concatenate(
            [np.array(rows), self._letters.costs(keys), *listings, stem_counts], axis=1, dtype=np.float32
        )

    def _as_compound(self, key: str) -> tuple[float, int]:
        """Of the best cut into two right words: the log count of the rarer, and the length of the shorter."""
        lexicon, best = self._lexicon, (0.0, 0)
        for at in range(_SHORTEST_PART, len(key) - _SHORTEST_PART + 1):
            head, tail = key[:at], key[at:].lstrip(self._language.joiners)
            if lexicon.has(first := lexicon.id(head), Flag.SETTLED):
                last = lexicon.id(tail)
                if not lexicon.has(last, Flag.SETTLED):
                    last = lexicon.id(analysis.stem) if (analysis := lexicon.analysis(tail)) else Mark.UNKNOWN
                if last != Mark.UNKNOWN:
                    # A cut that the writer marked with a joiner beats one that only the lexicon suggests.
                    shortest = 6 if len(tail) < len(key) - at else min(len(head), len(tail), 5)
                    cut = (1 + float(byte_to_log(lexicon.counts[[first, last]]).min()), shortest)
                    best = max(best, cut, key=lambda one: one[0] + 2 * one[1])
        return best

    def _listings(self, ids: list[int]) -> Floats:
        edited, flags = self._lexicon.edited_counts[ids], self._lexicon.flags[ids]
        return np.column_stack([byte_to_log(edited), flags[:, None] & _LISTINGS > 0])


def _likeness(typed: str, meant: str, typed_keys: _Keys, meant_keys: _Keys) -> tuple[float, ...]:
    """Typographic and phonetic distances, each capped where more says nothing new."""
    first, space, second = meant.partition(" ")
    return (
        min(OSA.distance(typed, meant), 5),
        min(OSA.distance(typed_keys.sound, meant_keys.sound), 4),
        min(OSA.distance(typed_keys.skeleton, meant_keys.skeleton), 3),
        max(min(len(meant) - len(typed), 3), -3),
        typed[:1] == meant[:1],
        min(Prefix.similarity(typed, meant), 8),
        min(Postfix.similarity(typed, meant), 4),
        Indel.normalized_similarity(typed, meant),
        sorted(typed) == sorted(meant),
        typed_keys.variant == meant_keys.variant,
        bool(space),
        min(len(first), len(second), 5),
    )
