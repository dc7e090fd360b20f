"""The edits that the network may choose from. No other word can come out of it."""

from typing import NamedTuple

import numpy as np

from spell_engine.arrays import Bools, Ints, ranges

KEEP, DELETE, FIRST_INSERT = 0, 1, 2
NO_WORD = -1


class Edits(NamedTuple):
    """Labels run: keep, delete, insert each of `inserts` before the token, and then the replacements.

    The columns have an entry for each wrong word and label, in that order: what comes in its place, and the error's
    kind. An insertion's wrong word is `NO_WORD`, and so is a deletion's right one.
    """

    labels: int
    inserts: int
    wrong: Ints
    label: Ints
    right: Ints
    kind: Ints

    def allowed(self, rows: Ints, is_repeat: Bools) -> Bools:
        """For each token, the labels that it can take. Any word that repeats the one before may go."""
        entries, owners = self._entries_of(rows)
        allowed = np.zeros((len(rows), self.labels), bool)
        allowed[owners, self.label[entries]] = True
        allowed[:, KEEP] = allowed[:, FIRST_INSERT : FIRST_INSERT + self.inserts] = True
        allowed[:, DELETE] |= is_repeat
        return allowed

    def is_insertion(self, labels: Ints) -> Bools:
        return (labels >= FIRST_INSERT) & (labels < FIRST_INSERT + self.inserts)

    def entries(self, rows: Ints, labels: Ints) -> Ints:
        """Of allowed edits. The deletion of a repeat may have none, and then gets the first."""
        entries, owners = self._entries_of(np.where(self.is_insertion(labels), NO_WORD, rows))
        is_wanted, found = self.label[entries] == labels[owners], np.zeros_like(rows)
        found[owners[is_wanted]] = entries[is_wanted]
        return found

    def _entries_of(self, rows: Ints) -> tuple[Ints, Ints]:
        first = self.wrong.searchsorted(rows)
        return ranges(first, self.wrong.searchsorted(rows, "right") - first)
