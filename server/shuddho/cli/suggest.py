"""Print the likeliest spellings of a word, best first, each with its probability."""

import argparse
from pathlib import Path

from shuddho.cli.engine import add_pack_argument, load_project
from shuddho.cli.sources import STANDARD_INPUT
from shuddho.cli.terminal import EXIT_CLEAN, EXIT_TROUBLE, Troubles, whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", metavar="WORD")
    parser.add_argument("-n", type=whole_number, default=5, help="print at most this many (default: %(default)s)")
    add_pack_argument(parser)
    parser.set_defaults(personal=True)


def run(arguments: argparse.Namespace) -> int:
    troubles = Troubles("read")
    checkers, workspace = load_project(arguments, troubles)
    checker = checkers.for_settings(workspace.settings_for(Path.cwd() / STANDARD_INPUT))
    for suggestion in checker.suggest(arguments.word, arguments.n):
        print(f"{suggestion.text}\t{suggestion.probability:.4f}")
    return EXIT_TROUBLE if troubles else EXIT_CLEAN
