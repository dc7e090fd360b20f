"""Score the checker on marked errors, or the tagger on tagged text, and print a line of JSON for each file."""

import argparse
import json
from itertools import islice
from pathlib import Path

from shuddho import ShuddhoError
from shuddho.cli.engine import add_pack_argument, load_checker, use_one_blas_thread
from shuddho.cli.terminal import EXIT_CLEAN, printable
from shuddho.cli.training import add_stop_words_argument, text_files, train_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="FILE",
        help=".jsonl or .csv from corrupt, .tsv of wrong and right words or of words and tags, or clean text",
    )
    parser.add_argument(
        "--reference",
        nargs="+",
        type=Path,
        metavar="TEXT",
        help="also score the reference cosine rule, with word2vec trained on TEXT",
    )
    add_stop_words_argument(parser)
    parser.add_argument("--table", action="store_true", help="for tagged text, print a row for each tag, not JSON")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="for tagged text, draw the confusions in FILE.png")
    add_pack_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    use_one_blas_thread()
    from spell_engine.training.tagger.tagged_files import is_tagged

    tagged = [path for path in arguments.paths if is_tagged(path)]
    others = [path for path in arguments.paths if path not in tagged]
    if others and (arguments.table or arguments.plot):
        raise ShuddhoError(f"--table and --plot are for word<TAB>tag lines, which {others[0]} does not hold")
    if tagged and (arguments.reference or arguments.stop_words):
        raise ShuddhoError(f"--reference and --stop-words are not for tagged text, which {tagged[0]} holds")
    if others:
        _score_checker(others, arguments)
    if tagged:
        _score_tagger(tagged, arguments)
    return EXIT_CLEAN


def _score_tagger(paths: list[Path], arguments: argparse.Namespace) -> None:
    from shuddho import Tagger
    from spell_engine.training.tagger.scoring import Confusions, as_table, confusions_of, scores
    from spell_engine.training.tagger.tagged_files import read_tagged

    model = Tagger(arguments.packs).model
    confusions = {path: confusions_of(model, read_tagged(path, model.rules)) for path in paths}
    if arguments.plot:
        with train_extra():
            from spell_engine.training.tagger.confusion_plot import save_confusion_plot
        save_confusion_plot(sum(confusions.values(), Confusions()), arguments.plot)
    for path, counts in confusions.items():
        if arguments.table:
            print(*map(printable, [path.name, *as_table(scores(counts))]), sep="\n")
        else:
            print(json.dumps({"file": path.name} | scores(counts), ensure_ascii=False))


def _score_checker(paths: list[Path], arguments: argparse.Namespace) -> None:
    checker = load_checker(arguments.packs)
    from spell_engine.training.evaluation import Check, evaluate
    from spell_engine.training.examples import read_examples

    checks: dict[str, Check] = {"shuddho": checker.check_paragraphs}
    if arguments.reference:
        with train_extra():
            from spell_engine.training.reference import reference_checks
        checks |= reference_checks(checker, text_files(arguments.reference), arguments.stop_words)
    elif arguments.stop_words:
        raise ShuddhoError("--stop-words goes with --reference")
    for path in paths:
        sample = [example.text for example in islice(read_examples(path), 500)]
        if not sample:
            raise ShuddhoError(f"{path} is empty, or holds only a header")
        # Nothing is checked in a script with no pack, and a score of zero would hide that.
        try:
            checker.tokenizer.main_language(" ".join(sample))
        except ShuddhoError as error:
            raise ShuddhoError(f"{path}: {error}") from error
        for name, check in checks.items():
            print(
                json.dumps(
                    {"file": path.name, "checker": name} | evaluate(check, read_examples(path)), ensure_ascii=False
                ),
                flush=True,
            )
