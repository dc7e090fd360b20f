"""What the commands that check text share: the engine's options, and how it is started."""

import argparse
import gc
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from shuddho.cli.terminal import Troubles
from spell_engine.languages import BUILT_IN

if TYPE_CHECKING:
    from shuddho import Checker
    from spell_engine.project.workspace import Workspace


def add_pack_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--pack",
        dest="packs",
        action="append",
        default=[],
        type=Path,
        metavar="DIR",
        help="a language folder of your own, which wins over a built-in one of the same script (repeatable)",
    )


def use_one_blas_thread() -> None:
    """The matrices are small, so more threads only spin. NumPy reads this once, when it is imported."""
    for name in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[name] = "1"


def load_checker(packs: Sequence[Path]) -> Checker:
    use_one_blas_thread()
    from shuddho import Checker

    checker = Checker(packs)
    # All this lives for ever, and a forked worker would copy each page that the collector touched.
    gc.freeze()
    return checker


def open_workspace(arguments: argparse.Namespace, troubles: Troubles) -> Workspace:
    """With the current folder as the open one. It does without the engine, which a cached check never loads."""
    use_one_blas_thread()
    from spell_engine.project.workspace import Workspace

    codes = [folder.name for folder in BUILT_IN]
    if arguments.packs:
        from spell_engine.words.language import Language

        codes = [Language(folder).code for folder in arguments.packs] + codes
    return Workspace(codes, [Path.cwd()], troubles.note, personal=arguments.personal)
