"""Words that the lexicon does not vouch for: all that speaks for them and for each of their fixes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA, Indel, Postfix, Prefix

from spell_engine.arrays import Floats, Ints
from spell_engine.context.fit import ContextModel, Options
from spell_engine.packs import Pack
from spell_engine.suggest.candidates import Candidate, Generator
from spell_engine.suggest.choices import Choices
from spell_engine.words.language import Language
from spell_engine.words.letters import LetterModels
from spell_engine.words.lexicon import Flag, Lexicon, byte_to_log
from spell_engine.words.reading import Reader, Reading, Standing
from spell_engine.words.tokens import Mark

_DOUBTS_REMEMBERED = 3000
_SEARCHED_AT_ONCE = 128
_SHORTEST_PART = 3
_NOT_FOUND = Candidate("", Mark.NOTHING, Mark.NOTHING, 0.0)
_LISTINGS = np.array([Flag.DICTIONARY, Flag.RARE, Flag.NAME, Flag.LOOSE, Flag.CAPITALISED], np.uint8)


class Doubt(NamedTuple):
    """All that does not depend on the sentence, and so can be remembered. Each option has a row."""

    texts: list[str]
    numbers: Ints  # first id, last id, row and frame
    features: Floats
    own_features: Floats


class NonWords:
    def __init__(self, language: Language, pack: Pack, lexicon: Lexicon, reader: Reader, context: ContextModel) -> None:
        self._language, self._lexicon, self._reader, self._context = language, lexicon, reader, context
        self.generator = Generator(language, pack, lexicon, context.ngrams)
        self.letters = LetterModels(pack)
        self._doubts: dict[str, Doubt] = {}

    def choices(self, reading: Reading, places: Ints) -> Choices:
        keys = [reading.word(place).key for place in places.tolist()]
        doubts = self._doubts_of(keys)
        texts, numbers, features, spans = [], [], [], []
        for owner, (place, key) in enumerate(zip(places.tolist(), keys, strict=True)):
            doubt = doubts[key]
            for start, end, part, neighbour in [
                (place, place, doubt, (0.0, 0.0, 0.0)),
                *self._joins(reading, place, doubt),
            ]:
                texts += part.texts
                numbers.append(part.numbers)
                features.append(part.features)
                spans.append((owner, start, end, *neighbour))
        described = np.repeat(np.array(spans), [len(part) for part in numbers], axis=0)
        owners, starts, ends = described[:, :3].astype(np.int64).T
        options = Options(starts, ends, *np.concatenate(numbers).T)
        context = self._context.compare(reading, places, owners, options)
        own = np.array([doubts[key].own_features for key in keys])[owners]
        all_features = np.concatenate(
            [context.features, np.concatenate(features), own, described[:, 3:]], axis=1, dtype=np.float32
        )
        return Choices(places, owners, options, all_features, context.attested, texts.__getitem__)

    def _joins(self, reading: Reading, place: int, doubt: Doubt) -> Iterator[tuple[int, int, Doubt, tuple[float, ...]]]:
        """The word with a neighbour, where a stray space may have parted them, and what is known of that neighbour."""
        lexicon = self._lexicon
        for start, other in ((place - 1, place - 1), (place, place + 1)):
            if reading.standings[other] == Standing.UNCHECKED:
                continue
            first, second = reading.word(start).key, reading.word(start + 1).key
            index = lexicon.id(first + second)
            if lexicon.has(index, Flag.OFFERED) and reading.stream.one_space_after(start):
                typed = f"{first} {second}"
                log_counts = byte_to_log(lexicon.counts[[index, reading.ids[other]]]).tolist()
                joined = Candidate(
                    first + second, index, index, log_counts[0], *self.generator.errors.cost(first + second, typed)
                )
                (part,) = self._described([typed], [[joined]], doubt.own_features[None])
                yield start, start + 1, part, (1.0, log_counts[1], float(reading.doubtful[other]))

    def _doubts_of(self, keys: list[str]) -> dict[str, Doubt]:
        doubts = {key: self._doubts[key] for key in keys if key in self._doubts}
        new = [key for key in dict.fromkeys(keys) if key not in doubts]
        for start in range(0, len(new), _SEARCHED_AT_ONCE):
            some = new[start : start + _SEARCHED_AT_ONCE]
            candidates = self.generator.candidates(some)
            described = self._described(
                some, [[*found, _NOT_FOUND] for found in candidates], self._own_features(some, candidates)
            )
            doubts.update(zip(some, described, strict=True))
        if len(self._doubts) > _DOUBTS_REMEMBERED:
            self._doubts.clear()
        self._doubts.update(doubts)
        return doubts

    def _described(self, keys: Sequence[str], candidates: list[list[Candidate]], own: Floats) -> list[Doubt]:
        language, lexicon = self._language, self._lexicon
        strings = [*keys, *(one.text for found in candidates for one in found)]
        sounds, skeletons, variants = (
            language.sound.keys(strings),
            language.skeleton.keys(strings),
            language.variant_keys(strings),
        )
        numbers, rows = [], []
        at = len(keys)
        for owner, (key, found) in enumerate(zip(keys, candidates, strict=True)):
            by_rule = {fix for rule in (*language.respacing, *language.nonstandard) for fix in rule.each_place(key)}
            stems = {cut.stem for cut in language.morphology.analyses(key, lexicon.classes_of)}
            for one in found:
                is_split = " " in one.text
                shown = one.text.rpartition(" ")[2]
                numbers.append((one.first_id, one.last_id, *self._reader.vector_of(shown, one.last_id)))
                rows.append(
                    (
                        one.log_count,
                        one.cost,
                        one.edits,
                        max(one.promise - found[0].promise, -20),
                        min(OSA.distance(key, one.text), 5),
                        min(OSA.distance(sounds[owner], sounds[at]), 4),
                        min(OSA.distance(skeletons[owner], skeletons[at]), 3),
                        max(min(len(one.text) - len(key), 3), -3),
                        key[0] == one.text[0],
                        min(Prefix.similarity(key, one.text), 8),
                        min(Postfix.similarity(key, one.text), 4),
                        Indel.normalized_similarity(key, one.text),
                        sorted(key) == sorted(one.text),
                        variants[owner] == variants[at],
                        one.text in by_rule,
                        one.text in stems,
                        one.first_id == Mark.UNKNOWN,
                        is_split,
                        is_split and min(len(shown), len(one.text) - len(shown) - 1, 5),
                        0,
                    )
                    if one.text
                    else (0,) * 19 + (1,)
                )
                at += 1
        all_numbers = np.array(numbers, np.int64)
        features = np.concatenate([rows, self._standing(all_numbers[:, 1])], axis=1, dtype=np.float32)
        ends = np.cumsum([len(found) for found in candidates]).tolist()
        return [
            Doubt(
                [one.text for one in found],
                all_numbers[end - len(found) : end],
                features[end - len(found) : end],
                own_row,
            )
            for found, end, own_row in zip(candidates, ends, own, strict=True)
        ]

    def _own_features(self, keys: Sequence[str], candidates: list[list[Candidate]]) -> Floats:
        """What speaks for each word as it is: its letters, its lists, and the words that it is made of."""
        lexicon = self._lexicon
        rows, ids, stems = [], [], []
        for key, found in zip(keys, candidates, strict=True):
            analysis = lexicon.analysis(key)
            ids.append(lexicon.id(key))
            stems.append(lexicon.id(analysis.stem) if analysis else Mark.UNKNOWN)
            rows.append(
                (
                    min(len(key), 16),
                    np.log(len(key)),
                    analysis is not None,
                    self.generator.log_count_of_form(analysis) if analysis else 0,
                    len(analysis.stem) if analysis else 0,
                    *self._as_compound(key),
                    bool(self._language.foreign_letter.search(key)),
                    bool(self._language.impossible.search(key)),
                    max(found[0].promise, -25) if found else -25,
                    min([one.cost for one in found] + [25]),
                )
            )
        stem_counts = byte_to_log(lexicon.counts[stems])[:, None]
        columns = [
            np.array(rows),
            self.letters.costs(keys),
            self._standing(np.array(ids)),
            self._standing(np.array(stems)),
            stem_counts,
        ]
        return np.concatenate(columns, axis=1, dtype=np.float32)

    def _as_compound(self, key: str) -> tuple[float, int]:
        """Of the best cut into two right words: the log count of the rarer, and the length of the shorter."""
        lexicon, best = self._lexicon, (0.0, 0)
        for at in range(_SHORTEST_PART - 1, len(key) - _SHORTEST_PART + 2):
            head, tail = key[:at], key[at:].lstrip(self._language.joiners)
            if lexicon.has(first := lexicon.id(head), Flag.SETTLED):
                last = lexicon.id(tail)
                if not lexicon.has(last, Flag.SETTLED):
                    last = lexicon.id(analysis.stem) if (analysis := lexicon.analysis(tail)) else Mark.UNKNOWN
                if last != Mark.UNKNOWN:
                    shortest = 6 if len(tail) < len(key) - at else min(len(head), len(tail), 5)
                    cut = (1 + float(byte_to_log(lexicon.counts[[first, last]]).min()), shortest)
                    best = max(best, cut, key=lambda one: one[0] + 2 * one[1])
        return best

    def _standing(self, ids: Ints) -> Floats:
        lexicon = self._lexicon
        return np.column_stack([byte_to_log(lexicon.edited_counts[ids]), lexicon.flags[ids][:, None] & _LISTINGS > 0])
