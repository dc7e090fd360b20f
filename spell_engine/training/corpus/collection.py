"""The output file, and the record beside it of how far each source has been read.

A batch goes into the record first, in one transaction with its source's progress, and only then into the output. So
whenever a run is killed, the next one can finish the write.
"""

import os
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from zlib import crc32

from spell_engine.errors import FileError
from spell_engine.training.corpus.sentences import is_clean, sentences_in
from spell_engine.training.corpus.sieve import Fate, Sieve
from spell_engine.training.files import lines

_BATCH = 1000  # sentences
_TABLES = """
    PRAGMA locking_mode = EXCLUSIVE;
    BEGIN EXCLUSIVE;
    CREATE TABLE IF NOT EXISTS notes (name TEXT PRIMARY KEY, value);
    CREATE TABLE IF NOT EXISTS unwritten (data BLOB);
    CREATE TEMPORARY TABLE seen (digest INTEGER PRIMARY KEY);
    COMMIT;
"""


class Collection:
    def __init__(self, output: Path, record: sqlite3.Connection, sieve: Sieve) -> None:
        self.output, self.record, self._sieve = output, record, sieve
        self.fates = Counter[Fate]()
        self.sentences = self.words = 0
        unsure = self._take_back_write()
        # The output says what has been seen, so it may be edited between runs.
        for line in lines(output):
            self._is_new(line)
        self._save(list(filter(self._is_new, unsure)))
        record.commit()

    def add(self, paragraphs: Iterable[str]) -> None:
        """Saves their new sentences, and with them every change to `record` since the last call."""
        with self.record:
            self._save(list(self._new_sentences(paragraphs)))

    def task(self, source: str) -> str:
        """A name for reading a source. It has to be read again for another language."""
        return f"{crc32(self._sieve.name.encode()):08x} {source}"

    def noted(self, name: str) -> float:
        row = self.record.execute("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
        return row[0] if row else 0

    def note(self, name: str, value: float) -> None:
        self.record.execute("REPLACE INTO notes VALUES (?, ?)", (name, value))

    def _new_sentences(self, paragraphs: Iterable[str]) -> Iterator[str]:
        sentences = (sentence for paragraph in paragraphs for sentence in sentences_in(paragraph))
        while batch := list(islice(sentences, _BATCH)):
            clean = list(filter(is_clean, batch))
            self.fates[Fate.SCRAP] += len(batch) - len(clean)
            for sentence, fate in zip(clean, self._sieve.fates(clean) if clean else (), strict=True):
                if fate is Fate.NEW and not self._is_new(sentence):
                    fate = Fate.REPEATED
                self.fates[fate] += 1
                if fate is Fate.NEW:
                    yield sentence

    def _is_new(self, sentence: str) -> bool:
        digest = int.from_bytes(blake2b(sentence.casefold().encode(), digest_size=8).digest(), signed=True)
        is_new = self.record.execute("INSERT OR IGNORE INTO seen VALUES (?)", (digest,)).rowcount == 1
        if is_new:
            self.sentences += 1
            self.words += sentence.count(" ") + 1
        return is_new

    def _take_back_write(self) -> list[str]:
        """The batch that a killed run was writing. Half a line of it is taken off the output's end."""
        (data,) = self.record.execute("SELECT data FROM unwritten").fetchone() or (b"",)
        self.record.execute("DELETE FROM unwritten")
        with self.output.open("r+b") as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - len(data), 0))
            half = file.read().rpartition(b"\n")[2]
            if half and b"\n" + half in b"\n" + data:
                file.truncate(size - len(half))
        return list(filter(None, data.decode().split("\n")))

    def _save(self, sentences: list[str]) -> None:
        if not sentences:
            return
        with self.output.open("rb") as file:
            file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
            line_end = "" if file.read(1) in b"\r\n" else "\n"
        data = (line_end + "\n".join(sentences) + "\n").encode()
        self.record.execute("INSERT INTO unwritten VALUES (?)", (data,))
        self.record.commit()
        self._append(data)

    def _append(self, data: bytes) -> None:
        with self.output.open("ab") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        self.record.execute("DELETE FROM unwritten")
        self.record.commit()


@contextmanager
def opened(output: Path, sieve: Sieve) -> Iterator[Collection]:
    if output.suffix.lower() != ".txt":
        raise FileError(output, "the output is plain text, so its name has to end in .txt")
    record_path = output.with_name(f"{output.name}.progress")
    try:
        with ExitStack() as stack:
            if not output.exists():
                # What was read has gone with the output.
                record_path.unlink(missing_ok=True)
            output.open("ab").close()
            record = stack.enter_context(closing(sqlite3.connect(record_path, timeout=0)))
            record.executescript(_TABLES)
            yield Collection(output, record, sieve)
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise FileError(output, "another run is adding to it") from error
        raise FileError(record_path, str(error)) from error
    except OSError as error:
        raise FileError(Path(error.filename or output), error.strerror or str(error)) from error
