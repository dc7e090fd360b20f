"""A batch of paragraphs as one run of tokens."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np

from spell_engine.arrays import Ints
from spell_engine.context.windows import GAP
from spell_engine.words.language import Language
from spell_engine.words.tokens import Mark, Tokenizer, token_for

GAP_TOKENS = list(map(token_for, GAP))
GAP_MARKS = dict(zip(GAP_TOKENS, GAP, strict=True))


class Stream:
    def __init__(self, paragraphs: Sequence[str], tokenizer: Tokenizer) -> None:
        self.paragraphs, self._tokenizer = paragraphs, tokenizer
        self.tokens: list[str] = []
        self.starts: list[int] = []
        for paragraph in paragraphs:
            tokens = tokenizer.tokens(paragraph)
            # A word alone does not open a sentence.
            self.tokens += GAP_TOKENS if len(tokens) > 1 else GAP_TOKENS[:1] * len(GAP)
            self.starts.append(len(self.tokens))
            self.tokens += tokens
        self.tokens += GAP_TOKENS
        numbers: dict[str, int] = defaultdict(count().__next__)
        self.distinct_of: Ints = np.fromiter(map(numbers.__getitem__, self.tokens), np.int64, len(self.tokens))
        self.distinct = list(numbers)
        self.kinds: list[Language | Mark] = list(map(tokenizer.classify, numbers))
        self._spans: dict[int, list[tuple[int, int]]] = {}

    def locate(self, place: int) -> tuple[int, int, int]:
        """A token's paragraph, and its start and end there. Most paragraphs are right, and never asked."""
        paragraph = bisect_right(self.starts, place) - 1
        if paragraph not in self._spans:
            self._spans[paragraph] = self._tokenizer.spans(self.paragraphs[paragraph])
        return paragraph, *self._spans[paragraph][place - self.starts[paragraph]]

    def one_space_after(self, place: int) -> bool:
        """Whether a single space parts this token from the next, which is in the same paragraph."""
        paragraph, _, end = self.locate(place)
        return self.paragraphs[paragraph][end : self.locate(place + 1)[1]] == " "
