"""The error model: how likely a writer who means one word is to type another."""

from collections.abc import Iterator

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

LONGEST_EDIT = 3
UNSEEN_COST = 11.0

Edit = tuple[str, str, str, str]  # the letter before, the letters meant, the letters typed, the letter after


def edits(meant: str, typed: str) -> list[Edit]:
    """Each run of letters that differs. A swap of two letters is one run."""
    start = Prefix.similarity(meant, typed)
    tail = Postfix.similarity(meant[start:], typed[start:])
    source, target = meant[start : len(meant) - tail], typed[start : len(typed) - tail]
    padded = f"^{meant}$"
    if len(source) + len(target) <= 3 or (len(source) == 2 and source == target[::-1]):
        return [(padded[start], source, target, padded[len(meant) - tail + 1])] if source or target else []
    return [
        (padded[start + first], source[first:last], target[typed_first:typed_last], padded[start + last + 1])
        for first, last, typed_first, typed_last in _runs(source, target)
    ]


def edit_sites(word: str) -> Iterator[tuple[int, str, str, str]]:
    """Each run of letters that one edit could change, empty ones too: its start, and it between its neighbours."""
    padded = f"^{word}$"
    for start in range(len(word) + 1):
        for end in range(start, min(start + LONGEST_EDIT, len(word)) + 1):
            yield start, padded[start], word[start:end], padded[end + 1]


def _runs(source: str, target: str) -> Iterator[list[int]]:
    run: list[int] = []
    for tag, first, last, typed_first, typed_last in Levenshtein.opcodes(source, target).as_list():
        if tag == "equal":
            continue
        if run and (
            first == run[1] or (last - run[0] == 2 and source[run[0] : last] == target[run[2] : typed_last][::-1])
        ):
            run[1], run[3] = last, typed_last
        else:
            if run:
                yield run
            run = [first, last, typed_first, typed_last]
    yield run


class ErrorModel:
    """Costs are negative logs of a probability, given that the word has a slip somewhere.

    `table` has the cost of each `meant>typed`, and under `before<meant>typed` and `meant>typed>after` what
    a neighbouring letter adds to it.
    """

    def __init__(self, table: dict[str, float]) -> None:
        self.table = table

    def cost(self, meant: str, typed: str) -> tuple[float, int]:
        """The cost, and the number of edits."""
        found = edits(meant, typed)
        return sum([self.edit_cost(*edit) for edit in found]), len(found)

    def edit_cost(self, before: str, meant: str, typed: str, after: str) -> float:
        table, edit = self.table, f"{meant}>{typed}"
        if (cost := table.get(edit)) is not None:
            return cost + table.get(f"{before}<{edit}", 0.0) + table.get(f"{edit}>{after}", 0.0)
        longest = max(len(meant), len(typed))
        if longest == 1:
            return UNSEEN_COST
        # Letter by letter, lined up at the left and at the right.
        return min(
            sum(table.get(f"{source[at : at + 1]}>{target[at : at + 1]}", UNSEEN_COST) for at in range(longest))
            for source, target in ((meant, typed), (meant[::-1], typed[::-1]))
        )
