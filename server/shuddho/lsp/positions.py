"""Convert between offsets in code points and the editor's lines and columns."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spell_engine.prose.scan import LINE_BREAK

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_MOST_UNITS_PER_CHARACTER = 4


class Position(NamedTuple):
    line: int
    column: int


class Units:
    """What the editor counts columns in."""

    def __init__(self, position_encoding: str) -> None:
        self._codec, self._unit_size = _CODECS[position_encoding]

    def width(self, text: str) -> int:
        # "replace" makes a lone surrogate one unit.
        return len(text.encode(self._codec, "replace")) // self._unit_size

    def end_of(self, text: str) -> Position:
        line_breaks = text.count("\n") + text.count("\r") - text.count("\r\n")
        return Position(line_breaks, self.width(text[max(text.rfind("\n"), text.rfind("\r")) + 1 :]))


class Lines:
    """A text, and where its lines start. An edit costs a copy of both, and no new search of the text."""

    def __init__(self, units: Units) -> None:
        self.text = ""
        self.units = units
        self._after_breaks: NDArray[np.int64] = np.empty(0, np.int64)

    def replace(self, start: int, end: int, new_text: str) -> None:
        self.text = "".join((self.text[:start], new_text, self.text[end:]))
        new_end = start + len(new_text)
        # One more character each way, since the edit may make or split a CRLF.
        ends = (match.end() for match in LINE_BREAK.finditer(self.text, max(0, start - 1), new_end + 1))
        first, last = self._after_breaks.searchsorted([start, end + 1])
        self._after_breaks = np.concatenate(
            (
                self._after_breaks[:first],
                np.fromiter((offset for offset in ends if offset <= new_end), np.int64),
                self._after_breaks[last:] + (new_end - end),
            )
        )

    def offset(self, line: int, column: int) -> int:
        """A position past the end of its line or of the text means that end; one inside a character, its start."""
        if line > len(self._after_breaks):
            return len(self.text)
        offset, end = self._line_start(line), self._line_end(line)
        while offset < end:
            # The longest step that cannot overshoot.
            step = self.text[offset : min(end, offset + max(1, column // _MOST_UNITS_PER_CHARACTER))]
            column -= self.units.width(step)
            if column < 0:
                break
            offset += len(step)
        return offset

    def position(self, offset: int) -> Position:
        line = int(self._after_breaks.searchsorted(offset, side="right"))
        return Position(line, self.units.width(self.text[self._line_start(line) : offset]))

    def _line_start(self, line: int) -> int:
        return int(self._after_breaks[line - 1]) if line else 0

    def _line_end(self, line: int) -> int:
        if line == len(self._after_breaks):
            return len(self.text)
        next_start = self._line_start(line + 1)
        return next_start - (2 if self.text.endswith("\r\n", 0, next_start) else 1)
