"""Score the checker on text whose errors are marked, and print a line of JSON for each file."""

import argparse
import json
from itertools import islice
from pathlib import Path

from shuddho import ShuddhoError
from shuddho.cli.engine import add_pack_argument, load_checker
from shuddho.cli.terminal import EXIT_CLEAN
from shuddho.cli.training import add_stop_words_argument, text_files, train_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="FILE",
        help=".jsonl or .csv from corrupt, .tsv of wrong and right words, or clean text",
    )
    parser.add_argument(
        "--reference",
        nargs="+",
        type=Path,
        metavar="TEXT",
        help="also score the reference cosine rule, with word2vec trained on TEXT",
    )
    add_stop_words_argument(parser)
    add_pack_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    checker = load_checker(arguments)
    from spell_engine.training.evaluation import Check, evaluate
    from spell_engine.training.examples import read_examples

    checks: dict[str, Check] = {"shuddho": checker.check_paragraphs}
    if arguments.reference:
        with train_extra():
            from spell_engine.training.reference import reference_checks
        checks |= reference_checks(checker, text_files(arguments.reference), arguments.stop_words)
    elif arguments.stop_words:
        raise ShuddhoError("--stop-words goes with --reference")
    for path in arguments.paths:
        # Nothing is checked in a script with no pack, and a score of zero would hide that.
        checker.tokenizer.main_language(" ".join(example.text for example in islice(read_examples(path), 500)))
        for name, check in checks.items():
            print(
                json.dumps(
                    {"file": path.name, "checker": name} | evaluate(check, read_examples(path)), ensure_ascii=False
                ),
                flush=True,
            )
    return EXIT_CLEAN
