"""Print the likeliest spellings of a word, best first, each with its probability."""

import argparse

from shuddho.cli.engine import add_pack_argument, load_checker
from shuddho.cli.terminal import EXIT_CLEAN


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", metavar="WORD")
    parser.add_argument("-n", type=_count, default=5, help="print at most this many (default: %(default)s)")
    add_pack_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    for suggestion in load_checker(arguments).suggest(arguments.word, arguments.n):
        print(f"{suggestion.text}\t{suggestion.probability:.4f}")
    return EXIT_CLEAN


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)
