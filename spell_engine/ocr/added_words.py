"""The user's own words as readings: a book's names, once listed, are restored wherever they were misread."""

from collections.abc import Iterable, Iterator
from math import exp

import numpy as np

from spell_engine.findings import Code
from spell_engine.ocr.channel import Channel
from spell_engine.ocr.corrector import Alternative
from spell_engine.ocr.page import Page
from spell_engine.speller import Speller
from spell_engine.words.dictionary import Dictionary
from spell_engine.words.rules import composed

_EVEN_ODDS = 10.0  # the cost, in nats, of a misreading at which an added word is as likely as all else together


def with_added_words(
    alternatives: Iterable[tuple[int, Alternative]],
    page: Page,
    speller: Speller,
    channel: Channel,
    dictionary: Dictionary,
) -> Iterator[tuple[int, Alternative]]:
    added: dict[tuple[int, int], dict[str, float]] = {}
    if dictionary.has_words_of(speller.language):
        for place in np.flatnonzero(page.is_word & page.reading.doubtful).tolist():
            word = page.reading.word(place)
            texts = map(word.dressed, dictionary.near(word.key, speller.language, speller.lexicon).values())
            odds = {text: exp(_EVEN_ODDS - channel.errors.cost(composed(text), word.standard)[0]) for text in texts}
            added[page.paragraph_of.item(place), page.offsets.item(place, 0)] = odds
    for paragraph, one in alternatives:
        odds = added.get((paragraph, one.start), {})
        rest = 1 / (1 + sum(odds.values()))
        one = one._replace(probability=one.probability * rest, as_scanned=one.as_scanned * rest)
        yield paragraph, one
        if not one.text:
            for text, some in odds.items():
                yield paragraph, one._replace(text=text, probability=some * rest, code=Code.UNKNOWN_WORD)
