"""The error model: how likely a writer who means one word is to type another."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import starmap, zip_longest

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

LONGEST_EDIT = 3
UNSEEN_COST = 11.0
_RUNS_REMEMBERED = 5000

Edit = tuple[str, str, str, str]  # the letter before, the letters meant, the letters typed, the letter after


def edits(meant: str, typed: str) -> list[Edit]:
    """Each run of letters that differs. A swap of two letters is one run."""
    start = Prefix.similarity(meant, typed)
    tail = Postfix.similarity(meant[start:], typed[start:])
    source, target = meant[start : len(meant) - tail], typed[start : len(typed) - tail]
    padded = f"^{meant}$"
    if len(source) + len(target) <= 3 or (len(source) == 2 and source == target[::-1]):
        return [(padded[start], source, target, padded[len(meant) - tail + 1])] if source or target else []
    runs: list[list[int]] = []
    for tag, first, last, typed_first, typed_last in Levenshtein.opcodes(source, target).as_list():
        if tag == "equal":
            continue
        if runs and (
            first == (run := runs[-1])[1]
            or (last - run[0] == 2 and source[run[0] : last] == target[run[2] : typed_last][::-1])
        ):
            run[1], run[3] = last, typed_last
        else:
            runs.append([first, last, typed_first, typed_last])
    return [
        (padded[start + first], source[first:last], target[typed_first:typed_last], padded[start + last + 1])
        for first, last, typed_first, typed_last in runs
    ]


def edit_sites(word: str) -> Iterator[tuple[int, str, str, str]]:
    """Each run of letters that one edit could change, empty ones too: its start, and it between its neighbours."""
    padded = f"^{word}$"
    for start in range(len(word) + 1):
        for end in range(start, min(start + LONGEST_EDIT, len(word)) + 1):
            yield start, padded[start], word[start:end], padded[end + 1]


class ErrorModel:
    """Costs are negative logs of a probability, given that the word has a slip somewhere.

    `table` has the cost of each `meant>typed`, and under `before<meant>typed` and `meant>typed>after` what
    a neighbouring letter adds to it.
    """

    def __init__(self, table: dict[str, float]) -> None:
        self.table = table
        self._letter_by_letter = lru_cache(_RUNS_REMEMBERED)(self._cost_by_letters)

    def cost(self, meant: str, typed: str) -> tuple[float, int]:
        """The cost, and the number of edits."""
        found = edits(meant, typed)
        return sum(starmap(self.edit_cost, found)), len(found)

    def edit_cost(self, before: str, meant: str, typed: str, after: str) -> float:
        cost_of, edit = self.table.get, f"{meant}>{typed}"
        if (cost := cost_of(edit)) is None:
            return self._letter_by_letter(meant, typed)
        return cost + cost_of(f"{before}<{edit}", 0.0) + cost_of(f"{edit}>{after}", 0.0)

    def _cost_by_letters(self, meant: str, typed: str) -> float:
        """Lined up at the left, or at the right."""
        cost_of, left, right = self.table.get, 0.0, 0.0
        for one, other in zip_longest(meant, typed, fillvalue=""):
            left += cost_of(f"{one}>{other}", UNSEEN_COST)
        if len(meant) == len(typed) or not meant or not typed:
            return left
        for one, other in zip_longest(meant[::-1], typed[::-1], fillvalue=""):
            right += cost_of(f"{one}>{other}", UNSEEN_COST)
        return min(left, right)
