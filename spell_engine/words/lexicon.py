"""The words of one language, and what is known of each."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from spell_engine.arrays import Bytes, Floats
from spell_engine.packs import Pack
from spell_engine.words.stemmer import Analysis, Morphology
from spell_engine.words.tokens import FIRST_WORD, Mark


class Flag(IntEnum):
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
        self._forms = pack.mapping("forms")
        self.commonest: int = pack.values["commonest"]
        """The least count, as a byte, of the few hundred words that every text has."""

        self.first_rare = FIRST_WORD + len(self._common)
        self.flags: Bytes = pack.array("flags")
        self.counts: Bytes = pack.array("counts")
        self.edited_counts: Bytes = pack.array("edited_counts")
        self.analysis = lru_cache(_ANALYSES_REMEMBERED)(self._analysis)
        self.frames = pack.array("frames")
        self._replacements = pack.mapping("replacements")
        # Indexing a memoryview is several times quicker than indexing an array.
        self._flags, self._counts, self._classes = self.flags.data, self.counts.data, pack.array("classes").data

    def id(self, word: str) -> int:
        """`Mark.UNKNOWN` for a word that it lacks."""
        if (index := self._common.get(word)) is not None:
            return int(index + FIRST_WORD)
        index = self._rest.get(word)
        return int(Mark.UNKNOWN if index is None else index + self.first_rare)

    def word(self, index: int) -> str:
        if index < self.first_rare:
            return str(self._common.restore_key(index - FIRST_WORD))
        return str(self._rest.restore_key(index - self.first_rare))

    def sharing_start(self, word: str, shortest: int) -> list[int]:
        """The common words that share the most first letters with `word`, if that is `shortest` or more."""
        found: list[int] = []
        for length in range(len(word), shortest - 1, -1):
            if len(found) < _ENOUGH_RELATIVES:
                found = [index + FIRST_WORD for _, index in self._common.items(word[:length])]
        return found

    def has(self, index: int, flags: int) -> bool:
        """Whether the word has any of the flags."""
        return self._flags[index] & flags != 0

    def log_count(self, word: str) -> float:
        return float(byte_to_log(self.counts[[self.id(word)]]).item())

    def is_commonest(self, index: int) -> bool:
        return index >= FIRST_WORD and self._counts[index] >= self.commonest

    def usual_form(self, word: str) -> str:
        """The word with the capitals that it seldom goes without."""
        if not self.has(self.id(word), Flag.CAPITALISED):
            return word
        return self._forms.get(word) or word.capitalize()

    def classes_of(self, word: str) -> int:
        return self._classes[self.id(word)]

    def _analysis(self, word: str) -> Analysis | None:
        """How the word is made of a known stem and affixes that it can take, if it is."""
        analyses = self._morphology.analyses(word, self.classes_of)
        return max(analyses, key=lambda analysis: self._counts[self.id(analysis.stem)], default=None)

    def replacement(self, word: str) -> Replacement | None:
        """For a word that the standard has replaced, or an unheard-of form of one."""
        index = self.id(word)
        if self.has(index, Flag.REPLACED):
            standard, share = self._standard_for(word)
            return Replacement(standard, share, word, standard)
        if index == Mark.UNKNOWN and not self.analysis(word):
            for cut, fits in self._morphology.cuts(word):
                if fits and len(cut.stem) >= SHORTEST_REPLACED_STEM and self.has(self.id(cut.stem), Flag.REPLACED):
                    stem, share = self._standard_for(cut.stem)
                    if self.classes_of(stem) & cut.affixes.class_bit and (forms := cut.on(stem)):
                        return Replacement(forms[0], share, cut.stem, stem)
        return None

    def _standard_for(self, replaced: str) -> tuple[str, float]:
        standard, share = str(self._replacements.get(replaced)).split("\t")
        return standard, float(share)
