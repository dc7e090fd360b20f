"""Which findings would be false alarms among programmers.

The models learnt from edited sentences. Code's comments and manuals are full of coined names, run-together words and
clipped ones, so a finding there needs a likelier fix. Only ASCII words are given this benefit, as code is in ASCII.
"""

from collections.abc import Sequence
from itertools import groupby

from rapidfuzz.distance import OSA

from spell_engine.findings import Suggestion
from spell_engine.words.language import Language
from spell_engine.words.lexicon import Flag, Lexicon
from spell_engine.words.reading import Word

# The least probability of a fix that is still believed.
_FOR_A_NON_WORD = 0.5
_FOR_A_HOMOPHONE = 0.5
_FOR_A_REAL_WORD = 0.8
_FOR_A_NAME = 0.95
_FOR_A_COINAGE = 0.995
_SHORT = 3
_LETTERS_AN_EDIT = 6
_SELDOM = 28  # a count's byte: about a thousand times in the corpus


def non_word_may_be_jargon(word: Word, fixes: Sequence[Suggestion], is_name: bool, lexicon: Lexicon) -> bool:
    if not word.key.isascii():
        return False
    best, chance = (fixes[0].text.lower(), fixes[0].probability) if fixes else ("", 0.0)
    if " " in best:
        return chance < _FOR_A_NAME or may_be_compound(best, lexicon)
    if lexicon.has(word.id, Flag.LOOSE) and sorted(word.key) != sorted(best):
        return True  # A list of terms has slips too, but “iff” is none.
    has_letter_in_front = word.key[1:] == best and word.key[0] != best[:1]  # xfail, fstring
    if has_letter_in_front or lexicon.has(word.id, Flag.RARE | Flag.LOOSE):
        return chance < _FOR_A_COINAGE
    total = sum(one.probability for one in fixes if " " not in one.text)
    return total < (_FOR_A_NAME if is_name or len(word.key) <= _SHORT else _FOR_A_NON_WORD)


def may_be_coined(word: Word, fix: str, lexicon: Lexicon) -> bool:
    """However likely its fix: startswith, unpark, pprint, Debugf, muxed. Not so a plain slip: teh, formating, dont."""
    key = word.key
    if " " not in fix and (sorted(key) == sorted(fix) or _outline(key) == _outline(fix)) and key[1:] != fix:
        return False
    is_far = OSA.distance(key, fix) > len(key) // _LETTERS_AN_EDIT
    return " " in fix or fix in (key[1:], key[:-1]) or is_far or bool(word.shape or lexicon.analysis(key))


def _outline(word: str) -> list[str]:
    """Without doubled letters and apostrophes."""
    return [letter for letter, _ in groupby(word.replace("'", ""))]


def may_be_compound(fix: str, lexicon: Lexicon) -> bool:
    """Of a word whose fix is to split it: “ofthe” is a slip, but “logfile” may be meant."""
    return " " in fix and not any(lexicon.is_commonest(lexicon.id(part)) for part in fix.split())


def real_word_may_be_jargon(word: Word, fix: Suggestion, language: Language, lexicon: Lexicon) -> bool:
    if not word.key.isascii():
        return False
    meant = language.key(fix.text)
    if lexicon.counts[word.id] < _SELDOM or len(word.key) == 1:
        return fix.probability < (_FOR_A_COINAGE if lexicon.has(word.id, Flag.LOOSE) else _FOR_A_NAME)
    sound, meant_sound = language.sound.keys([word.key, meant])
    return fix.probability < (_FOR_A_HOMOPHONE if sound == meant_sound else _FOR_A_REAL_WORD)
