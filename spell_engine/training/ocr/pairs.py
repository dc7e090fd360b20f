"""The scanned lines and the clean text that a recipe's `[[ocr]]` sources hold."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from spell_engine.errors import ShuddhoError
from spell_engine.training.files import HoldingOut, lines, numbered_lines
from spell_engine.training.recipe import Recipe

_SENTENCE_END = re.compile(r"(?<=[.!?।؟])\s+")
_PRINTABLE_LENGTHS = range(20, 240)  # characters


class Pair(NamedTuple):
    scanned: str
    true: str


class Material(NamedTuple):
    """The context models are too sure of text that they were trained on, so only the rest can teach the ranker."""

    seen_pairs: list[Pair]
    new_pairs: list[Pair]
    new_text: list[str]


def material_of(recipe: Recipe) -> Material:
    paths = [source.path for source in recipe.parts["ocr"]]
    pairs = [pair for path in paths if ".tsv" in path.suffixes for pair in read_pairs(path)]
    text = [path for path in paths if ".tsv" not in path.suffixes]
    truths = {pair.true for pair in pairs}
    seen: set[str] = set()
    new_text = [line for path in text if all(path != source.path for source in recipe.text) for line in lines(path)]
    for path, line, is_kept_out in speller_text(recipe):
        if is_kept_out and path in text:
            new_text.append(line)
        elif truths and not is_kept_out:
            seen |= truths.intersection([line, *_SENTENCE_END.split(line)])
    return Material(
        [one for one in pairs if one.true in seen], [one for one in pairs if one.true not in seen], new_text
    )


def read_pairs(path: Path) -> Iterator[Pair]:
    for number, line in numbered_lines(path):
        if line.count("\t") != 1:
            raise ShuddhoError(f"{path}:{number}: expected a scanned line, a tab and the true line")
        yield Pair(*line.split("\t"))


def lines_to_print(text: list[str], count: int, seed: int) -> list[str]:
    sentences = [one for line in text for one in _SENTENCE_END.split(line) if len(one) in _PRINTABLE_LENGTHS]
    Random(seed).shuffle(sentences)
    return sentences[:count]


def speller_text(recipe: Recipe) -> Iterator[tuple[Path, str, bool]]:
    """Each line of the `[[text]]` sources, and whether the survey held it out."""
    holding_out = HoldingOut()
    for source in recipe.text:
        for number, line in enumerate(lines(source.path)):
            yield source.path, line, holding_out.takes(source, number, line)
