"""What the rest of a document says against its findings: its directives, and the names in its code."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Container, Iterable

from spell_engine.findings import Code, Finding, Trait
from spell_engine.prose.directives import Action, Directive
from spell_engine.prose.scan import pattern
from spell_engine.prose.sections import ABOUT_CODE

_EVERY_WORD = ""
_SHORTEST_NAME = 2
_PLAIN_SLIP = 0.97  # With so likely a fix, a word is wrong even where the code has it too.
PART_BREAK = re.compile(r"[\s/‐‑-]+")
LINE_REACH = 10_000  # A directive speaks for this much of a longer line, so that each costs a bounded search.
_NEXT_LINE = r"[\r\n]\s*"


class Excuses:
    """`directives` are in order, with offsets in `text`. `names` holds those of every section."""

    def __init__(self, text: str, directives: Iterable[Directive], names: Container[str]) -> None:
        self._names = names
        self._ignored: set[str] = set()
        stretches: dict[str, list[tuple[int, int]]] = {}
        disabled_at = None
        for start, end, action, words in directives:
            parts = [part for word in words for part in _parts(word)]
            if action is Action.IGNORE:
                self._ignored.update(parts)
            elif action is Action.DISABLE and disabled_at is None:
                disabled_at = start
            elif action is Action.ENABLE and disabled_at is not None:
                stretches.setdefault(_EVERY_WORD, []).append((disabled_at, end))
                disabled_at = None
            elif action in (Action.DISABLE_LINE, Action.DISABLE_NEXT_LINE):
                line = _line_at(text, start) if action is Action.DISABLE_LINE else _line_after(text, end)
                # What follows two hyphens is a reason, as in other linters.
                named = [] if words[:1] == ("--",) else parts
                for word in named or [_EVERY_WORD]:
                    stretches.setdefault(word, []).append(line)
        if disabled_at is not None:
            stretches.setdefault(_EVERY_WORD, []).append((disabled_at, len(text)))
        self._borders = {word: _borders(some) for word, some in stretches.items()}

    def sifted(self, findings: Iterable[Finding]) -> list[Finding]:
        return [self.tempered(finding) for finding in findings if not self.cover(finding)]

    def tempered(self, finding: Finding) -> Finding:
        """No fix is sure for a word that may be coined, where the text is about code or its code has the word too."""
        is_coined = Trait.COINAGE in finding.traits and (
            ABOUT_CODE in self._names or _as_name(finding.word) in self._names
        )
        return finding.unsure() if is_coined else finding

    def cover(self, finding: Finding) -> bool:
        """Whether the finding is not to be shown. Its offsets are in the document."""
        if (key := name_key(finding)) and key in self._names:
            return True
        if not self._ignored and not self._borders:
            return False
        return self._is_disabled(_EVERY_WORD, finding.start) or all(
            part in self._ignored or self._is_disabled(part, finding.start) for part in _parts(finding.word)
        )

    def _is_disabled(self, word: str, offset: int) -> bool:
        return bisect_right(self._borders.get(word, ()), offset) % 2 == 1


def name_key(finding: Finding) -> str:
    """The entry in a section's `names` that would excuse the finding. Empty if none could."""
    if Trait.JARGON in finding.traits:
        return ABOUT_CODE
    word = _as_name(finding.word)
    is_plain_slip = any(one.probability > _PLAIN_SLIP and one.text.isalpha() for one in finding.suggestions[:1])
    is_spelling = finding.code in (Code.UNKNOWN_WORD, Code.WRONG_WORD)
    return word if is_spelling and not (is_plain_slip and len(word) > _SHORTEST_NAME) else ""


def _as_name(word: str) -> str:
    return word.lower().replace("’", "'").removesuffix("'s")


def _parts(word: str) -> list[str]:
    """A word is underlined a part at a time, so it is ignored a part at a time."""
    folded = unicodedata.normalize("NFC", word).casefold().replace("’", "'")
    return [part.removesuffix("'s") for part in PART_BREAK.split(folded) if part]


def _line_at(text: str, offset: int) -> tuple[int, int]:
    earliest, latest = max(0, offset - LINE_REACH), offset + LINE_REACH
    start = max(earliest, text.rfind("\n", earliest, offset), text.rfind("\r", earliest, offset))
    return start, _line_end(text, offset, latest)


def _line_end(text: str, offset: int, latest: int) -> int:
    # A pattern would take ten times as long over a line with no end.
    for line_break in "\n\r":
        if (found := text.find(line_break, offset, latest)) >= 0:
            latest = found
    return latest


def _line_after(text: str, offset: int) -> tuple[int, int]:
    """Blank lines are passed over, since formatters put one after a comment."""
    latest = offset + LINE_REACH
    gap = pattern(_NEXT_LINE).match(text, _line_end(text, offset, latest), latest)
    return _line_at(text, gap.end()) if gap else (offset, offset)


def _borders(stretches: list[tuple[int, int]]) -> list[int]:
    """The starts and ends, in turn, of the stretches' union."""
    borders: list[int] = []
    for start, end in sorted(stretches):
        if borders and start <= borders[-1]:
            borders[-1] = max(borders[-1], end)
        else:
            borders += (start, end)
    return borders
