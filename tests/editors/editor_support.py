"""What the tests of Neovim, Helix and Emacs share."""

import os
import sysconfig
import time
import unicodedata
from collections.abc import Callable
from pathlib import Path

CLIENTS = Path(__file__).resolve().parents[2] / "editor-clients"
PATIENCE = 60  # seconds

# An emoji is one character, two UTF-16 units and four bytes, so any mix-up of them misses the word.
SLIP, FIX = (unicodedata.normalize("NFC", word) for word in ("বিশ্ববিদ্যলায়", "বিশ্ববিদ্যালয়"))
BEFORE_SLIP = "🎉 আমি ঢাকা "


def environment(home: Path) -> dict[str, str]:
    """Nothing of the user's, and this environment's `shuddho` first on the PATH."""
    folders = {f"XDG_{name}_HOME": str(home / name.lower()) for name in ("CONFIG", "DATA", "STATE", "CACHE")}
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    return os.environ | folders | {"HOME": str(home), "PATH": path, "LC_ALL": "C.UTF-8"}


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def wait_until[T](condition: Callable[[], T], describe: Callable[[], str]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(describe())
        time.sleep(0.02)
    return result
