"""Find the paragraphs in a comment, a docstring or a string of many lines, and mask the code among them."""

from collections.abc import Sequence
from functools import lru_cache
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


class State:
    """What the lines so far mean for the next."""

    def __init__(self, *, is_docstring: bool, is_data: bool) -> None:
        self.is_docstring = is_docstring  # There, "Output:" heads a description.
        self.literal = OUTPUT * is_data  # What a test expects, which runs to the comment's end, or a simple table.
        self.role = Role.COMMENT  # That of the last line.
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
            self.role = Role.LITERAL if self.literal else Role.COMMENT
            # Writers go on explaining after an example, with no tag to say so.
            return 0 if self.block == EXAMPLE and pattern(syntax.SENTENCE).match(line) else None
        match = pattern(syntax.LINE).match(line)
        found = (match.lastgroup or "") if match else ""
        self._read_role(line)
        self.block = syntax.BLOCK_OF_GROUP.get(found) or INDENTED * self._is_indented_code(line, indent, found)
        if self.block and self.literal != OUTPUT:
            self.literal = ""
        self.indent, self.after_blank = indent % _UNKNOWN if self.block else indent, False
        introduces = found == "directive" or (line.endswith(syntax.CODE_FOLLOWS) and not line.startswith(".."))
        self.code_follows = introduces and not self.block
        if self.block or found in ("code", "directive"):
            return None
        return match.end() if match and found == "label" else 0

    def _read_role(self, line: str) -> None:
        match = pattern(syntax.LITERAL_LINE).match(line)
        if not match and not self.literal:
            self.role = Role.COMMENT
            return
        found = match and match.lastgroup
        if found == "output" and self.is_docstring:
            match = None
        if self.literal == OUTPUT or (match and found == "output"):
            self.literal = OUTPUT
        elif self.literal or found == "border":
            self.literal = BORDER if found == "border" else ROW
        self.role = Role.LITERAL if match or self.literal else Role.COMMENT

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


@lru_cache(maxsize=256)  # Windows overlap, so most comments are met more than once.
def read_lines(text: str, margin: str = "", marker: str = "", *, is_data: bool = False) -> Reading:
    """`margin` is the pattern of the signs that may start a line. If each has a `marker`, the first is whole too."""
    masked, paragraphs = _read(text, margin, marker, State(is_docstring=not margin, is_data=is_data))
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


def _read(text: str, margin: str, marker: str, state: State) -> Reading:
    lines, paragraphs, in_paragraph = [], list[Passage](), False
    for parts in pattern(rf"(?m)^(?:[ \t]*+{margin or '(?!)'})?([ \t]*+)(.*+)").finditer(text):
        start, end = parts.span()
        label = None
        if line := parts[2][:_JUDGED].rstrip():
            label = state.read(line, min(len(parts[1].expandtabs(_TAB)), _DEEPEST) if start or marker else _UNKNOWN)
        elif start:
            state.read_blank()
        if label is None:
            lines.append(MARKUP * (end - start))
        else:
            prose_start = parts.start(2) + label
            lines.append(MARKUP * (prose_start - start) + text[prose_start:end])
            if in_paragraph and not label and paragraphs[-1].role is state.role:
                prose_start, _, _, _, is_terse = paragraphs.pop()
            else:
                is_terse = label > 0
            paragraphs.append(Passage(prose_start, end, state.role, "'", is_terse or WAS_TERSE in parts[2]))
        in_paragraph = label is not None
    return Reading("\n".join(lines), paragraphs)
