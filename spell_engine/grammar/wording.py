"""From the edits that the corrector advises to findings, with a reason and a fix that can be typed in their place."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spell_engine.findings import Code, Finding, JargonFinding, Omission, Suggestion
from spell_engine.grammar.usage import Usage
from spell_engine.grammar.vocabulary import Sound, Vocabulary
from spell_engine.prose.scan import ESCAPE
from spell_engine.speller import Speller
from spell_engine.words.lexicon import Flag
from spell_engine.words.reading import Reading, Shape, Standing
from spell_engine.words.tokens import Mark

_LIKELY = 0.3  # of the doubt, for a fix to be named
_AMONG_PROGRAMMERS = 0.8  # They make nouns of verbs and names of nouns, so a fix must be this likely.
_APART = 3  # One error makes its neighbours look wrong too, so only the likeliest within this many tokens counts.
_LONGEST_SENTENCE = 200
BEFORE_A_SENTENCE = (Mark.STOP, Mark.QUOTE, Mark.NOTHING)


class Advice(NamedTuple):
    """To put `word` before the token at `place`, or in its stead. With no word, the token is to go."""

    place: int
    word: str
    is_inserted: bool
    kind: str
    probability: float
    doubt: float


class MixUp(Finding):
    """One word for another, which is the wrong-word check's to report if it sees the same."""

    __slots__ = ()


class _JargonOmission(Omission, JargonFinding):
    __slots__ = ()


class _JargonMixUp(MixUp, JargonFinding):
    __slots__ = ()


_AS_JARGON: dict[type[Finding], type[Finding]] = {
    Finding: JargonFinding,
    Omission: _JargonOmission,
    MixUp: _JargonMixUp,
}


class Advisor:
    def __init__(self, speller: Speller, reading: Reading, vocabulary: Vocabulary, usage: Usage) -> None:
        self._lexicon, self._reading, self._stream = speller.lexicon, reading, reading.stream
        self._vocabulary, self._usage = vocabulary, usage

    def findings(self, places: Iterable[list[Advice]]) -> Iterator[tuple[int, Finding]]:
        """From each place's advice, the likeliest first. Each finding comes with its paragraph."""
        taken: set[int] = set()
        for best, *others in places:
            is_likely = (
                best.doubt >= self._usage.kinds[best.kind].threshold and best.probability >= _LIKELY * best.doubt
            )
            if best.place not in taken and is_likely and self._can_be_judged(best) and (span := self._span(best)):
                taken.update(range(best.place - _APART + 1, best.place + _APART))
                yield self._finding([best, *others], *span)

    def _can_be_judged(self, advice: Advice) -> bool:
        place, ids, tokens = advice.place, self._reading.ids, self._stream.tokens
        if advice.word in self._usage.articles and self._reading.word(place).key in self._usage.articles:
            return self._article_before(tokens[place + 1]) == advice.word
        if self._usage.kinds[advice.kind].is_local:
            return True
        # A sentence that opens with its verb leaves the subject unsaid: Returns the size.
        if self._opens_sentence(place) and self._usage.kinds[advice.kind].needs_subject and not self._is_small(place):
            return False
        # Code may be any part of speech, or have an article of its own.
        if Mark.OTHER in ids[place - 1 : place + 2]:
            return False
        # The sentence may be half typed, and with no stop at all it may be a heading or a label.
        rest = ids[place + 1 : place + 1 + (_LONGEST_SENTENCE if advice.is_inserted else 2)].tolist()
        return Mark.NOTHING not in rest or Mark.STOP in rest[: rest.index(Mark.NOTHING)] or self._ends_in_colon(place)

    def _opens_sentence(self, place: int) -> bool:
        return bool(
            self._reading.shapes[place] == Shape.CAPITALISED and self._reading.ids[place - 1] in BEFORE_A_SENTENCE
        )

    def _is_small(self, place: int) -> bool:
        return self._reading.word(place).key in self._usage.small_words

    def _ends_in_colon(self, place: int) -> bool:
        return self._stream.paragraphs[self._stream.locate(place)[0]].rstrip().endswith(":")

    def _span(self, advice: Advice) -> tuple[int, int] | None:
        """A word that is to go takes a neighbour with it, so that the fix is that word and leaves no double space."""
        place, standings = advice.place, self._reading.standings
        if advice.word:
            return place, place
        is_repeat = self._stream.tokens[place - 1].lower() == self._stream.tokens[place].lower()
        for first in (place - 1, place) if is_repeat else (place, place - 1):
            if Standing.UNCHECKED not in standings[first : first + 2] and self._stream.one_space_after(first):
                return first, first + 1
        return None

    def _finding(self, options: list[Advice], first: int, last: int) -> tuple[int, Finding]:
        best, tokens = options[0], self._stream.tokens
        chances: dict[str, float] = {}
        for advice in options:
            if bool(advice.word) == bool(best.word):
                fix = self._fix(advice, first, last).replace(ESCAPE, "")
                chances[fix] = chances.get(fix, 0) + advice.probability
        chances.pop(tokens[first] if best.word else "", None)
        fixes = tuple(sorted(map(Suggestion._make, chances.items()), key=lambda one: -one.probability))
        words = {"word": tokens[best.place], "fix": fixes[0].text, "next": tokens[best.place + 1]}
        paragraph, start, _ = self._stream.locate(first)
        end = self._stream.locate(last)[2]
        message = self._usage.kinds[best.kind].why.format_map(words)
        kind = Omission if best.is_inserted else MixUp if self._usage.kinds[best.kind].is_mix_up else Finding
        if best.probability < _AMONG_PROGRAMMERS and not self._usage.kinds[best.kind].is_local:
            kind = _AS_JARGON[kind]
        return paragraph, kind(start, end, Code.GRAMMAR, self._stream.paragraphs[paragraph][start:end], message, fixes)

    def _fix(self, advice: Advice, first: int, last: int) -> str:
        place, word, tokens = advice.place, advice.word, self._stream.tokens
        typed = self._reading.word(place)
        opens = self._opens_sentence(place)
        if not word:
            kept = tokens[first + last - place]
            return kept[0].upper() + kept[1:] if opens and place == first else kept
        if word in self._usage.articles:
            word = self._article_before(tokens[place + (not advice.is_inserted)]) or word
        if not advice.is_inserted:
            return typed._replace(ending="", standard=self._stream.paragraphs[self._stream.locate(place)[0]]).dressed(
                word
            )
        if not opens:
            return f"{word.upper() if self._is_shouted(place) else word} {tokens[place]}"
        is_name = not self._lexicon.has(typed.id, Flag.DICTIONARY) or self._lexicon.has(typed.id, Flag.CAPITALISED)
        is_name |= self._reading.shapes[place + 1] != Shape.LOWER
        return f"{word.capitalize()} {tokens[place] if is_name else tokens[place].lower()}"

    def _is_shouted(self, place: int) -> bool:
        return bool((self._reading.shapes[place - 1 : place + 1] == Shape.UPPER).all())

    def _article_before(self, token: str) -> str:
        """Empty where the sound is not known."""
        sound = self._vocabulary.sound(token) if token[0].isalnum() else Sound.EITHER
        # Capitals may be read out one by one, or be a word: an UNSET value, a SPA.
        is_word = token.isupper() and token.lower() in self._vocabulary.words
        if is_word and {sound, self._vocabulary.sound(token.lower())} == {Sound.CONSONANT, Sound.VOWEL}:
            return ""
        return "" if sound == Sound.EITHER else self._usage.articles[sound == Sound.VOWEL]
