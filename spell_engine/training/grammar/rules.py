"""A language's `grammar.toml`, as the list of errors that can be made in a vocabulary."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import Any, NamedTuple

from spell_engine.grammar.usage import NEVER
from spell_engine.words.language import Language
from spell_engine.words.rules import refuse_other_keys, rewrites, rule_file

_KEYS = {"before_consonant", "before_vowel", "spelt_out", "missing", "needless", "doubled", "swaps", "forms"}
_KEYS |= {"inflection", "read_both_ways", "read_with_vowel", "faulty", "after_variable", "constants", "kinds"}
_SHORTEST_STEM = 2
_LOPSIDED = 150  # A word this much commoner than its stem only looks like a form of it, as “does” of “doe”.
_VERBAL = 0.2  # Its -ed and -ing forms are this common, beside its plain ones, in a word that is mostly a verb.


class Fault(NamedTuple):
    """`wrong` is typed for `right`, and either may be empty. `label` names the edit that mends it."""

    right: str
    wrong: str
    label: str
    kind: str
    rate: float
    after: tuple[str, ...] = ()


class Rules:
    def __init__(self, language: Language) -> None:
        with rule_file(language.folder / "morphology.toml") as morphology:
            irregular = morphology.get("irregular", {})
        with rule_file(language.folder / "grammar.toml") as table:
            refuse_other_keys(table, _KEYS)
            self.doubled_rate = float(table["doubled"]["rate"])
            with_vowel = f"{table['before_consonant']} (?:{table.get('read_with_vowel', NEVER)})"
            self.faulty = re.compile(rf"\b(?:(?:{table.get('faulty', NEVER)})\b|{with_vowel})")
            self.of_small_words = list(_of_small_words(table))
            self._forms = {form: rewrites(rows, {}) for form, rows in table["forms"].items()}
            inflection = table["inflection"]
            self._form_errors: list[tuple[str, str, str, str, float]] = [
                (*right.rpartition(" ")[::2], wrong, kind, rate) for right, wrong, kind, rate in inflection["errors"]
            ]
            self._uninflected = set(inflection["uninflected"].split())
            self._irregular = {
                form: dict(entry.split(":") for entry in irregular[endings].split())
                for form, endings in inflection["irregular"].items()
            }

    def faults(self, counts: Mapping[str, float]) -> list[Fault]:
        """Those among the counted words. None is made so often that its word is more often wrong than right."""
        faults: dict[tuple[str, str], Fault] = {}
        for fault in (*self.of_small_words, *self._of_forms(counts)):
            if all(word in counts for word in (fault.right, fault.wrong) if word):
                most = counts[fault.wrong] / counts[fault.right] if fault.right and fault.wrong else 1
                faults.setdefault((fault.right, fault.wrong), fault._replace(rate=min(fault.rate, most)))
        # An edit must have one outcome, so the commonest word wins: bases is a form of base, and not of basis.
        by_frequency = sorted(faults.values(), key=lambda fault: counts.get(fault.right, 0))
        return sorted({(fault.wrong, fault.label): fault for fault in by_frequency}.values())

    def _of_forms(self, counts: Mapping[str, float]) -> Iterator[Fault]:
        families = {
            word: self._family(word, counts)
            for word in counts
            if word.isalpha() and len(word) >= _SHORTEST_STEM and word not in self._uninflected
        }
        inflected = {word for family in families.values() for form, word in family.items() if form in ("s", "ly")}
        # Of hop and hope, hoped is a form of the longer, unless that is far rarer, as singe is.
        owners: dict[str, str] = {}
        for stem in sorted(families, key=lambda stem: counts[stem] * 30.0 ** len(stem)):
            owners |= {word: stem for word in families[stem].values() if word != stem}
        for stem, family in families.items():
            if stem in inflected and len(family) <= 2:
                continue
            forms = {form: word for form, word in family.items() if owners.get(word) == stem or word == stem}
            uses = Counter({form: counts[word] for form, word in forms.items()})
            verbal = uses["past"] + uses["participle"] + uses["ing"]
            word_class = "verb" if verbal > _VERBAL * (uses["base"] + uses["s"]) else "noun"
            for only, right, wrong, kind, rate in self._form_errors:
                if only in ("", word_class) and right in forms and wrong in forms and forms[right] != forms[wrong]:
                    yield Fault(forms[right], forms[wrong], f"form {right}", kind, rate)

    def _family(self, stem: str, counts: Mapping[str, float]) -> dict[str, str]:
        family = {"base": stem}
        for form, rules in self._forms.items():
            if listed := self._irregular.get(form, {}).get(stem):
                family |= zip((form, "participle"), listed.split(","), strict=False)
            else:
                regular = (word for rule in rules for word in rule.each_place(stem))
                family[form] = next((word for word in regular if word in counts), "")
        most = _LOPSIDED * counts[stem]
        return {
            form: word
            for form, word in family.items()
            if 0 < counts.get(word, 0) < most and word not in self._uninflected
        }


def _of_small_words(table: dict[str, Any]) -> Iterator[Fault]:
    for row in table["missing"]:
        yield from (Fault(word, "", f"insert {word}", row["kind"], row["rate"]) for word in row["words"].split())
    for row in table["needless"]:
        yield from (Fault("", word, "delete", row["kind"], row["rate"]) for word in row["words"].split())
    for row in table["swaps"]:
        for one in row["sets"].split():
            for right, wrong in [one.split(">")] if ">" in one else permutations(one.split("/"), 2):
                yield Fault(
                    right, wrong, f"word {right}", row["kind"], row["rate"], tuple(row.get("after", "").split())
                )
