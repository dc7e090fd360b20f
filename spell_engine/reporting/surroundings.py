"""What the characters that touch a word say of it, which the models do not see."""

import re

from spell_engine.findings import Finding

_REACH = 100
_RUN = re.compile(r"\S*")
# The tokenizer knows only addresses in ASCII, since looking ahead from every Bangla or Persian word would be slow.
_ADDRESS = re.compile(r"[@_\\]|^#|\.[a-z][a-z0-9]{0,5}\b|[A-Za-z0-9.]/.*/|/.*/[A-Za-z0-9]|^[.~]{0,2}/")
# What follows a part of a word, and, read backwards, what comes before one: informa-|tion, librar(y|ies), [g]overnment
_REST_FOLLOWS = re.compile(r"-[ \t]*+[\r\n]\s*+[a-z]|\((?!s\))[a-z|/]{1,12}\)")
_START_PRECEDES = re.compile(r"[ \t\x1f]*+[\r\n]{1,2}[ \t]*+-[A-Za-z]|[\])][A-Za-z]{1,4}[\[(]")
_QUOTES = ('""', "''", "“”", "‘’", "«»")


def as_it_stands(finding: Finding, paragraph: str) -> Finding | None:
    """None for a part of a word or of an address. A word or letter that is only mentioned has no sure fix."""
    backwards = paragraph[max(0, finding.start - _REACH) : finding.start][::-1]
    after = paragraph[finding.end : finding.end + _REACH]
    if finding.word.isascii():
        if _REST_FOLLOWS.match(after) or _START_PRECEDES.match(backwards):
            return None
    elif _ADDRESS.search(f"{_run(backwards)[::-1]}{finding.word}{_run(after)}"):
        return None
    is_mentioned = backwards[:1] + after[:1] in _QUOTES or len(finding.word) == 1
    return finding.unsure() if is_mentioned else finding


def _run(text: str) -> str:
    return text[: match.end()] if (match := _RUN.match(text)) else ""
