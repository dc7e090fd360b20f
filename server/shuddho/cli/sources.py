"""Read the text that a command is given."""

import sys
from contextlib import nullcontext
from pathlib import Path

from shuddho import ShuddhoError
from shuddho.limits import MAX_CHARACTERS, TOO_LONG

STANDARD_INPUT = "-"
_MAX_BYTES = 4 * MAX_CHARACTERS


def read_text(path: str) -> str:
    """Without a BOM, and with every line ending in a line feed."""
    data = _read_bytes(path)
    if len(data) > _MAX_BYTES:
        raise _refusal(path, TOO_LONG)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise _refusal(path, f"line {line} is not UTF-8; save the file as UTF-8") from error
    if "\0" in text:
        raise _refusal(path, "it holds NUL bytes, as binary and UTF-16 files do; save it as UTF-8 text")
    if len(text) > MAX_CHARACTERS:
        raise _refusal(path, TOO_LONG)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _read_bytes(path: str) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else Path(path).open("rb") as stream:
            return stream.read(_MAX_BYTES + 1)
    except OSError as error:
        raise _refusal(path, "it is a folder; name its files" if Path(path).is_dir() else error.strerror) from error


def _refusal(path: str, cause: str | None) -> ShuddhoError:
    return ShuddhoError(f"cannot check {path}: {cause}")
