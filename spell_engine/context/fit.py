"""Every context model's view of the words that could stand in a place, as features for a ranker."""

from typing import NamedTuple

import numpy as np

from spell_engine.arrays import Bools, Floats, Ints
from spell_engine.context.ngrams import ATTRACTIONS, NGRAM_FEATURES, PAIR_COUNTS, TRIPLE_SURPRISES, Ngrams
from spell_engine.context.vectors import WindowNetwork, Word2Vec
from spell_engine.context.windows import OFFSETS, REACH
from spell_engine.packs import Pack
from spell_engine.words.lexicon import Lexicon, byte_to_log
from spell_engine.words.reading import Reading, Shape
from spell_engine.words.tokens import FIRST_WORD, Mark

_TELLING_MARKS = np.array([Mark.NOTHING, Mark.UNKNOWN, Mark.STOP, Mark.HYPHEN, Mark.QUOTE, Mark.NUMBER, Mark.OTHER])


class Options(NamedTuple):
    """Words to try in the place of tokens `start` to `end`, inclusive. Each is one word, or two after a split."""

    start: Ints
    end: Ints
    first_id: Ints
    last_id: Ints
    row: Ints
    frame: Ints


class Fit(NamedTuple):
    features: Floats
    # Whether the counts know each option after its left neighbour, and before its right one.
    attested: Bools


class ContextModel:
    def __init__(self, pack: Pack, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.ngrams = Ngrams(pack, lexicon)
        self._word2vec = Word2Vec(pack)
        self._network = WindowNetwork(pack)

    def compare(self, reading: Reading, places: Ints, owners: Ints, options: Options) -> Fit:
        """How each option fits, beside the word that is typed at `places[owner]`."""
        ids = reading.ids[places]
        typed = Options(places, places, ids, ids, reading.rows[places], reading.frames[places])
        fits = self.fits(reading, Options(*map(np.concatenate, zip(typed, options, strict=True))))
        typed_fit, option_fit = fits[: len(places)][owners], fits[len(places) :]
        gains = option_fit - typed_fit
        summary = [gains[:, part].sum(axis=1, keepdims=True) for part in (ATTRACTIONS, TRIPLE_SURPRISES)]
        surroundings = self._surroundings(reading, places)[owners]
        features = np.concatenate([option_fit, typed_fit, *summary, gains[:, NGRAM_FEATURES:], surroundings], axis=1)
        attested = (option_fit[:, PAIR_COUNTS] > 0) & (option_fit[:, ATTRACTIONS] > 1)
        return Fit(features, attested)

    def fits(self, reading: Reading, options: Options) -> Floats:
        """Each option's own features. One that ends before it starts stands between two tokens."""
        # A span is one token, or in one call either none or two, so the sum of its ends names it.
        _, first, span_of = np.unique(options.start + options.end, return_index=True, return_inverse=True)
        around = np.where(OFFSETS < 0, options.start[first, None], options.end[first, None]) + OFFSETS
        rows, ids = reading.rows[around], reading.ids[around][span_of]
        before, after = ids[:, REACH - 2 : REACH], ids[:, REACH : REACH + 2]
        network = self._network.contexts(rows, reading.frames[around])[span_of]
        others = [
            self._word2vec.scores(self._word2vec.contexts(rows)[span_of], options.row),
            self._network.scores(network, options.row, options.frame),
            byte_to_log(self._lexicon.counts[options.first_id]),
        ]
        ngrams = self.ngrams.features(before, options.first_id, options.last_id, after)
        return np.ascontiguousarray(np.concatenate([ngrams, others]).T)

    def _surroundings(self, reading: Reading, places: Ints) -> Floats:
        around = places[:, None] + OFFSETS
        sides, shape = around[:, REACH - 1 : REACH + 1], reading.shapes[places, None]
        ids = reading.ids[sides]
        columns = [
            byte_to_log(self._lexicon.counts[ids]),
            (ids[:, None] == _TELLING_MARKS[:, None]).reshape(len(ids), -1),
            ids < FIRST_WORD,
            reading.doubtful[sides],
            reading.shapes[sides] != Shape.LOWER,
            shape == Shape.CAPITALISED,
            shape == Shape.UPPER,
            (shape != Shape.LOWER) & (ids[:, :1] != int(Mark.STOP)) & (ids[:, :1] != int(Mark.NOTHING)),
            (reading.ids[around] == int(Mark.NOTHING)).sum(axis=1, keepdims=True),
        ]
        return np.concatenate(columns, axis=1, dtype=np.float32)
