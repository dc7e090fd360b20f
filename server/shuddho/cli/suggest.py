"""Print the likeliest spellings of a word, best first, each with its probability."""

import argparse

from shuddho.cli.engine import add_pack_argument, load_checker
from shuddho.cli.terminal import EXIT_CLEAN, whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", metavar="WORD")
    parser.add_argument("-n", type=whole_number, default=5, help="print at most this many (default: %(default)s)")
    add_pack_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    for suggestion in load_checker(arguments).suggest(arguments.word, arguments.n):
        print(f"{suggestion.text}\t{suggestion.probability:.4f}")
    return EXIT_CLEAN
