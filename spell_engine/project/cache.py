"""What earlier runs found, kept in the user's cache folder under keys that name all that it rests on.

Invariant: a cache that is damaged, read-only, full or in use costs time, and nothing else.
"""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from spell_engine.findings import Code, Finding, Suggestion, Trait

MOST_BYTES = 100_000_000
_WRITE_EVERY = 1_000_000  # bytes
_BUSY_SECONDS = 1
_CHECKSUM_BYTES = 4
_FAULTS = (sqlite3.Error, UnicodeDecodeError)  # SQLite's complaint may quote the damage.
_BYTES_IN_USE = """SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
_DROP_OLDER_HALF = "DELETE FROM entries WHERE rowid <= (SELECT (MIN(rowid) + MAX(rowid)) / 2 FROM entries)"
_CODES = {code.value: code for code in Code}


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("shuddho", appauthor=False) / "findings"


class Cache:
    """Values are anything that JSON can hold. With no folder, it keeps nothing."""

    def __init__(self, folder: Path | None) -> None:
        self._database: sqlite3.Connection | None = None
        self._unwritten: list[tuple[bytes, bytes]] = []
        self._unwritten_bytes = 0
        if folder and _is_private(folder):
            self._path = folder / "findings.sqlite"
            try:
                self._database = sqlite3.connect(self._path, timeout=_BUSY_SECONDS)
                # The journal is proof against a kill. What a power cut spoils fails its checksum.
                self._database.execute("PRAGMA synchronous = OFF")
                self._database.execute("CREATE TABLE IF NOT EXISTS entries (key BLOB UNIQUE, value BLOB)")
            except _FAULTS as error:
                self._give_up(error)

    def get(self, key: bytes) -> Any:
        """None if it is not there."""
        if not self._database:
            return None
        try:
            # Taking the file's lock costs more than a lookup, so it is kept until `pause`.
            if not self._database.in_transaction:
                self._database.execute("BEGIN")
            row = self._database.execute("SELECT value FROM entries WHERE key = ?", (key,)).fetchone()
        except _FAULTS as error:
            self._give_up(error)
            return None
        if row and isinstance(value := row[0], bytes) and value == _sealed(key, data := value[_CHECKSUM_BYTES:]):
            return json.loads(data.decode())
        return None

    def put(self, key: bytes, value: object) -> None:
        if self._database:
            self._unwritten.append((key, _sealed(key, json.dumps(value, separators=(",", ":")).encode())))
            self._unwritten_bytes += len(self._unwritten[-1][1])
            if self._unwritten_bytes >= _WRITE_EVERY:
                self._write(self._database)

    def pause(self) -> None:
        """Lets other runs write. It must follow `get` soon."""
        if self._database:
            self._database.rollback()

    def close(self) -> None:
        if self._database and self._unwritten:
            self._write(self._database)
        if self._database:
            self._database.close()
            self._database = None

    def _write(self, database: sqlite3.Connection) -> None:
        rows, self._unwritten, self._unwritten_bytes = self._unwritten, [], 0
        try:
            self.pause()
            with database:
                database.executemany("REPLACE INTO entries VALUES (?, ?)", rows)
                while database.execute(_BYTES_IN_USE).fetchone()[0] > MOST_BYTES:
                    if not database.execute(_DROP_OLDER_HALF).rowcount:
                        break
        except _FAULTS as error:
            self._give_up(error)

    def _give_up(self, error: Exception) -> None:
        """For this run. Unless another run is only holding it, the next one starts afresh."""
        if self._database:
            self._database.close()
            self._database = None
        if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
            with suppress(OSError):
                self._path.unlink()


def as_rows(findings: Iterable[Finding]) -> list[Any]:
    return [(one.traits.value, *one) for one in findings]


def from_rows(rows: Iterable[Any]) -> list[Finding]:
    return [
        Finding(start, end, _CODES[code], word, message, tuple(map(Suggestion._make, fixes))).having(Trait(traits))
        for traits, start, end, code, word, message, fixes in rows
    ]


def _sealed(key: bytes, data: bytes) -> bytes:
    """SQLite does not notice a changed byte in a value, or an index that leads to the wrong row."""
    return zlib.crc32(data, zlib.crc32(key)).to_bytes(_CHECKSUM_BYTES) + data


def _is_private(folder: Path) -> bool:
    """It is made if need be. Whoever could write to it could choose what `fix` writes."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except OSError:
        return False
    return os.name == "nt" or (status.st_uid == os.geteuid() and not status.st_mode & 0o077)
