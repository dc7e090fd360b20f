"""A scanner driven by tables: each mode lists its tokens, and the step that each one takes.

The state is a stack of modes. Each remembers a short source that opens it, so a lead-in is those openings in turn,
and then the part of any token that the cut falls in.

Three habits keep a table quick and true to a scan of the whole file:

- A pattern starts with a literal character, which lets `re` skip the prose between tokens. So a pattern for the start
  of a line starts with a line feed, and the text is given one in front.
- A pattern has no `|` outside brackets.
- A token that has to be closed is under 1,000 characters, which a window has to spare, or under 400 if it may span an
  empty line. A longer thing is a mode.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from spell_engine.prose.markup.masks import GAP, SIGN, finished
from spell_engine.prose.placeholders import blank
from spell_engine.prose.scan import MARKUP, OPAQUE, WAS_TERSE, Passage, Role, Scan

INDENT = r"\n[ \t]*+"
_LONGEST_OPENINGS = 300  # Brackets that are never closed must not lengthen the lead-in for ever.
_LONGEST_TOKEN = 1100  # A longer one runs to the end of its line, and is known by its start.


class Step(NamedTuple):
    mask: str = ""
    """For the token. If empty, the token is treated as the text around it is."""

    breaks: bool = False
    """Whether a passage ends here."""

    enters: Mode | None = None
    opening: str = ""
    """What enters the mode again in a lead-in, if not the token itself."""

    leaves: bool = False
    peeks: bool = False
    """Leaves the token to the mode outside."""

    terse: bool | None = None
    """Whether the passages that follow are terse, if the token has a say in that."""

    was_terse: bool = False
    """Shows the passage under way to be terse, as an underline does."""


Rules = Mapping[str, Step | Callable[[re.Match[str]], Step]]

KEEP = Step()
HIDE = Step(MARKUP)
BREAK = Step(GAP, breaks=True, terse=False)
ITEM = BREAK._replace(terse=True)
AFTER_TITLE = BREAK._replace(was_terse=True)
BETWEEN_CELLS = ITEM._replace(was_terse=True)
LEAVE = Step(leaves=True)
CLOSE = Step(MARKUP, leaves=True)
HAND_BACK = Step(leaves=True, peeks=True)


class Mode:
    """`mask` covers the text between tokens; without one, that is prose. A mode `apart` has passages of its own.

    `refine` masks more of each passage, once its text is known. All the passages of a `terse` mode are terse.
    """

    def __init__(
        self,
        rules: Rules | None = None,
        mask: str = "",
        *,
        apart: bool = False,
        terse: bool = False,
        role: Role = Role.PROSE,
        apostrophe: str = "'",
        refine: Callable[[str], str] | None = None,
    ) -> None:
        self.rules = dict(rules or {}) if mask else {**(rules or {}), WAS_TERSE: ITEM}
        self.terse = terse
        self.mask, self.apart, self.role, self.apostrophe, self.refine = mask, apart, role, apostrophe, refine

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        # A group round each rule would hide its first character from `re`, so an empty one follows it.
        rules = [f"{rule}(?P<rule{number}>)" for number, rule in enumerate(self.rules)]
        # Each line is tried against many rules, so those in a row read its indent once.
        choices = (
            f"{INDENT}(?:{'|'.join(rule.removeprefix(INDENT) for rule in some)})" if is_indented else "|".join(some)
            for is_indented, some in groupby(rules, lambda rule: rule.startswith(INDENT))
        )
        return re.compile("|".join(choices) or "(?!)", re.MULTILINE)

    @cached_property
    def steps(self) -> dict[str | None, Step | Callable[[re.Match[str]], Step]]:
        return {f"rule{number}": step for number, step in enumerate(self.rules.values())}

    def scan(self, source: str) -> Scan:
        """Reads a source that starts in this mode."""
        reading = _Reading("\n" + source, self)
        masked = finished(reading.masked[1:])
        passages = []
        for start, end, mode, is_terse in reading.stretches(masked):
            if mode.refine:
                masked = masked[:start] + mode.refine(masked[start:end]) + masked[end:]
            passages.append(Passage(start, end, mode.role, mode.apostrophe, is_terse or mode.terse))
        return Scan(masked, passages, reading.lead_in_at)


@lru_cache(maxsize=256)
def until(closing: str, mask: str = GAP, *, peeks: bool = False) -> Mode:
    """A mode that masks everything up to a pattern. It ends the passage, unless its mask lets a sentence run on."""
    return Mode({closing: HAND_BACK if peeks else LEAVE}, mask, apart=mask == GAP)


def skip_to(closing: str, mask: str = GAP, opening: str = "", *, peeks: bool = False) -> Step:
    return Step(mask, enters=until(closing, mask, peeks=peeks), opening=opening)


class _Frame(NamedTuple):
    mode: Mode
    filling: str
    """The mask for its text. Code inside code takes the outer one's: a field in a tag is no word of the sentence."""

    prose: Mode
    """The nearest mode that has prose, which gives a passage its role."""

    apart: bool
    is_terse: bool
    openings: str
    outer: _Frame | None

    def inner(self, mode: Mode, opening: str) -> _Frame:
        openings, is_terse = self.openings + opening + GAP, self.is_terse or self.prose.terse
        if not mode.mask:
            return _Frame(mode, "", mode, mode.apart, is_terse, openings, self)
        apart = mode.apart and not self.filling
        return _Frame(mode, self.filling or mode.mask, self.prose, apart, is_terse, openings, self)

    def turned(self) -> _Frame:
        """From running prose to terse, or back."""
        mode, filling, prose, apart, is_terse, openings, outer = self
        openings = openings.removesuffix(WAS_TERSE) if is_terse else openings + WAS_TERSE
        return _Frame(mode, filling, prose, apart, not is_terse, openings, outer)


