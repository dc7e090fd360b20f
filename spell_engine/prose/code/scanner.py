"""From the lexer's spans to passages of prose, and to the lead-in at any offset."""

from bisect import bisect_left
from collections.abc import Iterator

from spell_engine.prose.code import comments, literals
from spell_engine.prose.code.comments import Reading, mask_inline, read_lines
from spell_engine.prose.code.identifiers import parts_of_names
from spell_engine.prose.code.lexer import Span, spans_of
from spell_engine.prose.code.rules import ESCAPED, WAS_CODE, WAS_PROSE, Content, Rule
from spell_engine.prose.placeholders import blank, mask_word_parts, pattern
from spell_engine.prose.scan import OPAQUE, Passage, Role, Scan

_COMMENTS = (Content.COMMENT, Content.COMMENT_LINES)
_WAS_DOCSTRING = "u"  # In a lead-in, only a docstring has this prefix.
# What stands between two strings that are joined into one, from the end of one's text to the start of the next's.
_JOINT = r"""["'`][\s\\]*+(?:\+\s*+)?[fFL]?["'`]"""


def scan(source: str, language: Rule, *, identifiers: bool = False) -> Scan:
    if "\r" in source:
        return _scan_with_carriage_returns(source, language, identifiers=identifiers)
    window = _Window("\n" + source, language)
    masked, passages = window.prose(identifiers=identifiers)
    return Scan(masked, passages, lambda offset: window.lead_in_at(offset + 1))


def _scan_with_carriage_returns(source: str, language: Rule, *, identifiers: bool) -> Scan:
    plain = scan(source.replace("\r\n", "\n").replace("\r", "\n"), language, identifiers=identifiers)
    pairs = [match.start() for match in pattern("\r\n").finditer(source)]
    plain_pairs = [offset - count for count, offset in enumerate(pairs)]
    breaks = [*pattern("\r\n?|\n").findall(source), ""]
    return Scan(
        "".join([line + end for line, end in zip(plain.masked.split("\n"), breaks, strict=True)]),
        [
            Passage(start + bisect_left(plain_pairs, start), end + bisect_left(plain_pairs, end), role, apostrophe)
            for start, end, role, apostrophe in plain.paragraphs
        ],
        lambda offset: plain.lead_in_at(offset - bisect_left(pairs, offset)),
    )


