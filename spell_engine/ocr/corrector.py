"""One language's OCR model at work: the probability of each reading, and the best reading of a paragraph."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spell_engine.arrays import Floats
from spell_engine.errors import PackError
from spell_engine.findings import Code
from spell_engine.ocr.channel import Channel
from spell_engine.ocr.lattice import Lattice, Lattices
from spell_engine.ocr.page import Page
from spell_engine.speller import Speller
from spell_engine.suggest.ranker import LAYERS, activations, shares
from spell_engine.words.rules import composed
from spell_engine.words.tokens import Mark

PART = "ocr"
_WORTH_LISTING = 0.005
# A reading is taken if it is this likely, and this many times likelier than the scanned one.
_LEAST_PROBABILITY = 0.25
_LEAST_ODDS = {Code.UNKNOWN_WORD: 1.0, Code.ORTHOGRAPHY: 0.5, Code.WRONG_WORD: 2.5}


class Alternative(NamedTuple):
    """Another reading of `start:end` in a paragraph. An empty `text` stands for one that was not found."""

    start: int
    end: int
    text: str
    probability: float
    as_scanned: float
    """The probability that the span is right as it is."""

    code: Code
    tokens: int = 1


def stored_channel(speller: Speller) -> Channel:
    language = speller.language
    if not speller.pack.has(PART):
        advice = f"add [[ocr]] sources to its recipe, and run shuddho train {language.folder} --only ocr"
        raise PackError(f"The {language.code} pack has no model of scanned text: {advice}", language.code)
    stored = speller.pack.json("ocr_channel")
    return Channel(language, stored["errors"], {site: dict(some) for site, some in stored["undoings"].items()})


class Corrector:
    def __init__(self, speller: Speller) -> None:
        self.channel = stored_channel(speller)
        self._lexicon = speller.lexicon
        self._lattices = Lattices(speller, self.channel)
        self._layers = [speller.pack.array(f"ocr_ranker_{depth}") for depth in range(LAYERS)]

    def alternatives(self, page: Page) -> Iterator[tuple[int, Alternative]]:
        """Each with its paragraph."""
        lattice, lettered = self._lattices.of(page), page.wrongly_lettered()
        left_over = np.ones(len(page.is_word))
        if lattice:
            chances = self._chances(page, lattice)
            left_over -= np.bincount(lattice.row_places, chances, len(left_over))
            # What no other reading claims of a word in the wrong encoding goes to the same one in the right letters.
            unchanged = left_over.copy()
            unchanged[list(lettered)] = 0
            yield from self._listed(page, lattice, chances, unchanged)
        for place, text in lettered.items():
            start, end = page.offsets[place].tolist()
            if (probability := left_over.item(place)) > _WORTH_LISTING:
                yield page.paragraph_of.item(place), Alternative(start, end, text, probability, 0, Code.ORTHOGRAPHY)

    def _chances(self, page: Page, lattice: Lattice) -> Floats:
        """Of each row."""
        places, options = lattice.row_places, lattice.row_options
        chances = shares(activations(self._layers, lattice.features)[-1][:, 0], places)
        # An older spelling is in no list of words, but that is no reason to doubt it.
        for row in np.flatnonzero((page.is_word & ~page.is_settled)[places]).tolist():
            token = page.reading.stream.tokens[places.item(row)]
            if not lattice.texts[options.item(row)] and self._lattices.offers.is_older_spelling(token):
                chances[row] = 0
        # A word in the wrong encoding is never right as it is. A space for a half-space may be the author's.
        left_over = 1 - np.bincount(places, chances)[places]
        for row in np.flatnonzero(page.reading.misencoded[places] & (lattice.starts == lattice.ends)[options]).tolist():
            place, text = places.item(row), lattice.texts[options.item(row)]
            if " " not in page.reading.stream.tokens[place] and _code(page, place, place, text) is Code.ORTHOGRAPHY:
                chances[row] += left_over[row]
        return chances

    def _listed(
        self, page: Page, lattice: Lattice, chances: Floats, unchanged: NDArray[np.float64]
    ) -> Iterator[tuple[int, Alternative]]:
        """`unchanged` is the probability of each token that it is right as it is."""
        places, options = lattice.row_places, lattice.row_options
        # The tokens of a join each have their say.
        tokens = np.bincount(options)
        probabilities = np.bincount(options, chances) / tokens
        as_scanned = (np.bincount(options, unchanged[places]) / tokens).clip(0)
        found: dict[tuple[int, int, str], Alternative] = {}
        for at in np.flatnonzero(probabilities > _WORTH_LISTING).tolist():
            first, last = lattice.starts.item(at), lattice.ends.item(at)
            text = self._recased(lattice.texts[at], page, first)
            same = found.get((first, last, text))
            found[first, last, text] = Alternative(
                page.offsets.item(first, 0),
                page.offsets.item(last, 1),
                text,
                probabilities.item(at) + (same.probability if same else 0),
                as_scanned.item(at),
                _code(page, first, last, text),
                tokens.item(at),
            )
        for (first, last, text), one in found.items():
            if first < last or text != page.reading.stream.tokens[first]:
                yield page.paragraph_of.item(first), one

    def _recased(self, text: str, page: Page, place: int) -> str:
        """An l that was an i is found as the I that it more often is, so a new capital has to make sense."""
        scanned = page.reading.stream.tokens[place]
        if text == text.lower() or not text.isalpha() or (text.isupper() and len(text) > 1):
            return text
        usual = self._lexicon.usual_form(text.lower())
        is_inside = page.is_word[place - 1] or page.reading.ids[place - 1] == Mark.COMMA
        has_capital = text[0].isupper() and (scanned[0].isupper() or not is_inside)
        if scanned[1:] != scanned[1:].lower() and usual.islower() and self._lexicon.id(usual) == Mark.UNKNOWN:
            return text  # A name such as McVie keeps what capitals it had.
        return usual.capitalize() if has_capital and usual.islower() else usual


def best_reading(alternatives: Iterable[Alternative]) -> list[Alternative]:
    """Those that do not overlap and together put the most tokens right, as far as can be expected. In order."""
    good = [
        one
        for one in alternatives
        if one.text and one.probability >= max(_LEAST_PROBABILITY, _LEAST_ODDS[one.code] * one.as_scanned)
    ]
    good.sort(key=lambda one: one.end)
    ends = [one.end for one in good]
    earlier = [bisect_right(ends, one.start) for one in good]
    gains = [0.0]
    for one, before in zip(good, earlier, strict=True):
        gains.append(max(gains[-1], gains[before] + one.tokens * (one.probability - one.as_scanned)))
    chosen, at = [], len(good)
    while at:
        if gains[at] > gains[at - 1]:
            chosen.append(good[at - 1])
            at = earlier[at - 1]
        else:
            at -= 1
    return chosen[::-1]


def _code(page: Page, first: int, last: int, text: str) -> Code:
    word = page.reading.word(first)
    if first == last and word.misencoded and composed(text) == word.standard:
        return Code.ORTHOGRAPHY
    has_non_word = (page.is_word[first : last + 1] & ~page.is_settled[first : last + 1]).any()
    return Code.UNKNOWN_WORD if has_non_word else Code.WRONG_WORD
