"""What the commands that check text share: the engine's options, and how it is started."""

import argparse
import os
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from shuddho import Checker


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
