"""A stream of tokens as one language reads it: which are its words, and how each stands with the lexicon."""

import unicodedata
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from spell_engine.arrays import Bools, Ints
from spell_engine.context.windows import frame_of
from spell_engine.words.language import Language
from spell_engine.words.lexicon import Flag, Lexicon, Replacement
from spell_engine.words.stream import Stream
from spell_engine.words.tokens import LONGEST_WORD, Mark

_WORDS_REMEMBERED = 30_000


class Shape(IntEnum):
    LOWER = 0
    CAPITALISED = 1
    UPPER = 2


class Standing(IntEnum):
    UNCHECKED = 0
    SETTLED = 1
    DOUBTFUL = 2
    REPLACED = 3


class Word(NamedTuple):
    id: int
    row: int
    frame: int = 0
    shape: int = Shape.LOWER
    standing: int = Standing.UNCHECKED
    foreign: bool = False
    misencoded: str = ""  # why, if it is
    key: str = ""
    standard: str = ""
    ending: str = ""  # left out of the key, and put back on a fix
    replacement: Replacement | None = None

    def dressed(self, fix: str) -> str:
        """A fix with the writer's capitals, apostrophe and kept ending."""
        if self.shape == Shape.UPPER:
            fix = fix.upper()
        elif self.shape == Shape.CAPITALISED and fix.islower():
            fix = fix[0].upper() + fix[1:]
        if "’" in self.standard:
            fix = fix.replace("'", "’")
        # An ending that is a sign, or hangs on a joiner, belongs to the last letter and goes with it.
        stays = self.ending[:1] in "'’" or fix[-1:] == self.key[-1:]
        return unicodedata.normalize("NFC", fix + self.ending * stays)


_MARKS = [Word(mark, mark) for mark in map(int, Mark)]


class Reading:
    def __init__(self, stream: Stream, words: list[Word]) -> None:
        self.stream, self.words = stream, words
        numbers = np.array([(*word[:6], bool(word.misencoded)) for word in words], np.int64)
        self.ids, self.rows, self.frames, self.shapes, self.standings, foreign, misencoded = numbers.T[
            :, stream.distinct_of
        ]
        self.foreign: Bools = foreign > 0
        self.misencoded: Bools = misencoded > 0
        self.doubtful: Bools = self.standings == Standing.DOUBTFUL
        self.own: Bools = np.zeros_like(self.doubtful)
        """The writer's own words, where there is a personal model."""

    def word(self, place: int) -> Word:
        return self.words[int(self.stream.distinct_of[place])]

    def opens_sentence(self, place: int) -> bool:
        """Whether the word may have its capital only for where it stands."""
        is_first = self.ids[place - 1] in (Mark.STOP, Mark.QUOTE, Mark.NOTHING)
        return bool(is_first and self.shapes[place] == Shape.CAPITALISED)

    def is_near_own(self, places: Ints) -> Bools:
        return self.own[places - 1] | self.own[places] | self.own[places + 1]


class Reader:
    def __init__(self, language: Language, lexicon: Lexicon) -> None:
        self._language, self._lexicon = language, lexicon
        self.word = lru_cache(_WORDS_REMEMBERED)(self._word)

    def read(self, stream: Stream) -> Reading:
        words = [
            self.word(token) if kind is self._language else _MARKS[kind if isinstance(kind, Mark) else Mark.OTHER]
            for token, kind in zip(stream.distinct, stream.kinds, strict=True)
        ]
        return Reading(stream, words)

    def vector_of(self, key: str, index: int) -> tuple[int, int]:
        """The row and frame that show a word to the vector models. One with no row takes its stem's."""
        lexicon = self._lexicon
        if Mark.UNKNOWN != index < lexicon.first_rare:
            return index, int(lexicon.frames[index])
        analysis = lexicon.analysis(key)
        row = lexicon.id(analysis.stem) if analysis else Mark.UNKNOWN
        if lexicon.has(index, Flag.CAPITALISED):
            row = Mark.NAME
        return int(row if row < lexicon.first_rare else Mark.UNKNOWN), frame_of(key, analysis)

    def _word(self, written: str) -> Word:
        if len(written) > 2 * LONGEST_WORD:
            return _MARKS[Mark.OTHER]
        language, lexicon = self._language, self._lexicon
        standard, misencoded = language.standard(written)
        key, ending = language.folded(standard), ""
        if not 0 < len(key) <= LONGEST_WORD:
            return _MARKS[Mark.OTHER]
        index = lexicon.id(key)
        if (kept := language.kept_ending.search(standard)) and (bare := language.folded(standard[: kept.start()])):  # noqa: SIM102
            if bare == key or not lexicon.has(index, Flag.SETTLED):
                key, ending, index = bare, kept[0], lexicon.id(bare)
        shape = _shape(standard.removesuffix(ending))
        standing, replacement = self._standing(key, index, shape)
        if " " in written and self._are_words_apart(written, key, index):
            return _MARKS[Mark.UNKNOWN]
        shown = replacement.word if replacement else key
        index = lexicon.id(shown) if replacement else index
        row, frame = self.vector_of(shown, index)
        if shape and index == Mark.UNKNOWN:
            row = Mark.NAME
        # A foreign name says nothing of the language that its sentence is in.
        foreign = not shape and (key in language.foreign_words or bool(language.foreign_letter.search(written)))
        return Word(index, row, frame, shape or 0, standing, foreign, misencoded, key, standard, ending, replacement)

    def _standing(self, key: str, index: int, shape: Shape | None) -> tuple[Standing, Replacement | None]:
        lexicon = self._lexicon
        if shape is None:
            return Standing.UNCHECKED, None
        if lexicon.has(index, Flag.SETTLED):
            # A slip can spell a name, but seldom with its capital.
            is_only_name = lexicon.has(index, Flag.CAPITALISED) and not lexicon.has(index, Flag.DICTIONARY)
            return Standing.DOUBTFUL if is_only_name and shape == Shape.LOWER else Standing.SETTLED, None
        if not self._language.morphology.is_weighed and lexicon.analysis(key):
            return Standing.SETTLED, None
        replacement = lexicon.replacement(key)
        return Standing.REPLACED if replacement else Standing.DOUBTFUL, replacement

    def _are_words_apart(self, written: str, key: str, index: int) -> bool:
        """What looked like an affix that a space cut off may be a word of its own."""
        lexicon = self._lexicon
        parts = (lexicon.id(self._language.key(part)) for part in written.split())
        is_one_word = lexicon.has(index, Flag.DICTIONARY | Flag.RARE | Flag.LOOSE) or lexicon.analysis(key)
        return not is_one_word and all(lexicon.has(part, Flag.SETTLED) for part in parts)


def _shape(word: str) -> Shape | None:
    """None for camelCase and the like, which is a name or an identifier."""
    if word == word.lower():
        return Shape.LOWER
    if word[1:] == word[1:].lower():
        return Shape.CAPITALISED
    return Shape.UPPER if word.isupper() else None
