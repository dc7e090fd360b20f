"""A language's trained data: arrays and tries that are memory-mapped, never unpickled."""

import json
import zlib
from pathlib import Path
from typing import Any

import marisa_trie
import numpy as np
from numpy.typing import NDArray

from spell_engine.errors import PackError

FORMAT = 1
MANIFEST = "manifest.json"


def checksum(path: Path) -> int:
    value = 0
    with path.open("rb") as file:
        while block := file.read(1 << 18):
            value = zlib.crc32(block, value)
    return value


class Mapping:
    """Strings to strings, as a trie of `key<TAB>value`."""

    def __init__(self, trie: Any) -> None:
        self._trie = trie

    def get(self, key: str) -> str | None:
        found = self._trie.keys(key + "\t")
        return str(found[0][len(key) + 1 :]) if found else None


class Pack:
    def __init__(self, folder: Path, language: str) -> None:
        self._folder, self._language = folder, language
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if manifest["format"] != FORMAT:
                raise self._error(f"it has format {manifest['format']}, and this version reads format {FORMAT}")
            self.values: dict[str, Any] = manifest["values"]
            self._checksums: dict[str, int] = manifest["files"]
        except OSError as error:
            raise self._error(f"cannot read {MANIFEST}: {error.strerror}") from error
        except (ValueError, KeyError, TypeError) as error:
            raise self._error(f"{MANIFEST} is damaged") from error

    def has(self, part: str) -> bool:
        """Whether it was trained with an optional part, such as a tagger."""
        return any(name.startswith(f"{part}_") for name in self._checksums)

    def array(self, name: str) -> NDArray[Any]:
        # A plain view: indexing a memmap runs Python code at each call.
        return np.asarray(np.load(self._verified(f"{name}.npy"), mmap_mode="r"))

    def trie(self, name: str) -> Any:
        # Read, not mapped by name: the library cannot open every non-ASCII path on Windows.
        return marisa_trie.Trie().frombytes(self._verified(f"{name}.trie").read_bytes())

    def json(self, name: str) -> Any:
        return json.loads(self._verified(f"{name}.json").read_bytes())

    def mapping(self, name: str) -> Mapping:
        return Mapping(self.trie(name))

    def _verified(self, name: str) -> Path:
        """A damaged table would give wrong verdicts without a sign, and a checksum costs milliseconds."""
        path = self._folder / name
        try:
            if checksum(path) != self._checksums.get(name):
                raise self._error(f"{name} is damaged")
        except OSError as error:
            raise self._error(f"cannot read {name}: {error.strerror}") from error
        return path

    def _error(self, cause: str) -> PackError:
        message = f"The {self._language} pack in {self._folder} cannot be used: {cause}. Install or train it again."
        return PackError(message, self._language)
