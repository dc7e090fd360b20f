"""A language's writing system, as its `language.toml` describes it."""

import re
import unicodedata
from functools import cached_property
from pathlib import Path

from spell_engine.errors import ShuddhoError
from spell_engine.words.phonetics import Encoder
from spell_engine.words.rules import (
    Rewrite,
    all_rewritten,
    compiled,
    composed,
    refuse_other_keys,
    rewrites,
    rewritten,
    rule_file,
)
from spell_engine.words.stemmer import Morphology

_NEVER = "(?!)"
_KEYS = {
    *("code", "name", "letters", "sets", "word", "orthography", "folds", "kept_ending", "variants", "reforms"),
    *("misspellings", "respacing", "joiners", "by_ear", "keyboards", "impossible", "foreign_words", "foreign_letter"),
    *("sound", "skeleton", "varieties", "variety_rules", "plain_stems", "chosen_by_next_sound", "sure_as_typed"),
    "never_offered",
}


class Language:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with rule_file(folder / "language.toml") as rules:
            self.code: str = rules["code"]
            self.name: str = rules.get("name", self.code)
            self.letters: str = rules["letters"]
            refuse_other_keys(rules, _KEYS)
            sets = {"Letter": self.letters} | rules.get("sets", {})

            def pattern(name: str, default: str = _NEVER) -> re.Pattern[str]:
                return compiled(rules.get(name, default), sets)

            self.word = pattern("word", "{Letter}++(?:['’]{Letter}++)*+")
            self.impossible = pattern("impossible")
            self.never_offered = pattern("never_offered")
            self.kept_ending = pattern("kept_ending")
            self.foreign_letter = pattern("foreign_letter")
            self.foreign_words = frozenset(rules.get("foreign_words", "").split())
            self.joiners: str = rules.get("joiners", "")
            self.keyboards: list[list[str]] = rules.get("keyboards", [])
            self.orthography = rewrites(rules.get("orthography", []), sets)
            self.respacing = rewrites(rules.get("respacing", []), sets)
            self.reforms = rewrites(rules.get("reforms", []), sets)
            self.nonstandard = self.reforms + rewrites(rules.get("misspellings", []), sets)
            self.by_ear = rewrites(rules.get("by_ear", []), sets)
            self.plain_stems = rewrites(rules.get("plain_stems", []), sets)
            self.chosen_by_next_sound = set(rules.get("chosen_by_next_sound", []))
            self.sure_as_typed = float(rules.get("sure_as_typed", 0.99))
            self.varieties: list[str] = rules.get("varieties", [])
            self.variety_rules = rewrites(rules.get("variety_rules", []), sets)
            self._folds = rewrites(rules.get("folds", []), sets)
            self._variants = rewrites(rules.get("variants", []), sets)
            self.sound = Encoder(rules.get("sound", {}), sets)
            self.skeleton = Encoder(rules.get("skeleton", {}), sets)
        self._any_orthography = re.compile("|".join(rule.find.pattern for rule in self.orthography) or _NEVER)

    @cached_property
    def morphology(self) -> Morphology:
        return Morphology(self.folder / "morphology.toml")

    def standard(self, written: str) -> tuple[str, str]:
        """The word in its standard encoding and spacing, and why that differs from `written`, if it does."""
        word = composed(written)
        why = ""
        if not unicodedata.is_normalized("NFKC", written):
            plain = composed(unicodedata.normalize("NFKC", word))
            if plain != word:
                word, why = plain, "it is typed with ligatures or display forms, not plain letters"
        if self._any_orthography.search(word):
            for rule in self.orthography:
                word, changes = rule.find.subn(rule.replace, word)
                why = why or (rule.why if changes else "")
        return word, why

    def folded(self, standard: str) -> str:
        """The lexicon's key: without case, optional marks and other differences that are no fault."""
        return rewritten(standard.lower().replace("’", "'"), self._folds)

    def key(self, written: str) -> str:
        return self.folded(self.standard(written)[0])

    def variant_keys(self, keys: list[str]) -> list[str]:
        """Equal for spellings of one word that are all right, so that none is a fix for another."""
        return all_rewritten(keys, self._variants)

    def rule_between(self, key: str, fix: str) -> Rewrite | None:
        """The rule with a reason that turns one into the other."""
        return next(
            (
                rule
                for rule in (*self.respacing, *self.nonstandard, *self.by_ear)
                if rule.why and fix in rule.each_place(key)
            ),
            None,
        )

    def lacking_in(self, source: str) -> ShuddhoError:
        return ShuddhoError(f"{source} holds no word in the letters that {self.folder / 'language.toml'} names")
