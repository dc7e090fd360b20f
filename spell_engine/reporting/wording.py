"""A verdict as a finding: its fixes as the writer would type them, and its message."""

import unicodedata

from spell_engine.findings import MOST_SUGGESTIONS, Code, Finding, Suggestion, Trait
from spell_engine.reporting.jargon import may_be_coined, non_word_may_be_jargon, real_word_may_be_jargon
from spell_engine.reporting.sureness import Sureness
from spell_engine.speller import Speller
from spell_engine.verdicts import Verdict
from spell_engine.words.lexicon import Flag
from spell_engine.words.reading import Reading, Standing
from spell_engine.words.rules import Rewrite
from spell_engine.words.varieties import Variety

CERTAIN = 0.75
_LIKELY = 0.4  # of the doubt; a fix above it is named in the message


class Wording:
    def __init__(self, speller: Speller, reading: Reading, variety: Variety | None, as_typed: bool) -> None:
        self._language, self._lexicon, self._reading = speller.language, speller.lexicon, reading
        self._stream = reading.stream
        self._variety, self._sureness = variety, Sureness(speller, reading, as_typed)

    def suggestions(self, verdict: Verdict, start: int, end: int) -> tuple[Suggestion, ...]:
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

    def unknown(
        self, verdict: Verdict, suggestions: tuple[Suggestion, ...], start: int, end: int
    ) -> tuple[int, Finding]:
        word = self._reading.word(verdict.place)
        written = " ".join(self._stream.tokens[start : end + 1])
        is_listed = self._lexicon.has(word.id, Flag.RARE) or word.is_listed_name(self._lexicon)
        message = f"“{written}” is {'a rare word' if is_listed else 'not a known word'}."
        if suggestions and suggestions[0].probability > _LIKELY * verdict.doubt:
            best = suggestions[0].text
            rule = self._language.rule_between(word.key, verdict.fixes[0].key)
            # A missing half-space counts as sure, so no other reading may be likely.
            if rule in self._language.respacing and suggestions[0].probability > CERTAIN:
                return self._finding(start, end, Code.ORTHOGRAPHY, _explained(written, best, rule), suggestions[:1])
            if start != end:
                message = f"A stray space seems to split “{best}”."
            elif " " in best:
                message = f"A space seems to be missing in “{best}”."
            else:
                message = _explained(written, best, rule) if rule else f"{message} Did you mean “{best}”?"
        is_name = self._reading.looks_like_name(verdict.place)
        traits = Trait.NONE
        if non_word_may_be_jargon(word, suggestions, is_name, self._lexicon):
            traits = Trait.JARGON
        elif suggestions and self._sureness.of_non_word(verdict, suggestions):
            is_coined = may_be_coined(word, verdict.fixes[0].key, self._lexicon) or start != end
            traits = Trait.SURE | (Trait.COINAGE if is_coined and word.key.isascii() else Trait.NONE)
        return self._finding(start, end, Code.UNKNOWN_WORD, message, suggestions, traits)

    def wrong_word(self, verdict: Verdict, suggestions: tuple[Suggestion, ...]) -> tuple[int, Finding]:
        place, best, tokens = verdict.place, verdict.fixes[0], self._stream.tokens
        message = f"“{tokens[place]}” is a word, but “{suggestions[0].text}” fits this sentence better"
        left, right = (
            [tokens[side]] if seen and self._reading.standings[side] != Standing.UNCHECKED else []
            for side, seen in ((place - 1, best.seen_after_left), (place + 1, best.seen_before_right))
        )
        if left or right:
            message += f": “{' '.join([*left, suggestions[0].text, *right])}”"
        is_jargon = real_word_may_be_jargon(self._reading.word(place), suggestions[0], self._language, self._lexicon)
        traits = Trait.JARGON if is_jargon else Trait.NONE
        return self._finding(place, place, Code.WRONG_WORD, message + ".", suggestions, traits)

    def by_rule(self, place: int) -> tuple[int, Finding]:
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
        traits = Trait.SURE if self._sureness.of_replacement(place, rule, probability) else Trait.NONE
        return self._finding(
            place, place, code, _explained(written, fix, rule), (Suggestion(fix, probability),), traits
        )

    def other_variety(self, place: int, spelling: str, variety: Variety) -> tuple[int, Finding]:
        fix = self._reading.word(place).dressed(spelling)
        message = f"The {variety.name} spelling of “{self._stream.tokens[place]}” is “{fix}”."
        return self._finding(place, place, Code.NONSTANDARD, message, (Suggestion(fix, 1.0),))

    def _written(self, key: str) -> str:
        return self._lexicon.usual_form((self._variety and self._variety.own_spelling(key)) or key)

    def _finding(
        self,
        first: int,
        last: int,
        code: Code,
        message: str,
        suggestions: tuple[Suggestion, ...],
        traits: Trait = Trait.NONE,
    ) -> tuple[int, Finding]:
        paragraph, start, _ = self._stream.locate(first)
        end = self._stream.locate(last)[2]
        written = self._stream.paragraphs[paragraph][start:end]
        finding = Finding(start, end, code, written, message, suggestions[:MOST_SUGGESTIONS])
        return paragraph, finding.having(Trait.SURE if code is Code.ORTHOGRAPHY else traits)


def _explained(written: str, fix: str, rule: Rewrite | None) -> str:
    return (
        f"“{written}” is written “{fix}”: {rule.why}." if rule else f"The standard spelling of “{written}” is “{fix}”."
    )
