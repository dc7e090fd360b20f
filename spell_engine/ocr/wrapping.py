"""A hard-wrapped paragraph as one line, and the way back to its own lines."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from spell_engine.findings import Finding, Suggestion
from spell_engine.words.tokens import LONGEST_WORD

HYPHENS = "-‐\u00ad¬"  # Some engines write ¬ for a hyphen at the end of a line.
_BREAK = re.compile(r"(?<!\s)[^\S\r\n\f\v]*+[\r\n\f\v]\s*+")


class Unwrapped:
    """`is_one_word` is given the text before a hyphen at a line's end, and the text of the next line."""

    def __init__(self, source: str, is_one_word: Callable[[str, str], bool]) -> None:
        self._source = source
        # For each line: where it starts and ends in `text`, and starts in the source.
        self._starts, self._ends, self._source_starts = [0], [], [0]
        pieces: list[str] = []
        for gap in _BREAK.finditer(source):
            line, glue = source[self._source_starts[-1] : gap.start()], " "
            if len(line) > 1 and line[-1] in HYPHENS and not line[-2].isspace():
                glue = ""
                if is_one_word(line[-LONGEST_WORD:-1], source[gap.end() : gap.end() + LONGEST_WORD]):
                    line = line[:-1]
            pieces += (line, glue)
            self._ends.append(self._starts[-1] + len(line))
            self._starts.append(self._ends[-1] + len(glue))
            self._source_starts.append(gap.end())
        self.text = "".join([*pieces, source[self._source_starts[-1] :]])
        self._ends.append(len(self.text))

    def in_source(self, finding: Finding) -> Iterator[Finding]:
        """One that runs over a line's end becomes one for each line whose part of it would change."""
        first, last = bisect_right(self._starts, finding.start) - 1, bisect_left(self._ends, finding.end)
        if first == last:
            yield finding.shifted(self._source_starts[first] - self._starts[first])
            return
        lines = range(first, last + 1)
        cuts = [0, *(self._ends[line] - finding.start for line in lines[:-1]), len(finding.word)]
        parts = [_parts(finding.word, one.text, cuts) for one in finding.suggestions]
        for at, line in enumerate(lines):
            start, end = max(finding.start, self._starts[line]), min(finding.end, self._ends[line])
            word = self.text[start:end]
            offered = [
                Suggestion(some[at], one.probability) for some, one in zip(parts, finding.suggestions, strict=True)
            ]
            # An emptied line would be a new paragraph break.
            if word and (not offered or offered[0].text not in (word, "")):
                kept = tuple(one for one in offered if one.text not in (word, ""))
                part = finding._replace(start=start, end=end, word=word, suggestions=kept)
                yield part.shifted(self._source_starts[line] - self._starts[line])


def _parts(old: str, new: str, cuts: list[int]) -> list[str]:
    """`new`, cut where it lines up with the cuts in `old`. A break stands for the space or joiner at a cut."""
    blocks = Levenshtein.opcodes(old, new)
    inner = [
        min(block.dest_start + cut - block.src_start, block.dest_end)
        for cut in cuts[1:-1]
        for block in blocks
        if block.src_start <= cut < block.src_end
    ]
    return [new[start:end].strip(" \u200c") for start, end in pairwise([0, *inner, len(new)])]
