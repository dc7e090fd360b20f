"""Array types, and the few array tricks that several packages need."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Hashes = NDArray[np.uint64]

_HALF = np.uint64(32)
_SHIFTS = tuple(map(np.uint64, (30, 27, 31)))
_FACTORS = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


def ranges(starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """All the positions of some ranges, end to end, and for each position the range that it is in."""
    owners = np.arange(len(lengths)).repeat(lengths)
    positions = (starts - lengths.cumsum() + lengths).take(owners)
    positions += np.arange(len(owners))
    return positions, owners


def run_starts(items: Ints) -> Bools:
    """Whether each item differs from the one before it."""
    is_new = np.empty(len(items), bool)
    is_new[:1] = True
    np.not_equal(items[1:], items[:-1], out=is_new[1:])
    return is_new


def ranks_in_groups(groups: Ints) -> Ints:
    """Each item's place in its run of equal, sorted `groups`."""
    return np.arange(len(groups)) - groups.searchsorted(groups)


def best_in_groups(groups: Ints, scores: Floats, most: int | Ints) -> Ints:
    """The positions of each group's `most` highest scores, by group and then best first. `most` may be by item."""
    order = (groups * 2.0**20 - scores).argsort(kind="stable")  # several times quicker than a sort by two keys
    return order[ranks_in_groups(groups[order]) < (most if isinstance(most, int) else most[order])]


def scrambled(keys: Hashes) -> Hashes:
    """Keys with their bits well mixed, by the finaliser of SplitMix64."""
    mixed = keys >> _SHIFTS[0]
    mixed ^= keys
    for factor, shift in zip(_FACTORS, _SHIFTS[1:], strict=True):
        mixed *= factor
        mixed ^= mixed >> shift
    return mixed


def scaled(mixed: Hashes, size: int) -> Ints:
    """A number below `size` from the upper half of each scrambled key."""
    numbers = mixed >> _HALF
    numbers *= size
    numbers >>= _HALF
    return numbers.view(np.int64)
