"""Counting word pairs and triples in bounded memory."""

from collections.abc import Iterable

import numpy as np
from tqdm import tqdm

from spell_engine.arrays import Floats, Ints
from spell_engine.training.survey import Survey, id_blocks, pack_ids, unpack_ids
from spell_engine.words.tokens import FIRST_WORD, Mark

Counts = tuple[Ints, Floats]  # sorted packed ids, and their counts

_BLOCK = 2_000_000
_ROOM = 10  # How many times the pack's n-grams are counted before the rarest are forgotten.


def count_ngrams(survey: Survey, most: int, earlier: dict[int, Counts]) -> dict[int, Counts]:
    counts = {}
    for order in (2, 3):
        parts = [_informative(*survey.given_ngrams[order], order), *([earlier[order]] if earlier else [])]
        for path, weight in tqdm(survey.texts, f"{order}-grams", unit="file", disable=None):
            for block in id_blocks(path, _BLOCK):
                packed = pack_ids([block[place : len(block) - order + 1 + place] for place in range(order)])
                keys, times = np.unique(packed, return_counts=True)
                parts.append(_informative(keys, (times * weight).astype(np.float32), order))
                if sum(len(keys) for keys, _ in parts) > 2 * _ROOM * most:
                    parts = [_merged(parts, _ROOM * most)]
        counts[order] = _merged(parts, _ROOM * most // 2)
    return counts


def counts_of(ngrams: Counts, wanted: Ints) -> Floats:
    keys, counts = ngrams
    places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.asarray(counts[places] * (keys[places] == wanted))


def _informative(keys: Ints, counts: Floats, order: int) -> Counts:
    columns = np.stack(unpack_ids(keys, order))
    useful = (columns > Mark.NAME).all(axis=0) & (columns >= FIRST_WORD).any(axis=0)
    return keys[useful], counts[useful]


def _merged(parts: Iterable[Counts], most: int) -> Counts:
    all_keys, all_counts = zip(*parts, strict=True)
    keys, places = np.unique(np.concatenate(all_keys), return_inverse=True)
    counts = np.bincount(places, np.concatenate(all_counts), len(keys)).astype(np.float32)
    if len(keys) > most:
        kept = counts > np.partition(counts, -most)[-most]
        return keys[kept], counts[kept]
    return keys, counts
