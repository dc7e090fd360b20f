"""Fills the tables that `spell_engine.tables` reads."""

import numpy as np
from numpy.typing import NDArray

from spell_engine.arrays import Hashes, Ints
from spell_engine.tables import LARGEST_VALUE, cells_of


def build_table(keys: Hashes, values: Ints) -> NDArray[np.uint16]:
    """`keys` are distinct. Values are clipped to what a cell holds, from 1 up."""
    size = int(1.13 * len(keys)) + 64
    while (order := _peeled(cells := np.stack(cells_of(keys, size)[0]), size)) is None:
        size = int(1.01 * size) + 1
    entries = cells_of(keys, size)[1] | values.clip(1, LARGEST_VALUE).astype(np.uint16)
    table = np.zeros(size, np.uint16)
    for free_cells, owners in reversed(order):
        table[free_cells] = entries[owners] ^ np.bitwise_xor.reduce(table[cells[:, owners]], axis=0)
    return table


def _peeled(cells: Ints, size: int) -> list[tuple[Ints, Ints]] | None:
    """Rounds of keys that each have a cell which no later key uses; None where the table is too tight."""
    users = np.bincount(cells.ravel(), minlength=size)
    # With one user left, the sum of a cell's users is that user.
    user_sum = np.bincount(cells.ravel(), np.tile(np.arange(cells.shape[1]), len(cells)), size).astype(np.int64)
    rounds = []
    free = np.flatnonzero(users == 1)
    while len(free):
        owners, first = np.unique(user_sum[free], return_index=True)
        rounds.append((free[first], owners))
        touched = cells[:, owners].ravel()
        np.subtract.at(users, touched, 1)
        np.subtract.at(user_sum, touched, np.tile(owners, len(cells)))
        free = touched[users[touched] == 1]
    return None if users.any() else rounds
