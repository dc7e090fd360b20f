"""A document's findings, each with the JSON of its diagnostic.

The protocol wants all of them after each keystroke, and encoding thousands takes far longer than checking a paragraph.
So a diagnostic is encoded again only if it has moved to another line or column.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import compress, count, islice

from shuddho import Finding
from shuddho.limits import MAX_DIAGNOSTICS
from shuddho.lsp.anchors import Anchors
from shuddho.lsp.diagnostics import DIAGNOSTIC, after_range
from shuddho.lsp.positions import Lines
from spell_engine.excuses import name_key
from spell_engine.project.settings import Settings

# What a mark's JSON lacks: nothing; its line; or its columns too. One with an excuse has none.
_READY, _MOVED, _UNPLACED, _EXCUSED = range(4)
_AS_MOVED = bytes.maketrans(bytes([_READY]), bytes([_MOVED]))
_AS_UNPLACED = bytes.maketrans(bytes([_READY, _MOVED]), bytes([_UNPLACED, _UNPLACED]))
_AS_READY = bytes.maketrans(bytes([_MOVED, _UNPLACED]), bytes([_READY, _READY]))
_IS_SHOWN = bytes(state != _EXCUSED for state in range(256))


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

        self._lines, self._line_count, self._settings = lines, len(lines), settings
        self._states = bytearray()
        self._json: list[bytes] = []
        self._names: list[str] = []
        self._name_counts: Counter[str] = Counter()

    def note_edit(self, start: int, end: int, shift: int) -> list[Mark]:
        old = super().note_edit(start, end, shift)
        _, line_end = self._lines.line_around(end + shift)
        self._change_states(slice(self.index(start), self.index(line_end)), _AS_UNPLACED)
        if len(self._lines) != self._line_count:
            self._line_count = len(self._lines)
            self._change_states(slice(self.index(start), None), _AS_MOVED)
        return old

    def shown(self, start: int, end: int) -> Iterator[tuple[int, Mark]]:
        """Those that begin from `start` up to `end`, and have no excuse."""
        some = slice(self.index(start), self.index(end))
        return compress(zip(self.offsets[some], self.items[some], strict=True), self._states[some].translate(_IS_SHOWN))

    @contextmanager
    def watched(self, start: int, end: int) -> Iterator[None]:
        """What is done to the stretch meanwhile is news only if an editor could see it."""

        def look() -> list[tuple[int, str, str, str]]:
            return [(at, one.finding.word, one.finding.code, one.finding.message) for at, one in self.shown(start, end)]

        had_news, before = self.has_news, look()
        yield
        self.has_news = had_news or look() != before

    def named(self, names: Set[str]) -> list[int]:
        """The offsets of those that one of the names could excuse."""
        if not any(map(self._name_counts.get, names)):
            return []
        return list(compress(self.offsets, map(names.__contains__, self._names)))

    def sift(self, indices: Iterable[int], is_excused: Callable[[Finding], bool]) -> None:
        for index in indices:
            excused = is_excused(self.items[index].at(self.offsets[index]))
            if excused != (self._states[index] == _EXCUSED):
                self._states[index], self._json[index] = _EXCUSED if excused else _UNPLACED, b""
                self.has_news = True

    def encode(self, withheld: Finding | None) -> bytes:
        self.has_news = False
        self.is_truncated = len(self) - self._states.count(_EXCUSED) > MAX_DIAGNOSTICS
        last = len(self)
        if self.is_truncated:
            last = next(islice(compress(count(), self._states.translate(_IS_SHOWN)), MAX_DIAGNOSTICS, None))
        self._place(last)
        pieces = self._json[:last] if self.is_truncated or withheld else self._json
        if withheld:
            index = self.index(withheld.start)
            del pieces[index : index + 1]
        return b"".join(pieces)

    def _place(self, last: int) -> None:
        """Bring the JSON of the marks before this index up to date."""
        marks, offsets, json = self.items, self.offsets, self._json
        new = self._having(_UNPLACED, last)
        spans = [(offsets[at], offsets[at] + marks[at].finding.end - marks[at].finding.start) for at in new]
        for index, (line, start, last_line, end) in zip(new, self._lines.ranges(spans), strict=True):
            mark = marks[index]
            mark.shape = start, last_line - line, end
            mark.json_after_range = mark.json_after_range or after_range(mark.finding, self._settings)
            json[index] = DIAGNOSTIC % (line, start, last_line, end, mark.json_after_range)
        if moved := self._having(_MOVED, last):
            lines = self._lines.lines_of(offsets[:last])
            for index in moved:
                mark, line = marks[index], lines[index]
                start, breaks, end = mark.shape
                json[index] = DIAGNOSTIC % (line, start, line + breaks, end, mark.json_after_range)
        self._change_states(slice(last), _AS_READY)

    def _having(self, state: int, last: int) -> list[int]:
        start, end = max(0, self._states.find(state, 0, last)), self._states.rfind(state, 0, last) + 1
        return list(compress(count(start), map(state.__eq__, self._states[start:end])))

    def _change_states(self, some: slice, table: bytes) -> None:
        self._states[some] = self._states[some].translate(table)

    def _splice(self, first: int, last: int, new: Sequence[tuple[int, Mark]]) -> None:
        super()._splice(first, last, new)
        names = [name_key(mark.finding) for _, mark in new]
        self._name_counts.update(names)
        for name in self._names[first:last]:
            self._name_counts[name] -= 1
            if not self._name_counts[name]:
                del self._name_counts[name]
        self._names[first:last] = names
        self._json[first:last] = [b""] * len(new)
        self._states[first:last] = [_UNPLACED] * len(new)
