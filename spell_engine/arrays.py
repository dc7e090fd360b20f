"""Array types, and the few array tricks that several packages need."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Hashes = NDArray[np.uint64]


def ranges(starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """All the positions of some ranges, end to end, and for each position the range that it is in."""
    owners = np.repeat(np.arange(len(lengths)), lengths)
    return np.arange(len(owners)) + (starts - np.cumsum(lengths) + lengths)[owners], owners


def ranks_in_groups(groups: Ints) -> Ints:
    """Each item's place in its run of equal, sorted `groups`."""
    return np.arange(len(groups)) - np.searchsorted(groups, groups)


def best_in_groups(groups: Ints, scores: Floats, most: int) -> Ints:
    """The positions of each group's `most` highest scores, by group and then best first."""
    order = np.lexsort((-scores, groups))
    return order[ranks_in_groups(groups[order]) < most]


def scrambled(keys: Hashes) -> Hashes:
    """Keys with their bits well mixed, by the finaliser of SplitMix64."""
    keys = (keys ^ (keys >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    keys = (keys ^ (keys >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return keys ^ (keys >> np.uint64(31))
