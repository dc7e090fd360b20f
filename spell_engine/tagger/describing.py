"""What can be said of the word under the cursor."""

import unicodedata
from typing import NamedTuple

from spell_engine.checker import Checker
from spell_engine.speller import Speller
from spell_engine.tagger.model import model_of
from spell_engine.words.language import Language
from spell_engine.words.lexicon import Flag
from spell_engine.words.stemmer import Analysis

_REACH = 400  # characters on either side: more than the tagger sees, and a long paragraph costs no more than a short
_SHORTEST_SAFE_STEM = 3


class Description(NamedTuple):
    """`word` stands at `start:end`, in code points. `ending` may be empty, and `meaning` spells out `tag`."""

    start: int
    end: int
    word: str
    stem: str
    ending: str
    tag: str
    meaning: str


def describe(checker: Checker, paragraph: str, offset: int) -> Description | None:
    """None where there is no word of a language that has a tagger."""
    first = max(offset - _REACH, 0)
    text, offset = paragraph[first : offset + _REACH], offset - first
    start, end = next((span for span in checker.tokenizer.spans(text) if span[0] <= offset < span[1]), (0, 0))
    language = checker.tokenizer.classify(text[start:end]) if end else None
    if not isinstance(language, Language) or not (model := model_of(speller := checker.speller(language))):
        return None
    for sentence in model.splitter.sentences(text):
        for place, token in enumerate(sentence):
            if token.start() <= offset < token.end():
                word, tag = text[start:end], model.tag([[one[0] for one in sentence]])[0][place]
                stem, ending = _taken_apart(word, model.rules.class_bits.get(tag, []), speller)
                meaning = model.rules.meanings.get(tag, tag)
                return Description(first + start, first + end, word, stem, ending, tag, meaning)
    return None


def _taken_apart(word: str, class_bits: list[int], speller: Speller) -> tuple[str, str]:
    """By the cut that suits its tag, if there is one. The earlier of `class_bits` win."""
    lexicon, key = speller.lexicon, speller.language.key(word)
    is_headword = lexicon.has(lexicon.id(key), Flag.DICTIONARY | Flag.NAME)
    open_bits = {one.bit for one in speller.language.morphology.classes if one.is_open}

    def is_likely(cut: Analysis) -> bool:
        # Almost anything can be a noun, so মাটি looks like মা with an ending. A true stem is longer, and commoner.
        is_weak = len(cut.stem) < _SHORTEST_SAFE_STEM or lexicon.log_count(cut.stem) < lexicon.log_count(key)
        return cut.affixes.class_bit in class_bits and not (
            is_headword and cut.affixes.class_bit in open_bits and is_weak
        )

    cuts = filter(is_likely, speller.language.morphology.analyses(key, lexicon.classes_of))
    best = min(
        cuts, key=lambda cut: (class_bits.index(cut.affixes.class_bit), -lexicon.log_count(cut.stem)), default=None
    )
    if best is None:
        return word, ""
    return unicodedata.normalize("NFC", best.stem), unicodedata.normalize("NFC", best.ending)
