"""Scores a tagger on tagged text."""

from collections import Counter
from typing import Any

from spell_engine.tagger.model import TagModel
from spell_engine.training.tagger.tagged_files import Sentence

Confusions = Counter[tuple[str, str]]
"""How often each right tag was given each tag."""

_COLUMNS = ("count", "precision", "recall", "f1")


def confusions_of(model: TagModel, sentences: list[Sentence]) -> Confusions:
    given = model.tag([[word for word, _ in sentence] for sentence in sentences])
    return Counter(
        (right, tag)
        for sentence, tags in zip(sentences, given, strict=True)
        for (_, right), tag in zip(sentence, tags, strict=True)
        if right
    )


def scores(confusions: Confusions) -> dict[str, Any]:
    """In percent, with the commonest tag first. A share of nothing is None."""
    right: Counter[str] = Counter()
    given: Counter[str] = Counter()
    for (right_tag, given_tag), count in confusions.items():
        right[right_tag] += count
        given[given_tag] += count
    rows = {}
    for tag in sorted(right | given, key=lambda tag: (-right[tag], tag)):
        hits = confusions[tag, tag]
        shares = _percent(hits, given[tag]), _percent(hits, right[tag]), _percent(2 * hits, right[tag] + given[tag])
        rows[tag] = dict(zip(_COLUMNS, (right[tag], *shares), strict=True))
    accuracy = _percent(sum(confusions[tag, tag] for tag in right), right.total())
    return {"words": right.total(), "accuracy": accuracy, "tags": rows}


def as_table(report: dict[str, Any]) -> list[str]:
    rows = [
        ["tag", *_COLUMNS],
        *([tag, *("-" if one is None else one for one in row.values())] for tag, row in report["tags"].items()),
        ["all", report["words"], *[report["accuracy"]] * 3],
    ]
    width = max(len(row[0]) for row in rows)
    return [tag.ljust(width) + "".join(f"{cell:>11}" for cell in cells) for tag, *cells in rows]


def _percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 1) if whole else None
