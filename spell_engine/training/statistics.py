"""The slow half of training: what the text says about words, before any judgement of their spelling.

It is saved, so that a pack can be built again after a rule changes, or trained further on more text.
"""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import BadZipFile

import numpy as np

from spell_engine.arrays import Floats
from spell_engine.errors import ShuddhoError
from spell_engine.training.ngram_counts import Counts, count_ngrams
from spell_engine.training.recipe import Recipe
from spell_engine.training.survey import Survey, Surveyor
from spell_engine.training.window_network import Network, initial_network, train_network
from spell_engine.training.word_classes import Families, families
from spell_engine.training.word_vectors import stop_word_keys, train_word_vectors
from spell_engine.words.language import Language
from spell_engine.words.tokens import FIRST_WORD

FORMAT = 1
_LEAST_HELD_OUT = 100  # words


@dataclass
class Statistics:
    survey: Survey
    ngrams: dict[int, Counts]
    families: Families
    word_vectors: Floats
    network: Network
    sources: list[str]  # the names of the files that went in

    def commonest_words(self) -> list[str]:
        return [self.survey.words[index] for index in self.families.common[FIRST_WORD:][:1000]]


def gather(language: Language, recipe: Recipe, earlier: Statistics | None = None) -> Statistics:
    settings = replace(recipe.settings, stop_words=stop_word_keys(recipe.settings.stop_words, language))
    if earlier and (size := earlier.word_vectors.shape[2]) != settings.vector_size:
        raise ShuddhoError(f"the earlier model has vectors of size {size}, not {settings.vector_size}")
    with TemporaryDirectory() as scratch:
        survey = Surveyor(language, Path(scratch), earlier.survey.words if earlier else []).survey(recipe)
        if earlier:
            _add_earlier(survey, earlier.survey)
        if len(" ".join(survey.held_out).split()) < _LEAST_HELD_OUT:
            raise ShuddhoError("there is too little text: give at least 3,000 words, in 100 lines or more")
        ngrams = count_ngrams(survey, settings.ngrams, earlier.ngrams if earlier else {})
        family = families(survey, language.morphology, settings.common_words)
        network, known = initial_network(len(family.common), settings.seed), None
        if earlier:
            _, rows, old_rows = np.intersect1d(family.common, earlier.families.common, return_indices=True)
            known = rows, earlier.word_vectors[:, old_rows]
            network.words[:, rows] = earlier.network.words[:, old_rows]
            network = Network(**asdict(earlier.network) | {"words": network.words})
        # A little new text must not wipe out what a lot of old text taught.
        pace = 1 - float(earlier.survey.seen.sum() / survey.seen.sum() if earlier else 0)
        vectors = train_word_vectors(survey, family, settings, Path(scratch), known, pace)
        network = train_network(survey, family, settings, network, pace)
    sources = [source.path.name for source in recipe.text + recipe.counts + recipe.lists]
    return Statistics(survey, ngrams, family, vectors, network, sources + (earlier.sources if earlier else []))


def _add_earlier(survey: Survey, earlier: Survey) -> None:
    size = len(earlier.words)
    survey.count[:size] += earlier.count
    survey.edited[:size] += earlier.edited
    survey.seen[:size] += earlier.seen
    survey.listing[:size] |= earlier.listing
    survey.capitalised = {
        word: form for word, form in survey.capitalised.items() if survey.ids[word] >= size
    } | earlier.capitalised
    survey.held_out += earlier.held_out


def save(statistics: Statistics, path: Path) -> None:
    survey = statistics.survey
    texts = {
        "format": FORMAT,
        "words": survey.words,
        "capitalised": survey.capitalised,
        "held_out": survey.held_out,
        "sources": statistics.sources,
    }
    arrays: dict[str, Any] = {
        "texts": np.frombuffer(json.dumps(texts).encode(), np.uint8),
        "word_vectors": statistics.word_vectors,
        **{name: getattr(survey, name) for name in ("count", "edited", "seen", "listing")},
        **{
            f"{part}{order}": one
            for order, pair in statistics.ngrams.items()
            for part, one in zip("kc", pair, strict=True)
        },
        **{f"families.{name}": one for name, one in asdict(statistics.families).items()},
        **{f"network.{name}": one for name, one in asdict(statistics.network).items()},
    }
    unfinished = path.with_name(path.name + ".part")
    with unfinished.open("wb") as file:
        np.savez(file, **arrays)
    unfinished.replace(path)


def load(path: Path) -> Statistics:
    try:
        with np.load(path) as arrays:
            texts = json.loads(arrays["texts"].tobytes())
            if texts["format"] != FORMAT:
                raise ShuddhoError(f"{path} has format {texts['format']}, and this version reads format {FORMAT}")

            def group(name: str) -> dict[str, Any]:
                return {key.partition(".")[2]: arrays[key] for key in arrays if key.startswith(name + ".")}

            counts = {name: arrays[name] for name in ("count", "edited", "seen", "listing")}
            survey = Survey(
                texts["words"],
                capitalised=texts["capitalised"],
                held_out=texts["held_out"],
                texts=[],
                given_ngrams={},
                **counts,
            )
            ngrams = {order: (arrays[f"k{order}"], arrays[f"c{order}"]) for order in (2, 3)}
            return Statistics(
                survey,
                ngrams,
                Families(**group("families")),
                arrays["word_vectors"],
                Network(**group("network")),
                texts["sources"],
            )
    except OSError as error:
        raise ShuddhoError(f"cannot read {path}: {error.strerror or error}") from error
    except (ValueError, KeyError, TypeError, EOFError, BadZipFile) as error:
        raise ShuddhoError(f"{path} is not a model that `shuddho train` saved") from error
