"""The parts of a pack that are trained after the speller, each on sources of its own, and can be trained alone."""

import json
import shutil
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from spell_engine.errors import ShuddhoError
from spell_engine.packs import MANIFEST, Pack
from spell_engine.speller import Speller
from spell_engine.training.pack_writer import PackWriter, put_in_place
from spell_engine.training.recipe import Recipe
from spell_engine.words.language import Language

Trainer = Callable[[PackWriter, Speller, Recipe], None]
"""Writes files whose names start with the part's, and may set the value of that name."""


def trainer_of(part: str) -> Trainer:
    # Imported late, since a language with no grammar model needs no torch.
    trainer: Trainer = import_module(f"spell_engine.training.{part}.trainer").train
    return trainer


def train_part(part: str, language: Language, recipe: Recipe) -> Path:
    """Adds the part to the language's pack, or replaces it there. The pack stays as it was until the part is whole."""
    target = language.folder / "pack"
    if not recipe.parts.get(part):
        raise ShuddhoError(f"there is nothing to train the {part} part on: name files, or a recipe with [[{part}]]")
    speller = Speller(language, Pack(target, language.code))
    with TemporaryDirectory(dir=language.folder, prefix=".unfinished-") as scratch:
        writer = PackWriter(Path(scratch, "pack"))
        writer.folder.mkdir()
        trainer_of(part)(writer, speller, recipe)
        shutil.copytree(target, writer.folder, ignore=shutil.ignore_patterns(f"{part}_*"), dirs_exist_ok=True)
        earlier = json.loads((target / MANIFEST).read_bytes())
        writer.values = earlier["values"] | writer.values
        sources = {*earlier["sources"], *(source.path.name for source in recipe.parts[part])}
        writer.manifest(recipe.credits or earlier["credits"], sorted(sources))
        put_in_place(writer.folder, target)
    return target
