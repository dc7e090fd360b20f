"""The words and phrases that a user or a project has added."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, repeat

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from spell_engine.arrays import Ints
from spell_engine.words.language import Language
from spell_engine.words.lexicon import Flag, Lexicon
from spell_engine.words.reading import Reading
from spell_engine.words.rules import composed, rewritten
from spell_engine.words.stemmer import Analysis
from spell_engine.words.tokens import Tokenizer

_SHORTEST_INFLECTED = 3
_SHORTEST_FOR_TWO_EDITS = 8
_MOST_NEAR = 3
_PHRASE_REACH = 200  # characters on either side


class Dictionary:
    """An entry of several tokens, such as “a peace of” or “kube-apiserver”, is right only as a whole."""

    def __init__(self, entries: Iterable[str], ignored: Iterable[str], tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._written: set[str] = set()
        self._keys_of: dict[Language, set[str]] = {}
        self._forms: dict[Language, dict[str, str]] = {}  # of those that are offered
        self._phrases: dict[str, list[tuple[list[str], list[str]]]] = {}
        for entry, is_offered in chain(zip(entries, repeat(True)), zip(ignored, repeat(False))):
            tokens = tokenizer.tokens(entry)
            keys = list(map(self._key, tokens))
            if len(tokens) > 1:
                for at, key in enumerate(keys):
                    self._phrases.setdefault(key, []).append((keys[:at], keys[at + 1 :]))
            elif tokens and isinstance(language := tokenizer.classify(tokens[0]), Language):
                self._written.add(composed(tokens[0]))
                self._keys_of.setdefault(language, set()).add(keys[0])
                if is_offered:
                    self._forms.setdefault(language, {}).setdefault(keys[0], language.standard(tokens[0])[0])
        self.has_form = lru_cache(30_000)(self._has_form)
        self.near = lru_cache(3000)(self._near)

    def has_words_of(self, language: Language) -> bool:
        return language in self._forms

    def without_own(self, places: Ints, reading: Reading, language: Language, lexicon: Lexicon) -> Ints:
        """The places that are left to check. An added word that is typed in a wrong encoding is one of them."""
        if language not in self._keys_of:
            return places
        is_own = [
            composed(token) in self._written or (not word.misencoded and self.has_form(word.key, language, lexicon))
            for token, word in zip(reading.stream.distinct, reading.words, strict=True)
        ]
        return np.compress(~np.array(is_own)[reading.stream.distinct_of[places]], places)

    def has_phrase(self, paragraph: str, start: int, end: int) -> bool:
        """Whether an added phrase stands round the word at `start:end`."""
        if not self._phrases:
            return False
        own = self._keys(paragraph[start:end])
        if not own or own[0] not in self._phrases:
            return False
        before = self._keys(paragraph[max(0, start - _PHRASE_REACH) : start])
        after = own[1:] + self._keys(paragraph[end : end + _PHRASE_REACH])
        return any(
            before[len(before) - len(left) :] == left and after[: len(right)] == right
            for left, right in self._phrases[own[0]]
        )

    def _has_form(self, key: str, language: Language, lexicon: Lexicon) -> bool:
        """Whether it is an added word, or one with regular endings."""
        keys = self._keys_of.get(language, ())
        if not keys or key in keys:
            return key in keys
        # A word in its own right is no form of an added one, and may still be wrong for its sentence.
        return not lexicon.has(lexicon.id(key), Flag.DICTIONARY) and any(
            cut.stem in keys and _takes_endings(cut.stem, lexicon)
            for spelling in {key, rewritten(key, language.plain_stems)}
            for cut in _regular_cuts(spelling, language)
        )

    def _near(self, key: str, language: Language, lexicon: Lexicon) -> dict[str, str]:
        """The added words and their forms that `key` may be a slip for: each one's key, and how it is written."""
        if not (forms := self._forms.get(language)):
            return {}
        found = {word: forms[word] for word in _within_reach(key, forms)}
        for cut in _regular_cuts(key, language):
            for stem in _within_reach(cut.stem, forms):
                if _takes_endings(stem, lexicon):
                    found |= {form: form.replace(stem, forms[stem], 1) for form in cut.on(stem)}
        # The lexicon offers its own words, and knows better how likely they are.
        return {word: form for word, form in found.items() if not lexicon.has(lexicon.id(word), Flag.OFFERED)}

    def _keys(self, text: str) -> list[str]:
        return list(map(self._key, self._tokenizer.tokens(text)))

    def _key(self, token: str) -> str:
        language = self._tokenizer.classify(token)
        return language.key(token) if isinstance(language, Language) else token.lower()


def phrase_around(paragraph: str, start: int, end: int, tokenizer: Tokenizer) -> str:
    """The entry that accepts the word at `start:end` between its present neighbours, and nowhere else."""
    sides = (
        tokenizer.tokens(paragraph[max(0, start - _PHRASE_REACH) : start])[-1:],
        tokenizer.tokens(paragraph[end : end + _PHRASE_REACH])[:1],
    )
    left, right = ([token for token in side if isinstance(tokenizer.classify(token), Language)] for side in sides)
    return " ".join([*left, paragraph[start:end], *right])


def _regular_cuts(key: str, language: Language) -> Iterator[Analysis]:
    """Nothing is known of an added word's class, so it takes the endings of the classes that any word may join."""
    morphology = language.morphology
    open_classes = sum(one.bit for one in morphology.classes if one.is_open)
    return (cut for cut, fits in morphology.cuts(key) if fits and cut.affixes.class_bit & open_classes)


def _takes_endings(stem: str, lexicon: Lexicon) -> bool:
    """The lexicon has the true forms of its own words: adding “commit” must not make “commited” right."""
    return len(stem) >= _SHORTEST_INFLECTED and not lexicon.has(lexicon.id(stem), Flag.DICTIONARY)


def _within_reach(key: str, forms: dict[str, str]) -> list[str]:
    edits = 2 if len(key) >= _SHORTEST_FOR_TWO_EDITS else 1
    return [word for word, *_ in extract(key, forms.keys(), scorer=OSA.distance, score_cutoff=edits, limit=_MOST_NEAR)]
