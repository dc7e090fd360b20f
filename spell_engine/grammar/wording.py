"""From the edits that the corrector advises to findings, with a reason and a fix that can be typed in their place."""

import re
from collections.abc import Iterable, Iterator

from spell_engine.findings import Code, Finding, Suggestion, Trait
from spell_engine.grammar.restraint import Advice, Restraint
from spell_engine.grammar.vocabulary import Vocabulary
from spell_engine.prose.scan import ESCAPE
from spell_engine.speller import Speller
from spell_engine.words.lexicon import Flag
from spell_engine.words.reading import Reading, Shape, Standing

_LIKELY = 0.3  # of the doubt, for a fix to be named
_AMONG_PROGRAMMERS = 0.8  # They make nouns of verbs and names of nouns, so a fix must be this likely.
_APART = 3  # One error makes its neighbours look wrong too, so only the likeliest within this many tokens counts.
_REST_OF_COMPOUND = re.compile(r"(?:-\w+)*")


class Advisor:
    def __init__(self, speller: Speller, reading: Reading, vocabulary: Vocabulary) -> None:
        self._lexicon, self._reading, self._stream = speller.lexicon, reading, reading.stream
        self._vocabulary, self._usage = vocabulary, vocabulary.usage
        self._restraint = Restraint(reading, vocabulary)

    def findings(self, places: Iterable[list[Advice]]) -> Iterator[tuple[int, Finding]]:
        """From each place's advice, the likeliest first. Each finding comes with its paragraph."""
        taken: set[int] = set()
        for best, *others in places:
            is_likely = (
                best.doubt >= self._usage.kinds[best.kind].threshold and best.probability >= _LIKELY * best.doubt
            )
            if best.place not in taken and is_likely and self._restraint.allows(best) and (span := self._span(best)):
                taken.update(range(best.place - _APART + 1, best.place + _APART))
                yield self._finding([best, *others], *span)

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
        paragraph, start, _ = self._stream.locate(first)
        end = self._stream.locate(last)[2]
        rest = _REST_OF_COMPOUND.match(self._stream.paragraphs[paragraph], end)
        named = fixes[0].text + (rest[0] if rest and best.is_inserted else "")
        message = self._usage.kinds[best.kind].why.format(
            word=tokens[best.place], fix=named, next=tokens[best.place + 1]
        )
        kind = self._usage.kinds[best.kind]
        traits = Trait.OMISSION if best.is_inserted else Trait.MIX_UP if kind.is_mix_up else Trait.NONE
        if best.probability < _AMONG_PROGRAMMERS and not kind.is_local:
            traits |= Trait.JARGON
        written = self._stream.paragraphs[paragraph][start:end]
        return paragraph, Finding(start, end, Code.GRAMMAR, written, message, fixes).having(traits)

    def _fix(self, advice: Advice, first: int, last: int) -> str:
        place, word, tokens = advice.place, advice.word, self._stream.tokens
        typed = self._reading.word(place)
        opens = self._reading.opens_sentence(place)
        if not word:
            kept = tokens[first + last - place]
            return kept[0].upper() + kept[1:] if opens and place == first else kept
        if word in self._usage.articles:
            word = self._vocabulary.article_before(tokens[place + (not advice.is_inserted)]) or word
        is_shouted = (self._reading.shapes[place : place + 3] != Shape.LOWER).all() and tokens[place + 1].isupper()
        if is_shouted and tokens[place].isupper():
            word = word.upper()
        if not advice.is_inserted:
            # The whole paragraph says which apostrophe the writer uses.
            paragraph = self._stream.paragraphs[self._stream.locate(place)[0]]
            return typed._replace(ending="", standard=paragraph).dressed(word)
        if not opens:
            return f"{word} {tokens[place]}"
        is_name = not self._lexicon.has(typed.id, Flag.DICTIONARY) or self._lexicon.has(typed.id, Flag.CAPITALISED)
        is_name |= self._reading.shapes[place + 1] != Shape.LOWER
        return f"{word.capitalize()} {tokens[place] if is_name else tokens[place].lower()}"
