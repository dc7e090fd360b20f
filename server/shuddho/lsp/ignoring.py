"""Write a comment that silences a word, at a place where a comment changes nothing else.

A place is proposed by the look of its line. It is taken only if the scanner is outside every string and block there,
and finds the same prose once the comment is in.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from shuddho import Finding
from shuddho.lsp.diagnostics import Edit
from shuddho.lsp.document import Document
from spell_engine.excuses import Excuses
from spell_engine.prose import code
from spell_engine.prose.directives import Action, directives_in
from spell_engine.prose.scan import LINE_BREAK, FileKind, Scan

_CONTEXT = 400
# Lead-ins of the top level, and of the inside of Python's brackets.
_TOP_LEVEL = re.compile(r"[\s\x1d_(]*")
# Their scanners cannot tell where code gives way to data, so a comment goes only beside another.
_MIXED_WITH_DATA = ("php", "ruby", "perl", "makefile", "dockerfile")
# With another comment character or clean-up mode, the comment would become part of the message.
_COMMIT_MESSAGES = ("git-commit", "jjdescription")
_HOLDS_ON_TO_NEXT_LINE = re.compile(r"[\\`]$|next.?line|-next\b|[-:]ignore\b|@ts-|\bignore next", re.IGNORECASE)
_MUST_STAY_PUT = re.compile(r"\ufeff|#[!\w]|@charset|.*(?:-\*-|coding[:=]|syntax ?=)")
_STARTS_A_PARAGRAPH = re.compile(r"(?:#+ |=+ )?[^\W\d_](?![.)])[^|]*")
_WORD = re.compile(r"\w+")


class Comment(NamedTuple):
    edit: Edit
    is_file_wide: bool


def ignoring_comment(document: Document, finding: Finding, word: str) -> Comment | None:
    kind = document.kind
    if not kind or not kind.comment or kind.ids[0] in _COMMIT_MESSAGES or document.is_notebook_json:
        return None
    for offset, template, action in _places(document, kind, finding):
        comment = template.replace("{}", kind.comment.replace("{}", f"shuddho:{action} {word}"))
        if _silences(document, finding, offset, comment) and _is_inert(document, kind, offset, comment):
            return Comment((offset, offset, comment), action is Action.IGNORE)
    return None


def _places(document: Document, kind: FileKind, finding: Finding) -> Iterator[tuple[int, str, Action]]:
    """Each with what to insert, in which `{}` stands for the comment."""
    text = document.lines.text
    start, end = document.lines.line_around(finding.start)
    line = text.between(start, end)
    before = text.between(start - _CONTEXT, start)
    previous = LINE_BREAK.split(before)[-2] if start else ""
    line_break = next(iter(LINE_BREAK.findall(text.between(start - 2, end + 2))), "\n")
    is_code, is_mixed = kind in code.KINDS, kind.ids[0] in _MIXED_WITH_DATA
    is_comment = kind.comment.endswith("{}") and line.lstrip().startswith(kind.comment.removesuffix("{}"))
    is_pinned = _MUST_STAY_PUT.match(line) and len(LINE_BREAK.findall(before)) < 2
    is_free = not (is_pinned or _HOLDS_ON_TO_NEXT_LINE.search(previous) or line.lstrip().startswith("\\"))
    # Go's plain comments are its documentation.
    if is_code and is_free and not (is_comment and kind.ids[0] == "go"):
        if is_comment or not is_mixed:
            yield start, line.removesuffix(line.lstrip()) + "{}" + line_break, Action.DISABLE_NEXT_LINE
        if is_comment and not line.endswith("\\"):
            yield end, "  {}", Action.DISABLE_LINE
    elif not is_code and not previous.strip() and not is_pinned and _STARTS_A_PARAGRAPH.fullmatch(line):
        yield start, "{}" + 2 * line_break, Action.DISABLE_NEXT_LINE

    *_, last, unfinished = ["", *LINE_BREAK.split(text.between(len(text) - _CONTEXT, len(text)))]
    # A line break would become part of a block of text that ends a YAML file.
    if not (is_mixed or (unfinished or last).endswith("\\") or (unfinished and kind.ids[0] == "yaml")):
        needs_blank_line = not is_code and bool((unfinished or last).strip())
        yield len(text), line_break * (bool(unfinished) + needs_blank_line) + "{}" + line_break, Action.IGNORE


def _silences(document: Document, finding: Finding, offset: int, comment: str) -> bool:
    start, end = document.lines.line_around(finding.start)
    is_before = offset == start
    line = document.lines.text.between(start, end)
    source = comment + line if is_before else line + comment
    return Excuses(source, directives_in(source), ()).cover(finding.shifted(len(comment) * is_before - start))


def _is_inert(document: Document, kind: FileKind, offset: int, comment: str) -> bool:
    text = document.lines.text
    origin, lead_in = document.analysis.lead_in_before(offset)
    before, after = (
        lead_in + text.between(origin, offset).removeprefix("\ufeff"),
        text.between(offset, offset + _CONTEXT),
    )
    source = before + comment + after
    old, new = kind.scanner(before + after), kind.scanner(source)
    comment_start = len(before) + len(comment) - len(comment.lstrip("\r\n"))
    state = new.lead_in_at(comment_start)
    # At the end of a line, the state must be that of a comment which ends there too.
    opener = kind.comment.partition("{}")[0].strip()
    is_outside = state.lstrip().startswith(opener) if _is_trailing(comment) else _TOP_LEVEL.fullmatch(state)
    cut = slice(len(before), len(before) + len(comment))
    return bool(is_outside) and _prose(old, slice(0, 0)) == _prose(new, cut)


def _is_trailing(comment: str) -> bool:
    return not LINE_BREAK.search(comment)


def _prose(scan: Scan, left_out: slice) -> list[list[str]]:
    """The words of each paragraph."""
    masked = scan.masked[: left_out.start] + " " * (left_out.stop - left_out.start) + scan.masked[left_out.stop :]
    return list(filter(None, (_WORD.findall(masked, one.start, one.end) for one in scan.paragraphs)))
