"""What `corpus`, `train`, `corrupt` and `eval` share."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from shuddho import ShuddhoError

_TEXT_FILES = (".txt", ".txt.xz")


@contextmanager
def train_extra(extra: str = "train") -> Iterator[None]:
    """Around the imports that the default install does not have."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ShuddhoError(
            f'this needs {error.name}: install Shuddho with its {extra} extra, as in pip install ".[{extra}]"'
        ) from error


def text_files(paths: list[Path]) -> list[Path]:
    """The named files, and the text files in the named folders."""
    files = []
    for path in paths:
        found = (
            sorted(one for one in path.rglob("*") if one.name.lower().endswith(_TEXT_FILES))
            if path.is_dir()
            else [path]
        )
        if not found:
            raise ShuddhoError(f"{path} holds no {' or '.join(_TEXT_FILES)} file")
        files += found
    return files


def add_stop_words_argument(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--stop-words", type=Path, metavar="FILE", help="words, one a line, that word2vec leaves out")


def seed(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**32:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to {2**32 - 1}")
    return int(text)
