"""Trains a pack's model of scanned text: the channel, from pairs, and then the ranker."""

import unicodedata
from collections.abc import Iterator
from dataclasses import fields
from itertools import islice
from random import Random

import numpy as np
from rapidfuzz.distance import Levenshtein

from spell_engine.errors import ShuddhoError
from spell_engine.speller import Speller
from spell_engine.training.lessons import Lesson
from spell_engine.training.ocr.lessons import Teacher
from spell_engine.training.ocr.misreadings import Misreader, learn_channel
from spell_engine.training.ocr.pairs import Material, Pair, lines_to_print, material_of
from spell_engine.training.ocr.scanner import RULES, Scanner
from spell_engine.training.pack_writer import PackWriter
from spell_engine.training.ranker_fit import fit_ranker
from spell_engine.training.recipe import Recipe

_FOLDS = 3
_MOST_GARBLED = 0.3  # of its characters; a worse line says nothing of single letters
_MOST_TEXT = 2_000_000  # characters
_PASSES = ((0.7, 0.7), (0.1, 1.2))  # over the text: the share that stays clean, and the noise in the rest
_WEIGHT_OF_REAL = 2.0
_LINES_IN_A_PARAGRAPH = (1, 1, 1, 1, 2, 3, 4, 6)
_CUT_SHARE = 0.1
_SURELY_MISPRINTED = 0.98


def train(writer: PackWriter, speller: Speller, recipe: Recipe) -> None:
    seed, language = recipe.settings.seed, speller.language
    material = material_of(recipe)
    if material.new_text and (language.folder / RULES).exists():
        scanner = Scanner(language.folder, seed)
        printed = lines_to_print(material.new_text, scanner.lines, seed)
        material.new_pairs.extend(map(Pair, scanner.scanned(printed), printed, strict=True))
    material = Material(_legible(material.seen_pairs), _legible(material.new_pairs), material.new_text)
    channel = learn_channel(material.seen_pairs + material.new_pairs, language)
    if not channel.errors.table:
        needs = f"pairs in a .tsv file that differ, or held-out text and {language.folder / RULES}"
        raise ShuddhoError(f"the [[ocr]] sources show no misreading: they need {needs}")
    lessons = list(_lessons(speller, material, Misreader(channel, seed), Random(seed)))
    if not lessons:
        raise ShuddhoError("the [[ocr]] sources hold no text of the language that the pack was not trained on")
    lesson = Lesson(*(np.concatenate([getattr(one, field.name) for one in lessons]) for field in fields(Lesson)))
    lessons.clear()
    for depth, layer in enumerate(fit_ranker(lesson, seed, 0, _SURELY_MISPRINTED)):
        writer.array(f"ocr_ranker_{depth}", layer)
    # As lists, since the pack's JSON has its keys sorted.
    undoings = {site: list(some.items()) for site, some in channel.undoings.items() if some}
    writer.json("ocr_channel", {"errors": channel.errors.table, "undoings": undoings})


def _legible(pairs: list[Pair]) -> list[Pair]:
    return [pair for pair in pairs if Levenshtein.normalized_distance(*pair) <= _MOST_GARBLED]


def _lessons(speller: Speller, material: Material, misreader: Misreader, random: Random) -> Iterator[Lesson]:
    """Each fold is read with a channel that never saw it, and so meets misreadings that are new, as users' scans do."""
    text = material.new_text or [pair.true for pair in material.new_pairs]
    text = [" ".join(line.split()) for line in text[:: sum(map(len, text)) // _MOST_TEXT + 1]]
    for fold in range(_FOLDS):
        others = [pair for at, pair in enumerate(material.new_pairs) if at % _FOLDS != fold]
        teacher = Teacher(speller, learn_channel(material.seen_pairs + others, speller.language))
        yield from teacher.lessons(list(_paragraphs(material.new_pairs[fold::_FOLDS], random)), _WEIGHT_OF_REAL)
        for clean_share, noise in _PASSES:
            made = []
            for _, paragraph in _paragraphs([Pair(line, line) for line in text[fold::_FOLDS]], random):
                true, is_clean = _maybe_cut(paragraph, random), random.random() < clean_share
                made.append(
                    Pair(true if is_clean else misreader.misread(true, noise * random.lognormvariate(0, 0.5)), true)
                )
            yield from teacher.lessons(made, 1)


def _paragraphs(pairs: list[Pair], random: Random) -> Iterator[Pair]:
    """From lone sentences alone, it would learn that a full stop inside a paragraph is a misread comma."""
    rest = iter(pairs)
    while some := list(islice(rest, random.choice(_LINES_IN_A_PARAGRAPH))):
        yield Pair(*map(" ".join, zip(*some, strict=True)))


def _maybe_cut(paragraph: str, random: Random) -> str:
    """A page, a verse or a greeting can end inside a sentence, often at a comma."""
    if random.random() >= _CUT_SHARE:
        return paragraph
    words = paragraph.split()
    (cut,) = random.choices(
        range(1, len(words) + 1), [10 if unicodedata.category(word[-1]) == "Po" else 1 for word in words]
    )
    return " ".join(words[:cut] if random.random() < 0.7 else words[cut - 1 :])
