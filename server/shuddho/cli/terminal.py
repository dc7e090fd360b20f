"""Exit codes, complaints, and text that is safe to print."""

import argparse
import re
import sys

EXIT_CLEAN = 0
EXIT_FINDINGS = 1
EXIT_TROUBLE = 2
EXIT_INTERRUPTED = 130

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
        self._said: set[str] = set()

    def __bool__(self) -> bool:
        return bool(self._said)

    def note(self, trouble: Exception | str) -> None:
        if str(trouble) not in self._said:
            self._said.add(str(trouble))
            complain(str(trouble))

    def note_file(self, name: str, cause: str) -> None:
        self.note(f"cannot {self._verb} {name}: {cause}")


def whole_number(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)
