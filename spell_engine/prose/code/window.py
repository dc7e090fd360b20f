"""A window of source, and what each of its spans is: a comment, a string of prose, or neither."""

from spell_engine.prose.code import literals
from spell_engine.prose.code.lexer import Span, spans_of
from spell_engine.prose.code.rules import WAS_CODE, WAS_PROSE, Content, Rule

COMMENTS = (Content.COMMENT, Content.COMMENT_LINES)
WAS_DOCSTRING = "u"  # In a lead-in, only a docstring has this prefix.


class Window:
    """`text` is the source after a line break, so that its first line is like any other."""

    def __init__(self, text: str, language: Rule) -> None:
        self.text = text
        self.language = language
        self.spans = spans_of(text, language)

    def body(self, span: Span) -> str:
        return span.frame.rule.unescape(self.text[span.start : span.end])

    def is_comment(self, index: int) -> bool:
        start, _, _, frame = self.spans[index]
        if frame.rule.content is not Content.DOCSTRING:
            return frame.rule.content in COMMENTS
        opening = start - len(frame.opener)
        before = self.text[self.text.rfind("\n", 0, opening) + 1 : opening].strip()
        if self.text.startswith((WAS_PROSE, WAS_CODE), start):
            return before.startswith(WAS_DOCSTRING)
        return before in ("", "r", "u", "R") and not self.is_mid_expression(index - 1, opening - len(before))

    def is_mid_expression(self, index: int, offset: int) -> bool:
        """Whether the last code before `offset`, which is in the span at `index`, waits for more."""
        for at in range(index, -1, -1):
            start, end, next_start, frame = self.spans[at]
            if frame.rule.content in COMMENTS:
                continue
            was_passed_over = at < index and self.spans[at + 1].frame is frame
            code = self.text[start : min(offset, next_start if was_passed_over else end)].rstrip()
            if code or frame.parent:
                return not frame.parent and code[-1] in "([{,=+%\\"
        return False

    def is_prose(self, span: Span) -> bool:
        start, end, next_start, frame = span
        head = self.text[start : min(end, start + literals.JUDGED)]
        if head.startswith((WAS_PROSE, WAS_CODE)):
            return head[0] == WAS_PROSE
        if frame.rule.content is Content.TEXT:
            return not head.isspace()
        if not literals.reads_like_prose(head, frame.rule.unescape):
            return False
        if start > frame.start or frame.opener.startswith("\n"):
            return True
        opening = start - len(frame.opener)
        before = self.text[max(opening - literals.CONTEXT, 0) : opening]
        return not literals.is_for_a_program(before, self.text[next_start : next_start + 8])
