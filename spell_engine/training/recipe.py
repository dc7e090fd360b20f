"""What a pack is trained on, and how: a language's `recipe.toml`."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spell_engine.errors import ShuddhoError
from spell_engine.training import PARTS
from spell_engine.words.rules import refuse_other_keys, rule_file


@dataclass(frozen=True)
class Source:
    """One data file. docs/training.md says what each field means for each kind of source."""

    path: Path
    weight: float = 1.0
    edited: bool = False
    hold_out: float = 0.0
    listing: str = "dictionary"
    variety: str = ""
    column: int = 0
    only: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Settings:
    seed: int = 1
    # word2vec
    vector_size: int = 64
    window: int = 5
    negative: int = 10
    hierarchical_softmax: bool = False
    stop_words: tuple[str, ...] = ()
    epochs: int = 3
    # The window network.
    network_epochs: float = 2.0
    ngram_windows: float = 0.0
    # How much text the grammar network reads.
    grammar_tokens: int = 22_000 * 3072
    # Sizes.
    most_words: int = 450_000
    common_words: int = 32_000
    ngrams: int = 2_000_000
    deleted_words: int = 30_000
    # How often a word that no list holds must be seen to be kept, and to be trusted.
    least_count: float = 1.0
    trusted_count: float = 2.0
    offered_count: float = 2.0
    # How often the sources misspell a word, for each time that the error model expects.
    slip_rate: float = 0.05
    # Whether the edited sources are so large and modern that a spelling which they avoid is wrong.
    edited_text_decides: bool = False
    # The probabilities at which a word is underlined.
    unknown_threshold: float = 0.2
    name_threshold: float = 0.4
    wrong_word_threshold: float = 0.6
    # How much more often writers confuse homophones than the made errors do.
    homophone_odds: float = 1.0


@dataclass(frozen=True)
class Recipe:
    settings: Settings
    text: list[Source]
    counts: list[Source] = field(default_factory=list)
    lists: list[Source] = field(default_factory=list)
    errors: list[Source] = field(default_factory=list)
    homophones: list[Source] = field(default_factory=list)
    preferred: list[Source] = field(default_factory=list)
    varieties: list[Source] = field(default_factory=list)
    credits: str = ""
    parts: dict[str, list[Source]] = field(default_factory=dict)
    """The sources of each of `PARTS`."""


def read_recipe(path: Path, data: Path) -> Recipe:
    with rule_file(path) as table:
        kinds = ("text", "counts", "lists", "errors", "homophones", "preferred", "varieties")
        refuse_other_keys(table, {*kinds, *PARTS, "settings", "credits"})
        sources = {kind: [one for row in table.get(kind, []) for one in _sources(row, data)] for kind in kinds}
        parts = {part: [one for row in table[part] for one in _sources(row, data)] for part in PARTS if part in table}
        return Recipe(Settings(**table.get("settings", {})), credits=table.get("credits", ""), parts=parts, **sources)


def _sources(row: dict[str, Any], data: Path) -> list[Source]:
    fields = dict(row)
    sources = []
    for pattern in fields.pop("files").split():
        paths = sorted(data.glob(pattern))
        if not paths:
            raise ShuddhoError(f"the recipe needs {data / pattern}, which does not exist")
        sources += [Source(path, **fields) for path in paths]
    return sources
