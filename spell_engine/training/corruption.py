"""Puts errors into clean text, and marks them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from random import Random

import numpy as np

from spell_engine.checker import Checker
from spell_engine.speller import Speller
from spell_engine.suggest.real_words import HOMOPHONE
from spell_engine.training.examples import Change, Example, with_changes
from spell_engine.training.slip_maker import SlipMaker
from spell_engine.words.lexicon import Flag, byte_to_log
from spell_engine.words.reading import Reading, Standing
from spell_engine.words.stream import Stream
from spell_engine.words.tokens import Tokenizer

KINDS = {"nonword": 70.0, "realword": 22.0, "missing-space": 5.0, "extra-space": 3.0}
_TRIES = 12
_LINES_AT_ONCE = 500


def corrupted(checker: Checker, lines: Iterable[str], kinds: Sequence[str], seed: int) -> Iterator[Example]:
    """Each line with one error, in the language that most of the first lines are in."""
    remaining, corruptor = iter(lines), None
    while batch := list(islice(remaining, _LINES_AT_ONCE)):
        corruptor = corruptor or Corruptor(checker.speller(checker.tokenizer.main_language(" ".join(batch))), seed)
        yield from corruptor.corrupt(batch, {kind: KINDS[kind] for kind in kinds})


class Corruptor:
    def __init__(self, speller: Speller, seed: int, real: Mapping[str, Sequence[str]] | None = None) -> None:
        """`real` has misspellings that people have made of some words."""
        self._speller, self._random, self._real = speller, Random(seed), real or {}
        self._tokenizer = Tokenizer([speller.language])
        self._slips = SlipMaker(speller.language, speller.alphabet, self._random, speller.non_words.generator.errors)
        lexicon = speller.lexicon
        typed, meant, costs, relations = speller.confusions.members(np.arange(len(lexicon.flags)))
        # Half of the swaps follow the error model, and half range more widely over the words that people know.
        likely = np.exp(-costs)
        broad = np.exp(0.4 * byte_to_log(lexicon.counts[typed])) * np.where(relations & HOMOPHONE, 10, costs < 9.5)
        broad *= lexicon.flags[typed] & Flag.CAPITALISED == 0
        weights = likely / (np.bincount(meant, likely)[meant] + 0.05) + broad / (np.bincount(meant, broad)[meant] + 20)
        self._swaps: dict[int, tuple[list[int], list[float]]] = defaultdict(lambda: ([], []))
        for wrong, right, weight in zip(typed.tolist(), meant.tolist(), weights.tolist(), strict=True):
            self._swaps[right][0].append(wrong)
            self._swaps[right][1].append(weight)

    def corrupt(
        self, lines: Sequence[str], kinds: Mapping[str, float], rate: float | None = None, words_between: int = 3
    ) -> Iterator[Example]:
        """Each line with about `rate` errors a word, or else with one. A line that takes none is left clean."""
        stream = Stream(lines, self._tokenizer)
        reading, places = self._speller.read(stream)
        by_line = np.split(places, np.searchsorted(places, stream.starts))[1:]
        for line, own in zip(lines, by_line, strict=True):
            wanted = 1 if rate is None else int(len(own) * rate + self._random.random())
            changes: dict[int, Change] = {}
            for _ in range(wanted if len(own) else 0):
                kind = self._random.choices(list(kinds), list(kinds.values()))[0]
                for place in self._random.choices(own.tolist(), k=_TRIES):
                    is_apart = all(abs(place - other) > words_between for other in changes)
                    if is_apart and (change := self._change(reading, place, kind)):
                        changes[place] = Change(*change, kind)
                        break
            yield with_changes(line, changes.values())

    def _change(self, reading: Reading, place: int, kind: str) -> tuple[int, int, str] | None:
        """A span of the line, and what to type in its place."""
        word, stream, random, lexicon = reading.word(place), reading.stream, self._random, self._speller.lexicon
        if word.standing != Standing.SETTLED and not (
            word.standing == Standing.DOUBTFUL and lexicon.analysis(word.key)
        ):
            return None
        _, start, end = stream.locate(place)
        if kind == "realword":
            swaps, weights = self._swaps.get(word.id, ([], []))
            if random.random() >= sum(weights):
                return None
            return start, end, word.dressed(lexicon.word(random.choices(swaps, weights)[0]))
        if kind == "missing-space":
            if reading.standings[place + 1] != Standing.SETTLED or not stream.one_space_after(place):
                return None
            end, typed = stream.locate(place + 1)[2], stream.tokens[place] + stream.tokens[place + 1]
        elif random.random() > len(word.key) / 8:
            return None  # Longer words take more slips.
        elif kind == "extra-space":
            at = random.randint(1, len(word.key))
            typed = word.dressed(f"{word.key[:at]} {word.key[at:]}".strip())
        elif kind == "gibberish":
            typed = word.dressed(self._slips.gibberish())
        elif (known := self._real.get(word.key)) and random.random() < min(0.5, 0.15 * len(known)):
            typed = word.dressed(random.choice(known))
        else:
            typed = word.dressed(self._slips.misspelt(word.key))
        parts = typed.split(" ")
        if not all(map(self._speller.language.word.fullmatch, parts)):
            return None
        standings = [self._speller.reader.word(part).standing for part in parts]
        is_wrong = Standing.DOUBTFUL in standings and self._speller.reader.word(typed).key != word.key
        return (start, end, typed) if is_wrong else None
