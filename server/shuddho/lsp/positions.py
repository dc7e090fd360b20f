"""Convert between offsets in code points and the editor's lines and columns."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np

from shuddho.lsp.anchors import Offsets, shift_from
from shuddho.lsp.text import Text
from spell_engine.prose.scan import LINE_BREAK

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_MOST_UNITS_PER_CHARACTER = 4


class Units:
    """What the editor counts columns in."""

    def __init__(self, position_encoding: str) -> None:
        self._codec, self._unit_size = _CODECS[position_encoding]

    def width(self, text: str) -> int:
        # "replace" makes a lone surrogate one unit.
        return len(text) if text.isascii() else len(text.encode(self._codec, "replace")) // self._unit_size


class Lines:
    """A text, and where its lines start."""

    def __init__(self, text: str, units: Units) -> None:
        self.text = Text()
        self._units = units
        self._after_breaks = array("q")
        self.replace(0, 0, text)

    def __len__(self) -> int:
        return len(self._after_breaks) + 1

    def replace(self, start: int, end: int, new_text: str) -> None:
        self.text.replace(start, end, new_text)
        new_end = start + len(new_text)
        # One more character each way, since the edit may make or split a CRLF.
        origin = max(0, start - 1)
        *lines, _ = self.text.between(origin, new_end + 1).replace("\r\n", " \n").replace("\r", "\n").split("\n")
        breaks = [origin + at for at in accumulate(len(line) + 1 for line in lines) if origin + at <= new_end]
        first, last = bisect_left(self._after_breaks, start), bisect_right(self._after_breaks, end)
        shift_from(self._after_breaks, last, new_end - end)
        self._after_breaks[first:last] = array("q", breaks)

    def offset(self, line: int, column: int) -> int:
        """A position past the end of its line or of the text means that end; one inside a character, its start."""
        if line > len(self._after_breaks):
            return len(self.text)
        offset, end = self._start_of(line), self._end_of(line)
        # A character is at least one unit, so a column never lies past these.
        head = self.text.between(offset, min(end, offset + column))
        if self._units.width(head) == len(head):
            return offset + len(head)
        while offset < end:
            # The longest step that cannot overshoot.
            step = self.text.between(offset, min(end, offset + max(1, column // _MOST_UNITS_PER_CHARACTER)))
            column -= self._units.width(step)
            if column < 0:
                break
            offset += len(step)
        return offset

    def lines_of(self, offsets: Offsets) -> list[int]:
        lines: list[int] = np.searchsorted(self._after_breaks, offsets, side="right").tolist()
        return lines

    def line_around(self, offset: int) -> tuple[int, int]:
        """Its start and end, without the line break."""
        line = bisect_right(self._after_breaks, offset)
        return self._start_of(line), self._end_of(line)

    def ranges(self, spans: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int, int, int]]:
        """The line and column of each span's start, then of its end. The starts are in order."""
        last_line = last_start = column = 0
        for start, end in spans:
            if (line := bisect_right(self._after_breaks, start)) != last_line:
                last_line, last_start, column = line, self._start_of(line), 0
            column += self._units.width(self.text.between(last_start, start))
            last_start = start
            text = self.text.between(start, end)
            if "\n" in text or "\r" in text:
                *above, last = LINE_BREAK.split(text)
                yield line, column, line + len(above), self._units.width(last)
            else:
                yield line, column, line, column + self._units.width(text)

    def _start_of(self, line: int) -> int:
        return self._after_breaks[line - 1] if line else 0

    def _end_of(self, line: int) -> int:
        if line == len(self._after_breaks):
            return len(self.text)
        next_start = self._start_of(line + 1)
        return next_start - (2 if self.text.between(next_start - 2, next_start) == "\r\n" else 1)
