"""Every reading of every span in some paragraphs, with what speaks for each: features for the ranker.

Word pairs and the channel score all the offers, and drop the hopeless. Their best guess at each wrong word then stands
in for it as a neighbour, while the slower context models weigh the rest.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from spell_engine.arrays import Bools, Floats, Ints, best_in_groups, ranges
from spell_engine.context.ngrams import ATTRACTIONS, NGRAM_FEATURES, TRIPLE_SURPRISES
from spell_engine.context.vectors import WindowNetwork, Word2Vec
from spell_engine.context.windows import OFFSETS, REACH
from spell_engine.ocr.channel import Channel
from spell_engine.ocr.offers import Offer, Offers, Span
from spell_engine.ocr.page import Page
from spell_engine.speller import Speller
from spell_engine.suggest.evidence import Evidence
from spell_engine.words.lexicon import byte_to_log
from spell_engine.words.rules import composed
from spell_engine.words.tokens import FIRST_WORD, Mark

_GATE, _GATE_FOR_NON_WORDS = -6.5, -13.0  # nats against the span as it was scanned
_MOST_OPTIONS = 7
_GOOD_GUESS = 0.5
_NEAR = 5  # tokens on either side
_REMEMBERED = 20_000
_NOT_FOUND = Offer("", "", Mark.NOTHING, Mark.NOTHING, 0, 0.0, 0.0, 0)
_KINDS = np.array([Mark.STOP, Mark.COMMA, Mark.QUOTE, Mark.HYPHEN, Mark.PAUSE, Mark.UNKNOWN])
_NEIGHBOURS = np.array([*_KINDS, Mark.NOTHING, Mark.NUMBER, Mark.OTHER, Mark.OPEN, Mark.CLOSE])

_Found = tuple[int, int, Span, Offer]  # with the first and last token


class Lattice(NamedTuple):
    """Option `i` puts `texts[i]` for the tokens from `starts[i]` to `ends[i]`, inclusive.

    An empty text stands for a reading that was not found. The ranker has a row for each option at each of its tokens.
    """

    starts: Ints
    ends: Ints
    texts: list[str]
    row_options: Ints
    row_places: Ints  # sorted
    features: Floats


class _Options(NamedTuple):
    starts: Ints
    ends: Ints
    first_ids: Ints
    last_ids: Ints
    numbers: Floats  # tokens, log share, cost and edits


class _Neighbours(NamedTuple):
    """How each token looks from before it and from after it, and to the vector models."""

    scanned: Ints  # the ids before any guess
    first_ids: Ints
    last_ids: Ints
    rows: Ints
    frames: Ints


class Lattices:
    def __init__(self, speller: Speller, channel: Channel) -> None:
        self._speller, self._channel, self.offers = speller, channel, Offers(speller, channel)
        self._word2vec, self._network = Word2Vec(speller.pack), WindowNetwork(speller.pack)
        non_words = speller.non_words
        self._evidence = Evidence(speller.language, speller.lexicon, speller.reader, non_words.generator)
        self._described: dict[str, Floats] = {}

    def of(self, page: Page) -> Lattice | None:
        """None where there is nothing to choose."""
        spans = list(page.spans())
        offered = self.offers.of([span for _, _, span in spans])
        found = [(*placed, offer) for placed, some in zip(spans, offered, strict=True) for offer in some]
        reading = page.reading
        is_odd = page.is_word & (~page.is_settled | reading.misencoded)
        shares = self.offers.log_shares(page.keys, [word.id for word in reading.words])[reading.stream.distinct_of]
        neighbours = _Neighbours(*np.array([reading.ids, reading.ids, reading.ids, reading.rows, reading.frames]))
        gains = np.zeros(0, np.float32)
        if found:
            options = _columns(found)
            gains = self._gains(options, shares, neighbours)
            self._guess(found, options, gains, is_odd | page.is_mark, neighbours)
            gains = self._gains(options, shares, neighbours)
            gate = np.where(_sums(is_odd, options) > 0, _GATE_FOR_NON_WORDS, _GATE)
            kept = best_in_groups(options.starts * 3 + options.ends - options.starts, gains, _MOST_OPTIONS)
            kept = kept[gains[kept] > gate[kept]]
            found, gains = [found[at] for at in kept.tolist()], gains[kept]
        # Any token that has an option, or is no word, may also be something that was not found.
        unsure = {place for start, end, _, _ in found for place in range(start, end + 1)}
        unsure.update(np.flatnonzero(is_odd).tolist())
        if not unsure:
            return None
        found += [(place, place, Span(""), _NOT_FOUND) for place in sorted(unsure)]
        gains = np.pad(gains, (0, len(unsure)), constant_values=_GATE_FOR_NON_WORDS)
        options = _columns(found)
        places, owners = ranges(options.starts, options.ends - options.starts + 1)
        order = np.argsort(places, kind="stable")
        places, owners = places[order], owners[order]
        best = np.full(len(shares), _GATE_FOR_NON_WORDS, np.float32)
        np.maximum.at(best, places, gains[owners])
        of_options = np.column_stack(
            [
                gains.clip(-15, 25),
                options.numbers,
                _sums(shares, options),
                *self._fits(page, found, options, neighbours),
                *self._spellings(page, found, options, shares),
                *self._surroundings(page, options, neighbours, best),
            ]
        ).astype(np.float32)
        of_rows = [
            best[places].clip(-15, 25),
            (gains[owners] - best[places]).clip(-15, 0),
            places > options.starts[owners],
            places < options.ends[owners],
            page.is_mark[places],
            page.is_settled[places],
            shares[places],
        ]
        features = np.column_stack([of_options[owners], *of_rows]).astype(np.float32, copy=False)
        return Lattice(options.starts, options.ends, [one[3].text for one in found], owners, places, features)

    def _gains(self, options: _Options, shares: Floats, neighbours: _Neighbours) -> Floats:
        """How much likelier than the scanned span each option is, by the channel and the counts of words and pairs."""
        attraction, ids = self._speller.ngrams.attraction, neighbours.scanned
        left, right = neighbours.last_ids[options.starts - 1], neighbours.first_ids[options.ends + 1]
        tokens, log_shares, costs, _ = options.numbers.T
        inner = attraction(options.first_ids, options.last_ids) * (tokens == 2)
        offered = log_shares + attraction(left, options.first_ids) + inner + attraction(options.last_ids, right)
        links = np.pad(attraction(ids[:-1], ids[1:]), (0, 1))
        scanned = _sums(shares + links, options) - links[options.ends]
        scanned += attraction(left, ids[options.starts]) + attraction(ids[options.ends], right)
        return np.asarray(offered - costs - scanned, np.float32)

    def _guess(
        self, found: list[_Found], options: _Options, gains: Floats, may_change: Bools, neighbours: _Neighbours
    ) -> None:
        good = np.flatnonzero((options.starts == options.ends) & may_change[options.starts] & (gains > _GOOD_GUESS))
        for at in good[best_in_groups(options.starts[good], gains[good], 1)].tolist():
            place, _, _, offer = found[at]
            neighbours.first_ids[place], neighbours.last_ids[place] = offer.first_id, offer.last_id
            neighbours.rows[place], neighbours.frames[place] = self._vector_of(offer)

    def _vector_of(self, offer: Offer) -> tuple[int, int]:
        if not offer.key:
            return offer.first_id, 0
        return self._speller.reader.vector_of(offer.key, self._speller.lexicon.id(offer.key))

    def _fits(self, page: Page, found: list[_Found], options: _Options, neighbours: _Neighbours) -> Iterator[Floats]:
        """What the context models say of each option, of the span as it was scanned, and of the difference."""
        reading, (starts, ends, first_ids, last_ids, _) = page.reading, options
        _, first, span_of = np.unique(starts * 3 + ends - starts, return_index=True, return_inverse=True)
        around = np.where(OFFSETS < 0, starts[first, None], ends[first, None]) + OFFSETS
        before = neighbours.last_ids[around[:, REACH - 2 : REACH]]
        after = neighbours.first_ids[around[:, REACH : REACH + 2]]
        topics = self._word2vec.contexts(neighbours.rows[around])
        windows = self._network.contexts(neighbours.rows[around], neighbours.frames[around])

        def fit(spans: Ints, first_ids: Ints, last_ids: Ints, rows: Ints, frames: Ints) -> Floats:
            counted = self._speller.ngrams.features(before[spans], first_ids, last_ids, after[spans])
            vectors = self._word2vec.scores(topics[spans], rows), self._network.scores(windows[spans], rows, frames)
            return np.column_stack([*counted, *vectors])

        head, tail = starts[first], ends[first]
        main = np.where(page.is_word[head], head, tail)
        scanned = fit(
            np.arange(len(first)), reading.ids[head], reading.ids[tail], reading.rows[main], reading.frames[main]
        )
        offered = fit(span_of, first_ids, last_ids, *np.array([self._vector_of(one[3]) for one in found]).T)
        gains = offered - scanned[span_of]
        yield from (offered, scanned[span_of], gains[:, NGRAM_FEATURES:])
        yield from (gains[:, columns].sum(axis=1) for columns in (ATTRACTIONS, TRIPLE_SURPRISES))
        attraction = self._speller.ngrams.attraction
        yield attraction(first_ids, last_ids) * (options.numbers[:, 0] == 2)
        yield attraction(reading.ids[starts], reading.ids[ends]) * (ends > starts)

    def _spellings(self, page: Page, found: list[_Found], options: _Options, shares: Floats) -> Iterator[Floats]:
        """What the letters and the lists say of the rarest word on either side."""
        reading, (starts, ends, first_ids, last_ids, _) = page.reading, options
        oddness = np.where(page.is_word, shares, np.inf)
        rarest = np.where(oddness[starts] <= oddness[ends], starts, ends)
        scanned_keys = [page.keys[token] for token in reading.stream.distinct_of[rarest].tolist()]
        offered_keys = [one[3].key for one in found]
        yield from (self._descriptions(scanned_keys), self._descriptions(offered_keys))
        rows = []
        joiners = self._speller.language.joiners or "\0"
        for (_, _, span, offer), key in zip(found, scanned_keys, strict=True):
            scanned, text = composed("".join(span[:3])), composed(offer.text)
            rows.append(
                (
                    self._channel.log_chance(text, scanned, span.sides),
                    max(-3, min(len(text) - len(scanned), 3)),
                    key == offer.key,
                    text.count(" ") - scanned.count(" "),
                    text.count(joiners) - scanned.count(joiners),
                    text[:1].isupper(),
                    not text,
                )
            )
        yield np.array(rows, np.float32)
        for ids in (first_ids, last_ids, reading.ids[starts], reading.ids[ends]):
            yield np.column_stack([ids[:, None] == _KINDS, ids >= FIRST_WORD])
        standings, shapes = reading.standings[rarest, None], reading.shapes[rarest, None]
        yield np.column_stack([standings == [1, 2, 3], shapes == [1, 2], reading.misencoded[rarest], ends - starts])

    def _descriptions(self, keys: list[str]) -> Floats:
        if len(self._described) > _REMEMBERED:
            self._described = {}
        if new := [key for key in dict.fromkeys(keys) if key not in self._described]:
            words = [key or "-" for key in new]
            rows = self._evidence.for_words(words, [[] for _ in new], self._speller.non_words.letters.costs(words))
            self._described.update(zip(new, rows * np.array([[bool(key)] for key in new]), strict=True))
        return np.array([self._described[key] for key in keys])

    def _surroundings(self, page: Page, options: _Options, neighbours: _Neighbours, best: Floats) -> Iterator[Floats]:
        """The tokens on either side, the ends of the sentence and of quotations, and how badly the rest was scanned."""
        reading, (starts, ends, *_) = page.reading, options
        for ids, places in ((neighbours.last_ids, starts - 1), (neighbours.first_ids, ends + 1)):
            side = ids[places]
            log_counts = byte_to_log(self._speller.lexicon.counts[side])
            yield np.column_stack(
                [side[:, None] == _NEIGHBOURS, log_counts, reading.shapes[places] > 0, best[places].clip(-8, 8)]
            )
        yield np.column_stack([page.is_glued[starts - 1], page.is_glued[ends]])
        for borders in (reading.ids == Mark.STOP, reading.ids == Mark.COMMA, np.zeros_like(page.is_word)):
            stops = np.flatnonzero(borders | (reading.ids == Mark.NOTHING))
            yield np.log(starts - stops[np.searchsorted(stops, starts) - 1], dtype=np.float32).clip(0, 4.5)
            yield np.log(stops[np.searchsorted(stops, ends, "right")] - ends, dtype=np.float32).clip(0, 4.5)
        # A quotation mark or bracket that has its partner is no speck.
        halves = (page.first_of[starts], starts - 1), (ends + 1, page.last_of[ends])
        for first, last in halves:
            half = options._replace(starts=first, ends=last)
            quotes, opened, closed = (_sums(reading.ids == kind, half) for kind in (Mark.QUOTE, Mark.OPEN, Mark.CLOSE))
            yield np.column_stack([quotes % 2, quotes > 0, (opened - closed).clip(-1, 1)])
        doubts = 1 / (1 + np.exp(-best.clip(-20, 20) / 1.5))
        is_odd = page.is_word & ~page.is_settled
        paragraphs = page.paragraph_of[starts]
        words = np.bincount(page.paragraph_of, page.is_word)[paragraphs]
        near = options._replace(
            starts=(starts - _NEAR).clip(page.first_of[starts]), ends=(ends + _NEAR).clip(0, page.last_of[ends])
        )
        for signs in (
            doubts * is_odd,
            doubts * page.is_mark,
            doubts * page.is_settled,
            (best > 4) * 1.0,
            reading.misencoded,
            is_odd,
        ):
            own = _sums(signs, options)
            others = (np.bincount(page.paragraph_of, signs)[paragraphs] - own).clip(0)
            yield np.column_stack([np.log1p(others).clip(0, 2.5), 10 * others / (words + 5), _sums(signs, near) - own])
        yield np.log1p(words, dtype=np.float32).clip(0, 5)


def _columns(found: list[_Found]) -> _Options:
    table = np.array([(start, end, *offer[2:]) for start, end, _, offer in found], np.float64)
    starts, ends, first_ids, last_ids = table[:, :4].astype(np.int64).T
    return _Options(starts, ends, first_ids, last_ids, table[:, 4:].astype(np.float32))


def _sums(values: Floats | Bools, options: _Options) -> Floats:
    """Over each option's tokens."""
    totals = np.concatenate([[0], np.cumsum(values, dtype=np.float64)])
    return np.asarray(totals[options.ends + 1] - totals[options.starts], np.float32)
