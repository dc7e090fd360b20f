"""Find the paragraphs in a comment, a docstring or a string of many lines, and mask the code among them."""

import re
from functools import lru_cache
from typing import NamedTuple

from spell_engine.prose.code import comment_syntax as syntax
from spell_engine.prose.code.rules import WAS_CODE, WAS_PROSE
from spell_engine.prose.placeholders import field_mask, mask_fields, pattern
from spell_engine.prose.scan import MARKUP

_CODE_INDENT = 4
_JUDGED = 300  # A line is judged by this much of it, so that a window's end has no say.
_UNKNOWN = 1000  # The indent of a first line, which follows the opening quotes.


class State(NamedTuple):
    """What the lines so far mean for the next."""

    indent: int = _UNKNOWN
    """That of the last line of text, or of a block's first."""

    block: str = ""
    """The opener of the block of code that is open, or a space for an indented one."""

    code_follows: bool = False
    after_blank: bool = False

    def lines(self) -> list[str]:
        """The fewest that lead to it, after a first line that has only been begun."""
        indent, colons = " " * self.indent, "::" * self.code_follows
        if self.block == " ":
            return ["::", f"{indent}x"]
        if self.indent == _UNKNOWN and not self.block:
            return [colons, *[""] * self.after_blank]
        return ["", indent + (self.block or f"x{colons}"), *[""] * self.after_blank]


class Reading(NamedTuple):
    masked: str
    paragraphs: list[tuple[int, int]]
    state: State = State()


NO_PROSE = Reading("", [])


@lru_cache(maxsize=256)  # Windows overlap, so most comments are met more than once.
def read_lines(text: str, margin: str = "", *, first_is_whole: bool = False) -> Reading:
    """`margin` is the pattern of the marks that may start a line."""
    lines, paragraphs = [], list[tuple[int, int]]()
    judge, split = pattern(syntax.LINE).match, pattern(rf"(?m)^(?:[ \t]*+{margin or '(?!)'})?([ \t]*+)(.*+)").finditer
    last_indent, block, code_follows, after_blank = State()
    in_paragraph = False
    for parts in split(text):
        spaces, line = parts.groups()
        line_start, end = parts.span()
        words = line[:_JUDGED].rstrip()
        prose_at = None
        if not words:
            block = "" if block == ">>>" else block
            after_blank = not block and line_start > 0
        else:
            indent = len(spaces.expandtabs(_CODE_INDENT)) if line_start or first_is_whole else _UNKNOWN
            is_read = True
            if block:
                block, is_read = _after_block_line(block, words, is_indented=indent >= last_indent)
            if is_read:
                match = judge(words)
                found = match and match.lastgroup
                deeper = indent - last_indent
                if found in syntax.BLOCK_OF_GROUP:
                    block, indent = syntax.BLOCK_OF_GROUP[found], indent % _UNKNOWN
                elif (code_follows and (deeper > 0 or last_indent == _UNKNOWN)) or (
                    after_blank and deeper >= _CODE_INDENT - 1 and not _is_indented_prose(words, found)
                ):
                    block = " "
                elif found not in ("code", "directive"):
                    label = match.end() if match and found == "label" else 0
                    prose_at = parts.start(2) + label
                    in_paragraph = in_paragraph and not label
                code_follows = not block and (
                    found == "directive" or (words.endswith(syntax.CODE_FOLLOWS) and not words.startswith(".."))
                )
                last_indent, after_blank = indent, False
        if prose_at is None:
            lines.append(MARKUP * (end - line_start))
        else:
            lines.append(MARKUP * (prose_at - line_start) + text[prose_at:end])
            paragraphs.append((paragraphs.pop()[0] if in_paragraph else prose_at, end))
        in_paragraph = prose_at is not None
    masked = "\n".join(lines)
    return Reading(
        mask_inline(masked) if paragraphs else masked, paragraphs, State(last_indent, block, code_follows, after_blank)
    )


def mask_inline(text: str) -> str:
    """Masks code, names, links and fields within a line of prose."""
    return mask_fields(pattern(syntax.INLINE).sub(field_mask, text))


def lead_in(text: str, offset: int, margin: str, marker: str) -> str:
    """The shortest start of a comment that leaves `read_lines` as it is at `offset`. `marker` starts each line."""
    line_start = text.rfind("\n", 0, offset) + 1
    is_mid_line = line_start < offset
    end = re.compile(".*").match(text, offset).end() if is_mid_line else max(offset - 1, 0)  # type: ignore[union-attr]
    reading = read_lines(text[:end], margin, first_is_whole=bool(marker))
    verdict = WAS_PROSE if reading.paragraphs and reading.paragraphs[-1][1] == end else WAS_CODE
    if not line_start:
        return marker + verdict if offset else ""
    lines = "".join(f"{marker}{line}\n" for line in _begun(reading.state.lines()))
    return lines + (f"{marker}{' ' * (reading.state.indent % _UNKNOWN)}{verdict}" if is_mid_line else "")


def _begun(lines: list[str]) -> list[str]:
    return [WAS_PROSE + lines[0], *lines[1:]]


def _after_block_line(block: str, words: str, *, is_indented: bool) -> tuple[str, bool]:
    """The block that is open after this line of one, and whether the line is outside it."""
    if block == " ":
        return (block, False) if is_indented else ("", True)
    closer, is_outside = syntax.BLOCKS[block]
    return ("", is_outside) if pattern(closer).match(words) else (block, False)


def _is_indented_prose(words: str, found: str | None) -> bool:
    return found in ("label", "prose") or (not found and bool(pattern(syntax.WORDS_IN_A_ROW).match(words)))