class _Reading:
    """One pass over a text. Its offsets are one more than the source's."""

    def __init__(self, text: str, mode: Mode) -> None:
        self._text = text
        frame = _Frame(mode, mode.mask, mode, False, False, "", None)
        pieces: list[str] = []
        blanked = blank(text)
        under = {"": text, **{mask: blanked.replace(MARKUP, mask) for mask in (MARKUP, OPAQUE, GAP, SIGN)}}
        self._tokens = tokens = [(0, 0, frame)]
        self._breaks = breaks = [(1, mode, False)]
        search, steps, filling, at = mode.pattern.search, mode.steps, mode.mask, 0
        while match := search(text, at):
            step = steps[match.lastgroup]
            if not isinstance(step, Step):
                step = step(match)
            mask, is_break, enters, opening, leaves, peeks, terse, was_terse = step
            start, end = match.span()
            if peeks:
                end = start
            pieces.append(under[filling][at:start])
            if leaves and frame.outer:
                is_break |= frame.apart
                frame = frame.outer
            if was_terse:
                breaks[-1] = (*breaks[-1][:2], True)
            if terse is not None and terse != frame.is_terse:
                frame = frame.turned()
            if enters and len(frame.openings) < _LONGEST_OPENINGS:
                frame = frame.inner(enters, opening or match[0])
                is_break |= frame.apart
            if filling and (frame.filling or not mask):
                mask = filling
            pieces.append(under[mask][start:end])
            if leaves or enters:
                search, steps, filling = frame.mode.pattern.search, frame.mode.steps, frame.filling
            if is_break:
                breaks.append((end or 1, frame.prose, frame.is_terse))
            tokens.append((start, end, frame))
            at = end
        pieces.append(under[filling][at:])
        self.masked = "".join(pieces)

    def stretches(self, masked: str) -> Iterator[tuple[int, int, Mode, bool]]:
        """What lies between the breaks, less its outer space and markup, by the source's offsets."""
        ends = [offset for offset, _, _ in self._breaks[1:]]
        for (start, mode, is_terse), end in zip(self._breaks, [*ends, len(self._text)], strict=True):
            if text := masked[start - 1 : end - 1].lstrip():
                first = end - 1 - len(text)
                yield first, first + len(text.rstrip()), mode, is_terse

    def lead_in_at(self, offset: int) -> str:
        index = bisect_left(self._tokens, offset + 1, key=itemgetter(1))
        openings = self._tokens[index - 1][2].openings.removeprefix("\n")
        token_start = self._tokens[index][0] if index < len(self._tokens) else offset + 1
        rest = self._text[token_start : offset + 1][:_LONGEST_TOKEN] or "\n" * (self._text[offset] == "\n")
        # The gap keeps what follows from being taken for the start of a line, or of the file.
        return (openings or GAP) + rest if token_start else rest[1:]
