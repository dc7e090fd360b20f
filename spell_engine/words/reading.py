"""A stream of tokens as one language reads it: which are its words, and how each stands with the lexicon."""

import unicodedata
from functools import lru_cache
from struct import Struct
from typing import NamedTuple

import numpy as np

from spell_engine.arrays import Bools, Ints
from spell_engine.context.windows import frame_of
from spell_engine.words.language import Language
from spell_engine.words.lexicon import Flag, Lexicon, Replacement
from spell_engine.words.rules import composed
from spell_engine.words.stream import Stream
from spell_engine.words.tokens import LONGEST_WORD, TOKENS_REMEMBERED, UNKNOWN, Mark


class Shape:
    LOWER = 0
    CAPITALISED = 1
    UPPER = 2


class Standing:
    UNCHECKED = 0
    SETTLED = 1
    DOUBTFUL = 2
    REPLACED = 3


_NUMBERS = Struct("7i")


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
    packed: bytes = b""  # the first seven fields, from which an array is made at once

    def is_listed_name(self, lexicon: Lexicon) -> bool:
        """Lists of names hold Teh and Hoem, but a name has its capital, in a script that has any."""
        return lexicon.has(self.id, Flag.NAME) and (self.shape != Shape.LOWER or not self.key.islower())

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


_MARKS = [Word(mark, mark, packed=_NUMBERS.pack(mark, mark, 0, 0, 0, 0, 0)) for mark in map(int, Mark)]


class Reading:
    def __init__(self, stream: Stream, words: list[Word]) -> None:
        self.stream, self.words = stream, words
        numbers = np.frombuffer(b"".join([word.packed for word in words]), np.intc).reshape(len(words), -1)
        columns = np.ascontiguousarray(numbers.T, np.int64).take(stream.distinct_of, axis=1)
        self.ids, self.rows, self.frames, self.shapes, self.standings, foreign, misencoded = columns
        self.foreign: Bools = foreign > 0
        self.misencoded: Bools = misencoded > 0
        self.doubtful: Bools = self.standings == Standing.DOUBTFUL
        self.own: Bools = np.zeros_like(self.doubtful)
        """The writer's own words, where there is a personal model."""

    def word(self, place: int) -> Word:
        return self.words[self.stream.distinct_of.item(place)]

    def opens_sentence(self, place: int) -> bool:
        """Whether the word may have its capital only for where it stands."""
        is_first = self.ids.item(place - 1) in (Mark.STOP, Mark.QUOTE, Mark.NOTHING)
        return bool(is_first and self.shapes[place] == Shape.CAPITALISED)

    def looks_like_name(self, place: int) -> bool:
        is_first, shape = self.ids.item(place - 1) in (Mark.STOP, Mark.NOTHING), self.shapes[place]
        return bool(shape == Shape.UPPER or (shape and (not is_first or self.shapes[place + 1])))

    def is_near_own(self, places: Ints) -> Bools:
        return self.own[places - 1] | self.own[places] | self.own[places + 1]


class Reader:
    def __init__(self, language: Language, lexicon: Lexicon) -> None:
        self._language, self._lexicon = language, lexicon
        self.word = lru_cache(TOKENS_REMEMBERED)(self._word)

    def read(self, stream: Stream) -> Reading:
        word, language, other = self.word, self._language, _MARKS[Mark.OTHER]
        words = [
            word(token) if kind is language else _MARKS[kind] if isinstance(kind, Mark) else other
            for token, kind in zip(stream.distinct, stream.kinds, strict=True)
        ]
        return Reading(stream, words)

    def vector_of(self, key: str, index: int) -> tuple[int, int]:
        """The row and frame that show a word to the vector models. One with no row takes its stem's."""
        lexicon = self._lexicon
        if UNKNOWN != index < lexicon.first_rare:
            return index, lexicon.frames.item(index)
        if 0 <= (rare := index - lexicon.first_rare) < len(lexicon.rare_vectors):
            return lexicon.rare_vectors.item(rare, 0), lexicon.rare_vectors.item(rare, 1)
        analysis = lexicon.analysis(key)
        row = lexicon.id(analysis.stem) if analysis else UNKNOWN
        if lexicon.has(index, Flag.CAPITALISED):
            row = Mark.NAME
        return int(row if row < lexicon.first_rare else UNKNOWN), frame_of(key, analysis)

    def _word(self, written: str) -> Word:
        if len(written) > 2 * LONGEST_WORD:
            return _MARKS[Mark.OTHER]
        language, lexicon = self._language, self._lexicon
        standard, misencoded, ending = composed(written), "", ""
        # Most words are typed just as the lexicon has them, so no rule would change them.
        if not lexicon.has(index := lexicon.id(key := standard.lower()), Flag.SETTLED):
            standard, misencoded = language.standard(written)
            index = lexicon.id(key := language.folded(standard))
        if not 0 < len(key) <= LONGEST_WORD:
            return _MARKS[Mark.OTHER]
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
        if shape and index == UNKNOWN:
            row = Mark.NAME
        # A foreign name says nothing of the language that its sentence is in.
        foreign = not shape and (key in language.foreign_words or bool(language.foreign_letter.search(written)))
        numbers = (index, row, frame, shape or 0, standing, foreign)
        return Word(*numbers, misencoded, key, standard, ending, replacement, _NUMBERS.pack(*numbers, bool(misencoded)))

    def _standing(self, key: str, index: int, shape: int | None) -> tuple[int, Replacement | None]:
        lexicon = self._lexicon
        if shape is None:
            return Standing.UNCHECKED, None
        if lexicon.has(index, Flag.SETTLED):
            # A slip can spell a name, but seldom with its capital.
            is_only_name = (
                not shape and lexicon.has(index, Flag.CAPITALISED) and not lexicon.has(index, Flag.DICTIONARY)
            )
            return Standing.DOUBTFUL if is_only_name else Standing.SETTLED, None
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


def _shape(word: str) -> int | None:
    """None for camelCase and the like, which is a name or an identifier."""
    if word == word.lower():
        return Shape.LOWER
    if word[1:] == word[1:].lower():
        return Shape.CAPITALISED
    return Shape.UPPER if word.isupper() else None
