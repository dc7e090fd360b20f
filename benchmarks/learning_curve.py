"""Train a language on a share of its text and counts, and score its real-word check at one false alarm per 1,000.

With a share of 1 it scores the shipped pack. Word lists and error data stay whole.
"""

import argparse
import json
import lzma
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from measuring import LANGUAGES, SHUDDHO, print_header, print_row
from shuddho import Checker, Code
from spell_engine.languages import BUILT_IN
from spell_engine.training.evaluation import touches
from spell_engine.training.examples import read_examples
from spell_engine.training.files import counted, lines

RUN_OF_LINES = 50
ALWAYS_SHOWN = (Code.UNKNOWN_WORD, Code.NONSTANDARD)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds a folder of data for each language")
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument("shares", type=float, nargs="+")
    arguments = parser.parse_args()
    data = arguments.data / arguments.language
    shipped = next(folder for folder in BUILT_IN if folder.name == arguments.language)
    print_header(arguments.language, "% of swapped words caught")
    for share in arguments.shares:
        with tempfile.TemporaryDirectory() as scratch:
            folder = shutil.copytree(shipped, Path(scratch, "language"))
            if share < 1:
                thinned = thin(data, Path(scratch, "data"), share)
                subprocess.run([*SHUDDHO, "train", folder, "--data", thinned], check=True, stdout=subprocess.DEVNULL)
            print_row(share, f"{caught_at_one_false_alarm(folder, data / 'dev'):.1f}")


def thin(data: Path, target: Path, share: float) -> Path:
    shutil.copytree(data, target, copy_function=shutil.copyfile, ignore=shutil.ignore_patterns("dev"))
    random = np.random.default_rng(0)

    def write(path: Path, rows: list[str]) -> None:
        path.write_bytes(lzma.compress("\n".join(rows).encode(), preset=0))

    for path in [*target.glob("corpus/*.xz"), *target.glob("train/*.txt.xz")]:
        write(path, [line for number, line in enumerate(lines(path)) if number // RUN_OF_LINES * share % 1 < share])
    for path in target.glob("counts/*.xz"):
        words, counts = zip(*counted(path), strict=True)
        # Each use survives by chance, and what falls below the file's own cut-off is lost.
        fewer, least = random.binomial(np.array(counts, np.int64), share), min(counts)
        write(path, [f"{word}\t{count}" for word, count in zip(words, fewer, strict=True) if count >= least])
    return target


def caught_at_one_false_alarm(folder: Path, dev: Path) -> float:
    manifest = json.loads((folder / "pack/manifest.json").read_bytes())
    manifest["values"]["wrong_word_threshold"] = 0.05
    (folder / "pack/manifest.json").write_text(json.dumps(manifest))
    checker = Checker([folder])

    def doubt(finding) -> float:
        return sum(fix.probability for fix in finding.suggestions) if finding.code == Code.WRONG_WORD else 0

    prose = list(lines(dev / "prose.txt.xz"))
    alarms = sorted((doubt(one) for findings in checker.check_paragraphs(prose) for one in findings), reverse=True)
    threshold = alarms[len(" ".join(prose).split()) // 1000]
    swapped = list(read_examples(dev / "swapped.jsonl"))
    caught = 0
    for example, findings in zip(swapped, checker.check_paragraphs([one.text for one in swapped]), strict=True):
        shown = (one for one in findings if one.code in ALWAYS_SHOWN or doubt(one) > threshold)
        caught += any(touches(one, example.errors[0]) for one in shown)
    return 100 * caught / len(swapped)


if __name__ == "__main__":
    main()
