"""The one pass over a recipe's sources: every word gets an id and its counts, and the text becomes ids on disk."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from pathlib import Path

import numpy as np
from tqdm import tqdm

from spell_engine.arrays import Bools, Bytes, Floats, Ints
from spell_engine.errors import ShuddhoError
from spell_engine.training.files import HoldingOut, counted, lines, rows
from spell_engine.training.recipe import Recipe, Source
from spell_engine.words.language import Language
from spell_engine.words.lexicon import LISTINGS
from spell_engine.words.stream import GAP_MARKS, GAP_TOKENS
from spell_engine.words.tokens import FIRST_WORD, LONGEST_WORD, Mark, Tokenizer

ID_BITS = 21  # Three ids fit in one integer. Words met after the ids run out count as unknown.
_TOKENS_IN_MEMORY = 500_000
_BEFORE_CAPITALS = (Mark.STOP, Mark.QUOTE, Mark.PAUSE, Mark.OPEN)


@dataclass
class Survey:
    words: list[str]
    count: Floats  # in all sources, weighted
    edited: Floats  # in copy-edited sources
    seen: Floats  # in the sources that n-grams come from
    listing: Bytes
    capitalised: dict[str, str]  # the usual form of words that seldom go without capitals
    texts: list[tuple[Path, float]]  # files of ids, and their weights
    given_ngrams: dict[int, tuple[Ints, Floats]]  # by order: packed ids and counts
    held_out: list[str]

    @cached_property
    def ids(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    def listed(self, flags: int) -> Bools:
        return np.asarray(self.listing & flags > 0)

    def marking(self, ids: Iterable[int]) -> Bools:
        marks = np.zeros(len(self.words), bool)
        marks[list(ids)] = True
        return marks

    def add(self, words: list[str]) -> None:
        """Give ids to words that no source holds."""
        new = [word for word in words if word not in self.ids]
        self.ids.update((word, index) for index, word in enumerate(new, len(self.words)))
        self.words += new
        self.count, self.edited, self.seen = (
            np.pad(one, (0, len(new))) for one in (self.count, self.edited, self.seen)
        )
        self.listing = np.pad(self.listing, (0, len(new)))


def pack_ids(columns: list[Ints]) -> Ints:
    packed = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        packed = packed << ID_BITS | column
    return packed


def unpack_ids(packed: Ints, order: int) -> list[Ints]:
    return [packed >> (ID_BITS * place) & ((1 << ID_BITS) - 1) for place in reversed(range(order))]


def id_blocks(path: Path, size: int) -> Iterator[Ints]:
    with path.open("rb") as file:
        while len(block := np.fromfile(file, np.int32, size)):
            yield block.astype(np.int64)


class Surveyor:
    def __init__(self, language: Language, scratch: Path, earlier_words: list[str]) -> None:
        self._language = language
        self._tokenizer = Tokenizer([language])
        self._scratch = scratch
        self._ids = {word: index for index, word in enumerate(earlier_words or (f"<{mark.name}>" for mark in Mark))}
        self._token_ids: dict[str, int] = {}
        self._count, self._edited, self._seen = np.zeros((3, 1 << ID_BITS), np.float32)
        self._listing = np.zeros(1 << ID_BITS, np.uint8)
        self._forms: Counter[str] = Counter()
        self._ngrams: dict[int, tuple[array[int], array[float]]] = {n: (array("q"), array("f")) for n in (2, 3)}
        self._held_out: list[str] = []
        self._holding_out = HoldingOut()

    def survey(self, recipe: Recipe) -> Survey:
        for source in recipe.lists:
            self._read_list(source)
        for source in tqdm(recipe.counts, "counts", unit="file", disable=None if recipe.counts else True):
            self._read_counts(source)
        texts = [
            (self._read_text(source, self._scratch / f"{index}.ids"), source.weight)
            for index, source in enumerate(tqdm(recipe.text, "text", unit="file", disable=None))
        ]
        size = len(self._ids)
        if not self._seen[FIRST_WORD:].any():
            raise self._language.lacking_in("the text")
        count, edited, seen = (one[:size].copy() for one in (self._count, self._edited, self._seen))
        ngrams = {
            n: (np.array(ids, np.int64), np.array(counts, np.float32)) for n, (ids, counts) in self._ngrams.items()
        }
        listing, capitalised = self._listing[:size].copy(), self._capitalised()
        return Survey(list(self._ids), count, edited, seen, listing, capitalised, texts, ngrams, self._held_out)

    def _id(self, token: str) -> int:
        if (known := self._token_ids.get(token)) is not None:
            return known
        kind = self._tokenizer.classify(token)
        if isinstance(kind, Mark):
            # Numbers and URLs are endless: remembering them would let memory grow with the text.
            if len(token) > 2:
                return kind
            index = int(kind)
        elif not 0 < len(key := self._language.key(token)) <= LONGEST_WORD:
            return Mark.UNKNOWN
        elif len(self._ids) < (1 << ID_BITS) * 0.95:
            index = self._ids.setdefault(key, len(self._ids))
        else:
            return self._ids.get(key, Mark.UNKNOWN)
        self._token_ids[token] = index
        return index

    def _tally(self, ids: Ints, counts: Floats | float, source: Source, *, with_ngrams: bool) -> None:
        weighted = np.float32(source.weight) * counts
        np.add.at(self._count, ids, weighted)
        if source.edited:
            np.add.at(self._edited, ids, weighted)
        if with_ngrams:
            np.add.at(self._seen, ids, weighted)

    def _read_list(self, source: Source) -> None:
        if source.listing not in LISTINGS:
            raise ShuddhoError(f"the listing of {source.path} must be one of {', '.join(LISTINGS)}")
        is_empty = True
        for row in rows(source):
            for token in self._tokenizer.tokens(row[source.column]):
                if (index := self._id(token)) >= FIRST_WORD:
                    is_empty = False
                    self._listing[index] |= LISTINGS[source.listing]
                    self._forms[token] += source.listing != "loose" or not token.islower()
        if is_empty:
            raise self._language.lacking_in(str(source.path))

    def _read_counts(self, source: Source) -> None:
        siblings = [
            source.path.with_name(re.sub(r"(?=\.tsv)", f"-{n}grams", source.path.name, count=1)) for n in (2, 3)
        ]
        paths = [source.path, *(path for path in siblings if path != source.path and path.exists())]
        ids, counts = array("q"), array("f")
        for path in paths:
            for words, count in counted(path):
                # Tokenized anew: two words may be one here, as a verb and a prefix that a space cut off.
                gram = list(map(self._id, self._tokenizer.tokens(words)))
                if len(gram) == 1:
                    ids.append(gram[0])
                    counts.append(count)
                elif len(gram) in self._ngrams:
                    packed = 0
                    for index in gram:
                        packed = packed << ID_BITS | index
                    self._ngrams[len(gram)][0].append(packed)
                    self._ngrams[len(gram)][1].append(count * source.weight)
        self._tally(np.array(ids, np.int64), np.array(counts, np.float32), source, with_ngrams=len(paths) > 1)

    def _read_text(self, source: Source, target: Path) -> Path:
        tokens: list[str] = []
        with target.open("wb") as file:

            def flush() -> None:
                ids_of = {token: self._id(token) for token in dict.fromkeys(tokens) if token.strip()} | GAP_MARKS
                ids = np.fromiter(map(ids_of.__getitem__, tokens), np.int64, len(tokens))
                # A capital that opens a sentence says nothing of the word.
                is_telling = (ids[1:] >= FIRST_WORD) & ~np.isin(ids[:-1], _BEFORE_CAPITALS)
                self._forms.update(filter(self._token_ids.__contains__, compress(tokens[1:], is_telling.tolist())))
                self._tally(ids, 1.0, source, with_ngrams=True)
                ids.astype(np.int32).tofile(file)
                tokens.clear()

            for number, line in enumerate(lines(source.path)):
                if self._holding_out.takes(source, number, line):
                    self._held_out.append(line)
                    continue
                tokens += GAP_TOKENS
                tokens += self._tokenizer.tokens(line)
                if len(tokens) > _TOKENS_IN_MEMORY:
                    flush()
            flush()
        return target

    def _capitalised(self) -> dict[str, str]:
        words = list(self._ids)
        plain: Counter[int] = Counter()
        best: dict[int, tuple[int, str]] = {}
        for form, count in self._forms.items():
            if (index := self._token_ids.get(form, 0)) >= FIRST_WORD:
                if form == form.lower():
                    plain[index] += count
                elif (form := form.replace("’", "'")).lower() == words[index]:
                    best[index] = max(best.get(index, (0, "")), (count, form))
        return {words[index]: form for index, (count, form) in best.items() if count > 20 * plain[index]}
