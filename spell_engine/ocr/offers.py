"""What a scanned word, mark or short run of them may have been in print, whatever its sentence."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.fuzz import ratio
from rapidfuzz.process import cdist

from spell_engine.arrays import Floats
from spell_engine.ocr.channel import Channel, Variant
from spell_engine.speller import Speller
from spell_engine.suggest.index import SKELETON, Index
from spell_engine.words.lexicon import Flag, byte_to_log
from spell_engine.words.reading import Shape, Standing, Word
from spell_engine.words.rules import composed
from spell_engine.words.tokens import FIRST_WORD, Mark, Tokenizer

# The rarest misreadings that are tried, as logs of their chances.
_OF_A_WORD, _OF_A_NON_WORD, _OF_A_MARK = -7.5, -9.5, -7.0
_ANY_EDIT, _LOOKALIKE_EDIT = -8.0, -5.0
_UNLISTED_TRIED, _UNLISTED_KEPT = 16, 4
_TRIED_TWICE, _SECOND_MISREADING = 4, -5.5
_FROM_INDEX = 20
_KEPT = 12
_FROM_FAR, _SHORTEST_GARBLED, _LEAST_LIKENESS = 4, 6, 62  # the last in per cent
_HOPELESS = -12.0  # nats against the word as it was scanned
_UNLISTED_COST = 2.5  # nats: few words in a text are in no list
_REMEMBERED = 25_000
_SEARCHED_AT_ONCE = 128
_LISTED = Flag.SETTLED | Flag.OFFERED | Flag.REPLACED | Flag.NAME


class Span(NamedTuple):
    """A word alone, a mark alone, or a space or mark with the words that it touches."""

    left: str
    between: str = ""
    right: str = ""
    sides: tuple[bool, bool] = (False, False)
    """For a mark alone: whether a letter touches it at either end."""


class Offer(NamedTuple):
    text: str
    key: str
    """Of its rarest word; empty if it has none."""

    first_id: int
    last_id: int
    tokens: int
    log_share: float
    """Of running text that its tokens have, each taken alone."""

    cost: float
    edits: int


class _Phrase(NamedTuple):
    text: str
    keys: list[str]  # empty for a mark
    ids: list[int]
    log_chance: float  # a rough one, which chooses what the error model looks at


class Offers:
    def __init__(self, speller: Speller, channel: Channel) -> None:
        self._language, self._lexicon, self._channel = speller.language, speller.lexicon, channel
        self._word, self._letters = speller.reader.word, speller.non_words.letters
        pack, language = speller.pack, speller.language
        self._index = Index(language, speller.alphabet, pack.array("index_buckets"), pack.array("index_entries"))
        self._log_counts = byte_to_log(self._lexicon.counts)
        self._log_total = float(np.log(np.expm1(self._log_counts).sum()))
        # The lexicon counts only words, and the n-grams count marks too.
        marks = byte_to_log(pack.array("ngram_margins")[0, :FIRST_WORD]) - np.log(speller.corpus_size)
        self._log_counts[Mark.STOP : FIRST_WORD] = marks[Mark.STOP :] + self._log_total
        self._is_listed = ((self._lexicon.flags & _LISTED > 0) & (np.arange(len(self._log_counts)) >= FIRST_WORD)).data
        self._plain = speller.alphabet + language.joiners
        self._tokens = re.compile(rf"([{language.letters}{language.joiners}]+(?:['’][{language.letters}]+)*)|(\S)")
        self._mark = lru_cache(1000)(Tokenizer([language]).classify)
        self._variant = lru_cache(_REMEMBERED)(lambda key: language.variant_keys([key])[0])
        self._known: dict[Span, Sequence[Offer]] = {}

    def of(self, spans: Sequence[Span]) -> list[Sequence[Offer]]:
        if len(self._known) > _REMEMBERED:
            self._known = {}
        found: dict[Span, Sequence[Offer]] = {}
        doubtful = []
        for span in dict.fromkeys(spans):
            if (known := self._known.get(span)) is not None:
                found[span] = known
            elif any(self._word(side).standing != Standing.SETTLED for side in (span.left, span.right) if side):
                doubtful.append(span)
            else:
                found[span] = self._of_sound(span)
        for start in range(0, len(doubtful), _SEARCHED_AT_ONCE):
            some = doubtful[start : start + _SEARCHED_AT_ONCE]
            found.update(zip(some, self._of_doubtful(some), strict=True))
        # Pairs of words seldom come again, and would push out the words that do.
        self._known.update((span, offers) for span, offers in found.items() if not span.right)
        return [found[span] for span in spans]

    def log_shares(self, keys: Sequence[str], ids: Sequence[int]) -> Floats:
        """Of words and marks. A word that was never counted is judged by its letters."""
        shares = self._log_counts[list(ids)] - self._log_total
        if unlisted := [at for at, key in enumerate(keys) if key and ids[at] < FIRST_WORD]:
            costs = self._letters.costs([keys[at] for at in unlisted])
            shares[unlisted] = np.minimum(-costs[:, 2::3].min(axis=1) - _UNLISTED_COST, -self._log_total)
        return np.asarray(shares, np.float32)

    def is_older_spelling(self, written: str) -> bool:
        """Whether the pack knows it as an author's way to write a word that is now spelt otherwise."""
        word = self._word(written)
        keys = [key for rule in self._language.reforms for key in rule.each_place(word.key)]
        keys = [key for key in keys if self._lexicon.has(self._lexicon.id(key), Flag.SETTLED)]
        keys += [word.replacement.word] if word.replacement else []
        return any(self._is_authors_choice(Span(written), word, _Phrase(key, [key], [], 0)) for key in keys)

    def _of_sound(self, span: Span) -> Sequence[Offer]:
        """Right words and marks give way only to listed words."""
        word = None if span.between else self._word(span.left)
        least = self._log_share(word.id) + _HOPELESS if word else -np.inf
        phrases = [one for variant in self._variants(span, _OF_A_WORD) if (one := self._listed(*variant))]
        if not phrases and not (word and word.misencoded):
            return ()
        return self._offers(span, phrases, [sum(map(self._log_share, phrase.ids)) for phrase in phrases], least)

    def _of_doubtful(self, spans: list[Span]) -> Iterator[Sequence[Offer]]:
        phrases = [self._phrases_of_doubtful(span) for span in spans]
        for owner, phrase in chain(self._near(spans, are_joins=False), self._near(spans, are_joins=True)):
            phrases[owner].append(phrase)
        lost = [at for at, some in enumerate(phrases) if not spans[at].between and self._is_lost(spans[at], some)]
        for owner, phrase in self._far(spans, lost):
            phrases[owner].append(phrase)
        everyone = [phrase for some in phrases for phrase in some]
        keys, ids = [key for one in everyone for key in one.keys], [index for one in everyone for index in one.ids]
        shares = iter(self.log_shares(keys, ids).tolist())
        for span, some in zip(spans, phrases, strict=True):
            yield self._offers(span, some, [sum(islice(shares, len(phrase.ids))) for phrase in some], -np.inf)

    def _near(self, spans: list[Span], *, are_joins: bool) -> Iterator[tuple[int, _Phrase]]:
        """The listed words within two edits of a word, or one of two words joined, whatever those edits are."""
        owners = [at for at, span in enumerate(spans) if (span.left and span.right if are_joins else not span.between)]
        queries = ["".join(self._word(side).key for side in spans[at][:3:2] if side) for at in owners]
        near = self._index.search(queries, self._log_counts, 3 if are_joins else _FROM_INDEX, far=not are_joins)
        looks_alike = (near.edits[:, SKELETON] == 0).tolist()
        for query, index, is_alike in zip(near.query.tolist(), near.word.tolist(), looks_alike, strict=True):
            key, word = self._lexicon.word(index), self._word(spans[owners[query]].left)
            edits = Levenshtein.distance(key, queries[query])
            if edits > (4 if is_alike else 2):
                continue
            chance = (edits + are_joins) * (_LOOKALIKE_EDIT if is_alike else _ANY_EDIT)
            yield owners[query], _Phrase(self._cased(key, word), [key], [index], chance)

    def _is_lost(self, span: Span, phrases: list[_Phrase]) -> bool:
        """Whether it is long, and nothing is known of it or of any word near it."""
        word = self._word(span.left)
        is_unknown = len(word.key) >= _SHORTEST_GARBLED and word.id == Mark.UNKNOWN
        is_near = any(one.log_chance >= _ANY_EDIT and len(one.ids) == 1 and one.ids[0] >= FIRST_WORD for one in phrases)
        return is_unknown and not is_near and not self._lexicon.analysis(word.key)

    def _far(self, spans: list[Span], owners: list[int]) -> Iterator[tuple[int, _Phrase]]:
        """The common words that share the most letters with a garbled one. A blurred conjunct alone is three edits."""
        if not owners:
            return
        words = [self._word(spans[owner].left) for owner in owners]
        likeness = cdist([word.key for word in words], self._common, scorer=ratio, dtype=np.uint8)
        for owner, word, row in zip(owners, words, likeness, strict=True):
            alike = np.flatnonzero(row >= _LEAST_LIKENESS)
            for at in alike[np.argsort(~row[alike], kind="stable")[:_FROM_FAR]].tolist():
                key = self._common[at]
                chance = _LOOKALIKE_EDIT * Levenshtein.distance(key, word.key)
                yield owner, _Phrase(self._cased(key, word), [key], [at + FIRST_WORD], chance)

    @cached_property
    def _common(self) -> list[str]:
        return list(map(self._lexicon.word, range(FIRST_WORD, self._lexicon.first_rare)))

    def _cased(self, key: str, scanned: Word) -> str:
        text = self._lexicon.usual_form(key)
        if scanned.shape == Shape.UPPER:
            return text.upper()
        return text[0].upper() + text[1:] if scanned.standard[0].isupper() else text

    def _phrases_of_doubtful(self, span: Span) -> list[_Phrase]:
        phrases, unlisted = [], []
        for variant in sorted(self._variants(span, _OF_A_NON_WORD), reverse=True):
            if phrase := self._listed(*variant):
                phrases.append(phrase)
            else:
                unlisted.append(variant)
        if span.between == " ":
            unlisted = unlisted[:2]
        else:
            for log_chance, text in unlisted[:_TRIED_TWICE]:
                for second, further in self._channel.variants(text, _SECOND_MISREADING):
                    if self._is_listed[index := self._lexicon.id(key := further.lower())]:
                        phrases.append(_Phrase(further, [key], [index], log_chance + second))
        return phrases + [phrase for variant in unlisted[:_UNLISTED_TRIED] if (phrase := self._phrase(*variant))]

    def _variants(self, span: Span, least: float) -> Iterable[Variant]:
        if not span.between:
            word = self._word(span.left)
            # With its capitals, since I and l look alike, and i and L do not.
            written = word.standard.removesuffix(word.ending)
            return self._channel.variants(written if written.lower() == word.key else word.key, least)
        if not span.left and not span.right:
            variants = self._channel.variants(span.between, _OF_A_MARK, span.sides)
            # A letter in the place of a mark that touches a word is part of that word.
            return (one for one in variants if not (any(span.sides) and any(map(self._channel.is_letter, one[1]))))
        left, right = (self._word(side).standard if side else "" for side in (span.left, span.right))
        if span.between[0] == " " and not right:
            joined = left + span.between[1:]
            return (one for one in self._channel.joins(left, " ", span.between[1:], least) if one[1] == joined)
        variants = self._channel.joins(left, span.between, right, least)
        may_part = bool(left and right and span.between != " ")
        # The rest are offers for the word or the mark alone.
        return (one for one in variants if (may_part and " " in one[1]) or self._is_one_word(one[1]))

    def _is_one_word(self, text: str) -> bool:
        return (match := self._tokens.fullmatch(text)) is not None and bool(match[1])

    def _listed(self, log_chance: float, text: str) -> _Phrase | None:
        key = text.lower()
        if not key.strip(self._plain):
            index = self._lexicon.id(key)
            return _Phrase(text, [key], [index], log_chance) if self._is_listed[index] else None
        return self._phrase(log_chance, text, must_be_listed=True)

    def _phrase(self, log_chance: float, text: str, *, must_be_listed: bool = False) -> _Phrase | None:
        keys, ids = [], []
        for word, sign in self._tokens.findall(text):
            key = self._language.key(word) if word.lower().strip(self._plain) else word.lower()
            kind = self._mark(sign) if sign else None
            index = int(kind) if isinstance(kind, Mark) else self._lexicon.id(key)
            if word and not self._is_listed[index] and (must_be_listed or not self._may_be_word(word, key)):
                return None
            if len(key) < len(word) and self._has_stray_sign(word, key):
                return None
            keys.append(key)
            ids.append(index)
        return _Phrase(text, keys, ids, log_chance) if ids and text == text.strip() else None

    def _has_stray_sign(self, written: str, key: str) -> bool:
        """The key leaves out optional signs, so it does not vouch for one."""
        bare = self._language.kept_ending.sub("", written)
        return any(unicodedata.combining(sign) and sign not in key for sign in bare)

    def _may_be_word(self, written: str, key: str) -> bool:
        return bool(key and self._language.word.fullmatch(written) and not self._language.impossible.search(key))

    def _log_share(self, index: int) -> float:
        return self._log_counts.item(index) - self._log_total

    def _offers(self, span: Span, phrases: list[_Phrase], log_shares: list[float], least: float) -> list[Offer]:
        """The most promising of those above `least`."""
        scanned, word = composed("".join(span[:3])), None if span.between else self._word(span.left)
        offers: dict[str, Offer] = {}
        unlisted = 0
        for phrase, share in sorted(zip(phrases, log_shares, strict=True), key=lambda one: -one[0].log_chance - one[1]):
            if len(offers) >= _KEPT or phrase.log_chance + share < least:
                break
            is_unlisted = Mark.UNKNOWN in phrase.ids
            if (is_unlisted and unlisted >= _UNLISTED_KEPT) or self._is_authors_choice(span, word, phrase):
                continue
            text = phrase.text
            if word and (word.ending or "’" in word.standard):
                text = word._replace(shape=Shape.LOWER).dressed(text)
            if (text := composed(text)) != scanned and text not in offers:
                offers[text] = self._offer(text, scanned, phrase, share)
                unlisted += is_unlisted
        if word and word.misencoded:
            share = self.log_shares([word.key], [word.id]).item()
            offers[word.standard] = self._offer(word.standard, scanned, _Phrase("", [word.key], [word.id], 0), share)
        return list(offers.values())

    def _offer(self, text: str, scanned: str, phrase: _Phrase, log_share: float) -> Offer:
        _, keys, ids, _ = phrase
        rarest = min(range(len(ids)), key=lambda at: self._log_counts.item(ids[at]) if keys[at] else np.inf)
        slip = self._channel.errors.cost(text, scanned)
        return Offer(unicodedata.normalize("NFC", text), keys[rarest], ids[0], ids[-1], len(ids), log_share, *slip)

    def _is_authors_choice(self, span: Span, word: Word | None, phrase: _Phrase) -> bool:
        """Whether the phrase is the same thing in another spelling or style."""
        if word is None:
            return phrase.ids == [Mark.QUOTE] and self._mark(span.between) == Mark.QUOTE
        if len(phrase.keys) > 1:
            return False
        (key,), language = phrase.keys, self._language
        if key == word.key:
            return word.standing != Standing.UNCHECKED
        if (
            language.foreign_letter.search(word.key)
            and word.key[-1] != key[-1]
            and language.kept_ending.search(phrase.text)
        ):
            return False  # Typists write ة for هٔ too, so the lists have such words.
        if (replacement := word.replacement) and replacement.word == key:
            # Unless it is only a common misspelling, which a misreading can give as well.
            rule = language.rule_between(replacement.old_stem, replacement.new_stem)
            is_listed = self._lexicon.has(self._lexicon.id(word.key), Flag.DICTIONARY | Flag.RARE | Flag.NAME)
            if is_listed or rule in language.reforms or rule in language.respacing:
                return True
        if (word.standing == Standing.SETTLED or word.replacement) and self._variant(word.key) == self._variant(key):
            return True
        return word.id != Mark.UNKNOWN and any(key in rule.each_place(word.key) for rule in language.reforms)
