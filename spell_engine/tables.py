"""A table from integer keys to small numbers that stores no keys: a binary fuse filter with a value in each cell.

It takes about 18 bits a key. One absent key in 2,048 seems to be present.
"""

import numpy as np
from numpy.typing import NDArray

from spell_engine.arrays import Hashes, Ints, scrambled

VALUE_BITS = 5
LARGEST_VALUE = (1 << VALUE_BITS) - 1
SEGMENTS = 3


def segment_bits(cells: int) -> int:
    return min(14, max(2, (2 * cells.bit_length()) // 3 - 1))


def cells_of(keys: Hashes, size: int) -> tuple[list[Ints], NDArray[np.uint16]]:
    """The three cells whose XOR holds each key's entry, and the fingerprint that the entry carries."""
    mixed = scrambled(keys + np.uint64(size))
    bits = segment_bits(size)
    segment, mask = 1 << bits, (1 << bits) - 1
    low = (mixed & np.uint64(0xFFFFFFFF)).view(np.int64)
    starts = ((size >> bits) - SEGMENTS + 1) << bits
    first = ((mixed >> np.uint64(32)) * np.uint64(starts) >> np.uint64(32)).view(np.int64)
    cells = [first, (first + segment) ^ (low & mask), (first + 2 * segment) ^ (low >> 16 & mask)]
    fingerprint = (mixed * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(48 + VALUE_BITS)).astype(np.uint16)
    return cells, fingerprint << np.uint16(VALUE_BITS)


def look_up(table: NDArray[np.uint16], keys: Hashes) -> NDArray[np.uint16]:
    """Each key's value, or 0."""
    (first, second, third), fingerprint = cells_of(keys, len(table))
    values = table[first] ^ table[second] ^ table[third] ^ fingerprint
    return np.asarray(values * (values <= LARGEST_VALUE))
