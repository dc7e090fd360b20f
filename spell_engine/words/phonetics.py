"""Keys under which words that sound alike, or are typed alike, fall together."""

from collections.abc import Sequence
from typing import Any

import jellyfish

from spell_engine.words.rules import all_rewritten, refuse_other_keys, rewrites


class Encoder:
    """Ordered rules, then one code for each group of letters; or Metaphone, for the Latin script."""

    def __init__(self, table: dict[str, Any], sets: dict[str, str]) -> None:
        refuse_other_keys(table, {"metaphone", "rules", "second", "codes"})
        self._metaphone = table.get("metaphone", False)
        self._rules = rewrites(table.get("rules", []), sets)
        self._second_rules = rewrites(table.get("second", []), sets)
        self._codes = {ord(letter): code for group, code in table.get("codes", {}).items() for letter in group}

    def keys(self, words: Sequence[str]) -> list[str]:
        keys = all_rewritten(words, self._rules)
        if self._codes:
            keys = [key.translate(self._codes) for key in keys]
        return list(map(jellyfish.metaphone, keys)) if self._metaphone else keys

    def second_keys(self, words: Sequence[str], firsts: Sequence[str]) -> list[str]:
        """The keys of the words' other pronunciation, as in Double Metaphone. Empty where it is among `firsts`."""
        keys, said = [""] * len(words), all_rewritten(words, self._second_rules)
        if places := [place for place, word in enumerate(words) if said[place] != word]:
            for place, key in zip(places, self.keys([said[place] for place in places]), strict=True):
                keys[place] = "" if key == firsts[place] else key
        return keys
