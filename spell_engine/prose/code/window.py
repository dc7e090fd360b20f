"""A window of source, and what each of its spans is: a comment, a string of prose, or neither."""

from spell_engine.prose.code import languages, literals
from spell_engine.prose.code.comment_syntax import C_PREPROCESSOR
from spell_engine.prose.code.lexer import Span, spans_of
from spell_engine.prose.code.rules import WAS_CODE, WAS_PROSE, Content, Rule
from spell_engine.prose.scan import pattern

COMMENTS = (Content.COMMENT, Content.COMMENT_LINES)
WAS_DOCSTRING = "u"  # In a lead-in, only a docstring has this prefix.

_DOCSTRING, _TEXT = Content.DOCSTRING, Content.TEXT
_SPARE = 900  # What follows a longer span may lie beyond the window, so it has no say.
_DEEPEST = 20
_STATEMENT_END = r"[ \t]*+(?:[#;\n]|\Z)"
_TO_LAST_DEFINITION = r"(?s).*\n[ \t]*+(?:async )?(?:def|class) "
_BRANCH = r"[ \t]*+(?:(?:el)?if|else|(?:async )?(?:for|with)|while|try|except|finally|match|case)\b"
_IMPORT_OF_C = r'\s{0,40}+(?:import[\s(]{0,20}+)?"C"'


def brackets_opened(code: str) -> int:
    count = code.count
    return count("(") + count("[") + count("{") - count(")") - count("]") - count("}")


class Window:
    """`text` is the source after a line break, so that its first line is like any other."""

    def __init__(self, text: str, language: Rule) -> None:
        self.text = text
        self.language = language
        self.spans = spans_of(text, language)
        self._depths: dict[int, int] = {}  # Of the strings asked about so far, by index.

    def body(self, span: Span) -> str:
        start, end, _, frame = span
        return frame.rule.unescape(self.text[start:end])

    def is_comment(self, index: int) -> bool:
        start, end, next_start, frame = self.spans[index]
        if frame.rule.content is not _DOCSTRING:
            return frame.rule.content in COMMENTS
        opening = start - len(frame.opener)
        before = self.text[self.text.rfind("\n", 0, opening) + 1 : opening].strip()
        if self.text.startswith((WAS_PROSE, WAS_CODE), start):
            return before.startswith(WAS_DOCSTRING)
        if before not in ("", "r", "u", "R") or self.is_mid_expression(index - 1, opening - len(before)):
            return False
        ends_statement = end - start > _SPARE or pattern(_STATEMENT_END).match(self.text, next_start)
        return bool(ends_statement) and not self.depth(index, start)

    def is_data(self, span: Span) -> bool:
        """Whether what looks like a comment may be a part of a string, or Go's preamble in C."""
        start, end, next_start, frame = span
        if self.language.is_rough:
            opening = frame.start - len(frame.opener)
            line = "" if frame.marker else self.text[max(opening - _SPARE, 0) : opening].rpartition("\n")[2]
            is_in_string = frame.parent is not None and frame.parent.rule.content is Content.OTHER
            return is_in_string or any(quote in line for quote in "\"'`")
        if self.language.inside() is not languages.GO or WAS_PROSE in self.text[start : start + 3]:
            return False
        is_cut_short = end == len(self.text)
        if end - start > _SPARE or is_cut_short:
            return bool(pattern(C_PREPROCESSOR).search(self.text, start, start + _SPARE))
        return bool(pattern(_IMPORT_OF_C).match(self.text, next_start))

    def depth(self, index: int, offset: int) -> int:
        """How many of Python's brackets are open at `offset`. A definition closes those of half-typed code."""
        depth = 0
        for at in range(index, -1, -1):
            start, end, _, frame = self.spans[at]
            if at in self._depths:
                depth += self._depths[at]
                break
            if not frame.parent:
                end = min(end, offset)
                definition = pattern(_TO_LAST_DEFINITION).match(self.text, start, end)
                depth += brackets_opened(self.text[definition.end() if definition else start : end])
                if definition:
                    break
        depth = min(max(depth, 0), _DEEPEST)
        if self.spans[index][3].parent:
            self._depths[index] = depth
        return depth

    def is_mid_expression(self, index: int, offset: int) -> bool:
        """Whether the last code before `offset`, which is in the span at `index`, waits for more."""
        for at in range(index, -1, -1):
            start, end, next_start, frame = self.spans[at]
            if frame.rule.content in COMMENTS:
                continue
            was_passed_over = at < index and self.spans[at + 1][3] is frame
            code = self.text[start : min(offset, next_start if was_passed_over else end)].rstrip()
            if code.endswith(":") and not frame.parent:
                return bool(pattern(_BRANCH).match(self.text, self.text.rfind("\n", 0, start + len(code)) + 1))
            if code or frame.parent:
                return not frame.parent and code[-1] in "([{,=+%\\"
        return False

    def is_prose(self, span: Span) -> bool:
        start, end, next_start, frame = span
        head = self.text[start : min(end, start + literals.JUDGED)]
        if head.startswith((WAS_PROSE, WAS_CODE)):
            return head[0] == WAS_PROSE
        if frame.rule.content is _TEXT:
            return not head.isspace()
        if not literals.reads_like_prose(head, frame.rule.unescape):
            return False
        if start > frame.start or frame.opener.startswith("\n"):
            return True
        opening = start - len(frame.opener)
        before = self.text[max(opening - literals.CONTEXT, 0) : opening]
        return not literals.is_for_a_program(before, self.text[next_start : next_start + 8])
