"""The quick half of training: from a language's rules and the statistics of its text to a pack."""

from math import log
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from spell_engine.packs import Pack
from spell_engine.speller import Speller
from spell_engine.training.error_model import Pair, learn_error_model, real_pairs
from spell_engine.training.export import Exporter
from spell_engine.training.index_builder import alphabet_of
from spell_engine.training.lessons import Teacher
from spell_engine.training.pack_writer import PackWriter, put_in_place
from spell_engine.training.ranker_fit import fit_ranker
from spell_engine.training.recipe import Recipe
from spell_engine.training.standings import Judge
from spell_engine.training.statistics import Statistics
from spell_engine.training.varieties import foreign_spellings
from spell_engine.words.language import Language
from spell_engine.words.letters import least_mean
from spell_engine.words.tokens import FIRST_WORD

# The errors a word that the probabilities assume. They are taught at higher rates, to learn more of them.
NON_WORD_RATE, REAL_WORD_RATE = 0.03, 0.004
TAUGHT_NON_WORD_RATE, TAUGHT_REAL_WORD_RATE = 0.06, 0.03
_GIBBERISH_QUANTILE = 0.995  # of right words' letter costs


def build_pack(language: Language, recipe: Recipe, statistics: Statistics) -> Path:
    """Writes `pack/` in the language's folder. An earlier pack stays until the new one is whole."""
    target = language.folder / "pack"
    with TemporaryDirectory(dir=language.folder, prefix=".unfinished-") as scratch:
        writer = PackWriter(Path(scratch, "pack"))
        writer.folder.mkdir()
        real = real_pairs(recipe.errors, language)
        write_tables(writer, language, recipe, statistics, real)
        # The rankers learn from a speller that runs on the tables, and then join them.
        _write_manifest(writer, recipe, statistics)
        speller = Speller(language, Pack(writer.folder, language.code))
        write_rare_vectors(writer, speller)
        write_rankers(writer, speller, recipe, statistics.survey.held_out, real)
        _write_manifest(writer, recipe, statistics)
        put_in_place(writer.folder, target)
    return target


def write_tables(
    writer: PackWriter, language: Language, recipe: Recipe, statistics: Statistics, real: list[Pair]
) -> None:
    survey, settings = statistics.survey, recipe.settings
    common = [survey.words[index] for index in statistics.families.common[FIRST_WORD:]]
    writer.values["alphabet"] = alphabet = alphabet_of(common)
    errors = learn_error_model(real, common, language, alphabet, Random(settings.seed))
    writer.json("slips", errors.table)
    if recipe.varieties:
        writer.mapping("varieties", foreign_spellings(recipe.varieties, language))
    standings = Judge(statistics, language, recipe).judge(errors, real)
    Exporter(writer, statistics, standings, language, settings).export()


def write_rare_vectors(writer: PackWriter, speller: Speller) -> None:
    """Taking each rare word apart would be much of the cost of reading a text."""
    lexicon = speller.lexicon
    ids = range(lexicon.first_rare, len(lexicon.flags))
    vectors = np.array([speller.reader.vector_of(lexicon.word(index), index) for index in ids]).reshape(-1, 2)
    writer.array("rare_vectors", vectors.astype(np.uint16 if lexicon.first_rare <= 1 << 16 else np.uint32))


def write_rankers(writer: PackWriter, speller: Speller, recipe: Recipe, held_out: list[str], real: list[Pair]) -> None:
    seed = recipe.settings.seed
    teacher = Teacher(speller, held_out, real, recipe.errors, seed)
    rankers = {
        "unknown_ranker": fit_ranker(
            teacher.lesson(real_words=False, error_rate=TAUGHT_NON_WORD_RATE),
            seed,
            log(NON_WORD_RATE / TAUGHT_NON_WORD_RATE),
            0.8,
        ),
        "wrong_word_ranker": fit_ranker(
            teacher.lesson(real_words=True, error_rate=TAUGHT_REAL_WORD_RATE),
            seed,
            log(REAL_WORD_RATE / TAUGHT_REAL_WORD_RATE),
            0.99,
        ),
    }
    for name, layers in rankers.items():
        for depth, layer in enumerate(layers):
            writer.array(f"{name}_{depth}", layer)
    costs = least_mean(speller.non_words.letters.costs(teacher.distinct_words()))
    writer.values["gibberish_cost"] = round(float(np.quantile(costs, _GIBBERISH_QUANTILE)), 2)


def _write_manifest(writer: PackWriter, recipe: Recipe, statistics: Statistics) -> None:
    for name in ("unknown_threshold", "name_threshold", "wrong_word_threshold", "homophone_odds"):
        writer.values[name] = getattr(recipe.settings, name)
    sources = [source.path.name for source in recipe.errors + recipe.homophones + recipe.preferred]
    writer.manifest(recipe.credits, sorted({*statistics.sources, *sources}))
