"""Fills the index that `spell_engine.suggest.index` searches."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spell_engine.arrays import Ints, ranks_in_groups
from spell_engine.suggest.index import FINGERPRINT_BITS, SKELETON, Hashed, bucket_and_fingerprint
from spell_engine.words.language import Language

_ENTRIES_PER_BUCKET = 12
_MOST_UNDER_ONE_HASH = 48  # Rarer words than these could not win.
_LARGEST_ALPHABET = 80


def alphabet_of(words: Sequence[str]) -> str:
    letters = Counter("".join(words))
    return "".join(letter for letter, count in letters.most_common(_LARGEST_ALPHABET) if count * 5000 > letters.total())


def build_index(
    words: Sequence[str], ids: Ints, language: Language, deleted_words: int
) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """Buckets and entries for `words`, commonest first. Only the first `deleted_words` get entries with a delete."""
    strings = Hashed.in_every_scheme(words, language)
    parts = []
    for is_deleted, (hashes, at, *_), most in (
        (0, strings.whole(), [len(words), len(words), 2 * deleted_words]),
        (1, strings.deleted(strings.schemes != SKELETON), [deleted_words, deleted_words // 3]),
    ):
        ranks, schemes = strings.words[at], strings.schemes[at]
        chosen = ranks < np.take(most, schemes)
        parts.append((hashes[chosen], (ranks << 3 | schemes << 1 | is_deleted)[chosen]))
    hashes, labels = map(np.concatenate, zip(*parts, strict=True))
    count = len(hashes) // _ENTRIES_PER_BUCKET + 1
    buckets, fingerprints = bucket_and_fingerprint(hashes, labels >> 1 & 3, count)
    # Sorted by bucket, fingerprint, delete and rank; a doubled letter's two deletes become one.
    packed = np.unique(((buckets << FINGERPRINT_BITS | fingerprints) << 1 | labels & 1) << 20 | labels >> 3)
    packed = packed[ranks_in_groups(packed >> 20) < _MOST_UNDER_ONE_HASH]
    prints = packed >> 21 & ((1 << FINGERPRINT_BITS) - 1)
    entries = (ids[packed & 0xFFFFF] << 1 | packed >> 20 & 1) << FINGERPRINT_BITS | prints
    starts = np.searchsorted(packed >> (21 + FINGERPRINT_BITS), np.arange(count + 1))
    return starts.astype(np.uint32), entries.astype(np.uint32)
