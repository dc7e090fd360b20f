"""Exit codes, complaints, and text that is safe to print."""

import argparse
import re
import sys
import time
from collections.abc import Iterator
from typing import Any

EXIT_CLEAN = 0
EXIT_FINDINGS = 1
EXIT_TROUBLE = 2
EXIT_INTERRUPTED = 130

_PATIENCE_SECONDS = 0.1
_BAR = "{percentage:3.0f}%|{bar}| {n:.0f}/{total} files [{remaining} left]"

# Control characters, line separators, and the overrides that reorder the rest of a line.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """On one line, and unable to move the cursor or restyle the terminal."""
    return _UNPRINTABLE.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def complain(message: str) -> None:
    print(f"shuddho: {printable(message)}", file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


class Troubles:
    """Says each thing that goes wrong once, while the rest goes on. True once there has been one."""

    def __init__(self, verb: str) -> None:
        self._verb = verb
        self._said: dict[str, None] = {}

    def __bool__(self) -> bool:
        return bool(self._said)

    def __iter__(self) -> Iterator[str]:
        return iter(self._said)

    def note(self, trouble: Exception | str) -> None:
        if str(trouble) not in self._said:
            self._said[str(trouble)] = None
            complain(str(trouble))

    def note_file(self, name: str, cause: str) -> None:
        self.note(f"cannot {self._verb} {name}: {cause}")


class Progress:
    """A bar on a terminal, once the work has taken a moment."""

    def __init__(self, files: int) -> None:
        self._files, self._done, self._started = files, 0.0, time.monotonic()
        self._bar: Any = None

    def hide(self) -> None:
        if self._bar is not None:
            self._bar.clear()

    def advance(self, files: float) -> None:
        self._done = min(self._done + files, self._files)
        is_due = self._done < self._files and time.monotonic() - self._started > _PATIENCE_SECONDS
        if self._bar is None and is_due and sys.stderr.isatty():
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # Its thread would be in the way of a fork.
            self._bar = tqdm(total=self._files, initial=self._done, leave=False, bar_format=_BAR)
        if self._bar is not None:
            sys.stdout.flush()
            self._bar.update(self._done - self._bar.n)
            self._bar.refresh()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def whole_number(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)
