"""A table from integer keys to small numbers that stores no keys: a binary fuse filter with a value in each cell.

It takes about 18 bits a key. One absent key in 2,048 seems to be present.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from spell_engine.arrays import Hashes, Ints, scaled, scrambled

VALUE_BITS = 5
LARGEST_VALUE = (1 << VALUE_BITS) - 1
SEGMENTS = 3
_FINGERPRINT_FACTOR, _FINGERPRINT_SHIFT = np.uint64(0x9E3779B97F4A7C15), np.uint64(48 + VALUE_BITS)
_FINGERPRINT_PLACE = np.uint16(VALUE_BITS)


def segment_bits(cells: int) -> int:
    return min(14, max(2, (2 * cells.bit_length()) // 3 - 1))


def cells_of(keys: Hashes, size: int) -> tuple[list[Ints], NDArray[np.uint16]]:
    """The three cells whose XOR holds each key's entry, and the fingerprint that the entry carries."""
    seed, starts, segment, mask = _layout(size)
    mixed = scrambled(keys + seed)
    first = scaled(mixed, starts)
    second, third = first + segment, first + 2 * segment
    second ^= mixed.view(np.int64) & mask
    third ^= mixed.view(np.int64) >> 16 & mask
    mixed *= _FINGERPRINT_FACTOR
    mixed >>= _FINGERPRINT_SHIFT
    return [first, second, third], mixed.astype(np.uint16) << _FINGERPRINT_PLACE


def look_up(table: NDArray[np.uint16], keys: Hashes) -> NDArray[np.uint16]:
    """Each key's value, or 0."""
    cells, values = cells_of(keys, len(table))
    for cell in cells:
        values ^= table.take(cell)
    values *= values <= LARGEST_VALUE
    return values


@cache
def _layout(size: int) -> tuple[np.uint64, int, int, int]:
    bits = segment_bits(size)
    return np.uint64(size), ((size >> bits) - SEGMENTS + 1) << bits, 1 << bits, (1 << bits) - 1
