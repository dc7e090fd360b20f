"""One folder a language: its rule files, its recipe and its pack.

Invariant: no code outside these folders names a language.
"""

from pathlib import Path

BUILT_IN = tuple(Path(__file__).parent / code for code in ("bn", "en", "fa"))