class _Window:
    """`text` is the source after a line break, so that its first line is like any other."""

    def __init__(self, text: str, language: Rule) -> None:
        self._text = text
        self._language = language
        self._spans = spans_of(text, language)

    def prose(self, *, identifiers: bool) -> tuple[str, list[Passage]]:
        """The masked source and its passages, without the first line break."""
        blanked, done = blank(self._text), 1
        pieces: list[str] = []
        passages: list[Passage] = []
        for start, (masked, paragraphs), role, apostrophe in self._readings(identifiers=identifiers):
            pieces += (blanked[done:start], masked)
            found = [Passage(start + first - 1, start + last - 1, role, apostrophe) for first, last in paragraphs]
            if role is Role.LITERAL and passages and self._are_joined(passages[-1], found[0]):
                found[0] = found[0]._replace(start=passages.pop().start)
            passages += found
            done = start + len(masked)
        return "".join([*pieces, blanked[done:]]), passages

    def _readings(self, *, identifiers: bool) -> Iterator[tuple[int, Reading, Role, str]]:
        text = self._text
        for index, span in enumerate(self._spans):
            start, end, _, frame = span
            rule = frame.rule
            if not rule.content:
                for first, last in parts_of_names(text, start, end) if identifiers else ():
                    yield first, Reading(text[first:last], [(0, last - first)]), Role.IDENTIFIER, ""
            elif rule.content is not Content.OTHER and start < end:
                if self._is_comment(index):
                    reading, role = read_lines(self._body(span), rule.margin, _marker(span)), Role.PROSE
                else:
                    reading, role = self._read_string(span), Role.LITERAL
                if reading.paragraphs:
                    yield start, reading, role, rule.apostrophe

    def _body(self, span: Span) -> str:
        return span.frame.rule.unescape(self._text[span.start : span.end])

    def _is_comment(self, index: int) -> bool:
        start, _, _, frame = self._spans[index]
        if frame.rule.content is not Content.DOCSTRING:
            return frame.rule.content in _COMMENTS
        opening = start - len(frame.opener)
        before = self._text[self._text.rfind("\n", 0, opening) + 1 : opening].strip()
        if self._text.startswith((WAS_PROSE, WAS_CODE), start):
            return before.startswith(_WAS_DOCSTRING)
        return before in ("", "r", "u", "R") and not self._is_mid_expression(index - 1, opening - len(before))

    def _is_mid_expression(self, index: int, offset: int) -> bool:
        """Whether the last code before `offset`, which is in the span at `index`, waits for more."""
        for at in range(index, -1, -1):
            start, end, next_start, frame = self._spans[at]
            if frame.rule.content in _COMMENTS:
                continue
            was_passed_over = at < index and self._spans[at + 1].frame is frame
            code = self._text[start : min(offset, next_start if was_passed_over else end)].rstrip()
            if code or frame.parent:
                return not frame.parent and code[-1] in "([{,=+%\\"
        return False

    def _read_string(self, span: Span) -> Reading:
        if not self._is_prose(span):
            return Reading("", [])
        start, end, _, frame = span
        body = self._body(span)
        reading = Reading(mask_inline(body), [(0, len(body))]) if frame.rule.is_one_line else read_lines(body)
        # Letters that touch a field of code are only a part of a word.
        before = OPAQUE if start > frame.start and self._text[start - 1] != ">" else " "
        after = OPAQUE if self._text.startswith(("$", "{"), end) else " "
        if OPAQUE in (before, after):
            return reading._replace(masked=mask_word_parts(before + reading.masked + after)[1:-1])
        return reading

    def _is_prose(self, span: Span) -> bool:
        start, end, next_start, frame = span
        head = self._text[start : min(end, start + literals.JUDGED)]
        if head.startswith((WAS_PROSE, WAS_CODE)):
            return head[0] == WAS_PROSE
        if frame.rule.content is Content.TEXT:
            return not head.isspace()
        if not literals.reads_like_prose(head, frame.rule.unescape):
            return False
        if start > frame.start or frame.opener.startswith("\n"):
            return True
        opening = start - len(frame.opener)
        before = self._text[max(opening - literals.CONTEXT, 0) : opening]
        return not literals.is_for_a_program(before, self._text[next_start : next_start + 8])

    def _are_joined(self, first: Passage, second: Passage) -> bool:
        end, start = first.end + 1, second.start + 1
        has_space = self._text[end - 1] == " " or self._text[start] == " "
        return has_space and first[2:] == second[2:] and bool(pattern(_JOINT).fullmatch(self._text, end, start))

    def lead_in_at(self, offset: int) -> str:
        index = next(at for at, span in enumerate(self._spans) if offset <= span.end or offset < span.next_start)
        span = self._spans[index]
        inside = min(offset, span.end)
        content = span.frame.rule.content
        lead_in = span.frame.reopening()
        if content is Content.CODE:
            lead_in += self._code_lead_in(span, inside)
        else:
            if content is Content.DOCSTRING and self._is_comment(index):
                lead_in = _WAS_DOCSTRING + lead_in
            lead_in += self._text_lead_in(index, inside)
        if content in (Content.CODE, *_COMMENTS) and self._has_docstrings() and self._is_mid_expression(index, inside):
            lead_in = "(\n" + lead_in
        return lead_in + self._text[inside:offset]

    def _has_docstrings(self) -> bool:
        return any(rule.content is Content.DOCSTRING for rule in self._language.inside())

    def _code_lead_in(self, span: Span, offset: int) -> str:
        """Some rules look at the code just before them on their line."""
        line_start = self._text.rfind("\n", 0, offset) + 1
        start = max(span.start, line_start, offset - literals.CONTEXT)
        if self._text.startswith("\n", offset) and offset > line_start:
            start = offset
        return "\n" * bool(span.frame.parent) + "_" * (start > line_start) + self._text[start:offset]

    def _text_lead_in(self, index: int, offset: int) -> str:
        span = self._spans[index]
        rule, read = span.frame.rule, self._text[span.start : offset]
        if rule.content in _COMMENTS and not read:
            return ""
        is_comment = self._is_comment(index)
        if not is_comment and (rule.content is Content.OTHER or not self._is_prose(span)):
            lead_in = WAS_CODE + "\n" * (read.endswith("\n") and not rule.is_one_line)
        elif not is_comment and rule.is_one_line:
            lead_in = WAS_PROSE
        else:
            lead_in = comments.lead_in(
                self._body(span), len(read), rule.margin, _marker(span), is_one_line=rule.is_one_line
            )
        is_mid_escape = ESCAPED in rule.inside() and (len(read) - len(read.rstrip("\\"))) % 2
        return lead_in + "\\" * is_mid_escape


def _marker(span: Span) -> str:
    return span.frame.tag if span.frame.rule.content is Content.COMMENT_LINES else ""
