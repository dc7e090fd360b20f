"""Writes the files that `spell_engine.packs` reads."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import marisa_trie
import numpy as np
from numpy.typing import NDArray
from scipy.cluster.vq import vq

from spell_engine.arrays import Floats
from spell_engine.packs import FORMAT, MANIFEST, checksum

_CODEBOOK = 256
_ROUNDS = 12
_SAMPLE = 16_000


def put_in_place(finished: Path, target: Path) -> None:
    """An earlier pack goes to the scratch folder that the finished one is in."""
    if target.exists():
        target.rename(finished.with_name("earlier"))
    finished.rename(target)


class PackWriter:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.values: dict[str, Any] = {}

    def array(self, name: str, array: NDArray[Any]) -> None:
        np.save(self.folder / f"{name}.npy", np.ascontiguousarray(array))

    def trie(self, name: str, keys: Iterable[str]) -> Any:
        trie = marisa_trie.Trie(keys)
        (self.folder / f"{name}.trie").write_bytes(trie.tobytes())
        return trie

    def mapping(self, name: str, mapping: dict[str, str]) -> None:
        self.trie(name, (f"{key}\t{value}" for key, value in mapping.items()))

    def json(self, name: str, value: Any) -> None:
        text = json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
        (self.folder / f"{name}.json").write_bytes(text.encode())

    def vectors(self, name: str, vectors: Floats, width: int) -> None:
        """One byte for every `width` numbers. The first row, which stands for nothing, stays exact."""
        random = np.random.default_rng(0)
        vectors = np.pad(vectors, ((0, 0), (0, -vectors.shape[1] % width)))
        books, codes = [], []
        for part in np.split(vectors, vectors.shape[1] // width, axis=1):
            sample = part[random.integers(0, len(part), _SAMPLE)]
            book = sample[:_CODEBOOK].copy()
            for _ in range(_ROUNDS):
                book[0] = part[0]
                nearest = vq(sample, book, check_finite=False)[0]
                sizes = np.bincount(nearest, minlength=_CODEBOOK)[:, None]
                sums = np.column_stack([np.bincount(nearest, column, _CODEBOOK) for column in sample.T])
                book = np.where(
                    sizes > 0, sums / np.maximum(sizes, 1), sample[random.integers(0, _SAMPLE, _CODEBOOK)]
                ).astype(np.float32)
            book[0] = part[0]
            books.append(book)
            codes.append(vq(part, book, check_finite=False)[0])
        self.array(name, np.column_stack(codes).astype(np.uint8))
        self.array(f"{name}_book", np.stack(books).astype(np.float16))

    def manifest(self, credits: str, sources: list[str]) -> None:
        files = {path.name: checksum(path) for path in sorted(self.folder.iterdir()) if path.name != MANIFEST}
        manifest = {"format": FORMAT, "credits": credits, "sources": sources, "values": self.values, "files": files}
        (self.folder / MANIFEST).write_bytes(json.dumps(manifest, ensure_ascii=False, indent=1).encode() + b"\n")
