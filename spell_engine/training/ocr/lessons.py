"""What the OCR ranker learns from: the lattices of scanned paragraphs, with the true reading marked."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein

from spell_engine.arrays import Bools
from spell_engine.ocr.channel import Channel
from spell_engine.ocr.lattice import Lattice, Lattices
from spell_engine.ocr.page import Page
from spell_engine.speller import Speller
from spell_engine.training.lessons import Lesson
from spell_engine.training.ocr.misreadings import Stretch, stretches
from spell_engine.training.ocr.pairs import Pair
from spell_engine.words.dictionary import Dictionary
from spell_engine.words.language import Language
from spell_engine.words.rules import composed
from spell_engine.words.stream import Stream
from spell_engine.words.tokens import Mark, Tokenizer

_PARAGRAPHS_AT_ONCE = 200


class Teacher:
    def __init__(self, speller: Speller, channel: Channel) -> None:
        self._speller, self._lattices = speller, Lattices(speller, channel)
        self._tokenizer = Tokenizer([speller.language])
        self._dictionary = Dictionary((), (), self._tokenizer)

    def lessons(self, pairs: Sequence[Pair], weight: float) -> Iterator[Lesson]:
        for start in range(0, len(pairs), _PARAGRAPHS_AT_ONCE):
            some = [Pair(*map(composed, pair)) for pair in pairs[start : start + _PARAGRAPHS_AT_ONCE]]
            page = Page(Stream([pair.scanned for pair in some], self._tokenizer), self._speller, self._dictionary)
            if lattice := self._lattices.of(page):
                is_right = self._right_rows(page, lattice, [list(stretches(pair)) for pair in some])
                _, firsts, sizes = np.unique(lattice.row_places, return_index=True, return_counts=True)
                is_error = np.logical_or.reduceat(is_right, firsts)
                weights = np.full(len(sizes), weight, np.float32)
                yield Lesson(lattice.features.astype(np.float16), is_right, sizes, weights, is_error)

    def _right_rows(self, page: Page, lattice: Lattice, aligned: list[list[Stretch]]) -> Bools:
        """At each token, the option that puts the most right."""
        starts = [[stretch.start for stretch in some] for some in aligned]
        merits = np.zeros(len(lattice.texts))
        for at, (first, last) in enumerate(zip(lattice.starts.tolist(), lattice.ends.tolist(), strict=True)):
            paragraph, start, end = (
                page.paragraph_of.item(first),
                page.offsets.item(first, 0),
                page.offsets.item(last, 1),
            )
            some = aligned[paragraph][
                bisect_right(starts[paragraph], start) - 1 : bisect_right(starts[paragraph], end - 1)
            ]
            scanned, true = " ".join(one.scanned for one in some), " ".join(one.true for one in some)
            if scanned != true:
                start, end = start - some[0].start, end - some[0].start
                merit = self._merit(scanned, true, start, end, composed(lattice.texts[at]))
                merits[at] = merit and merit - 0.01 * (last - first) - 1e-9 * at
        best = np.zeros(len(page.is_word))
        np.maximum.at(best, lattice.row_places, merits[lattice.row_options])
        return np.asarray((merits[lattice.row_options] == best[lattice.row_places]) & (best[lattice.row_places] > 0))

    def _merit(self, scanned: str, true: str, start: int, end: int, text: str) -> float:
        """The edits that `text` saves, if its words are true ones. Not finding any is right for a wrong token."""
        true_keys = self._keys(true)
        if not text:
            return 0.5 * (self._keys(scanned[start:end]) not in true_keys)
        if self._keys(text) not in true_keys:
            return 0
        mended = scanned[:start] + text + scanned[end:]
        return max(Levenshtein.distance(scanned, true) - Levenshtein.distance(mended, true), 0)

    def _keys(self, text: str) -> str:
        keys = []
        for token in self._tokenizer.tokens(text):
            kind = self._tokenizer.classify(token)
            keys.append(kind.key(token) if isinstance(kind, Language) else '"' if kind == Mark.QUOTE else token)
        return f" {' '.join(keys)} "
