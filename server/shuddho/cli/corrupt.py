"""Put one marked error into each line of clean text, and print the result as JSON Lines or CSV."""

import argparse
import sys
from pathlib import Path

from shuddho.cli.engine import add_pack_argument, load_checker
from shuddho.cli.terminal import EXIT_CLEAN
from shuddho.cli.training import seed, text_files

_KINDS = ("nonword", "realword", "missing-space", "extra-space")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="UTF-8 text, or a folder of .txt files")
    parser.add_argument("--kind", action="append", choices=_KINDS, help="repeat for several (default: a mix of all)")
    parser.add_argument("--seed", type=seed, default=1, help="default: %(default)s")
    parser.add_argument("--format", choices=("jsonl", "csv"), default="jsonl", help="default: %(default)s")
    add_pack_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    checker = load_checker(arguments)
    from spell_engine.training.corruption import corrupted
    from spell_engine.training.examples import write_csv, write_jsonl
    from spell_engine.training.files import lines

    clean = (line for path in text_files(arguments.paths) for line in lines(path))
    write = write_csv if arguments.format == "csv" else write_jsonl
    write(corrupted(checker, clean, arguments.kind or _KINDS, arguments.seed), sys.stdout)
    return EXIT_CLEAN
