"""The gate: which verdicts of the fast models are worth the slow one's time, and which of their fixes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spell_engine.masked.gaps import Gap, gap_in
from spell_engine.speller import Speller
from spell_engine.verdicts import Fix, Verdict
from spell_engine.words.reading import Reading
from spell_engine.words.tokens import Mark

LEAST_DOUBT = 0.015  # Some 25 words in 1,000 of edited text reach it.
_BEYOND_DOUBT = 0.995
_MOST_FIXES = 3
_LEAST_SHARE = 0.03  # of the best fix's probability


class Case(NamedTuple):
    """The gap's options are `fixes`, and then, for a real word, the word itself."""

    verdict: Verdict
    fixes: list[Fix]
    gap: Gap


def real_word_cases(verdicts: Iterable[Verdict], reading: Reading, speller: Speller) -> Iterator[Case]:
    for verdict in verdicts:
        is_open = verdict.doubt >= LEAST_DOUBT and verdict.fixes and verdict.fixes[0].probability < _BEYOND_DOUBT
        # The model would put a better known name in the place of any other.
        if is_open and (verdict.wrong or not _is_name(verdict.place, reading)):
            least = _LEAST_SHARE * verdict.fixes[0].probability
            fixes = [fix for fix in verdict.fixes[:_MOST_FIXES] if fix.probability >= least]
            gap = _gap(fixes, reading, speller)
            yield Case(verdict, fixes, gap._replace(options=(*gap.options, reading.word(verdict.place).standard)))


def non_word_cases(verdicts: Iterable[Verdict], reading: Reading, speller: Speller) -> Iterator[Case]:
    """Even the surest fix is held against the next, since `fix` would apply it."""
    for verdict in verdicts:
        # The model has never seen the user's own words, and would vote against them.
        if verdict.wrong and len(verdict.fixes) > 1 and not any(fix.is_as_written for fix in verdict.fixes):
            least = _LEAST_SHARE**2 * verdict.fixes[0].probability
            fixes = verdict.fixes[:2] + [fix for fix in verdict.fixes[2 : _MOST_FIXES + 1] if fix.probability >= least]
            yield Case(verdict, fixes, _gap(fixes, reading, speller))


def _is_name(place: int, reading: Reading) -> bool:
    return bool(reading.shapes[place]) and reading.ids[place - 1] not in (Mark.STOP, Mark.NOTHING, Mark.QUOTE)


def _gap(fixes: list[Fix], reading: Reading, speller: Speller) -> Gap:
    """It is as wide as the widest fix, which may join two words."""
    stream = reading.stream
    paragraph, start, _ = stream.locate(min(fix.start for fix in fixes))
    end, text = stream.locate(max(fix.end for fix in fixes))[2], stream.paragraphs[paragraph]

    def written(fix: Fix) -> str:
        words = " ".join(map(speller.lexicon.usual_form, fix.key.split(" ")))
        before, after = text[start : stream.locate(fix.start)[1]], text[stream.locate(fix.end)[2] : end]
        return before + reading.word(fix.start).dressed(words) + after

    return gap_in(text, start, end, list(map(written, fixes)))
