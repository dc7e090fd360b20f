"""The short source that puts the lexer, and the reader of comments, in the state that they have at an offset."""

from bisect import bisect_left

from spell_engine.prose.code import comments, literals
from spell_engine.prose.code.lexer import Span
from spell_engine.prose.code.rules import ESCAPED, WAS_CODE, WAS_PROSE, Content
from spell_engine.prose.code.window import COMMENTS, WAS_DOCSTRING, Window, brackets_opened


def lead_in_at(window: Window, offset: int) -> str:
    index = bisect_left(window.spans, offset, key=lambda span: max(span[1], span[2] - 1))
    _, end, _, frame = span = window.spans[index]
    inside = min(offset, end)
    content = frame.rule.content
    lead_in = frame.reopening()
    code = _code_lead_in(window, span, inside) if content is Content.CODE else ""
    if content is Content.CODE:
        lead_in += code
    else:
        if content is Content.DOCSTRING and window.is_comment(index):
            lead_in = WAS_DOCSTRING + lead_in
        lead_in += _text_lead_in(window, index, inside)
    # Quotes that open on a later line are a docstring's only if no expression is under way.
    if _has_docstrings(window):
        depth = window.depth(index, inside) - brackets_opened(code)
        waits = content in (Content.CODE, *COMMENTS) and window.is_mid_expression(index, inside)
        if expression := "(" * depth + ")" * -depth + "=" * waits:
            lead_in = f"{expression}\n{lead_in}"
    # An opener or closer that the offset cuts in two is repeated as far as it goes.
    return lead_in + window.text[inside:offset]


def _has_docstrings(window: Window) -> bool:
    return any(rule.content is Content.DOCSTRING for rule in window.language.inside())


def _code_lead_in(window: Window, span: Span, offset: int) -> str:
    """Some rules look at the code just before them on their line."""
    line_start = window.text.rfind("\n", 0, offset) + 1
    first, _, _, frame = span
    start = max(first, line_start, offset - literals.CONTEXT)
    if window.text.startswith("\n", offset) and offset > line_start:
        start = offset
    return "\n" * bool(frame.parent) + "_" * (start > line_start) + window.text[start:offset]


def _text_lead_in(window: Window, index: int, offset: int) -> str:
    start, _, _, frame = span = window.spans[index]
    rule, read = frame.rule, window.text[start:offset]
    if rule.content in COMMENTS and not read:
        return ""
    is_comment = window.is_comment(index)
    if not is_comment and (rule.content is Content.OTHER or not window.is_prose(span)):
        lead_in = WAS_CODE + "\n" * (read.endswith("\n") and not rule.is_one_line)
    elif not is_comment and rule.is_one_line:
        lead_in = WAS_PROSE
    else:
        lead_in = comments.lead_in(
            window.body(span),
            len(read),
            rule.margin,
            frame.marker,
            is_one_line=rule.is_one_line,
            is_data=is_comment and window.is_data(span),
        )
    is_mid_escape = ESCAPED in rule.inside() and (len(read) - len(read.rstrip("\\"))) % 2
    return lead_in + "\\" * is_mid_escape
