"""What the tagger knows of each token alone: its letters, its place in the lexicon, and the pack's vectors for it."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple
from zlib import crc32

import numpy as np

from spell_engine.arrays import Floats, Ints
from spell_engine.context.vectors import Vectors
from spell_engine.packs import Pack
from spell_engine.speller import Speller
from spell_engine.words.lexicon import LISTINGS
from spell_engine.words.tokens import LONGEST_WORD, Mark, Tokenizer

PART = "tagger"
_LISTED = sum(LISTINGS.values())
_COUNT_STEP = 6
_LONG = 12


class Features(NamedTuple):
    codes: Ints  # a column for each kind of feature; no code occurs in two columns
    vectors: Floats


class FeatureMaker:
    def __init__(self, speller: Speller, part: Pack) -> None:
        """`part` holds the tagger's own files. In training it is not the speller's pack yet."""
        self._language, self._lexicon, self._reader = speller.language, speller.lexicon, speller.reader
        self._tokenizer = Tokenizer([speller.language])
        self._letter = re.compile(f"[{speller.language.letters}]")
        self._classes = speller.pack.array("classes")
        self._by_row = [
            Vectors(speller.pack, name)
            for name in ("network_words", "network_neighbours", "word2vec_inputs", "word2vec_outputs")
        ]
        self._by_frame = [Vectors(speller.pack, f"network_{name}_frames") for name in ("word", "neighbour")]
        self._neighbours = Vectors(part, "tagger_neighbours")
        has_neighbours = self._lexicon.counts >= part.values[PART]["least_count"]
        self._neighbour_rows = np.cumsum(has_neighbours, dtype=np.int32) * has_neighbours

    def __call__(self, tokens: Sequence[str]) -> Features:
        table = np.array(list(map(self._numbers, tokens)), np.int64)
        ids, rows, frames = table[:, :3].T
        entries = np.column_stack([ids, rows])
        flags, counts = self._lexicon.flags[entries] & _LISTED, self._lexicon.counts[ids] // _COUNT_STEP
        codes = np.column_stack([table[:, 1:], flags, self._classes[entries], counts])
        vectors = [one[rows] for one in self._by_row]
        for vector, by_frame in zip(vectors, self._by_frame, strict=False):
            vector += by_frame[frames]
        neighbours = self._neighbours[self._neighbour_rows[ids].astype(np.int64)]
        return Features(codes << 8 | np.arange(codes.shape[1]), np.hstack([*vectors, neighbours]))

    def _numbers(self, token: str) -> list[int]:
        token = token[-LONGEST_WORD:]
        if self._language.word.fullmatch(token):
            key, shape = self._language.key(token), "w" if token == token.lower() else "W"
            index, row, frame = self._looked_up(key)
        else:
            key, shape, (index, row, frame) = self._other(unicodedata.normalize("NFC", token))
        parts = (key, shape, key[:1], key[:2], key[:3], key[:4], key[-1:], key[-2:], key[-3:], key[-4:], key[-5:])
        return [index, row, frame, min(len(key), _LONG), *[crc32(one.encode(errors="replace")) for one in parts]]

    def _looked_up(self, key: str) -> tuple[int, int, int]:
        index = self._lexicon.id(key)
        return index, *self._reader.vector_of(key, index)

    def _other(self, token: str) -> tuple[str, str, tuple[int, int, int]]:
        shape = "".join(kind for kind, _ in groupby(map(self._kind_of, token)))
        if "w" in shape:
            # Its last part says what it is: ট্রেড-ইউনিয়নকে, ১০টি.
            parts = self._language.word.findall(token) or [token]
            return self._language.key(token), shape[-4:], self._looked_up(self._language.key(parts[-1]))
        kind = self._tokenizer.classify(token) if token else Mark.OTHER
        mark = kind if isinstance(kind, Mark) else Mark.OTHER
        # Which foreign word, number or picture it is does not matter, and any that is new must do as well.
        return shape, shape[-4:], (mark, mark, 0)

    def _kind_of(self, character: str) -> str:
        if self._letter.match(character):
            return "w"
        category = unicodedata.category(character)
        if category == "Nd":
            return "9" if character.isascii() else "8"
        if category[0] in "LM" and not "\ufe00" <= character <= "\ufe0f":
            return "a"
        # Corpora mix the danda with the numeral that looks like it.
        return character if category[0] == "P" else "।" if character == "৷" else "="
