"""Scanned paragraphs as one language reads them, and the spans of them that may have been misread."""

import unicodedata
from collections.abc import Iterator

import numpy as np

from spell_engine.arrays import Bools, Ints
from spell_engine.ocr.offers import Span
from spell_engine.speller import Speller
from spell_engine.words.dictionary import Dictionary
from spell_engine.words.language import Language
from spell_engine.words.reading import Standing
from spell_engine.words.rules import composed
from spell_engine.words.stream import Stream
from spell_engine.words.tokens import Mark

_LONGEST_MARK = 2
_CLINGING = (Mark.STOP, Mark.COMMA, Mark.CLOSE)  # No space is printed before these.


class Page:
    """Each array has an item for each token of the stream. Only words and marks can be changed."""

    def __init__(self, stream: Stream, speller: Speller, dictionary: Dictionary) -> None:
        self.reading, checked = speller.read(stream)
        reading, language, count = self.reading, speller.language, len(stream.tokens)
        self._language = language
        self.keys = [word.key for word in reading.words]
        """Of each distinct token."""

        has_key = np.array([bool(key) for key in self.keys])[stream.distinct_of]
        is_native = np.zeros(count, bool)
        is_native[checked] = True
        # A capital inside a word is left alone in typed text, but is a common misreading.
        is_native |= has_key & (reading.standings == Standing.UNCHECKED)
        self.is_word: Bools = np.zeros(count, bool)
        self.is_word[dictionary.without_own(np.flatnonzero(is_native), reading, language, speller.lexicon)] = True
        self.is_settled: Bools = self.is_word & (reading.standings == Standing.SETTLED)

        firsts = np.array(stream.starts)
        self.paragraph_of: Ints = (np.searchsorted(firsts, np.arange(count), "right") - 1).clip(0)
        self.first_of: Ints = firsts[self.paragraph_of]
        self.last_of: Ints = np.append(firsts[1:] - 1, count - 1)[self.paragraph_of]
        is_token = np.array([not token.isspace() for token in stream.distinct])[stream.distinct_of]
        self.offsets: Ints = np.full((count, 2), -2)
        """Where each starts and ends in its paragraph."""

        self.offsets[is_token] = [stream.locate(place)[1:] for place in np.flatnonzero(is_token).tolist()]
        self._gaps = np.append(self.offsets[1:, 0] - self.offsets[:-1, 1], -1)
        self._gaps[~(is_token & np.roll(is_token, -1))] = -1
        self.is_glued: Bools = self._gaps == 0
        """Whether the next token follows with no space."""

        self._is_any_word = np.array([isinstance(kind, Language) for kind in stream.kinds])[stream.distinct_of]
        is_sign = [len(token) <= _LONGEST_MARK and not any(map(str.isalnum, token)) for token in stream.distinct]
        self.is_mark: Bools = np.array(is_sign)[stream.distinct_of] & is_token & ~self._is_any_word
        self.is_mark &= is_native[self._leading_words()]
        # A sign before or inside a number is part of its value.
        self.is_mark &= ~(self.is_glued & (np.roll(reading.ids, -1) == Mark.NUMBER))

    def spans(self) -> Iterator[tuple[int, int, Span]]:
        """Each with its first and last token."""
        stream, ids = self.reading.stream, self.reading.ids.tolist()
        tokens, gaps = stream.tokens, self._gaps.tolist()
        is_word, is_settled, is_any_word = self.is_word.tolist(), self.is_settled.tolist(), self._is_any_word.tolist()
        for place in np.flatnonzero(self.is_word).tolist():
            yield place, place, Span(tokens[place])
            if is_word[place + 1] and self._is_one_space(place):
                yield place, place + 1, Span(tokens[place], " ", tokens[place + 1])
        for place in np.flatnonzero(self.is_mark).tolist():
            follows, precedes = (
                is_any_word[place - 1] and not gaps[place - 1],
                is_any_word[place + 1] and not gaps[place],
            )
            yield place, place, Span("", tokens[place], "", (follows, precedes))
            if ids[place] in _CLINGING and is_word[place - 1] and not precedes and self._is_one_space(place - 1):
                yield place - 1, place, Span(tokens[place - 1], f" {tokens[place]}")
            start, end = place - follows, place + precedes
            # A hyphen between two words is the author's: to-day.
            is_compound = ids[place] == Mark.HYPHEN and follows == precedes and is_settled[start] and is_settled[end]
            if start < end and all(is_word[side] for side in (start, end) if side != place) and not is_compound:
                yield start, end, Span(tokens[start] * follows, tokens[place], tokens[end] * precedes)

    def wrongly_lettered(self) -> dict[int, str]:
        """The words whose letters are in the wrong encoding, each mended. The space of a cut-off affix is kept."""
        stream, misencoded, mended = self.reading.stream, self.reading.misencoded.tolist(), {}
        for place, token in enumerate(stream.tokens):
            if misencoded[place] or (" " in token and stream.kinds[stream.distinct_of[place]] is self._language):
                text = " ".join(self._language.standard(part)[0] for part in token.split(" "))
                # Two words that only look like one with its affix are in the language of their neighbours.
                are_apart = not self.reading.word(place).key and self.is_word[place - 1 : place + 2].any()
                if (" " not in token or text != composed(token)) and (self.is_word[place] or are_apart):
                    mended[place] = unicodedata.normalize("NFC", text)
        return mended

    def _is_one_space(self, before: int) -> bool:
        """Between that token and the next: not a tab, nor masked markup."""
        paragraph = self.reading.stream.paragraphs[self.paragraph_of.item(before)]
        return self._gaps.item(before) == 1 and paragraph[self.offsets.item(before, 1)] == " "

    def _leading_words(self) -> Ints:
        """A mark is in the language of the word before it, or of the paragraph's first word. 0 where there is none."""
        words = np.concatenate([[0], np.flatnonzero(self._is_any_word), [len(self._is_any_word)]])
        after = np.searchsorted(words, np.arange(len(self._is_any_word)), "right")
        leading = np.where(words[after - 1] >= self.first_of, words[after - 1], words[after])
        return np.where(leading <= self.last_of, leading, 0)
