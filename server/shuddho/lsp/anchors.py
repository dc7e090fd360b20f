"""Things that stand at offsets in a text, and move with its edits."""

from array import array
from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

type Offsets = array[int]


class Anchors[T]:
    """In order. The offsets are kept apart from the items, so that one call moves them all."""

    def __init__(self) -> None:
        self.offsets = array("q")
        self.items: list[T] = []

    def __len__(self) -> int:
        return len(self.items)

    def index(self, offset: int) -> int:
        """Of the first item at or after the offset."""
        return bisect_left(self.offsets, offset)

    def between(self, start: int, end: int) -> list[tuple[int, T]]:
        first, last = self.index(start), self.index(end)
        return list(zip(self.offsets[first:last], self.items[first:last], strict=True))

    def at(self, offset: int) -> T | None:
        index = self.index(offset)
        return self.items[index] if index < len(self) and self.offsets[index] == offset else None

    def last_before(self, offset: int) -> tuple[int, T] | None:
        at = self.index(offset) - 1
        return (self.offsets[at], self.items[at]) if at >= 0 else None

    def replace(self, start: int, end: int, new: Sequence[tuple[int, T]] = ()) -> list[T]:
        """Returns the items that stood from `start` up to `end`."""
        if not self.items and not new:
            return []
        first, last = self.index(start), self.index(end)
        old = self.items[first:last]
        if old or new:
            self._splice(first, last, new)
        return old

    def note_edit(self, start: int, end: int, shift: int) -> list[T]:
        """Drop and return the items from `start` up to `end`, and move the later ones."""
        old = self.replace(start, end)
        shift_from(self.offsets, self.index(start), shift)
        return old

    def _splice(self, first: int, last: int, new: Sequence[tuple[int, T]]) -> None:
        self.offsets[first:last] = array("q", [offset for offset, _ in new])
        self.items[first:last] = [item for _, item in new]


def shift_from(offsets: Offsets, first: int, shift: int) -> None:
    if first < len(offsets):
        np.asarray(offsets)[first:] += shift


def moved(offset: int, start: int, end: int, shift: int) -> int:
    """Where an offset is after an edit. One inside the edit goes to the end of the new text."""
    return offset if offset < start else max(offset, end) + shift
