"""Fits the ranker of the network's proposals, on text that no model has seen."""

from collections.abc import Iterator, Sequence
from math import log

import numpy as np
from scipy.linalg import block_diag

from spell_engine.arrays import Floats
from spell_engine.checker import in_batches
from spell_engine.errors import ShuddhoError
from spell_engine.findings import Code, Finding, Suggestion
from spell_engine.grammar.corrector import Choices, Corrector
from spell_engine.grammar.edits import NO_WORD
from spell_engine.packs import Pack
from spell_engine.speller import Speller
from spell_engine.training.evaluation import right_ranks
from spell_engine.training.examples import Example
from spell_engine.training.grammar.perturbation import Perturber
from spell_engine.training.grammar.spoiling import spoilt
from spell_engine.training.lessons import Lesson
from spell_engine.training.pack_writer import PackWriter
from spell_engine.training.ranker_fit import fit_ranker
from spell_engine.words.stream import Stream
from spell_engine.words.tokens import Tokenizer

# Shares of the rates in grammar.toml: that which the probabilities assume, and that at which they are taught.
_ASSUMED, _TAUGHT = 0.05, 0.4
_PASSES = 2
# Few right words get past the gates, and a ranker soon knows them by heart, so several are fitted briefly and averaged.
_RANKERS, _EPOCHS = 3, 3
_CHARACTERS_AT_ONCE = 40_000
_NEAR = 12  # characters, within which an error is to blame for a doubt


def write_ranker(
    writer: PackWriter, speller: Speller, held_out: Sequence[str], perturber: Perturber, seed: int
) -> None:
    writer.manifest("", [])
    corrector, random = Corrector(speller, Pack(writer.folder, speller.language.code)), np.random.default_rng(seed)
    tokenizer = Tokenizer([speller.language])
    parts = [
        part
        for lines in in_batches([*held_out] * _PASSES, _CHARACTERS_AT_ONCE)
        for part in _lesson(speller, corrector, spoilt(Stream(lines, tokenizer), perturber, random, _TAUGHT), tokenizer)
    ]
    if not parts:
        raise ShuddhoError("the grammar's text is too short: give its sources a larger hold_out")
    lesson = Lesson(*(np.concatenate([getattr(part, name) for part in parts]) for name in Lesson.__annotations__))
    rankers = [fit_ranker(lesson, seed + turn, log(_ASSUMED / _TAUGHT), 0.995, _EPOCHS) for turn in range(_RANKERS)]
    for depth, layer in enumerate(_as_one(rankers)):
        writer.array(f"grammar_ranker_{depth}", layer)


def _as_one(rankers: list[list[Floats]]) -> list[Floats]:
    """Side by side, with the mean of their odds as its own. A layer's last row is its bias."""
    firsts, middles, lasts = zip(*rankers, strict=True)
    middle = np.vstack([block_diag(*(one[:-1] for one in middles)), np.hstack([one[-1] for one in middles])])
    last = np.vstack([*(one[:-1] for one in lasts), sum(one[-1] for one in lasts)]) / len(rankers)
    return [np.hstack(firsts), middle, last]


def _lesson(speller: Speller, corrector: Corrector, examples: list[Example], tokenizer: Tokenizer) -> Iterator[Lesson]:
    stream = Stream([example.text for example in examples], tokenizer)
    if choices := corrector.choices(*speller.read(stream)):
        is_right, is_near = np.array(list(_outcomes(choices, corrector, stream, examples))).T
        has_fix = np.bincount(choices.owners, is_right) > 0
        is_right |= is_near & ~choices.is_found & ~has_fix[choices.owners]
        sizes = np.bincount(choices.owners)
        is_error = np.bincount(choices.owners, is_right) > 0
        yield Lesson(choices.features, is_right, sizes, np.ones(len(sizes), np.float32), is_error)


def _outcomes(
    choices: Choices, corrector: Corrector, stream: Stream, examples: list[Example]
) -> Iterator[tuple[bool, bool]]:
    """For each option, whether it mends an error, and whether there is one near."""
    proposals, near = choices.proposals, []
    for at, is_found in zip(choices.source_of.tolist(), choices.is_found.tolist(), strict=True):
        is_right = False
        if is_found:
            paragraph, start, end = stream.locate(proposals.places[at])
            text, errors = examples[paragraph]
            near = [error for error in errors if error.start - _NEAR < end and start < error.end + _NEAR]
            word = "" if proposals.words[at] == NO_WORD else corrector.vocabulary.word(int(proposals.words[at]))
            fix = f"{word} {text[start:end]}" if corrector.edits.is_insertion(proposals.labels[at]) else word
            finding = Finding(start - (not word), end, Code.GRAMMAR, "", "", (Suggestion(fix, 1),))
            is_right = any(right_ranks(text, finding, error) for error in near)
        yield is_right, bool(near)
