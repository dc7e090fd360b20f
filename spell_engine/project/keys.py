"""The keys of the cache. Each is a hash of all that can change the findings in a text."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from spell_engine.errors import ModelError
from spell_engine.masked.files import FILES, folder_of
from spell_engine.project.files import stamp
from spell_engine.project.settings import Settings

_ENGINE = Path(__file__).parents[1]
_SETTLING_NS = 1_000_000_000


class Keys:
    """`folders` hold what counts besides the engine: a front end, and the user's packs, which are not yet loaded."""

    def __init__(self, folders: Sequence[Path]) -> None:
        files = [(path, stamp(path)) for folder in (_ENGINE, *folders) for path in _files_in(folder.absolute())]
        # Code that has only just been saved may be newer than what this process has imported.
        now = time.time_ns()
        ages = [abs(now - one.changed) for path, one in files if one and path.endswith(".py")]
        is_unsettled = any(age < _SETTLING_NS for age in ages)
        self._program = _digest(sys.version, _libraries(), files, is_unsettled and now)
        self._of_settings = cache(self._settings_key)

    def of(self, settings: Settings, *texts: str) -> bytes:
        """The last is the text itself. The others say how it is read, as its kind does."""
        *labels, text = texts
        key = sha256(self._of_settings(settings) + ascii(labels).encode())
        key.update(text.encode())
        return key.digest()

    def _settings_key(self, settings: Settings) -> bytes:
        values = [sorted(value) if isinstance(value, frozenset) else value for value in settings]
        return _digest(self._program, values, _model_stamps(settings.model))


def _digest(*values: object) -> bytes:
    return sha256(ascii(values).encode()).digest()


def _files_in(top: Path) -> Iterator[str]:
    seen = set()
    for folder, folders, names in os.walk(top, followlinks=True):
        real = os.path.realpath(folder)
        folders[:] = [] if real in seen else sorted(set(folders) - {"__pycache__", ".git"})
        seen.add(real)
        yield from (f"{folder}{os.sep}{name}" for name in sorted(names))


def _libraries() -> list[str]:
    """The name of each one's record has its version."""
    records: list[str] = []
    for folder in sys.path:
        with suppress(OSError):
            records += (name for name in os.listdir(folder) if name.endswith((".dist-info", ".egg-info")))  # noqa: PTH208
    return sorted(records)


def _model_stamps(model: str) -> list[object]:
    if not model:
        return []
    try:
        folder = folder_of(model)
    except ModelError:
        return []  # The check says so, and what it finds is not kept.
    return [stamp(folder / name) for name in FILES]
