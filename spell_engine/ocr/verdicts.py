"""From a paragraph's alternative readings to its findings: the corrections, and the doubts that are left."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from spell_engine.findings import MOST_SUGGESTIONS, Code, Finding, Suggestion, Trait
from spell_engine.ocr.corrector import Alternative, best_reading
from spell_engine.ocr.wrapping import HYPHENS
from spell_engine.reporting.surroundings import as_it_stands

_SURE = 0.99
_DOUBLE_QUOTES = '"“”«»'
# The probability of being right as scanned, below which a word is underlined though it is not changed.
_DOUBTED = {Code.UNKNOWN_WORD: 0.7, Code.WRONG_WORD: 0.4}


def findings_in(paragraph: str, alternatives: list[Alternative]) -> list[Finding]:
    """In order. No two overlap."""
    if paragraph[-1:] in HYPHENS:
        # The rest of that word is on the next page.
        alternatives = [one for one in alternatives if one.end < len(paragraph) - 1]
    # A quotation may open in one paragraph and close in another, so a mark with no partner is not taken for a speck.
    alternatives = [
        one for one in alternatives if not one.text or one.text != paragraph[one.start : one.end].strip(_DOUBLE_QUOTES)
    ]
    by_span: dict[tuple[int, int], list[Alternative]] = defaultdict(list)
    for one in sorted(alternatives, key=lambda one: -one.probability):
        by_span[one.start, one.end].append(one)
    chosen = best_reading(alternatives)
    findings = [_finding(paragraph, one, by_span[one.start, one.end]) for one in chosen]
    findings += [_finding(paragraph, one, by_span[one.start, one.end]) for one in _doubts(alternatives, chosen)]
    return sorted(filter(lambda finding: as_it_stands(finding, paragraph), findings))


def _doubts(alternatives: list[Alternative], chosen: list[Alternative]) -> Iterator[Alternative]:
    starts = [one.start for one in chosen]
    for one in alternatives:
        if not one.text and one.as_scanned < _DOUBTED.get(one.code, 0):
            before = bisect_left(starts, one.end)
            if not before or chosen[before - 1].end <= one.start:
                yield one


def _finding(paragraph: str, best: Alternative, rivals: list[Alternative]) -> Finding:
    word = paragraph[best.start : best.end]
    ranked = [one for one in (best, *(one for one in rivals if one is not best)) if one.text]
    suggestions = tuple(Suggestion(one.text, one.probability) for one in ranked[:MOST_SUGGESTIONS])
    if not best.text:
        return Finding(best.start, best.end, best.code, word, f"“{word}” may have been misread.", suggestions)
    # As in typed text, a plain `fix` changes no real word or name.
    is_plain = best.code is Code.ORTHOGRAPHY or (best.code is Code.UNKNOWN_WORD and word == word.lower())
    finding = Finding(
        best.start, best.end, best.code, word, f"“{word}” seems to be “{best.text}”, misread.", suggestions
    )
    return finding.having(Trait.CORRECTION | (Trait.SURE if is_plain and best.probability >= _SURE else Trait.NONE))
