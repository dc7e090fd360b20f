"""Scores a checker on examples: errors caught, fixes ranked, probabilities kept, false alarms raised."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

from spell_engine.findings import Code, Finding
from spell_engine.training.examples import Error, Example

Check = Callable[[Sequence[str]], list[list[Finding]]]

CONFIDENT = 0.95
_AT_ONCE = 1000
# Test sets differ on apostrophes and on the Arabic forms of two letters.
_SAME = str.maketrans({"’": "'", "\u064a": "\u06cc", "\u0643": "\u06a9"})


def evaluate(check: Check, examples: Iterable[Example]) -> dict[str, Any]:
    """Every share is of all marked errors, so one that is not caught is not fixed either."""
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    alarms: Counter[str] = Counter()
    confident: Counter[bool] = Counter()
    words = 0
    remaining = iter(examples)
    while batch := list(islice(remaining, _AT_ONCE)):
        for (text, errors), findings in zip(batch, check([example.text for example in batch]), strict=True):
            words += len(text.split())
            for error in errors:
                near = [finding for finding in findings if touches(finding, error)]
                rank = min((rank for finding in near for rank in right_ranks(text, finding, error)), default=None)
                kinds[error.kind].update(
                    errors=1, caught=bool(near), first=rank == 0, top5=rank is not None and rank < 5
                )
                if any(map(_is_confident, near)):
                    confident[rank == 0] += 1
            alarms.update(finding.code for finding in findings if not any(touches(finding, error) for error in errors))
    return {
        "words": words,
        "errors": {
            kind: {"count": counts["errors"]}
            | {name: _share(counts[name], counts["errors"], 100) for name in ("caught", "first", "top5")}
            for kind, counts in sorted(kinds.items())
        },
        "confident_fixes": {"count": confident.total(), "right": _share(confident[True], confident.total(), 100)},
        "false_alarms_per_1000": {code: _share(count, words, 1000) for code, count in alarms.most_common()},
    }


def _is_confident(finding: Finding) -> bool:
    """An encoding's fix is certain by rule, and makes no claim about a misspelling in the same word."""
    return finding.code != Code.ORTHOGRAPHY and any(fix.probability > CONFIDENT for fix in finding.suggestions)


def touches(finding: Finding, error: Error) -> bool:
    # A missing word has no width: a finding on either side of the gap counts.
    reach = 2 if error.start == error.end else 0
    return finding.start < error.end + reach and finding.end > error.start - reach


def right_ranks(text: str, finding: Finding, error: Error) -> list[int]:
    """The places, among a finding's fixes, of those that mend the error."""
    right = text[: error.start] + error.right + text[error.end :]
    # They differ on half-spaces too, so spacing counts only where it is the whole error.
    with_spacing = _comparable(text, False) == _comparable(right, False)
    return [
        rank
        for rank, fix in enumerate(finding.suggestions)
        if _comparable(text[: finding.start] + fix.text + text[finding.end :], with_spacing)
        == _comparable(right, with_spacing)
    ]


def _comparable(text: str, with_spacing: bool) -> str:
    words = unicodedata.normalize("NFC", text).translate(_SAME).lower().split()
    return " ".join(words) if with_spacing else "".join(words).replace("\u200c", "")


def _share(part: int, whole: int, scale: int) -> float | None:
    return round(scale * part / whole, 2) if whole else None
