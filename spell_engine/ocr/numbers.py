"""The stretches of a scan that belong to a number, and for which no other reading is offered."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from spell_engine.ocr.corrector import Alternative
from spell_engine.words.language import Language

_DIGIT = re.compile(r"\d")


def without_numbers(
    paragraph: str, alternatives: list[Alternative], languages: Sequence[Language]
) -> list[Alternative]:
    if not _DIGIT.search(paragraph):
        return alternatives
    letters = r"\w\u00ad" + "".join(language.letters + language.joiners for language in languages)
    # A word with all that hyphens join to it, as in 5-mile; or the marks and spaces between two digits, as in 3 . 5.
    pattern = rf"(?P<word>[{letters}]++(?:[-‐‑'’][{letters}]++)*+)|(?<=\d)[^{letters}]++(?=\d)"
    kept = [one.span() for one in re.finditer(pattern, paragraph) if not one["word"] or _DIGIT.search(one["word"])]
    ends = [end for _, end in kept]
    return [one for one in alternatives if (at := bisect_right(ends, one.start)) == len(kept) or one.end <= kept[at][0]]
