"""A spell checker that reads the sentence, for Bangla, English and Persian.

>>> from shuddho import Checker
>>> [finding.word for finding in Checker().check("Please close teh door.")]
['teh']
"""

from importlib import import_module
from typing import TYPE_CHECKING

from spell_engine.errors import PackError, ShuddhoError
from spell_engine.findings import Code, Finding, Suggestion

__all__ = [
    "Checker",
    "Code",
    "Finding",
    "MaskedChecker",
    "PackError",
    "ShuddhoError",
    "Suggestion",
    "TaggedWord",
    "Tagger",
]
__version__ = "0.1.0"

if TYPE_CHECKING:
    from spell_engine.checker import Checker
    from spell_engine.masked.checker import MaskedChecker
    from spell_engine.tagger.tagging import TaggedWord, Tagger
else:
    _MODULES = {
        "Checker": "checker",
        "MaskedChecker": "masked.checker",
        "TaggedWord": "tagger.tagging",
        "Tagger": "tagger.tagging",
    }

    def __getattr__(name: str) -> object:
        # The engine brings NumPy, which `--help` does not need and which the commands configure before it loads.
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"spell_engine.{_MODULES[name]}"), name)
