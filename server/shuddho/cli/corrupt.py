"""Put marked errors into clean text, and print the result as JSON Lines or CSV."""

import argparse
import sys
from pathlib import Path

from shuddho import ShuddhoError
from shuddho.cli import corrupt_scans
from shuddho.cli.engine import add_pack_argument, load_checker
from shuddho.cli.terminal import EXIT_CLEAN
from shuddho.cli.training import seed, text_files

_KINDS = ("nonword", "realword", "missing-space", "extra-space")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="UTF-8 text, or a folder of .txt files")
    parser.add_argument(
        "--grammar",
        action="store_true",
        help="errors of grammar, each at its own rate, in place of one misspelling a line",
    )
    parser.add_argument(
        "--kind",
        action="append",
        default=[],
        help=f"{', '.join(_KINDS)}; with --grammar, article, homophone and others. Repeat for several (default: all)",
    )
    parser.add_argument("--seed", type=seed, default=1, help="default: %(default)s")
    parser.add_argument("--format", choices=("jsonl", "csv"), default="jsonl", help="default: %(default)s")
    add_pack_argument(parser)
    corrupt_scans.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    checker = load_checker(arguments.packs)
    from spell_engine.training.corruption import corrupted
    from spell_engine.training.examples import write_csv, write_jsonl
    from spell_engine.training.files import lines
    from spell_engine.training.grammar.spoiling import with_grammar_errors

    clean = (line for path in text_files(arguments.paths) for line in lines(path))
    if arguments.ocr:
        if arguments.grammar or arguments.kind:
            raise ShuddhoError("--ocr has errors of its own, and goes with neither --grammar nor --kind")
        return corrupt_scans.run(arguments, checker, clean)
    is_csv = arguments.format == "csv"
    if arguments.grammar:
        examples = with_grammar_errors(checker, clean, arguments.kind, arguments.seed, one_a_line=is_csv)
    elif others := [kind for kind in arguments.kind if kind not in _KINDS]:
        raise ShuddhoError(f"{others[0]!r} is no kind of misspelling: use {', '.join(_KINDS)}, or add --grammar")
    else:
        examples = corrupted(checker, clean, arguments.kind or _KINDS, arguments.seed)
    (write_csv if is_csv else write_jsonl)(examples, sys.stdout)
    return EXIT_CLEAN
