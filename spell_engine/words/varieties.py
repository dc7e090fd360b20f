"""One variety of a language, such as US English, for writers who keep to it."""

from functools import lru_cache

from spell_engine.packs import Pack


class Variety:
    def __init__(self, pack: Pack, name: str) -> None:
        self.name = name
        self._spellings = pack.mapping("varieties")
        self.own_spelling = lru_cache(30_000)(self._own_spelling)

    def _own_spelling(self, key: str) -> str | None:
        """For a word that only another variety spells so."""
        return self._spellings.get(f"{self.name} {key}")
