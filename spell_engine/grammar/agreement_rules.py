"""What a language's `agreement.toml` says."""

from collections import defaultdict
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from spell_engine.words.language import Language
from spell_engine.words.rules import refuse_other_keys, rule_file

FILE = "agreement.toml"
_MOST_STEMS = 4
_NO_FORM = "-"
_NON_FINITE = ("infinitives", "participles", "conditionals")
_TAG_SETS = ("verbs", "clause_heads", "nouns", "names", "adjectives", "predicates")
_WORDS_REMEMBERED = 10_000

_Tense = list[list[str]]  # the patterns of each person
_Endings = dict[str, list[tuple[int, int, _Tense]]]  # with the number, person and tense of each cell that has one


class Form(NamedTuple):
    """One reading of a finite verb."""

    person: int
    stems: list[str]
    tense: _Tense

    def for_person(self, person: int) -> str | None:
        return self.tense[person][0].format(*self.stems) if self.tense[person] else None

    @property
    def is_imperative(self) -> bool:
        return not self.tense[0]


class Verbs:
    """A finite form is looked up as a start and an ending, since listing them all would hold up a keystroke."""

    def __init__(self, conjugations: dict[str, Any], persons: int) -> None:
        self.infinitives: set[str] = set()
        self.linking: dict[str, str] = {}  # participles and infinitives, each with its verb's first stem
        self.conditionals: set[str] = set()
        self.finite = lru_cache(_WORDS_REMEMBERED)(self._finite)
        self._starts: dict[str, list[tuple[int, list[str], _Endings]]] = defaultdict(list)
        numbers = count()
        for name, table in conjugations.items():
            refuse_other_keys(table, {"verbs", "tenses", *_NON_FINITE})
            tenses = [[cell.split("/") * (cell != _NO_FORM) for cell in row.split()] for row in table["tenses"]]
            if any(len(tense) != persons for tense in tenses):
                raise ValueError(f"each tense of {name} needs a cell for each of the {persons} persons")
            endings_by_start = _endings_by_start(tenses)
            for verb, number in zip(table["verbs"].split(), numbers, strict=False):
                stems = verb.split("/")
                stems += stems[:1] * (_MOST_STEMS - len(stems))
                infinitives, participles, conditionals = [
                    table.get(kind, "").format(*stems).split() for kind in _NON_FINITE
                ]
                self.infinitives.update(infinitives)
                self.linking |= dict.fromkeys(infinitives + participles, stems[0])
                self.conditionals.update(conditionals)
                for start, endings in endings_by_start.items():
                    self._starts[start.format(*stems)].append((number, stems, endings))

    def _finite(self, key: str) -> list[Form]:
        """The word's readings, in the order of the rule file."""
        found = [
            (verb, cell, Form(person, stems, tense))
            for cut in range(len(key) + 1)
            if key[:cut] in self._starts
            for verb, stems, endings in self._starts[key[:cut]]
            for cell, person, tense in endings.get(key[cut:], ())
        ]
        return [form for *_, form in sorted(found)]


def _endings_by_start(tenses: list[_Tense]) -> dict[str, _Endings]:
    """A pattern's start runs to its last stem."""
    starts: dict[str, _Endings] = defaultdict(dict)
    cells = ((person, tense, patterns) for tense in tenses for person, patterns in enumerate(tense))
    for cell, (person, tense, patterns) in enumerate(cells):
        for pattern in patterns:
            cut = pattern.rfind("}") + 1
            starts[pattern[:cut]].setdefault(pattern[cut:], []).append((cell, person, tense))
    return starts


class AgreementRules:
    def __init__(self, language: Language) -> None:
        with rule_file(language.folder / FILE) as rules:
            refuse_other_keys(
                rules, {"persons", "noun_persons", "subjects", "words", "tags", "conjugations", "plurals"}
            )
            self.persons: list[str] = rules["persons"]
            self.noun_persons: list[int] = rules["noun_persons"]
            self.verbs = Verbs(rules["conjugations"], len(self.persons))
            words = {name: frozenset(text.split()) for name, text in rules["words"].items()}
            self.emphatics = tuple(sorted(words["emphatics"]))
            self.subjects: dict[str, list[int]] = {
                pronoun + emphatic: persons
                for pronouns, persons in rules["subjects"].items()
                for pronoun in pronouns.split()
                for emphatic in ("", *self.emphatics)
                if pronoun + emphatic not in words["not_subjects"]
            }
            self.joiners, self.coordinators = words["joiners"], words["coordinators"]
            self.barriers, self.trailers = words["barriers"], words["trailers"]
            self.negations, self.questions = words["negations"], words["questions"]
            self.reporting_verbs, self.seldom_finite = words["reporting_verbs"], words["seldom_finite"]
            self.finite_at_end, self.asides = words["finite_at_end"], words["asides"]
            self.impersonal_verbs, self.before_impersonal = words["impersonal_verbs"], words["before_impersonal"]
            self.also_pointers, self.pointers = words["also_pointers"], words["pointers"]
            self.pronouns, self.things = words["pronouns"], words["things"]
            self.reporting_nouns, self.objects = words["reporting_nouns"], words["objects"]
            self.object_endings = words["object_endings"]
            self.people, self.people_endings = words["people"], words["people_endings"]
            self.addressees, self.pleas = words["addressees"], words["pleas"]
            self.stative_verbs, self.statement_words = words["stative_verbs"], words["statement_words"]
            self.question_marks = words["question_marks"]
            self.tags = {name: frozenset(rules["tags"][name].split()) for name in _TAG_SETS}
            plurals = rules["plurals"]
            self.quantifiers = frozenset(plurals["quantifiers"].split())
            self.quantifiers_of_people = frozenset(plurals["quantifiers_of_people"].split())
            self.possessor_endings = tuple(plurals["possessor_endings"].split())
            self.stand_ins: dict[str, list[str]] = {case: text.split() for case, text in plurals["stand_ins"].items()}
            self.not_plurals = tuple(plurals["exceptions"].split())
            self.singular_endings: dict[str, list[str]] = {
                ending: others for endings, others in plurals["endings"].items() for ending in endings.split()
            }

    def without_emphatic(self, key: str) -> str:
        return key[:-1] if key.endswith(self.emphatics) else key
