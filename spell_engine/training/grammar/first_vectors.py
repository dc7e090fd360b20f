"""The word vectors that the grammar networks start from."""

from collections.abc import Sequence

import numpy as np

from spell_engine.arrays import Floats
from spell_engine.training.grammar.corpus import Text

_NEIGHBOURS = 400


def first_vectors(texts: Sequence[Text], size: int, widths: Sequence[int]) -> list[Floats]:
    """Words that keep the same company start out alike, so that a rare one need not be learnt from its few errors."""
    uses = np.asarray(sum(np.bincount(text.rows, minlength=size) for text in texts))
    columns = np.minimum(np.argsort(np.argsort(-uses, kind="stable")), _NEIGHBOURS)
    parts = []
    for offset, weight in ((-2, 0.6), (-1, 1.0), (1, 1.0), (2, 0.6)):
        counts = np.zeros(size * (_NEIGHBOURS + 1), np.float32)
        for text in texts:
            np.add.at(
                counts,
                text.rows.astype(np.int64) * (_NEIGHBOURS + 1) + columns[np.roll(text.rows, -offset)],
                np.float32(1),
            )
        table = counts.reshape(size, -1)
        parts.append(weight * np.sqrt(table / (uses[:, None] + 1).astype(np.float32)))
        parts[-1] /= (table.sum(axis=0) / uses.sum() + 1e-4).astype(np.float32) ** 0.25
    company = np.hstack(parts)
    company -= company.mean(axis=0)
    weighted = company * (uses[:, None] ** 0.25).astype(np.float32)
    spreads, axes = np.linalg.eigh(weighted.T @ weighted)
    vectors = [company @ axes[:, -width:] / np.maximum(spreads[-width:], 1e-6) ** 0.25 for width in widths]
    return [np.asarray(one / np.sqrt((one**2).mean(axis=1, keepdims=True) + 1e-12), np.float32) for one in vectors]
