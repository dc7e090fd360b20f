"""`corrupt --ocr`, which writes clean text as an OCR engine might read it, beside the text itself."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from shuddho import ShuddhoError
from shuddho.cli.terminal import EXIT_CLEAN, counted, printable

if TYPE_CHECKING:
    from shuddho import Checker


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("scanned text")
    group.add_argument("--ocr", action="store_true", help="the errors of OCR, written to train.csv and test.csv")
    group.add_argument("-o", "--output", type=Path, default=Path(), metavar="DIR", help="for those (default: here)")
    group.add_argument("--test-share", type=float, default=0.2, metavar="X", help="of the lines (default: 0.2)")
    group.add_argument("--noise", type=float, default=1.0, metavar="X", help="1 spoils about a word in ten (default)")


def run(arguments: argparse.Namespace, checker: Checker, clean: Iterable[str]) -> int:
    from spell_engine.training.ocr.made_scans import write_made_scans

    if not 0 <= arguments.test_share <= 1:
        raise ShuddhoError("--test-share is a number from 0 to 1")
    if not 0 < arguments.noise <= 10:
        raise ShuddhoError("--noise is a number above 0, and 10 at most")
    written = write_made_scans(checker, clean, arguments.output, arguments.test_share, arguments.noise, arguments.seed)
    for path, rows in written.items():
        print(printable(f"{path}: {counted(rows, 'row')}"))
    return EXIT_CLEAN
