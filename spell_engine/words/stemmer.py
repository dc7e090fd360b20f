"""Takes a word apart into a stem and affixes, and puts it together again, by `morphology.toml`."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from spell_engine.words.rules import compiled, refuse_other_keys, rule_file

MOST_CLASSES = 8  # The lexicon keeps a word's classes in one byte.


class Allomorph(NamedTuple):
    """One shape of an ending: where the word ends in `after`, `drop` gives way to `add`."""

    after: re.Pattern[str]
    drop: str
    add: str

    def attach(self, word: str) -> str | None:
        return word.removesuffix(self.drop) + self.add if self.after.search(word) else None


Morpheme = tuple[Allomorph, ...]


class WordClass(NamedTuple):
    name: str
    bit: int
    members: str  # "all", "uninflected" or "witnessed"
    witnesses: list[str]
    shape: re.Pattern[str]
    stems: list[str]

    @property
    def is_open(self) -> bool:
        """Whether a word needs no witness to be of it."""
        return self.members != "witnessed"


class Affixes(NamedTuple):
    """A prefix and a chain of endings that the stems of one class can take."""

    class_bit: int
    prefix: str
    endings: tuple[Morpheme, ...]

    def attach(self, stem: str) -> list[str]:
        forms = [stem]
        for morpheme in self.endings:
            forms = [longer for form in forms for shape in morpheme if (longer := shape.attach(form))]
        return [self.prefix + form for form in forms]


Ways = list[tuple[Allomorph, Affixes]]
"""Affixes, each with the shape in which its first ending meets the stem."""


class Analysis(NamedTuple):
    stem: str
    ending: str
    affixes: Affixes

    def on(self, stem: str) -> list[str]:
        """The same affixes on another stem: in the same shape if that stem allows it, else in those that it asks."""
        forms, same = self.affixes.attach(stem), self.affixes.prefix + stem + self.ending
        return [same] if same in forms else forms

    @property
    def frame(self) -> str:
        """The word without its stem, as in `_টি`."""
        return f"{self.affixes.prefix}_{self.ending}"


class Morphology:
    def __init__(self, path: Path) -> None:
        self.classes: list[WordClass] = []
        # By the letters that are added at the end, and then by prefix.
        self.endings: dict[str, dict[str, Ways]] = {}
        self.is_weighed = False  # whether a regular form is only evidence for the ranker, or right as its stem is
        self._irregular: dict[tuple[str, str], list[str]] = {}
        if path.exists():
            with rule_file(path) as rules:
                self._compile(rules)
        self._longest = max(map(len, self.endings), default=0)

    def cuts(self, word: str) -> Iterator[tuple[Analysis, bool]]:
        """Each way to cut affixes off a word, known or not, and whether the ending has the shape that the stem asks."""
        for stem, ending, ways in self.stems(word):
            for first, affixes in ways:
                yield Analysis(stem, ending, affixes), bool(first.after.search(stem))

    def stems(self, word: str) -> Iterator[tuple[str, str, Ways]]:
        """What is left of a word without each ending, longest first, and the affixes that could have been on it."""
        for end in range(len(word), max(len(word) - self._longest - 1, 0), -1):
            for prefix, dropped, ways in self._by_ending.get(word[end:], ()):
                if not prefix or (len(prefix) < end and word.startswith(prefix)):
                    yield word[len(prefix) : end] + dropped, word[end:], ways

    def analyses(self, word: str, classes_of: Callable[[str], int]) -> list[Analysis]:
        """The cuts that leave a stem which can take those affixes, longest stem first."""
        return [
            Analysis(stem, ending, affixes)
            for stem, ending, ways in self.stems(word)
            if (classes := classes_of(stem))
            for first, affixes in ways
            if classes & affixes.class_bit and first.after.search(stem)
        ]

    def irregular_forms(self, word: str) -> list[str]:
        """What was meant, if this is a regular ending on a stem that does not take it."""
        if not self._irregular:
            return []
        return [
            form
            for stem, ending, ways in self.stems(word)
            for form in self._irregular.get((stem, f"{ways[0][1].prefix}_{ending}"), ())
        ]

    @cached_property
    def _by_ending(self) -> dict[str, list[tuple[str, str, Ways]]]:
        """The ways that leave the same stem stand together, so that it is looked up once."""
        return {
            ending: [
                (prefix, dropped, list(same))
                for prefix, ways in sorted(by_prefix.items())
                for dropped, same in groupby(ways, lambda way: way[0].drop)
            ]
            for ending, by_prefix in self.endings.items()
        }

    def _compile(self, rules: dict[str, Any]) -> None:
        refuse_other_keys(rules, {"weighed", "sets", "prefixes", "endings", "classes", "irregular"})
        sets, self.is_weighed = rules.get("sets", {}), rules.get("weighed", False)
        slots = {name: [_morpheme(text, sets) for text in texts] for name, texts in rules["endings"].items()}
        for endings, entries in rules.get("irregular", {}).items():
            for stem, forms in (entry.split(":") for entry in entries.split()):
                self._irregular.update({(stem, f"_{ending}"): forms.split(",") for ending in endings.split()})
        if len(rules["classes"]) > MOST_CLASSES:
            raise ValueError(f"there can be at most {MOST_CLASSES} classes")
        for index, (name, table) in enumerate(rules["classes"].items()):
            refuse_other_keys(table, {"members", "witnesses", "shape", "stems", "forms"})
            members = table.get("members", "witnessed")
            if members not in ("all", "uninflected", "witnessed"):
                raise ValueError(f"members of {name} must be all, uninflected or witnessed")
            witnesses, stems = table.get("witnesses", "").split(), table.get("stems", "").split()
            shape = compiled(table.get("shape", ""), sets)
            self.classes.append(WordClass(name, 1 << index, members, witnesses, shape, stems))
            for form in table["forms"]:
                prefix_slot, _, ending_slots = (part.strip() for part in form.rpartition("STEM"))
                prefixes = rules["prefixes"][prefix_slot.rstrip("?")] if prefix_slot else []
                if not prefix_slot or prefix_slot.endswith("?"):
                    prefixes = ["", *prefixes]
                for ending, first, chain in _chains(ending_slots.split(), slots):
                    for prefix in prefixes if ending else filter(None, prefixes):
                        ways = self.endings.setdefault(ending, {}).setdefault(prefix, [])
                        ways.append((first, Affixes(1 << index, prefix, chain)))


_BARE = Allomorph(re.compile(""), "", "")


def _morpheme(text: str, sets: dict[str, str]) -> Morpheme:
    """`ADD`, `AFTER + ADD` or `[AFTER] DROP > ADD`, with ` | ` between the shapes of one ending."""
    shapes = []
    for shape in text.split(" | "):
        match shape.split():
            case [add]:
                after = drop = ""
            case [after, "+", add]:
                drop = ""
            case [drop, ">", add]:
                after = ""
            case [after, drop, ">", add]:
                pass
            case _:
                raise ValueError(f"cannot read the ending {shape!r}")
        shapes.append(Allomorph(compiled(f"(?:{after}){drop}$", sets), drop, add))
    return tuple(shapes)


def _chains(names: list[str], slots: dict[str, list[Morpheme]]) -> list[tuple[str, Allomorph, tuple[Morpheme, ...]]]:
    """Every way to fill the slots: the letters it adds, the shape that meets the stem, and the endings."""
    chains: list[tuple[str, Allomorph, tuple[Morpheme, ...]]] = [("", _BARE, ())]
    for name in names:
        longer = [
            (added, first if chain else shape, (*chain, morpheme))
            for ending, first, chain in chains
            for morpheme in slots[name.rstrip("?")]
            for shape in morpheme
            if (added := shape.attach(ending) if chain else shape.add)
        ]
        chains = chains + longer if name.endswith("?") else longer
    return chains
