"""Tokens as the grammar network sees them: a row of its vocabulary, and a look that tells capitals and first sound."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from spell_engine.arrays import Bools, Ints
from spell_engine.grammar.usage import Usage
from spell_engine.packs import Pack
from spell_engine.words.language import Language
from spell_engine.words.stream import Stream
from spell_engine.words.tokens import TOKENS_REMEMBERED, Mark

# No word has an angle bracket.
GAP, CODE, RARE = "<gap>", "<code>", "<rare>"
ENDING_LENGTHS = (4, 3, 2)
SOUND_LETTERS = 9
_SIGNS = {Mark.NOTHING: GAP, Mark.COMMA: ",", Mark.OPEN: "(", Mark.CLOSE: ")", Mark.STOP: ".", Mark.PAUSE: "—"}
_SIGNS |= {Mark.QUOTE: '"', Mark.HYPHEN: "-"}
_TELLING_SIGNS = {sign: sign for sign in "?!:;/'$%&…"} | {"’": "'", "‘": "'", "...": "…", "£": "$", "€": "$"}
_NUMBERS = {"<one>": "1", "<year>": r"(?:1\d|20)\d\d", "<count>": r"[\d.,]+", "<nth>": ".*"}
SYMBOLS = tuple(dict.fromkeys([CODE, RARE, *_SIGNS.values(), *_TELLING_SIGNS.values(), *_NUMBERS]))


class Case:
    LOWER = 0
    CAPITALISED = 1
    UPPER = 2
    MIXED = 3


class Sound:
    EITHER = 0
    CONSONANT = 1
    VOWEL = 2


CASES, SOUNDS = 4, 3
LOOKS = CASES * SOUNDS


def symbol_of(token: str, kind: Language | Mark, language: Language) -> str:
    """A word's key, or one of `SYMBOLS`."""
    if kind is language:
        return language.key(token)
    if token.isspace():
        return GAP
    if kind is Mark.NUMBER:
        return next(name for name, pattern in _NUMBERS.items() if re.fullmatch(pattern, token))
    return _TELLING_SIGNS.get(token) or (_SIGNS.get(kind, CODE) if isinstance(kind, Mark) else CODE)


def ending_of(key: str, length: int) -> str:
    return f"<{key[-length:]}"


def case_of(token: str) -> int:
    if token == token.lower():
        return Case.LOWER
    if token[1:] == token[1:].lower():
        return Case.CAPITALISED
    return Case.UPPER if token[:2].isupper() else Case.MIXED


def sound_key(token: str) -> str:
    """Capitals that may be read out by their names keep their case. A full stop ends a short word."""
    return f"{token if token[:2].isupper() else token.lower()}."[:SOUND_LETTERS]


class Vocabulary:
    """`words` is a trie of symbols, keys and endings. `sounds` has the starts of words that tell their sound."""

    def __init__(self, language: Language, words: Any, sounds: dict[str, int], usage: Usage) -> None:
        self.language, self.words, self._sounds, self.usage = language, words, sounds, usage
        self.gap: int = words[GAP]
        self.is_before_capital: Bools = self.marking((GAP, *'.?!…"'))
        self._code = lru_cache(TOKENS_REMEMBERED)(self._row_and_look)

    @classmethod
    def in_pack(cls, pack: Pack, language: Language) -> Vocabulary:
        return cls(language, pack.trie("grammar_words"), pack.json("grammar_sounds"), Usage(language))

    def __len__(self) -> int:
        return len(self.words)

    def word(self, row: int) -> str:
        return str(self.words.restore_key(row))

    def read(self, stream: Stream) -> tuple[Ints, Ints]:
        """Each token's row and look."""
        rows, looks = self.rows_and_looks(stream.distinct, stream.kinds)
        return rows.take(stream.distinct_of), looks.take(stream.distinct_of)

    def rows_and_looks(self, tokens: Sequence[str], kinds: Sequence[Language | Mark]) -> tuple[Ints, Ints]:
        return np.divmod(np.fromiter(map(self._code, tokens, kinds, strict=True), np.int64, len(tokens)), LOOKS)

    def marking(self, words: Iterable[str]) -> Bools:
        """For each row, whether it is one of these."""
        marks = np.zeros(len(self), bool)
        marks[[self.words[word] for word in words if word in self.words]] = True
        return marks

    def sound(self, token: str) -> int:
        key, sounds, usage = sound_key(token), self._sounds, self.usage
        if usage.read_with_vowel.match(token):
            return Sound.VOWEL
        is_spelt_out = key not in sounds and key.islower() and usage.spelt_out.search(token.lower())
        if is_spelt_out or usage.read_both_ways.match(token):
            return Sound.EITHER
        while key and key not in sounds:
            key = key[:-1]
        return sounds.get(key, Sound.EITHER)

    def article_before(self, token: str) -> str:
        """Empty where the sound is not known."""
        sound = self.sound(token) if token[0].isalnum() else Sound.EITHER
        # Capitals may be read out one by one, or be a word: an UNSET value, a SPA.
        is_word = token.isupper() and token.lower() in self.words
        if sound == Sound.EITHER or (is_word and self.sound(token.lower()) not in (sound, Sound.EITHER)):
            return ""
        return self.usage.articles[sound == Sound.VOWEL]

    def _row_and_look(self, token: str, kind: Language | Mark) -> int:
        """As one number, since an array is made much sooner from those."""
        is_word = kind is self.language
        # Most words are typed as their keys are, so no rule would change them.
        row: int | None = self.words.get(token.lower()) if is_word else None
        if row is None:
            row = self._row(symbol_of(token, kind, self.language))
        return row * LOOKS + (case_of(token) * SOUNDS + self.sound(token) if is_word or kind is Mark.NUMBER else 0)

    def _row(self, symbol: str) -> int:
        if symbol in self.words:
            return int(self.words[symbol])
        for length in ENDING_LENGTHS:
            if (ending := ending_of(symbol, length)) in self.words:
                return int(self.words[ending])
        return int(self.words[RARE])
