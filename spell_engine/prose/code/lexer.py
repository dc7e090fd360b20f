"""Cut source into spans of code, comment and string, by a language's rules."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from spell_engine.prose.code.rules import Content, Rule

_DEEPEST = 60  # Keeps lead-ins short where nothing is ever closed.


class _Mode(NamedTuple):
    search: Callable[[str, int], re.Match[str] | None]
    rules: dict[int | None, tuple[Rule, bool]]
    """By the number of the empty group that ends each opener: the rule, and whether it has a tag."""


class Frame(NamedTuple):
    """A rule that has opened and not yet closed."""

    rule: Rule
    mode: _Mode
    tag: str
    opener: str
    start: int
    """Where its opener ends."""

    parent: Frame | None
    depth: int

    def reopening(self) -> str:
        outer = self.parent.reopening() if self.parent else ""
        return outer + (self.rule.reopener.replace("<tag>", self.tag) or self.opener)

    @property
    def marker(self) -> str:
        """What starts each of its lines."""
        return self.tag and self.tag * (self.rule.content is Content.COMMENT_LINES)


Span = tuple[int, int, int, Frame]
"""What lies directly in a frame: its start, its end, and the next one's start.

Between the last two is an opener, a closer or something passed over.
"""


def spans_of(source: str, language: Rule) -> list[Span]:
    spans = []
    frame = Frame(language, _mode(language, ""), "", "", 0, None, 0)
    search, rules = frame.mode
    start = position = 0
    while match := search(source, position):
        end, position = match.span()
        if (group := match.lastindex) is None:
            following = frame.parent or frame
            if source[end] == "\n":
                position = end
        else:
            rule, has_tag = rules[group]
            if rule.closer and frame.depth < _DEEPEST:
                tag = match[group - 1] if has_tag else ""
                following = Frame(rule, _mode(rule, tag), tag, match[0], position, frame, frame.depth + 1)
            elif frame.rule.content:
                continue
            else:
                following = frame
        spans.append((start, end, position, frame))
        start, frame = position, following
        search, rules = frame.mode
    spans.append((start, len(source), len(source), frame))
    return spans


@lru_cache(maxsize=1024)
def _mode(outer: Rule, tag: str) -> _Mode:
    rules: dict[int | None, tuple[Rule, bool]] = {}
    # What is passed over comes first, as it may start like the closer: '' within '…'.
    inside = outer.inside()
    closer_at = 0 if outer.content is Content.CODE else sum(not rule.closer for rule in inside)
    group = 0
    for rule in inside:
        has_tag = "<tag>" in rule.closer or "<width>" in rule.closer
        group += 1 + has_tag
        rules[group] = rule, has_tag
    choices = [f"{rule.opener}()" for rule in inside]
    if outer.closer:
        choices.insert(closer_at, outer.closer.replace("<width>", str(len(tag))).replace("<tag>", re.escape(tag)))
    return _Mode(re.compile("|".join(choices)).search, rules)
