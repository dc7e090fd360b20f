"""Time the grammar checks alone, in processor time: their loading, a megabyte, and one short paragraph."""

import argparse
import time
from pathlib import Path

import numpy as np

from measuring import print_header, print_row
from shuddho import Checker
from spell_engine.checker import in_batches
from spell_engine.grammar.grammarian import grammarians_of
from spell_engine.training.files import lines
from spell_engine.words.stream import Stream

TEXTS = (("en", "prose"), ("en", "docs"), ("en", "dialogs"), ("bn", "prose"))
MEGABYTE, BATCH = 1_000_000, 40_000
SHORT, SHORT_ONES = range(100, 400), 500  # characters, and paragraphs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds LANGUAGE/dev")
    data = parser.parse_args().data
    print_header("text", "loading, ms", "s per MB", "the same again", "a paragraph, median ms", "95th percentile")
    for code, name in TEXTS:
        print_row(f"{code} {name}", *(f"{figure:.2f}" for figure in figures(code, data / code / f"dev/{name}.txt.xz")))


def figures(code, path):
    checker, text = Checker(), list(lines(path))
    speller = checker.speller(next(language for language in checker.languages if language.code == code))
    start = time.process_time()
    (grammarian,) = grammarians_of(speller)
    yield 1000 * (time.process_time() - start)

    def seconds(paragraphs):
        reading, places = speller.read(Stream(paragraphs, checker.tokenizer))
        start = time.process_time()
        list(grammarian.findings(reading, places))
        return time.process_time() - start

    sizes = np.cumsum([len(line.encode()) for line in text])
    text = text[: sizes.searchsorted(MEGABYTE)]
    for _ in range(2):
        yield sum(map(seconds, in_batches(text, BATCH))) * MEGABYTE / sizes[len(text) - 1]
    yield from 1000 * np.percentile([seconds([line]) for line in text if len(line) in SHORT][:SHORT_ONES], (50, 95))


if __name__ == "__main__":
    main()
