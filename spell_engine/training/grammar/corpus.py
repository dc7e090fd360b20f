"""The training text as rows and looks, and the vocabulary that it calls for."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt
from typing import NamedTuple

import marisa_trie
import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from spell_engine.grammar.network import REACH
from spell_engine.grammar.usage import Usage
from spell_engine.grammar.vocabulary import (
    ENDING_LENGTHS,
    SYMBOLS,
    Sound,
    Vocabulary,
    ending_of,
    sound_key,
    symbol_of,
)
from spell_engine.speller import Speller
from spell_engine.training.files import is_held_out, lines
from spell_engine.training.recipe import Source
from spell_engine.words.lexicon import Flag
from spell_engine.words.tokens import Mark, Tokenizer

_WORDS, _ENDINGS = 30_000, 1_500
_ONE_SIDED = 0.85  # of the articles before a start, for it to tell the sound


class Text(NamedTuple):
    """Paragraphs end to end, with gaps between them."""

    rows: NDArray[np.uint16]
    looks: NDArray[np.uint8]
    weight: float


class Corpus(NamedTuple):
    vocabulary: Vocabulary
    sounds: dict[str, int]
    counts: dict[str, float]
    """Of the vocabulary's right words, without its symbols, endings and names."""

    texts: list[Text]
    held_out: list[str]


def read_corpus(sources: Sequence[Source], speller: Speller, faulty: re.Pattern[str]) -> Corpus:
    language, tokenizer = speller.language, Tokenizer([speller.language])
    usage = Usage(language)
    numbers: defaultdict[str, int] = defaultdict(lambda: len(numbers))
    gap, held_out, texts = [numbers[" "]] * REACH, [], []
    for source in tqdm(sources, "text", unit="file", disable=None):
        text = array("i")
        for number, line in enumerate(lines(source.path)):
            if faulty.search(line):
                continue
            if is_held_out(source, number):
                held_out.append(line)
            else:
                text.extend(gap)
                text.extend(map(numbers.__getitem__, tokenizer.tokens(line)))
        texts.append(np.array(text, np.int32))
    tokens = list(numbers)
    kinds = [Mark.NOTHING, *map(tokenizer.classify, tokens[1:])]
    symbols = [symbol_of(token, kind, language) for token, kind in zip(tokens, kinds, strict=True)]
    uses = sum(
        np.bincount(one, minlength=len(tokens)) * source.weight for one, source in zip(texts, sources, strict=True)
    )
    counts: defaultdict[str, float] = defaultdict(float)
    for symbol, count in zip(symbols, np.asarray(uses).tolist(), strict=True):
        counts[symbol] += count
    ranked = sorted(counts.keys() - SYMBOLS, key=lambda word: (-counts[word], word))
    if not ranked:
        raise language.lacking_in("the grammar's text")
    endings = Counter(ending_of(word, length) for word in ranked[_WORDS:] for length in ENDING_LENGTHS)
    words = marisa_trie.Trie([*SYMBOLS, *ranked[:_WORDS], *(ending for ending, _ in endings.most_common(_ENDINGS))])
    following = [_following(texts, np.array(symbols) == article) for article in usage.articles]
    sounds = _sounds(one for one in zip(tokens, *following, strict=True) if one[0][0].isalnum() and any(one[1:]))
    vocabulary = Vocabulary(language, words, sounds, usage)
    rows, looks = vocabulary.rows_and_looks(tokens, kinds)
    short_rows, short_looks = rows.astype(np.uint16), looks.astype(np.uint8)
    read = [Text(short_rows[one], short_looks[one], source.weight) for one, source in zip(texts, sources, strict=True)]
    right = {word: counts[word] for word in ranked[:_WORDS] if is_plain_word(word, speller)}
    return Corpus(vocabulary, sounds, right, read, held_out)


def is_plain_word(word: str, speller: Speller) -> bool:
    index = speller.reader.word(word).id
    return speller.lexicon.has(index, Flag.SETTLED) and not speller.lexicon.has(index, Flag.CAPITALISED)


def _following(texts: list[NDArray[np.int32]], is_article: NDArray[np.bool_]) -> list[int]:
    followers = np.concatenate([text[1:][is_article[text[:-1]]] for text in texts])
    return list(np.bincount(followers, minlength=len(is_article)).tolist())


def _sounds(tokens: Iterable[tuple[str, int, int]]) -> dict[str, int]:
    """From how often each token follows either article: the starts whose sound is not that of a shorter one."""
    votes: defaultdict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for token, consonants, vowels in tokens:
        key, total = sound_key(token), consonants + vowels
        # The root keeps one common word from speaking for all that start as it does.
        for length in range(1, len(key) + 1):
            votes[key[:length]][0] += sqrt(total)
            votes[key[:length]][1] += vowels / sqrt(total)
    sounds: dict[str, int] = {}
    shares, decided = {"": 0.5}, {"": Sound.EITHER}
    for start, (weight, for_vowel) in sorted(votes.items()):
        shares[start] = share = (for_vowel + shares[start[:-1]] / 2) / (weight + 1 / 2)
        sound = Sound.VOWEL if share > _ONE_SIDED else Sound.CONSONANT if share < 1 - _ONE_SIDED else Sound.EITHER
        decided[start] = sound = sound if weight > 1 else decided[start[:-1]]
        if sound != decided[start[:-1]]:
            sounds[start] = sound
    return sounds
