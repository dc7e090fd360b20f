"""A document's findings, each with the JSON of its diagnostic.

The protocol wants all of them after each keystroke, and encoding thousands takes far longer than checking a paragraph.
So a diagnostic is encoded again only if it has moved to another line or column.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from shuddho import Finding
from shuddho.limits import MAX_DIAGNOSTICS
from shuddho.lsp.anchors import Anchors, spliced
from shuddho.lsp.diagnostics import DIAGNOSTIC, after_range
from shuddho.lsp.positions import Lines
from spell_engine.excuses import name_key
from spell_engine.project.settings import Settings

# In place of the line that a diagnostic was last encoded for.
_UNPLACED, _EXCUSED = -1, -2


@dataclass(slots=True)
class Mark:
    """A finding, counted from the start of the paragraph whose text is given."""

    finding: Finding
    paragraph: str
    shape: tuple[int, int, int] = (0, 0, 0)
    """Its first column, how many line breaks it covers, and its last column."""

    json_after_range: bytes = b""

    def at(self, offset: int) -> Finding:
        return self.finding.shifted(offset - self.finding.start)


class Underlines(Anchors[Mark]):
    def __init__(self, lines: Lines, settings: Settings) -> None:
        super().__init__()
        self.is_truncated = False
        self.has_news = False
        """Whether an excuse or a later stage has changed what is shown since the last `encode`."""

        self._lines, self._settings = lines, settings
        self._states: NDArray[np.int64] = np.empty(0, np.int64)
        self._json: list[bytes] = []
        self._names: list[str] = []
        self._name_counts: Counter[str] = Counter()

    def note_edit(self, start: int, end: int, shift: int) -> list[Mark]:
        old = super().note_edit(start, end, shift)
        _, line_end = self._lines.line_around(end + shift)
        rest_of_line = self._states[self.index(start) : self.index(line_end)]
        rest_of_line[rest_of_line >= 0] = _UNPLACED
        return old

    def shown(self, start: int, end: int) -> Iterator[tuple[int, Mark]]:
        """Those that begin from `start` up to `end`, and have no excuse."""
        first = self.index(start)
        indices = first + np.flatnonzero(self._states[first : self.index(end)] != _EXCUSED)
        return zip(self.offsets[indices].tolist(), map(self.items.__getitem__, indices.tolist()), strict=True)

    @contextmanager
    def watched(self, start: int, end: int) -> Iterator[None]:
        """What is done to the stretch meanwhile is news only if an editor could see it."""

        def look() -> list[tuple[int, str, str, str]]:
            return [(at, one.finding.word, one.finding.code, one.finding.message) for at, one in self.shown(start, end)]

        had_news, before = self.has_news, look()
        yield
        self.has_news = had_news or look() != before

    def named(self, names: Set[str]) -> list[int]:
        """The indices of those that one of the names could excuse."""
        if not any(map(self._name_counts.get, names)):
            return []
        return [index for index, name in enumerate(self._names) if name in names]

    def sift(self, indices: Iterable[int], is_excused: Callable[[Finding], bool]) -> None:
        for index in indices:
            excused = is_excused(self.items[index].at(int(self.offsets[index])))
            if excused != (self._states[index] == _EXCUSED):
                self._states[index], self._json[index] = _EXCUSED if excused else _UNPLACED, b""
                self.has_news = True

    def encode(self, withheld: Finding | None) -> bytes:
        self.has_news = False
        shown = np.flatnonzero(self._states != _EXCUSED)
        self.is_truncated = len(shown) > MAX_DIAGNOSTICS
        self._place(shown[:MAX_DIAGNOSTICS])
        pieces = self._json
        if self.is_truncated or withheld:
            pieces = pieces[: shown[MAX_DIAGNOSTICS] if self.is_truncated else None]
        if withheld:
            index = self.index(withheld.start)
            del pieces[index : index + 1]
        return b"".join(pieces)

    def _place(self, indices: NDArray[np.intp]) -> None:
        states, offsets, marks, json = self._states[indices], self.offsets[indices], self.items, self._json
        new = [marks[index] for index in indices[states == _UNPLACED].tolist()]
        starts = offsets[states == _UNPLACED].tolist()
        spans = [(at, at + mark.finding.end - mark.finding.start) for at, mark in zip(starts, new, strict=True)]
        for mark, (line, start, last_line, end) in zip(new, self._lines.ranges(spans), strict=True):
            mark.shape = start, last_line - line, end
            mark.json_after_range = mark.json_after_range or after_range(mark.finding, self._settings)
        lines = self._lines.lines_of(offsets)
        has_moved = lines != states
        for index, line in zip(indices[has_moved].tolist(), lines[has_moved].tolist(), strict=True):
            mark = marks[index]
            start, breaks, end = mark.shape
            json[index] = DIAGNOSTIC % (line, start, line + breaks, end, mark.json_after_range)
        self._states[indices] = lines

    def _splice(self, first: int, last: int, new: Sequence[tuple[int, Mark]]) -> None:
        super()._splice(first, last, new)
        names = [name_key(mark.finding) for _, mark in new]
        self._name_counts.subtract(self._names[first:last])
        self._name_counts.update(names)
        self._names[first:last] = names
        self._json[first:last] = [b""] * len(new)
        self._states = spliced(self._states, first, last, [_UNPLACED] * len(new))
