"""Which fixes of spelling may be applied unasked. Those of orthography always may."""

from spell_engine.findings import Suggestion
from spell_engine.reporting.jargon import may_be_compound
from spell_engine.speller import Speller
from spell_engine.verdicts import Verdict
from spell_engine.words.lexicon import Flag
from spell_engine.words.reading import Reading, Shape
from spell_engine.words.rules import Rewrite

_SURE = 0.99
_SURE_AGAINST_A_NAME = 0.998
_SECOND_SLIP = 0.1


class Sureness:
    def __init__(self, speller: Speller, reading: Reading, as_typed: bool) -> None:
        self._language, self._lexicon, self._reading = speller.language, speller.lexicon, reading
        self._as_typed = as_typed

    def of_non_word(self, verdict: Verdict, suggestions: tuple[Suggestion, ...]) -> bool:
        reading, place, (best, chance) = self._reading, verdict.place, suggestions[0]
        word = reading.word(place)
        if reading.looks_like_name(place) or may_be_compound(verdict.fixes[0].key, self._lexicon):
            return False
        if self._lexicon.has(word.id, Flag.RARE) or word.key in self._language.foreign_words:
            return False
        # “A waitable” need not be one word.
        if verdict.fixes[0].start != verdict.fixes[0].end and word.key.isascii() and self._lexicon.analysis(word.key):
            return False
        if word.is_listed_name(self._lexicon):
            return word.shape != Shape.LOWER and chance >= _SURE_AGAINST_A_NAME
        # After a word that is not known either, this may be another language in the same letters.
        is_among_strangers = word.key.isascii() and (reading.doubtful[place - 1] or reading.foreign[place - 1])
        if not self._as_typed or is_among_strangers:
            return chance >= _SURE
        # With no words after it, “recieve” could be “received”, but that would need a second slip.
        longer = [one for one in suggestions[1:] if one.text.startswith(best) and len(best) >= len(word.key)]
        return chance + min(sum(one.probability for one in longer), _SECOND_SLIP) >= self._language.sure_as_typed

    def of_replacement(self, place: int, rule: Rewrite | None, probability: float) -> bool:
        """A widespread slip is a non-word like any other, but an older spelling may be the writer's choice."""
        own_id = self._lexicon.id(self._reading.word(place).key)
        is_listed = self._lexicon.has(own_id, Flag.DICTIONARY | Flag.RARE | Flag.NAME)
        is_slip = not is_listed and rule not in self._language.reforms and not self._reading.looks_like_name(place)
        return self._as_typed and is_slip and probability >= _SURE
