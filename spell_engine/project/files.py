"""Read users' files as they are, and replace them whole or not at all."""

import codecs
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from spell_engine.errors import FileError

BOM = "\ufeff"
MAX_CHARACTERS = 20_000_000
TOO_LONG = f"it is longer than the limit of {MAX_CHARACTERS:,} characters"
_MAX_BYTES = 4 * MAX_CHARACTERS
_PIECE = 1 << 16  # bytes


class BinaryFileError(FileError):
    """It is no text in any encoding."""


def read_text(path: Path) -> str:
    """With its BOM and its own line ends, so that writing it back changes no byte."""
    try:
        status = path.stat()
        # Opening a named pipe would wait for a writer.
        if not stat.S_ISREG(status.st_mode):
            raise FileError(path, "it is not a regular file")
        if status.st_size > _MAX_BYTES:
            raise FileError(path, TOO_LONG)
        return _decoded(path.read_bytes(), path)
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
        with _decoding(data, name, line):
            piece = decoder.decode(data, final=not data)
        if not data:
            return
        yield piece
        line += data.count(b"\n")


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, data: bytes, *, is_private: bool = False) -> None:
    with replacing(path, is_private=is_private) as file:
        file.write(data)


@contextmanager
def replacing(path: Path, *, is_private: bool = False) -> Iterator[BinaryIO]:
    """A kill or a full disk leaves the old file. Its permissions and owner stay, and so does a link to it."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".shuddho-{os.urandom(6).hex()}.tmp")
    try:
        exists = target.exists()
        if exists and not target.is_file():
            raise FileError(path, "it is not a regular file")
        if exists and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
            raise FileError(path, "it is read-only")
        # The draft of a private file must not be readable for a moment.
        mode = 0o600 if exists or is_private else 0o666
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if exists and not is_private:
            _copy_attributes(target, draft)
        draft.replace(target)
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def locked(path: Path, seconds: float) -> Iterator[None]:
    """Keeps other processes from changing it meanwhile, and makes its folder."""
    from filelock import SoftFileLock, Timeout

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # This kind of lock leaves no file behind to be committed, and is broken if its holder has died.
        with SoftFileLock(path.with_name(f".{path.name}.lock"), timeout=seconds):
            yield
    except Timeout as error:
        raise FileError(path, f"another program has been changing it for {seconds} seconds") from error
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from error


def is_inside(path: Path, folder: Path) -> bool:
    """Once every link is followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def absolute(path: str | Path) -> Path:
    """Links are not followed, so a file belongs to the project through which it was reached."""
    return Path(os.path.normpath(Path(path).absolute()))


def _decoded(data: bytes, path: Path) -> str:
    with _decoding(data, path, 1):
        text = data.decode()
    if len(text.removeprefix(BOM)) > MAX_CHARACTERS:
        raise FileError(path, TOO_LONG)
    return text


@contextmanager
def _decoding(data: bytes, path: Path, first_line: int) -> Iterator[None]:
    if b"\0" in data:
        # UTF-16 is text that its writer wants checked, so a walk must not pass over it.
        error = FileError if data.startswith((b"\xff\xfe", b"\xfe\xff")) else BinaryFileError
        raise error(path, "it holds NUL bytes, as binary and UTF-16 files do; save it as UTF-8 text")
    try:
        yield
    except UnicodeDecodeError as error:
        line = first_line + error.object.count(b"\n", 0, error.start)
        raise FileError(path, f"line {line} is not UTF-8; save the file as UTF-8") from error


def _copy_attributes(source: Path, draft: Path) -> None:
    if hasattr(os, "chown"):
        status = source.stat()
        # Only root may give a file away, but a member of its group may keep the group.
        for owner in (-1, status.st_uid):
            with suppress(PermissionError):
                os.chown(draft, owner, status.st_gid)
    shutil.copystat(source, draft)
    os.utime(draft)
