"""What a language's `tagging.toml` says. A language without one can still have a tagger."""

import unicodedata
from typing import Any

from spell_engine.words.language import Language
from spell_engine.words.rules import refuse_other_keys, rule_file

_KEYS = {"abbreviations", "loose_endings", "aliases", "classes", "meanings"}


class TaggingRules:
    def __init__(self, language: Language) -> None:
        path = language.folder / "tagging.toml"
        if path.exists():
            with rule_file(path) as rules:
                self._compile(rules, language)
        else:
            self._compile({}, language)

    def usual_tag(self, written: str) -> str:
        """Empty for a tag that stands for none."""
        written = unicodedata.normalize("NFKC", written)
        return self._spellings.get(written.upper(), written)

    def _compile(self, rules: dict[str, Any], language: Language) -> None:
        refuse_other_keys(rules, _KEYS)
        self.abbreviations: list[str] = rules.get("abbreviations", "").split()
        self.loose_endings: list[str] = rules.get("loose_endings", "").split()
        self.meanings: dict[str, str] = rules.get("meanings", {})
        spellings: dict[str, str] = {tag: tag for tag in self.meanings} | rules.get("aliases", {})
        self._spellings = {written.upper(): tag for written, tag in spellings.items()}
        bits = {one.name: one.bit for one in language.morphology.classes}
        self.class_bits = {
            tag: [bits[name] for name in names.split()]
            for tags, names in rules.get("classes", {}).items()
            for tag in tags.split()
        }
