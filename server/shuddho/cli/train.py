"""Build a language's pack from text."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from shuddho import ShuddhoError
from shuddho.cli.engine import use_one_blas_thread
from shuddho.cli.terminal import EXIT_CLEAN, whole_number
from shuddho.cli.training import add_stop_words_argument, seed, text_files, train_extra
from spell_engine.training import PARTS

if TYPE_CHECKING:
    from spell_engine.training.recipe import Recipe

_VECTOR_SETTINGS = ("vector_size", "window", "negative", "hierarchical_softmax", "epochs")
_HELD_OUT = 0.1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="the language's folder; a new one is made from the text"
    )
    parser.add_argument("--data", type=Path, metavar="DIR", help="the folder whose files FOLDER/recipe.toml names")
    several = {"type": Path, "nargs": "+", "action": "extend", "default": []}
    parser.add_argument("--text", metavar="PATH", help="UTF-8 text, or folders of .txt files", **several)  # type: ignore[arg-type]
    parser.add_argument("--words", metavar="FILE", help="lists of right words", **several)  # type: ignore[arg-type]
    parser.add_argument("--save-model", type=Path, metavar="FILE", help="keep what was learned, to continue from")
    parser.add_argument("--continue-from", type=Path, metavar="FILE", help="add --text to a saved model")
    parser.add_argument("--tagged", metavar="FILE", help="word<TAB>tag lines, to train a tagger on", **several)  # type: ignore[arg-type]
    parts = parser.add_mutually_exclusive_group()
    parts.add_argument("--only", choices=PARTS, help="train this part alone, and add it to FOLDER's pack")
    parts.add_argument("--without", choices=PARTS, action="append", default=[], help="leave out a part of the recipe")
    parser.add_argument("--seed", type=seed, help="default: 1")
    vectors = parser.add_argument_group("word2vec")
    vectors.add_argument("--vector-size", type=whole_number, metavar="N", help="default: 64")
    vectors.add_argument("--window", type=whole_number, metavar="N", help="default: 5")
    vectors.add_argument("--epochs", type=whole_number, metavar="N", help="default: 3")
    add_stop_words_argument(vectors)
    loss = vectors.add_mutually_exclusive_group()
    loss.add_argument("--negative", type=whole_number, metavar="N", help="negative samples a word (default: 10)")
    loss.add_argument("--hierarchical-softmax", action="store_true", default=None, help="in place of negative sampling")


def run(arguments: argparse.Namespace) -> int:
    use_one_blas_thread()  # so that the result does not depend on the number of cores
    pack = _train_part(arguments) if arguments.only else _train_all(arguments)
    megabytes = sum(path.stat().st_size for path in pack.iterdir()) / 1e6
    print(f"Wrote {pack} ({megabytes:.1f} MB). Use it with --pack {arguments.folder}")
    return EXIT_CLEAN


def _train_part(arguments: argparse.Namespace) -> Path:
    with train_extra():
        from spell_engine.training.parts import train_part, trainer_of
        from spell_engine.words.language import Language

        trainer_of(arguments.only)
    return train_part(arguments.only, Language(arguments.folder), _recipe(arguments, None))


def _train_all(arguments: argparse.Namespace) -> Path:
    with train_extra():
        from spell_engine.training import statistics
        from spell_engine.training.build import build_pack
        from spell_engine.training.files import sample_of
        from spell_engine.training.new_language import open_language
        from spell_engine.training.parts import train_part, trainer_of

    earlier = statistics.load(arguments.continue_from) if arguments.continue_from else None
    recipe = _recipe(arguments, earlier.word_vectors.shape[2] if earlier else None)
    if not recipe.text and (not earlier or recipe.lists):
        raise ShuddhoError("there is no text to train on: give --text, or --data for the folder's recipe")
    if arguments.save_model and not arguments.save_model.parent.is_dir():
        raise ShuddhoError(f"cannot save the model: there is no folder {arguments.save_model.parent}")
    if not recipe.text and (arguments.stop_words or any(getattr(arguments, name) for name in _VECTOR_SETTINGS)):
        raise ShuddhoError("word2vec's options need --text: with none, the saved vectors are used as they are")
    with train_extra():
        for part in recipe.parts:
            trainer_of(part)  # A missing library is better met now than in an hour.
    earlier_words = " ".join(earlier.commonest_words()) if earlier else ""
    language = open_language(arguments.folder, sample_of([source.path for source in recipe.text]) or earlier_words)
    if earlier and not language.word.search(earlier_words):
        raise language.lacking_in(str(arguments.continue_from))
    learned = earlier if earlier and not recipe.text else statistics.gather(language, recipe, earlier)
    if arguments.save_model:
        statistics.save(learned, arguments.save_model)
    pack = build_pack(language, recipe, learned)
    for part in recipe.parts:
        train_part(part, language, recipe)
    return pack


def _recipe(arguments: argparse.Namespace, earlier_size: int | None) -> Recipe:
    from spell_engine.training.files import lines
    from spell_engine.training.recipe import Recipe, Settings, Source, read_recipe

    recipe = read_recipe(arguments.folder / "recipe.toml", arguments.data) if arguments.data else Recipe(Settings(), [])
    if earlier_size:
        # The saved model has counted the recipe's text and lists already.
        recipe = replace(
            recipe, settings=replace(recipe.settings, vector_size=earlier_size), text=[], counts=[], lists=[]
        )
    chosen = {name: value for name in (*_VECTOR_SETTINGS, "seed") if (value := getattr(arguments, name)) is not None}
    if arguments.stop_words:
        chosen["stop_words"] = tuple(lines(arguments.stop_words))
    text = [Source(path, edited=True, hold_out=_HELD_OUT) for path in text_files(arguments.text)]
    named = {arguments.only: text, "tagger": list(map(Source, arguments.tagged))}
    parts = {part: recipe.parts.get(part, []) + named.get(part, []) for part in PARTS if part not in arguments.without}
    return replace(
        recipe,
        settings=replace(recipe.settings, **chosen),
        parts={part: sources for part, sources in parts.items() if sources},
        text=recipe.text + text,
        lists=recipe.lists + [Source(path) for path in arguments.words],
    )
