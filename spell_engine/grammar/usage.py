"""What checking needs of a language's `grammar.toml`: its articles, and how each kind of error is reported."""

import re
from typing import NamedTuple

from spell_engine.words.language import Language
from spell_engine.words.rules import rule_file

NEVER = "(?!)"


class Kind(NamedTuple):
    why: str
    threshold: float
    """The probability of an error at which it is underlined."""

    is_local: bool = False
    """Whether it is wrong whatever follows, and whatever stands round it."""

    is_mix_up: bool = False
    """Whether the two are different words, and not forms of one."""

    needs_subject: bool = False


class Usage:
    def __init__(self, language: Language) -> None:
        with rule_file(language.folder / "grammar.toml") as table:
            self.articles: tuple[str, str] = table["before_consonant"], table["before_vowel"]
            self.spelt_out = re.compile(table["spelt_out"])
            self.read_both_ways = re.compile(table["read_both_ways"])
            self.read_with_vowel = re.compile(table.get("read_with_vowel", NEVER))
            self.small_words = {word for row in table["swaps"] for word in re.findall(r"[^\s/>]+", row["sets"])}
            self.after_variable = set(table["after_variable"].split())
            self.constants = set(table.get("constants", "").split())
            self.kinds = {name: Kind(**fields) for name, fields in table["kinds"].items()}
        self.least_threshold = min(kind.threshold for kind in self.kinds.values())
