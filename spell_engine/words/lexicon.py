"""The words of one language, and what is known of each."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from spell_engine.arrays import Bytes, Floats
from spell_engine.packs import Pack
from spell_engine.words.stemmer import Analysis, Morphology
from spell_engine.words.tokens import FIRST_WORD, UNKNOWN


class Flag:
    """Plain numbers, like `Shape` and `Standing`: an enum is slow in loops over words and beside arrays."""

    DICTIONARY = 1  # in a proofread word list
    RARE = 2  # in a wider list, which may hide slips
    NAME = 4
    LOOSE = 8  # in a list that is no proof of spelling
    SETTLED = 16  # right beyond doubt as a word: only its sentence can make it wrong
    OFFERED = 32  # good enough to be a fix
    CAPITALISED = 64
    REPLACED = 128  # another spelling is the standard


LISTINGS = {"dictionary": Flag.DICTIONARY, "rare": Flag.RARE, "name": Flag.NAME, "loose": Flag.LOOSE}

SHORTEST_REPLACED_STEM = 4  # Shorter strings begin too many other words.
_ANALYSES_REMEMBERED = 10_000
_ENOUGH_RELATIVES = 4
_STEPS_PER_NAT = 4


def count_to_byte(counts: Floats) -> Bytes:
    return np.asarray(np.minimum(np.rint(np.log1p(counts) * _STEPS_PER_NAT), 255), np.uint8)


def byte_to_log(values: Bytes) -> Floats:
    """log(1 + count), from `count_to_byte`."""
    return values.astype(np.float32) / np.float32(_STEPS_PER_NAT)


class Replacement(NamedTuple):
    """The standard spelling of a word, and the share of edited text that has it."""

    word: str
    share: float
    # The two stems, for a word that is replaced because its stem is.
    old_stem: str
    new_stem: str


class Lexicon:
    """Ids run through the marks, then the common words, which have vectors, and then the rest."""

    def __init__(self, pack: Pack, morphology: Morphology) -> None:
        self._morphology = morphology
        self._common, self._rest = pack.trie("common"), pack.trie("rest")
        self._common_word: Callable[[int], str] = self._common.restore_key
        self._rare_word: Callable[[int], str] = self._rest.restore_key
        self._forms = pack.mapping("forms")
        self.commonest: int = pack.values["commonest"]
        """The least count, as a byte, of the few hundred words that every text has."""

        self.first_rare = FIRST_WORD + len(self._common)
        self.flags: Bytes = pack.array("flags")
        self.counts: Bytes = pack.array("counts")
        self.edited_counts: Bytes = pack.array("edited_counts")
        self.classes: Bytes = pack.array("classes")
        self.analyses = lru_cache(_ANALYSES_REMEMBERED)(partial(morphology.analyses, classes_of=self.classes_of))
        self.frames = pack.array("frames")
        self.rare_vectors = pack.array("rare_vectors") if pack.has("rare") else np.zeros((0, 2), np.uint16)
        """The row and frame of each word that is not common, where the pack has worked them out beforehand."""

        self._replacements = pack.mapping("replacements")
        # Indexing a memoryview is several times quicker than indexing an array.
        self._flags, self._counts, self._classes = self.flags.data, self.counts.data, self.classes.data

    def id(self, word: str) -> int:
        """`Mark.UNKNOWN` for a word that it lacks."""
        index: int | None = self._common.get(word)
        if index is not None:
            return index + FIRST_WORD
        index = self._rest.get(word)
        return UNKNOWN if index is None else index + self.first_rare

    def word(self, index: int) -> str:
        if index < self.first_rare:
            return self._common_word(index - FIRST_WORD)
        return self._rare_word(index - self.first_rare)

    def heads(self, word: str, flags: int) -> list[tuple[int, int]]:
        """The length and id of each shorter word that it starts with, and that has any of the flags, shortest first."""
        return sorted(
            (len(head), index + first)
            for trie, first in ((self._common, FIRST_WORD), (self._rest, self.first_rare))
            for head, index in trie.iter_prefixes_with_ids(word[:-1])
            if self._flags[index + first] & flags
        )

    def sharing_start(self, word: str, shortest: int) -> list[int]:
        """The common words that share the most first letters with `word`, if that is `shortest` or more."""
        found = []
        for length in range(len(word), shortest - 1, -1):
            if len(found := self._common.items(word[:length])) >= _ENOUGH_RELATIVES:
                break
        return [index + FIRST_WORD for _, index in found]

    def has(self, index: int, flags: int) -> bool:
        """Whether the word has any of the flags."""
        return self._flags[index] & flags != 0

    def log_count(self, word: str) -> float:
        return self.log_count_of(self.id(word))

    def log_count_of(self, index: int) -> float:
        return self._counts[index] / _STEPS_PER_NAT

    def is_commonest(self, index: int) -> bool:
        return index >= FIRST_WORD and self._counts[index] >= self.commonest

    def usual_form(self, word: str) -> str:
        """The word with the capitals that it seldom goes without."""
        if not self.has(self.id(word), Flag.CAPITALISED):
            return word
        return self._forms.get(word) or word.capitalize()

    def classes_of(self, word: str) -> int:
        return self._classes[self.id(word)]

    def analysis(self, word: str) -> Analysis | None:
        """How the word is made of a known stem and affixes that it can take, if it is."""
        analyses = self.analyses(word)
        if len(analyses) < 2:
            return analyses[0] if analyses else None
        return max(analyses, key=lambda analysis: self._counts[self.id(analysis.stem)])

    def replacement(self, word: str) -> Replacement | None:
        """For a word that the standard has replaced, or an unheard-of form of one."""
        index = self.id(word)
        if self.has(index, Flag.REPLACED):
            standard, share = self._standard_for(word)
            return Replacement(standard, share, word, standard)
        if index == UNKNOWN and not self.analysis(word):
            for cut in self._morphology.analyses(word, self._classes_of_standard):
                stem, share = self._standard_for(cut.stem)
                if forms := cut.on(stem):
                    return Replacement(forms[0], share, cut.stem, stem)
        return None

    def _classes_of_standard(self, stem: str) -> int:
        is_replaced = len(stem) >= SHORTEST_REPLACED_STEM and self.has(self.id(stem), Flag.REPLACED)
        return self.classes_of(self._standard_for(stem)[0]) if is_replaced else 0

    def _standard_for(self, replaced: str) -> tuple[str, float]:
        standard, share = str(self._replacements.get(replaced)).split("\t")
        return standard, float(share)
