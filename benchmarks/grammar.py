"""Score the English grammar check, and print the tables of docs/grammar.md."""

from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import groupby
from pathlib import Path

from measuring import print_header, print_row, referee_parser, run_referee
from shuddho import Checker, Code
from spell_engine.training.examples import read_examples
from spell_engine.training.files import lines
from spell_engine.training.grammar.spoiling import with_grammar_errors

CLEAN = ("dialogs.txt.xz", "prose.txt.xz", "docs.txt.xz")
MARKED = ("perturbed.jsonl", "commits.jsonl", "cweb.jsonl", "web.jsonl")
LONGEST = (10, 15, 20, 40)


def main():
    parser = referee_parser(__doc__)
    parser.add_argument("--peer", action="append", default=[], help="a peer of the referee's to score as well")
    parser.add_argument("--reference", type=Path, help="a model from grammar_reference.py, to score by sentence")
    arguments = parser.parse_args()
    dev = arguments.data / "en" / "dev"

    def referee(name, *options):
        return run_referee(arguments.referee, "accuracy", "--lang", "en", dev / name, *options)

    print_header("clean text", "grammar findings per 1,000 words")
    for name in CLEAN:
        print_row(name, referee(name)["false_alarms_per_1000"].get("grammar", 0))
    print()
    print_header("% fixed by the first suggestion", "errors", "Shuddho", *arguments.peer)
    for name in MARKED:
        reports = [referee(name), *(referee(name, "--with", peer) for peer in arguments.peer)]
        for kind in sorted(reports[0].keys() - {"file", "false_alarms_per_1000", "nonword"}):
            print_row(f"{name} {kind}", reports[0][kind]["errors"], *(report[kind]["first"] for report in reports))
    if arguments.reference:
        print()
        by_sentence(dev, arguments.reference)


def by_sentence(dev, reference_path):
    from grammar_reference import KINDS, load, tokens_of

    checker, model = Checker(), load(reference_path)

    def reference(texts):
        sentences = [tokens_of(checker, text) for text in texts]
        # In groups of one length, since it was trained with next to no padding.
        groups = [list(group) for _, group in groupby(sorted(sentences, key=len), len)]
        output = {tuple(one): out for group in groups for one, out in zip(group, model.correct(group), strict=True)}
        return [output[tuple(one)] for one in sentences]

    def shipped(texts):
        found = checker.check_paragraphs(texts)
        return [tokens_of(checker, with_fixes(text, findings)) for text, findings in zip(texts, found, strict=True)]

    sets = {
        "dialogs, perturbed": list(with_grammar_errors(checker, lines(dev / CLEAN[0]), KINDS, 1)),
        "perturbed.jsonl": list(read_examples(dev / MARKED[0])),
    }
    names = ("Shuddho", "reference")
    columns = (*(f"after {name}" for name in names), *(f"broken ones that {name} mends" for name in names))
    print_header("% of whole lines right", "tokens", "lines", "before", *columns)
    for name, examples in sets.items():
        rows, texts = defaultdict(Counter), [example.text for example in examples]
        for example, *outputs in zip(examples, shipped(texts), reference(texts), strict=True):
            truth = tokens_of(checker, mended(example))
            row = rows[bisect_left(LONGEST, len(truth))]
            row.update(lines=1, before=not example.errors, broken=bool(example.errors))
            for system, output in zip(names, outputs, strict=True):
                row.update({system: output == truth, f"{system} mends": output == truth and bool(example.errors)})
        for bucket, longest in enumerate(LONGEST):
            row = rows[bucket]
            shares = [row[key] / row["lines"] for key in ("before", *names)]
            shares += [row[f"{system} mends"] / row["broken"] for system in names]
            print_row(name, f"up to {longest}", row["lines"], *(f"{100 * share:.1f}" for share in shares))


def with_fixes(text, findings):
    for finding in reversed(findings):
        if finding.code in (Code.GRAMMAR, Code.WRONG_WORD):
            text = text[: finding.start] + finding.suggestions[0].text + text[finding.end :]
    return text


def mended(example):
    text = example.text
    for error in reversed(example.errors):
        text = text[: error.start] + error.right + text[error.end :]
    return text


if __name__ == "__main__":
    main()
