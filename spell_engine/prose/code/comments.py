"""Find the paragraphs in a comment, a docstring or a string of many lines, and mask the code among them."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from spell_engine.prose.code import comment_syntax as syntax
from spell_engine.prose.code.comment_syntax import BORDER, DOCTEST, EXAMPLE, INDENTED, OUTPUT, RESULT, ROW
from spell_engine.prose.code.rules import WAS_CODE, WAS_PROSE
from spell_engine.prose.markup.literals import bracketed_keys, rst_keys, with_keys
from spell_engine.prose.placeholders import field_mask, mask_fields
from spell_engine.prose.scan import MARKUP, WAS_TERSE, Passage, Role, pattern

_TAB = 4
_CODE_INDENT = 3  # Go indents its examples by a tab, where its text has one space.
_DEEPEST = 200
_UNKNOWN = _DEEPEST + 1  # The indent of a first line, which follows the opening quotes.
_JUDGED = 300  # A line is judged by this much of it, so that a window's end has no say.

_COMMENT, _LITERAL = Role.COMMENT, Role.LITERAL  # Looking up an enum's member is slow, and each line does.


class _Looks(NamedTuple):
    """What a line is, whatever comes before it."""

    found: str
    """The group of `syntax.LINE`."""

    prose_start: int | None
    block: str
    literal: str
    introduces_code: bool


@lru_cache(maxsize=2048)  # Tags, fences and licences come again and again.
def _looks_of(line: str) -> _Looks:
    match, literal = pattern(syntax.LINE).match(line), pattern(syntax.LITERAL_LINE).match(line)
    if not (match or literal or line.endswith(":")):
        return _PLAIN
    found = (match.lastgroup or "") if match else ""
    return _Looks(
        found,
        None if found in ("code", "directive") else match.end() if match and found == "label" else 0,
        syntax.BLOCK_OF_GROUP.get(found, ""),
        (literal.lastgroup or "other") if literal else "",
        found == "directive" or (line.endswith(syntax.CODE_FOLLOWS) and not line.startswith("..")),
    )


_PLAIN = _Looks("", 0, "", "", False)


class State:
    """What the lines so far mean for the next."""

    def __init__(self, *, is_docstring: bool, is_data: bool) -> None:
        self.is_docstring = is_docstring  # There, "Output:" heads a description.
        self.literal = OUTPUT * is_data  # What a test expects, which runs to the comment's end, or a simple table.
        self.role = _COMMENT  # That of the last line.
        self.indent = _UNKNOWN  # That of the last line of text, or of the open block's first.
        self.block = ""
        self.code_follows = False
        self.after_blank = False

    def read_blank(self) -> None:
        if self.block == DOCTEST:
            self.block = ""
        if self.literal == BORDER:
            self.literal = ""
        self.after_blank = not self.block

    def read(self, line: str, indent: int) -> int | None:
        """Where the prose starts in the next line, if it has any."""
        if self.block and not self._ends_before(line, indent):
            if self.block in syntax.BLOCK_CLOSERS and pattern(syntax.BLOCK_CLOSERS[self.block]).match(line):
                self.block = ""
            self.role = _LITERAL if self.literal else _COMMENT
            # Writers go on explaining after an example, with no tag to say so.
            return 0 if self.block == EXAMPLE and pattern(syntax.SENTENCE).match(line) else None
        found, prose_start, block, literal, introduces_code = _looks_of(line)
        if literal or self.literal:
            self._read_literal("" if literal == "output" and self.is_docstring else literal)
        else:
            self.role = _COMMENT
        if not block and (self.code_follows or self.after_blank) and self._is_indented_code(line, indent, found):
            block = INDENTED
        self.block, self.after_blank = block, False
        if not block:
            self.indent, self.code_follows = indent, introduces_code
            return prose_start
        if self.literal != OUTPUT:
            self.literal = ""
        self.indent, self.code_follows = indent % _UNKNOWN, False
        return None

    def _read_literal(self, found: str) -> None:
        if self.literal == OUTPUT or found == "output":
            self.literal = OUTPUT
        elif self.literal or found == "border":
            self.literal = BORDER if found == "border" else ROW
        self.role = _LITERAL if found or self.literal else _COMMENT

    def _ends_before(self, line: str, indent: int) -> bool:
        return indent < self.indent if self.block == INDENTED else self.block == EXAMPLE and line.startswith("@")

    def _is_indented_code(self, line: str, indent: int, found: str) -> bool:
        if self.code_follows and (indent > self.indent or self.indent == _UNKNOWN):
            return True
        if not self.after_blank or indent - self.indent < _CODE_INDENT or found in ("label", "prose"):
            return False
        return bool(found) or not pattern(syntax.WORDS_IN_A_ROW).match(line)

    def lines(self) -> list[str]:
        """The fewest that lead to it. The first is what follows the first word."""
        indent, colons, blanks = " " * self.indent, "::" * self.code_follows, [""] * self.after_blank
        if self.literal == BORDER:
            return ["", indent + BORDER]
        opening = ["", OUTPUT if self.literal == OUTPUT else BORDER] if self.literal else []
        if self.block == INDENTED:
            return [*opening, "x::" if opening else "::", f"{indent}x"]
        if self.indent == _UNKNOWN:
            return [*(opening or [colons]), *blanks]
        return [*(opening or [""]), indent + (self.block or f"x{colons}"), *blanks]


class Reading(NamedTuple):
    masked: str
    paragraphs: Sequence[Passage]


@lru_cache(maxsize=256)  # An edit rescans the comments round it.
def read_lines(text: str, margin: str, marker: str, is_data: bool, has_summary: bool) -> Reading:
    """`margin` is the pattern of the signs that may start a line. If each has a `marker`, the first is whole too."""
    masked, paragraphs = _read(text, margin, marker, State(is_docstring=not margin, is_data=is_data), has_summary)
    if not paragraphs:
        return Reading(masked, paragraphs)
    masked = mask_inline(masked)
    if "[" not in masked and "_" not in masked:
        return Reading(masked, paragraphs)
    return Reading(*with_keys(masked, paragraphs, [*rst_keys(text), *bracketed_keys(text)]))


@lru_cache(maxsize=256)
def read_string(text: str) -> Reading:
    """One of many lines. All of it is literal, so no link cuts a sentence."""
    masked, paragraphs = _read(text, "", "", State(is_docstring=True, is_data=True))
    return Reading(mask_inline(masked) if paragraphs else masked, paragraphs)


@lru_cache(maxsize=256)  # A string is masked to be judged, and again to be read.
def mask_inline(text: str) -> str:
    """Masks the code, names, links and fields within prose."""
    return mask_fields(pattern(syntax.INLINE).sub(field_mask, text))


def lead_in(text: str, offset: int, margin: str, marker: str, *, is_one_line: bool, is_data: bool) -> str:
    """The shortest start of a comment after which `read_lines` reads on as it does from `offset` in `text`."""
    is_mid_line = not text.endswith("\n", 0, offset)
    end = (text + "\n").find("\n", offset) if is_mid_line else offset - 1
    state = State(is_docstring=not margin, is_data=is_data)
    paragraphs = _read(text[:end], margin, marker, state).paragraphs
    is_prose = paragraphs and paragraphs[-1].end == end
    verdict = WAS_PROSE + RESULT * (state.role is Role.LITERAL) if is_prose else WAS_CODE
    verdict += WAS_TERSE * bool(is_prose and paragraphs[-1].is_terse)
    if is_mid_line and (is_one_line or (state.indent == _UNKNOWN and not state.literal)):
        return marker + WAS_PROSE + verdict
    first, *others = state.lines()
    last = f"{marker}{' ' * state.indent}{verdict}" if is_mid_line else ""
    return "".join(f"{marker}{line}\n" for line in (WAS_PROSE + first, *others)) + last


@cache
def _lines_after(margin: str) -> re.Pattern[str]:
    return re.compile(rf"\n((?:[ \t]*+{margin or '(?!)'})?([ \t]*+))(.*+)")


def _read(text: str, margin: str, marker: str, state: State, has_summary: bool = False) -> Reading:
    lines: list[str] = []
    paragraphs: list[Passage] = []
    first = end = -1  # of the paragraph under way, and of the last line
    role, is_terse = _COMMENT, False
    for before, space, line in _lines_after(margin).findall("\n" + text):
        start, label = end + 1, None
        if judged := line[:_JUDGED].rstrip():
            indent = len(space.expandtabs(_TAB) if "\t" in space else space)
            label = state.read(judged, (indent if indent < _DEEPEST else _DEEPEST) if start or marker else _UNKNOWN)
        elif start:
            state.read_blank()
        if first >= 0 and (label != 0 or state.role is not role):
            paragraphs.append(Passage(first, end, role, "'", is_terse))
            first = -1
        end = start + len(before) + len(line)
        if label is None:
            lines.append(MARKUP * (end - start))
            continue
        lines.append(MARKUP * (len(before) + label) + line[label:])
        if first < 0:
            first, role, is_terse = start + len(before) + label, state.role, label > 0 or has_summary
            has_summary = False
        if WAS_TERSE in line:
            is_terse = True
    if first >= 0:
        paragraphs.append(Passage(first, end, role, "'", is_terse))
    return Reading("\n".join(lines), paragraphs)
