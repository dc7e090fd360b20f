"""What the commands that check text share: the engine's options, and how it is started."""

import argparse
import gc
import os
from pathlib import Path
from typing import TYPE_CHECKING

from shuddho.cli.terminal import Troubles

if TYPE_CHECKING:
    from shuddho import Checker
    from spell_engine.project.checking import Checkers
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


def load_checker(arguments: argparse.Namespace) -> "Checker":
    use_one_blas_thread()
    from shuddho import Checker

    return Checker(arguments.packs)


def load_project(arguments: argparse.Namespace, troubles: Troubles) -> tuple["Checkers", "Workspace"]:
    """With the current folder as the open one."""
    checker = load_checker(arguments)
    from spell_engine.project.checking import Checkers
    from spell_engine.project.workspace import Workspace

    # Checking makes millions of short-lived tuples and next to no cycles.
    gc.freeze()
    gc.set_threshold(100_000)
    checkers = Checkers(checker)
    return checkers, Workspace(checkers.languages, [Path.cwd()], troubles.note, personal=arguments.personal)
