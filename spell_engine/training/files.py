"""Reading data files, plain or compressed with xz."""

import lzma
from collections.abc import Iterator
from itertools import islice
from math import isqrt
from pathlib import Path

from spell_engine.errors import ShuddhoError
from spell_engine.training.recipe import Source

_MOST_HELD_OUT = 8_000_000  # characters


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that are not blank."""
    try:
        with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8-sig") as file:
            for number, line in enumerate(file, 1):
                if not line.isspace():
                    yield number, line.rstrip("\n")
    except UnicodeDecodeError as error:
        raise ShuddhoError(f"{path} is not UTF-8 text") from error
    except (OSError, lzma.LZMAError, EOFError) as error:
        raise ShuddhoError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from error


def lines(path: Path) -> Iterator[str]:
    return (line for _, line in numbered_lines(path))


def is_held_out(source: Source, number: int) -> bool:
    """Lines go in runs, so that their names and topics are new to the models. A short file has short runs."""
    run = isqrt(8 * number)
    return int((run + 1) * source.hold_out) > int(run * source.hold_out)


class HoldingOut:
    """Tells of each line of the text sources, in turn, whether the speller's models are kept from it."""

    def __init__(self) -> None:
        self._room = _MOST_HELD_OUT

    def takes(self, source: Source, number: int, line: str) -> bool:
        is_taken = len(line) <= self._room and is_held_out(source, number)
        self._room -= len(line) * is_taken
        return is_taken


def sample_of(paths: list[Path]) -> str:
    """Enough of some texts to tell their language."""
    return " ".join(line for path in paths for line in islice(lines(path), 500))


def rows(source: Source) -> Iterator[list[str]]:
    """The tab-separated rows that have the source's column and pass its filter."""
    for line in lines(source.path):
        cells = dict(enumerate(line.split("\t")))
        if source.column in cells and all(cells.get(int(column)) in values for column, values in source.only.items()):
            yield list(cells.values())


def counted(path: Path) -> Iterator[tuple[str, float]]:
    """Rows of `words<TAB>count`."""
    for number, line in numbered_lines(path):
        words, _, count = line.partition("\t")
        try:
            yield words, float(count)
        except ValueError:
            raise ShuddhoError(f"{path}:{number}: expected words, a tab and a count") from None
