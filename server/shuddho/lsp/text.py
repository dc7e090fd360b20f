"""A long text that is cheap to edit."""

from bisect import bisect_right
from itertools import accumulate

_PIECE = 16_384


class Text:
    """It is kept in pieces, and an edit copies only those that it touches."""

    def __init__(self) -> None:
        self._pieces = [""]
        self._starts = [0, 0]

    def __len__(self) -> int:
        return self._starts[-1]

    def __str__(self) -> str:
        return "".join(self._pieces)

    def between(self, start: int, end: int) -> str:
        """Either offset may lie outside the text."""
        start = max(start, 0)
        if end <= start:
            return ""
        first, last = self._piece_at(start), self._piece_at(end)
        head = self._pieces[first][start - self._starts[first] : end - self._starts[first]]
        if first == last:
            return head
        return "".join((head, *self._pieces[first + 1 : last], self._pieces[last][: end - self._starts[last]]))

    def replace(self, start: int, end: int, new_text: str) -> None:
        first, last = self._piece_at(start), self._piece_at(end)
        text = self.between(self._starts[first], start) + new_text + self.between(end, self._starts[last + 1])
        is_short = len(text) < 2 * _PIECE
        cuts = range(0, len(text), _PIECE)
        self._pieces[first : last + 1] = [text] if is_short else [text[at : at + _PIECE] for at in cuts]
        self._starts = [0, *accumulate(map(len, self._pieces))]

    def _piece_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset, hi=len(self._pieces)) - 1
