"""Apply `Excuses` to a document that keeps changing, without reading all of its directives at each keystroke."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from weakref import WeakKeyDictionary

from shuddho import Finding
from shuddho.lsp.anchors import Anchors
from shuddho.lsp.positions import Lines
from shuddho.lsp.text import Text
from shuddho.lsp.underlines import Underlines
from spell_engine.excuses import LINE_REACH, PART_BREAK, Excuses
from spell_engine.prose.directives import Action, Directive
from spell_engine.prose.sections import Section

_SWITCHES = (Action.DISABLE, Action.ENABLE)
_FOR_A_LINE = (Action.DISABLE_LINE, Action.DISABLE_NEXT_LINE)
_LINE_DIRECTIVE_REACH = 5 * LINE_REACH // 2  # past the rest of its own line and all of the next
_MOST_SIFTED_SINGLY = 50
_TO_END_OF_NEXT_LINE = re.compile(r"[^\r\n]*+\s*+[^\r\n]*+")


class Scope:
    """A file's names and `ignore` directives. They hold in all of its members: the cells of a notebook, or itself."""

    def __init__(self) -> None:
        self.members: WeakKeyDictionary[Sieve, None] = WeakKeyDictionary()
        """In order. A cycle would keep a closed document's text until the garbage collector came round."""

        self.ignore = Directive(0, 0, Action.IGNORE, ())
        self._names: Counter[str] = Counter()
        self._ignored: Counter[str] = Counter()
        self.excuses = Excuses("", (), self._names)

    def exchange(self, gone: Sequence[Section], come: Sequence[Section]) -> None:
        names = _recount(self._names, [one.names for one in gone], [one.names for one in come])
        words = _recount(self._ignored, _ignored_words(gone), _ignored_words(come))
        if words:
            self.ignore = self.ignore._replace(words=tuple(self._ignored))
            self.excuses = Excuses("", [self.ignore], self._names)
        if words or _switches(gone) != _switches(come):
            for member in self.members:
                member.sift_all()
        elif names:
            for member in self.members:
                member.sift_named(names)


class Sieve:
    """Keeps one text's underlines sifted."""

    def __init__(self, lines: Lines, underlines: Underlines, scope: Scope) -> None:
        self._text, self._underlines, self.scope = lines.text, underlines, scope
        self._switches: Anchors[Directive] = Anchors()
        self._for_lines: Anchors[Directive] = Anchors()
        self._has_had_directives = False
        scope.members[self] = None

    def note_edit(self, start: int, end: int, shift: int) -> None:
        self._switches.note_edit(start, end, shift)
        self._for_lines.note_edit(start, end, shift)

    def note_section(self, start: int, section: Section) -> None:
        for anchors, actions in ((self._switches, _SWITCHES), (self._for_lines, _FOR_A_LINE)):
            directives = [(start + one.start, one) for one in section.directives if one.action in actions]
            anchors.replace(start, start + section.length, directives)
            self._has_had_directives |= bool(directives)

    def sift_around(self, start: int, end: int) -> None:
        """After a change to this stretch, which may have changed what lines its own and nearby directives cover."""
        if self._has_had_directives:
            self.sift(*_with_neighbouring_lines(self._text, start, end))

    def sift_all(self) -> None:
        self.sift(0, len(self._text))

    def sift_named(self, names: set[str]) -> None:
        offsets = self._underlines.named(names)
        if len(offsets) > _MOST_SIFTED_SINGLY:
            self.sift(offsets[0], offsets[-1] + 1)
        else:
            for offset in offsets:
                self.sift(offset, offset + 1)

    def sift(self, start: int, end: int) -> None:
        first, last = self._underlines.index(start), self._underlines.index(end)
        if first < last:
            findings = (mark.finding for mark in self._underlines.items[first:last])
            self._underlines.sift(range(first, last), self.excuser(start, end, findings))

    def excuser(self, start: int, end: int, findings: Iterable[Finding]) -> Callable[[Finding], bool]:
        """Tells whether one of these findings, which lie in the stretch, has an excuse."""
        wide = self.scope.excuses
        if not any(member._has_had_directives for member in self.scope.members):
            return wide.cover
        origin, limit = _with_neighbouring_lines(self._text, start, end)
        anchored = [*self._switches.between(origin, limit), *self._for_lines.between(origin, limit)]
        directives = [directive.shifted(offset - origin - directive.start) for offset, directive in anchored]
        if self._is_disabled_at(origin):
            directives.append(Directive(-1, -1, Action.DISABLE, ()))
        # One part of a word may be ignored in the file and another on its line, which only one `Excuses` can add up.
        if any(PART_BREAK.search(finding.word) for finding in findings):
            directives.append(self.scope.ignore)
        near = Excuses(self._text.between(origin, limit), sorted(directives), ())

        def is_excused(finding: Finding) -> bool:
            return wide.cover(finding) or near.cover(finding.shifted(-origin))

        return is_excused

    def _is_disabled_at(self, offset: int) -> bool:
        earlier = takewhile(lambda member: member is not self, self.scope.members)
        switches = [member._switches.items[-1] for member in earlier if member._switches]
        switches += self._switches.items[max(0, (index := self._switches.index(offset)) - 1) : index]
        return bool(switches) and switches[-1].action is Action.DISABLE


def _with_neighbouring_lines(text: Text, start: int, end: int) -> tuple[int, int]:
    """The stretch's whole lines, and the nearest one on each side that is not blank."""
    sides = (text.between(start - _LINE_DIRECTIVE_REACH, start)[::-1], text.between(end, end + _LINE_DIRECTIVE_REACH))
    before, after = (match.end() if (match := _TO_END_OF_NEXT_LINE.match(side)) else 0 for side in sides)
    return start - before, end + after


def _recount(counts: Counter[str], gone: Sequence[Iterable[str]], come: Sequence[Iterable[str]]) -> set[str]:
    """Returns the keys that have appeared or vanished."""
    touched = set[str]().union(*gone, *come)
    present = set(filter(counts.__contains__, touched))
    for keys in come:
        counts.update(keys)
    for keys in gone:
        counts.subtract(keys)
    vanished = {key for key in touched if not counts[key]}
    for key in vanished:
        del counts[key]
    return present ^ (touched - vanished)


def _ignored_words(sections: Sequence[Section]) -> list[tuple[str, ...]]:
    return [one.words for section in sections for one in section.directives if one.action is Action.IGNORE]


def _switches(sections: Sequence[Section]) -> list[Action]:
    return [one.action for section in sections for one in section.directives if one.action in _SWITCHES]
