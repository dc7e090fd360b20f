"""One pack's tagger at work."""

from collections.abc import Sequence
from itertools import accumulate, chain
from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np

from spell_engine.arrays import Floats, Ints
from spell_engine.context.vectors import Vectors
from spell_engine.speller import Speller
from spell_engine.tagger.features import PART, FeatureMaker
from spell_engine.tagger.network import LAYERS, affine, tag_scores
from spell_engine.tagger.rules import TaggingRules
from spell_engine.tagger.splitting import Splitter

GAP = ""  # between two sentences
_AT_ONCE = 2048  # tokens, so that the layers' outputs stay in the cache however long a sentence is
_TOKENS_REMEMBERED = 40_000


def rows_of(codes: Ints, known: Ints) -> Ints:
    """Each code's place among the sorted `known` ones, or 0, which is the row of zeros."""
    rows = np.minimum(np.searchsorted(known, codes), len(known) - 1)
    return np.where(known[rows] == codes, rows, 0)


class TagModel:
    def __init__(self, speller: Speller) -> None:
        pack = speller.pack
        self.tags: list[str] = pack.values[PART]["tags"]
        self.rules = TaggingRules(speller.language)
        self.splitter = Splitter(self.rules)
        self._features = FeatureMaker(speller, pack)
        self._codes, self._embeddings = pack.array("tagger_codes"), Vectors(pack, "tagger_embeddings")
        self._projection, *self._layers = (
            pack.array(f"tagger_layer_{number}").astype(np.float32) for number in range(LAYERS + 2)
        )
        self._states = np.zeros((_TOKENS_REMEMBERED, self._projection.shape[1]), np.float32)
        self._row_of, self._lock = {GAP: 0}, Lock()

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        tokens = list(chain.from_iterable((*sentence, GAP) for sentence in sentences))
        tags: list[str] = []
        for start in range(0, len(tokens), _AT_ONCE):
            # Each layer sees one token further.
            margin = min(start, LAYERS)
            best = self.scores(tokens[start - margin : start + _AT_ONCE + LAYERS])[margin:][:_AT_ONCE].argmax(axis=1)
            tags += map(self.tags.__getitem__, best.tolist())
        starts = accumulate((len(sentence) + 1 for sentence in sentences), initial=0)
        return [tags[start : start + len(sentence)] for start, sentence in zip(starts, sentences, strict=False)]

    def scores(self, tokens: Sequence[str]) -> Floats:
        """Of each tag, for a few thousand tokens at most."""
        with self._lock:
            rows = self._remembered(tokens)
            states = self._states[rows]
        return tag_scores(states, (rows > 0).astype(np.float32)[:, None], self._layers)

    def _remembered(self, tokens: Sequence[str]) -> Ints:
        """The row of `_states` that holds each token's vector."""
        if len(self._row_of) + len(tokens) > _TOKENS_REMEMBERED:
            self._row_of = {GAP: 0}
        if new := [token for token in dict.fromkeys(tokens) if token not in self._row_of]:
            first, features = len(self._row_of), self._features(new)
            sums = self._embeddings[rows_of(features.codes, self._codes)].sum(axis=1)
            self._states[first : first + len(new)] = sums + affine(features.vectors, self._projection)
            self._row_of.update(zip(new, range(first, first + len(new)), strict=True))
        return np.fromiter(map(self._row_of.__getitem__, tokens), np.int64, len(tokens))


_MODELS: WeakKeyDictionary[Speller, TagModel] = WeakKeyDictionary()


def model_of(speller: Speller) -> TagModel | None:
    """None if its pack has no tagger."""
    if speller not in _MODELS and speller.pack.has(PART):
        _MODELS[speller] = TagModel(speller)
    return _MODELS.get(speller)
