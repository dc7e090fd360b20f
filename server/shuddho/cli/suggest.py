"""Print the likeliest spellings of a word, best first, each with its probability."""

import argparse
from pathlib import Path

from shuddho.cli.engine import add_pack_argument, load_checker, open_workspace
from shuddho.cli.sources import STANDARD_INPUT
from shuddho.cli.terminal import EXIT_CLEAN, EXIT_TROUBLE, Troubles, whole_number
from spell_engine.project.checking import Checkers


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", metavar="WORD")
    parser.add_argument("-n", type=whole_number, default=5, help="print at most this many (default: %(default)s)")
    add_pack_argument(parser)
    parser.set_defaults(personal=True)


def run(arguments: argparse.Namespace) -> int:
    troubles = Troubles("read")
    settings = open_workspace(arguments, troubles).settings_for(Path.cwd() / STANDARD_INPUT)
    checker = Checkers(load_checker(arguments.packs)).for_settings(settings)
    for suggestion in checker.suggest(arguments.word, arguments.n):
        print(f"{suggestion.text}\t{suggestion.probability:.4f}")
    return EXIT_TROUBLE if troubles else EXIT_CLEAN
