"""Which sentences are in the wanted language."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from enum import Enum
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from spell_engine.arrays import Bools, Ints
from spell_engine.errors import ShuddhoError
from spell_engine.languages import BUILT_IN
from spell_engine.packs import Pack
from spell_engine.speller import Speller
from spell_engine.training.new_language import open_language
from spell_engine.words.language import Language
from spell_engine.words.reading import Shape, Standing
from spell_engine.words.stream import Stream
from spell_engine.words.tokens import Mark, Tokenizer

_FEWEST_WORDS = 3
_LEAST_IN_SCRIPT = 2 / 3  # of a sentence's words; Bangla and Persian borrow names and terms in Latin letters
_LEAST_KNOWN = 0.8


class Fate(Enum):
    NEW = "new"
    REPEATED = "repeated"
    SCRAP = "not a whole, clean sentence"
    OTHER_SCRIPT = "in another script"
    OTHER_LANGUAGE = "in another language"


class Sieve:
    """Keeps to `language`'s letters, and to its words if it has a pack. What a pack of `others` knows is left out."""

    def __init__(self, language: Language, others: Sequence[Language] = ()) -> None:
        self._language, self._tokenizer = language, Tokenizer([language])
        self._speller = _speller_of(language) if (language.folder / "pack").is_dir() else None
        # A pack of another script would judge a sentence by its one borrowed word.
        alike = [other for other in others if _share_letters(language, other)]
        self._others = [(_speller_of(other), Tokenizer([other])) for other in alike]
        self.name = " ".join([language.code if self._speller else language.letters, *(other.code for other in alike)])

    def fates(self, sentences: Sequence[str]) -> list[Fate]:
        stream = Stream(sentences, self._tokenizer)
        own = _count(stream, np.array([kind is self._language for kind in stream.kinds])[stream.distinct_of])
        are_alien = [
            kind is Mark.OTHER and token[0].isalpha() for token, kind in zip(stream.distinct, stream.kinds, strict=True)
        ]
        words = own + _count(stream, np.array(are_alien)[stream.distinct_of])
        fates = np.full(len(sentences), Fate.NEW, object)
        if self._speller:
            fates[~_is_known(self._speller, stream)] = Fate.OTHER_LANGUAGE
        for speller, tokenizer in self._others:
            fates[_is_known(speller, Stream(sentences, tokenizer))] = Fate.OTHER_LANGUAGE
        fates[own < _FEWEST_WORDS] = Fate.SCRAP
        fates[own < _LEAST_IN_SCRIPT * words] = Fate.OTHER_SCRIPT
        return list(fates)


def language_named(name: str) -> Language:
    """By a built-in language's code, or by its folder."""
    built_in = {folder.name: folder for folder in BUILT_IN}
    folder = built_in.get(name, Path(name))
    if not (folder / "language.toml").is_file():
        raise ShuddhoError(
            f"{name!r} is not {', '.join(built_in)} or a language's folder; for a new language, give its --script"
        )
    return Language(folder)


def language_of_script(script: str) -> Language:
    """With the letters that `train` will give a new language in that script."""
    prefix = f"{script.upper()} "
    sample = "".join(letter for letter in _all_letters() if unicodedata.name(letter, "").startswith(prefix))
    if not sample:
        raise ShuddhoError(f"{script!r} is not a script: use Unicode's name for it, as latin, cyrillic or bengali")
    with TemporaryDirectory() as folder:
        return open_language(Path(folder), sample)


def _share_letters(one: Language, other: Language) -> bool:
    return any(re.match(f"(?=[{one.letters}])[{other.letters}]", letter) for letter in _all_letters())


def _all_letters() -> Iterator[str]:
    return filter(str.isalpha, map(chr, range(0x20000)))


def _speller_of(language: Language) -> Speller:
    return Speller(language, Pack(language.folder / "pack", language.code))


def _is_known(speller: Speller, stream: Stream) -> Bools:
    """For each sentence, whether the pack knows most of its words, and takes them for its own language's."""
    reading, checked = speller.read(stream)
    is_known = np.zeros(len(reading.ids), bool)
    is_known[checked] = ~reading.doubtful[checked]
    # Names are in no language, but a first word that is known is seldom one.
    is_telling = (reading.standings != Standing.UNCHECKED) & (reading.shapes == Shape.LOWER)
    is_telling[stream.starts] |= is_known[stream.starts]
    return _count(stream, is_known & is_telling) >= _LEAST_KNOWN * np.maximum(_count(stream, is_telling), 1)


def _count(stream: Stream, are_counted: Bools) -> Ints:
    return np.add.reduceat(are_counted.astype(np.int64), stream.starts)
