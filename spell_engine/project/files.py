"""Read users' files as they are, and replace them whole or not at all."""

import codecs
import io
import os
import shutil
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO, NamedTuple

from spell_engine.errors import FileError

BOM = "\ufeff"
MAX_CHARACTERS = 20_000_000
TOO_LONG = f"it is longer than the limit of {MAX_CHARACTERS:,} characters"
CHANGED = "it was changed after it was read, and is left as it is now"
_MAX_BYTES = 4 * MAX_CHARACTERS
_PIECE = 1 << 16  # bytes
_DRAFT = ".shuddho-{}.tmp"
_ABANDONED_SECONDS = 60
_SIGNING_SECONDS = 1


class BinaryFileError(FileError):
    """It is no text in any encoding."""


class Stamp(NamedTuple):
    """It differs once the file has been saved or replaced."""

    inode: int
    changed: int
    modified: int
    size: int


def stamp(path: Path | str) -> Stamp | None:
    try:
        status = os.stat(path)  # noqa: PTH116 - it may be a string
    except OSError:
        return None
    return Stamp(status.st_ino, status.st_ctime_ns, status.st_mtime_ns, status.st_size)


def read_text(path: Path, encoding: str = "utf-8") -> str:
    """With its BOM and its own line ends, so that writing it back changes no byte."""
    try:
        status = path.stat()
        # Opening a named pipe would wait for a writer.
        if not stat.S_ISREG(status.st_mode):
            raise FileError(path, "it is not a regular file")
        if status.st_size > _MAX_BYTES:
            raise FileError(path, TOO_LONG)
        with io.FileIO(path) as file:
            return _decoded(file.readall(), path, encoding)
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from error


def read_stream(stream: BinaryIO, name: Path) -> str:
    data = stream.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise FileError(name, TOO_LONG)
    return _decoded(data, name)


def pieces_of(stream: BinaryIO, name: Path) -> Iterator[str]:
    """A text of any length, from its start, a little at a time."""
    decoder, line = codecs.getincrementaldecoder("utf-8")(), 1
    stream.seek(0)
    while True:
        data = stream.read(_PIECE)
        piece = _decode(data, lambda data: decoder.decode(data, final=not data), name, line)
        if not data:
            return
        yield piece
        line += data.count(b"\n")


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, data: bytes, *, is_private: bool = False) -> None:
    """A kill or a full disk leaves the old file. Its permissions and owner stay, and so does a link to it."""
    with _errors_of(path):
        _replace(path, stamp(path), io.BytesIO(data), is_private)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """As `write_bytes`, for content that comes slowly. Until it is whole it has no name, so a kill leaves nothing."""
    from tempfile import TemporaryFile

    before = stamp(path)
    with _errors_of(path), TemporaryFile(dir=_writable(path).parent) as content:
        yield content
        content.seek(0)
        _replace(path, before, content, is_private=False)


@contextmanager
def locked(path: Path, seconds: float) -> Iterator[None]:
    """Keeps other processes from changing it meanwhile, and makes its folder."""
    from filelock import SoftFileLock, Timeout

    with _errors_of(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = path.with_name(f".{path.name}.lock")
        # A holder that is killed before it has signed its lock leaves an empty one, which filelock never breaks.
        if (unsigned := stamp(lock)) and not unsigned.size:
            time.sleep(_SIGNING_SECONDS)
            if stamp(lock) == unsigned:
                lock.unlink(missing_ok=True)
        try:
            # This kind of lock leaves no file behind to be committed, and is broken if its holder has died.
            with SoftFileLock(lock, timeout=seconds):
                yield
        except Timeout as error:
            raise FileError(path, f"another program has been changing it for {seconds} seconds") from error


def is_inside(path: Path, folder: Path) -> bool:
    """Once every link is followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def absolute(path: str | Path) -> Path:
    """Links are not followed, so a file belongs to the project through which it was reached."""
    return Path(os.path.normpath(Path(path).absolute()))


def _decoded(data: bytes, path: Path, encoding: str = "utf-8") -> str:
    text = _decode(data, lambda data: data.decode(encoding), path, 1)
    if len(text) - text.startswith(BOM) > MAX_CHARACTERS:
        raise FileError(path, TOO_LONG)
    return text


def _decode(data: bytes, decode: Callable[[bytes], str], path: Path, first_line: int) -> str:
    if b"\0" in data:
        # UTF-16 is text that its writer wants checked, so a walk must not pass over it.
        error = FileError if data.startswith((b"\xff\xfe", b"\xfe\xff")) else BinaryFileError
        raise error(path, "it holds NUL bytes, as Word, PDF and UTF-16 files do; save it as UTF-8 text")
    try:
        return decode(data)
    except UnicodeDecodeError as error:
        line = first_line + error.object.count(b"\n", 0, error.start)
        raise FileError(path, f"line {line} is not UTF-8; save the file as UTF-8") from error


@contextmanager
def _errors_of(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from error


def _writable(path: Path) -> Path:
    """Where its links lead."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise FileError(path, "it is not a regular file")
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise FileError(path, "it is read-only")
    return target


def _replace(path: Path, before: Stamp | None, content: BinaryIO, is_private: bool) -> None:
    target = _writable(path)
    _remove_abandoned_drafts(target.parent)
    draft, exists = target.with_name(_DRAFT.format(os.urandom(6).hex())), target.exists()
    # The draft of a private file must not be readable for a moment.
    mode = 0o600 if exists or is_private else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            shutil.copyfileobj(content, file)
            file.flush()
            os.fsync(file.fileno())
        if stamp(path) != before:
            raise FileError(path, CHANGED)
        if exists and not is_private:
            _copy_attributes(target, draft)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


@lru_cache(64)
def _remove_abandoned_drafts(folder: Path) -> None:
    """Those of runs that were killed. Should one only be asleep, its write fails, and its file stays as it was."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFT.format("[0-9a-f]" * 12)):
            if time.time() - draft.lstat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()


def _copy_attributes(source: Path, draft: Path) -> None:
    if hasattr(os, "chown"):
        status = source.stat()
        # Only root may give a file away, but a member of its group may keep the group.
        for owner in (-1, status.st_uid):
            with suppress(PermissionError):
                os.chown(draft, owner, status.st_gid)
    shutil.copystat(source, draft)
    os.utime(draft)
