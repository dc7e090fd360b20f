"""Time the Bangla tagger on plain text, or score the way that it is trained by cross-validation."""

import argparse
import shutil
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import print_header, print_row
from shuddho import Tagger
from spell_engine.languages import BUILT_IN
from spell_engine.tagger.rules import TaggingRules
from spell_engine.training.files import lines
from spell_engine.training.parts import train_part
from spell_engine.training.recipe import Source, read_recipe
from spell_engine.training.tagger.scoring import confusions_of, scores
from spell_engine.training.tagger.tagged_files import read_tagged
from spell_engine.words.language import Language

BANGLA = next(folder for folder in BUILT_IN if folder.name == "bn")
FOLDS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the Bangla data folder")
    parser.add_argument("--folds", type=int, default=0, help=f"cross-validate on this many of {FOLDS} folds")
    arguments = parser.parse_args()
    if arguments.folds:
        cross_validate(arguments.data, arguments.folds)
    else:
        time_tagging("\n\n".join(lines(arguments.data / "dev/prose.txt.xz")))


def time_tagging(text: str) -> None:
    print(f"{sum(path.stat().st_size for path in BANGLA.glob('pack/tagger_*')) / 1e6:.2f} MB\n")
    print_header("run", "tokens", "tokens a second of processor time")
    tagger = Tagger()
    for name in ("first", "second, with its words known"):
        start = time.process_time()
        tokens = sum(map(len, tagger.sentences(text)))
        print_row(name, tokens, f"{tokens / (time.process_time() - start):,.0f}")


def cross_validate(data: Path, folds: int) -> None:
    recipe, rules = read_recipe(BANGLA / "recipe.toml", data), TaggingRules(Language(BANGLA))
    tagged = [sentence for source in recipe.parts["tagger"] for sentence in read_tagged(source.path, rules)]
    print_header("fold", "words", "% right")
    with TemporaryDirectory() as scratch:
        folder, rest = shutil.copytree(BANGLA, Path(scratch, "bn")), Path(scratch, "rest.tsv")
        for fold in range(folds):
            sentences = (one for number, one in enumerate(tagged) if number % FOLDS != fold)
            rest.write_text("\n".join("".join(f"{w}\t{tag or '?'}\n" for w, tag in one) for one in sentences), "utf-8")
            train_part("tagger", Language(folder), replace(recipe, parts={"tagger": [Source(rest)]}))
            report = scores(confusions_of(Tagger([folder]).model, tagged[fold::FOLDS]))
            print_row(fold + 1, report["words"], report["accuracy"])


if __name__ == "__main__":
    main()
