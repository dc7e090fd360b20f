"""From what the models think of tokens to findings that a writer can act on."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from spell_engine.arrays import Ints
from spell_engine.findings import Code, Finding, JargonFinding, Suggestion, SureFinding
from spell_engine.jargon import may_be_compound, non_word_may_be_jargon, real_word_may_be_jargon
from spell_engine.words.language import Language
from spell_engine.words.lexicon import Flag, Lexicon
from spell_engine.words.reading import Reading, Shape, Standing, Word
from spell_engine.words.rules import Rewrite
from spell_engine.words.tokens import Mark
from spell_engine.words.varieties import Variety

MOST_SUGGESTIONS = 5
_LIKELY = 0.4  # of the doubt; a fix above it is named in the message
_CERTAIN = 0.75
_SURE = 0.99
_SURE_AGAINST_A_NAME = 0.998
_SECOND_SLIP = 0.1
_TITLE = 3  # letters


class Fix(NamedTuple):
    """`key` in the place of tokens `start` to `end`, inclusive."""

    key: str
    probability: float
    start: int
    end: int
    seen_after_left: bool
    seen_before_right: bool
    is_as_written: bool = False  # by the user, whose capitals it has and keeps


class Verdict(NamedTuple):
    place: int
    doubt: float  # the probability that the word is not the one meant
    wrong: bool
    fixes: list[Fix]


class Reporter:
    def __init__(
        self, language: Language, lexicon: Lexicon, reading: Reading, variety: Variety | None, as_typed: bool
    ) -> None:
        self._variety, self._as_typed = variety, as_typed
        self._language, self._lexicon, self._reading, self._stream = language, lexicon, reading, reading.stream

    def misspellings(self, places: Ints, non_words: Iterable[Verdict]) -> Iterator[tuple[int, Finding]]:
        """Each finding with its paragraph. No two overlap."""
        reading = self._reading
        taken: set[int] = set()
        for verdict in sorted((one for one in non_words if one.wrong), key=lambda one: -one.doubt):
            place = verdict.place
            suggestions = self._suggestions(verdict, place, place)
            if place not in taken and not self._is_excused(verdict, suggestions):
                fixes = [fix for fix in verdict.fixes if fix.start not in taken and fix.end not in taken]
                start, end = (fixes[0].start, fixes[0].end) if fixes else (place, place)
                taken.update((start, end))
                verdict = verdict._replace(fixes=fixes)
                if start != end:
                    suggestions = self._suggestions(verdict, start, end)
                yield self._unknown(verdict, suggestions, start, end)
        for place in places[(reading.standings[places] == Standing.REPLACED) | reading.misencoded[places]].tolist():
            if place not in taken:
                taken.add(place)
                yield self._by_rule(place)
        if self._variety:
            yield from self._of_other_variety(places, self._variety, taken)

    def wrong_words(
        self, real_words: Iterable[Verdict], misspellings: Sequence[list[Finding]]
    ) -> Iterator[tuple[int, Finding]]:
        """A slip makes its neighbours look wrong too, so only the likeliest of a run is reported."""
        taken: set[int] = set()
        for verdict in sorted(real_words, key=lambda one: -one.doubt):
            place = verdict.place
            if not taken.isdisjoint((place - 1, place + 1)) or self._is_beside_non_word(place, misspellings):
                continue
            suggestions = self._suggestions(verdict, place, place)
            if suggestions and not self._is_excused(verdict, suggestions) and not self._is_past_judging(verdict):
                taken.add(place)
                yield self._wrong_word(verdict, suggestions)

    def readings(self, place: int, verdict: Verdict | None) -> list[Suggestion]:
        """Every word that one token may stand for, itself included unless it is wrong."""
        word = self._reading.word(place)
        if word.replacement:
            return list(self._by_rule(place)[1].suggestions)
        itself = unicodedata.normalize("NFC", word.standard) if word.misencoded else self._stream.tokens[place]
        if verdict is None:
            return [Suggestion(itself, 1.0)]
        others = list(self._suggestions(verdict, place, place))
        return others if verdict.wrong else [Suggestion(itself, 1 - verdict.doubt), *others]

    def _suggestions(self, verdict: Verdict, start: int, end: int) -> tuple[Suggestion, ...]:
        """The fixes as the writer would type them, each to replace tokens `start` to `end`."""
        tokens = self._stream.tokens
        chances: dict[str, float] = {}
        for fix in verdict.fixes:
            word = self._reading.word(fix.start)
            has_ending_twice = word.ending and self._language.kept_ending.search(fix.key)
            if start <= fix.start and fix.end <= end and not has_ending_twice:
                text = word.dressed(fix.key if fix.is_as_written else " ".join(map(self._written, fix.key.split(" "))))
                if start != end:
                    text = " ".join([*tokens[start : fix.start], text, *tokens[fix.end + 1 : end + 1]])
                chances[text] = chances.get(text, 0) + fix.probability
        return tuple(sorted(map(Suggestion._make, chances.items()), key=lambda one: -one.probability))

    def _written(self, key: str) -> str:
        return self._lexicon.usual_form((self._variety and self._variety.own_spelling(key)) or key)

    def _looks_like_name(self, place: int) -> bool:
        reading = self._reading
        opens_sentence = reading.ids[place - 1] in (Mark.STOP, Mark.NOTHING)
        shape = reading.shapes[place]
        return bool(shape == Shape.UPPER or (shape and (not opens_sentence or reading.shapes[place + 1])))

    def _of_other_variety(self, places: Ints, variety: Variety, taken: set[int]) -> Iterator[tuple[int, Finding]]:
        reading = self._reading
        spellings = [variety.own_spelling(word.key) for word in reading.words]
        for place, token in zip(places.tolist(), self._stream.distinct_of[places].tolist(), strict=True):
            # A name keeps its spelling: the Labour Party, Pearl Harbor.
            if (spelling := spellings[token]) and place not in taken and not self._looks_like_name(place):
                fix = reading.word(place).dressed(spelling)
                message = f"The {variety.name} spelling of “{self._stream.tokens[place]}” is “{fix}”."
                yield self._finding(place, place, Code.NONSTANDARD, message, (Suggestion(fix, 1.0),))

    def _is_beside_non_word(self, place: int, misspellings: Sequence[list[Finding]]) -> bool:
        """Or beside the word that its fix joins it to."""
        doubtful, locate = self._reading.doubtful, self._stream.locate
        for near, far in ((place - 1, place - 2), (place + 1, place + 2)):
            if self._reading.standings[near] != Standing.UNCHECKED and (doubtful[near] or doubtful[far]):
                paragraph, start, end = locate(near)
                underlines = (one for one in misspellings[paragraph] if one.start <= start and end <= one.end)
                if any(doubtful[near] or one.end - one.start > end - start for one in underlines):
                    return True
        return False

    def _is_excused(self, verdict: Verdict, suggestions: tuple[Suggestion, ...]) -> bool:
        place = verdict.place
        # Capitals can hide the difference between two words, as I does between the Turkish i and ı.
        is_own_fix = any(one.text == self._stream.tokens[place] for one in suggestions)
        return is_own_fix or self._is_attached_ending(place) or self._is_regular_variant(verdict)

    def _is_past_judging(self, verdict: Verdict) -> bool:
        """The choice of “a” or “an” is the grammar check's, and a word may be cut short: Jul 4, Ms. Roy."""
        word, meant, following = self._reading.word(verdict.place), verdict.fixes[0].key, verdict.place + 1
        if {word.key, meant} <= self._language.chosen_by_next_sound:
            return True
        if word.shape and len(word.key) <= _TITLE and self._stream.tokens[following] == ".":
            return bool(self._reading.shapes[following + 1])
        return bool(word.shape and meant.startswith(word.key) and self._reading.ids[following] == Mark.NUMBER)

    def _is_regular_variant(self, verdict: Verdict) -> bool:
        """A regular form is no fault for being rarer than its accepted variant, unless the ranker is sure."""
        key = self._reading.word(verdict.place).key
        if not verdict.fixes or verdict.doubt > _CERTAIN or not self._lexicon.analysis(key):
            return False
        own, other = self._language.variant_keys([key, verdict.fixes[0].key])
        return own == other

    def _is_attached_ending(self, place: int) -> bool:
        """As on a foreign word, an abbreviation or a quotation: file-টি, ‘চুরি’র."""
        if "" not in self._language.morphology.endings.get(self._reading.word(place).key, ()):
            return False
        paragraph, start, _ = self._stream.locate(place)
        return start > 0 and not self._stream.paragraphs[paragraph][start - 1].isspace()

    def _unknown(
        self, verdict: Verdict, suggestions: tuple[Suggestion, ...], start: int, end: int
    ) -> tuple[int, Finding]:
        word = self._reading.word(verdict.place)
        written = " ".join(self._stream.tokens[start : end + 1])
        is_listed = self._lexicon.has(word.id, Flag.RARE) or self._is_listed_name(word)
        message = f"“{written}” is {'a rare word' if is_listed else 'not a known word'}."
        if suggestions and suggestions[0].probability > _LIKELY * verdict.doubt:
            best = suggestions[0].text
            rule = self._language.rule_between(word.key, verdict.fixes[0].key)
            # A missing half-space counts as sure, so no other reading may be likely.
            if rule in self._language.respacing and suggestions[0].probability > _CERTAIN:
                return self._finding(start, end, Code.ORTHOGRAPHY, _explained(written, best, rule), suggestions[:1])
            if start != end:
                message = f"A stray space seems to split “{best}”."
            elif " " in best:
                message = f"A space seems to be missing in “{best}”."
            else:
                message = _explained(written, best, rule) if rule else f"{message} Did you mean “{best}”?"
        is_name = self._looks_like_name(verdict.place)
        kind: type[Finding] = Finding
        if non_word_may_be_jargon(word, suggestions, is_name, self._lexicon):
            kind = JargonFinding
        elif suggestions and not is_name and self._is_sure(verdict.place, suggestions):
            kind = Finding if may_be_compound(verdict.fixes[0].key, self._lexicon) else SureFinding
        return self._finding(start, end, Code.UNKNOWN_WORD, message, suggestions, kind)

    def _is_listed_name(self, word: Word) -> bool:
        """Lists of names hold Teh and Hoem, but a name has its capital, in a script that has any."""
        return self._lexicon.has(word.id, Flag.NAME) and (word.shape != Shape.LOWER or not word.key.islower())

    def _is_sure(self, place: int, suggestions: tuple[Suggestion, ...]) -> bool:
        reading, (best, chance) = self._reading, suggestions[0]
        word = reading.word(place)
        if self._lexicon.has(word.id, Flag.RARE) or word.key in self._language.foreign_words:
            return False
        if self._is_listed_name(word):
            return word.shape != Shape.LOWER and chance >= _SURE_AGAINST_A_NAME
        # After a word that is not known either, this may be another language in the same letters.
        is_among_strangers = word.key.isascii() and (reading.doubtful[place - 1] or reading.foreign[place - 1])
        if not self._as_typed or is_among_strangers:
            return chance >= _SURE
        # With no words after it, “recieve” could be “received”, but that would need a second slip.
        longer = [one for one in suggestions[1:] if one.text.startswith(best) and len(best) >= len(word.key)]
        return chance + min(sum(one.probability for one in longer), _SECOND_SLIP) >= self._language.sure_as_typed

    def _wrong_word(self, verdict: Verdict, suggestions: tuple[Suggestion, ...]) -> tuple[int, Finding]:
        place, best, tokens = verdict.place, verdict.fixes[0], self._stream.tokens
        message = f"“{tokens[place]}” is a word, but “{suggestions[0].text}” fits this sentence better"
        left, right = (
            [tokens[side]] if seen and self._reading.standings[side] != Standing.UNCHECKED else []
            for side, seen in ((place - 1, best.seen_after_left), (place + 1, best.seen_before_right))
        )
        if left or right:
            message += f": “{' '.join([*left, suggestions[0].text, *right])}”"
        is_jargon = real_word_may_be_jargon(self._reading.word(place), suggestions[0], self._language, self._lexicon)
        kind = JargonFinding if is_jargon else Finding
        return self._finding(place, place, Code.WRONG_WORD, message + ".", suggestions, kind)

    def _by_rule(self, place: int) -> tuple[int, Finding]:
        word, written = self._reading.word(place), self._stream.tokens[place]
        if not word.replacement:
            fix = unicodedata.normalize("NFC", word.standard)
            return self._finding(
                place, place, Code.ORTHOGRAPHY, f"Write “{fix}”: {word.misencoded}.", (Suggestion(fix, 1.0),)
            )
        fix = word.dressed(word.replacement.word)
        rule = self._language.rule_between(word.replacement.old_stem, word.replacement.new_stem)
        code = Code.ORTHOGRAPHY if rule in self._language.respacing else Code.NONSTANDARD
        probability = 1.0 if code == Code.ORTHOGRAPHY else word.replacement.share
        # A widespread slip is a non-word like any other, but an older spelling may be the writer's choice.
        is_listed = self._lexicon.has(self._lexicon.id(word.key), Flag.DICTIONARY | Flag.RARE | Flag.NAME)
        is_slip = not is_listed and rule not in self._language.reforms and not self._looks_like_name(place)
        kind = SureFinding if self._as_typed and is_slip and probability >= _SURE else Finding
        return self._finding(place, place, code, _explained(written, fix, rule), (Suggestion(fix, probability),), kind)

    def _finding(
        self,
        first: int,
        last: int,
        code: Code,
        message: str,
        suggestions: tuple[Suggestion, ...],
        kind: type[Finding] = Finding,
    ) -> tuple[int, Finding]:
        paragraph, start, _ = self._stream.locate(first)
        end = self._stream.locate(last)[2]
        return paragraph, (SureFinding if code is Code.ORTHOGRAPHY else kind)(
            start, end, code, self._stream.paragraphs[paragraph][start:end], message, suggestions[:MOST_SUGGESTIONS]
        )


def _explained(written: str, fix: str, rule: Rewrite | None) -> str:
    return (
        f"“{written}” is written “{fix}”: {rule.why}." if rule else f"The standard spelling of “{written}” is “{fix}”."
    )
