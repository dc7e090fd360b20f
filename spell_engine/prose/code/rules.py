r"""The terms in which a language's comments and strings are described to the lexer.

Every pattern starts with a plain character where it can, and looks behind only after it: `re` then skips to the next
such character at once. The source starts with `\n` and has no other kind of line break.
"""

import re
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from spell_engine.prose.placeholders import mask_escapes

# In a lead-in, these stand for the start of a string or line that was judged to be prose, or not to be.
WAS_PROSE = "\x02"
WAS_CODE = "\x03"
REST_OF_LINE = rf"[^\n{WAS_PROSE}{WAS_CODE}]{{0,200}}+"
_UNSPACED = r"""!"#-&'(-\[\]-_`a-~"""


class Content(IntEnum):
    CODE = 0
    OTHER = 1  # Neither prose nor names.
    COMMENT = 2
    COMMENT_LINES = 3  # Each starts with the rule's tag.
    DOCSTRING = 4  # A string, unless it stands as a statement.
    STRING = 5  # Prose if it reads like it.
    TEXT = 6  # Prose even if it is one word.


class Rule(NamedTuple):
    opener: str
    """It may have one group, the tag. Its matches are short, since a lead-in may have to repeat one."""

    closer: str = ""
    r"""It may hold the `<tag>` or its `<width>`, and leaves a `\n` unread. With none, the opener is passed over."""

    content: Content = Content.OTHER
    inside: Callable[[], tuple[Rule, ...]] = tuple
    """The rules that hold until the closer, those with no closer first. A function, so that a rule can hold itself."""

    reopener: str = ""
    """What stands for the opener in a lead-in, if not its own text."""

    margin: str = ""
    """What may start each line of a comment."""

    unescape: Callable[[str], str] = str
    apostrophe: str = "'"
    is_one_line: bool = False
    is_rough: bool = False
    """Of a language: it has ways to quote that its rules do not know."""


Rules = tuple[Rule, ...]

ESCAPED = Rule(r"\\[\s\S]")
CHARACTER = Rule(r"'(?:\\.[^'\n]{0,8}|[^'\\\n])'")


def line_comments(marker: str, margin: str = "", *, starts_word: bool = False, unless: str = "(?!)") -> Rules:
    """Whole lines in a row are one comment, and one that follows code stands alone. `unless` follows the marker."""
    sign = re.escape(marker)
    margin = margin or rf"{re.escape(marker[0])}++(?:[:'|^]|!(?! ?/))?"
    trailing = rf"{sign}(?!{unless})" + (rf"(?<=\s{sign})" if starts_word else "")
    return (
        Rule(
            rf"\n(?=[ \t]*+({sign})(?!{unless}))",
            rf"\n(?![ \t]*+<tag>(?!{unless}))",
            Content.COMMENT_LINES,
            margin=margin,
        ),
        Rule(trailing, r"\n", Content.COMMENT, reopener=f"x {marker}", margin=margin, is_one_line=True),
    )


def whole_line_comments(marker: str, unless: str = "(?!)") -> Rules:
    return line_comments(marker, unless=unless)[:1]


def block_comment(opener: str, closer: str, *, nests: bool = False) -> Rule:
    rule: Rule = Rule(
        re.escape(opener),
        re.escape(closer),
        Content.COMMENT,
        inside=lambda: (rule,) if nests else (),
        margin=r"(?:\*++(?![A-Za-z]++\*)|!)<?",
    )
    return rule


def string(quote: str, content: Content = Content.OTHER, *, raw: bool = False, one_line: bool = False) -> Rule:
    return Rule(
        quote,
        rf"{quote}|\n" if one_line else quote,
        content,
        inside=lambda: () if raw else (ESCAPED,),
        unescape=str if raw else mask_escapes,
        apostrophe="'" if quote != "'" else "" if raw else "\\'",
        is_one_line=one_line,
    )


def strings(quotes: str, content: Content = Content.OTHER, *, raw: bool = False, one_line: bool = True) -> Rules:
    """For each of `quotes`. Most strings are ASCII with no space, and these are passed over in one step."""
    return (
        *(Rule(rf"{quote}[{_UNSPACED.replace(quote, '')}]{{0,200}}+{quote}") for quote in quotes),
        *(string(quote, content, raw=raw, one_line=one_line) for quote in quotes),
    )


def heredoc(opener: str, reopener: str, content: Content = Content.OTHER) -> Rule:
    return Rule(opener + REST_OF_LINE, r"\n[ \t]*+<tag>(?![\w ])", content, reopener=reopener)


def where_a_value_starts(sign: str) -> str:
    """`sign`, where it cannot be an operator."""
    keywords = "|".join(f"(?<={keyword} {sign})" for keyword in ("return", "yield", "default"))
    return rf"{sign}(?:(?<=[\n\t(,=:\[!&|?{{;~]{sign})|(?<=[\s(,=:\[&|?{{;>~] {sign})|{keywords})"


_REGEX_BODY = r"(?![/*])(?:[^\\/\[\n]|\\.|\[(?:[^\\\]\n]|\\.){0,200}+\]){1,300}+/(?!/ |\*)"
# Nobody writes a division with a space before it and none after.
REGEX = Rule(rf"/(?:{where_a_value_starts('/')[1:]}|(?<= /)(?![\s=>])){_REGEX_BODY}")
ARITHMETIC = Rule(r"\(\((?:[^()\n]|\([^()\n]{0,80}+\)){0,200}+\)\)")  # In a shell. Here << is a shift.
_SHELL_HEREDOC = r"<<(?<!<<<)-?[ \t]{0,8}+"
SHELL_HEREDOCS = (
    heredoc(rf"""{_SHELL_HEREDOC}['"]([^\s'"][^\n'"]{{0,80}}+)['"]""", " <<'<tag>' "),
    heredoc(rf"{_SHELL_HEREDOC}\\?([A-Za-z_!][\w.-]{{0,80}}+)", " <<<tag> "),
)
# For a script within another kind of file, where quotes are not followed: echo "name<<EOF" opens nothing.
EMBEDDED_HEREDOCS = (ARITHMETIC, Rule(r"""<<\w{1,80}+["']"""), *SHELL_HEREDOCS)
HASH_COMMENTS = line_comments("#")
SPACED_HASH_COMMENTS = line_comments("#", starts_word=True)
SLASH_COMMENTS = line_comments("//", r"[/!]++<?")
C_COMMENTS = (*SLASH_COMMENTS, block_comment("/*", "*/"))
NESTING_C_COMMENTS = (*SLASH_COMMENTS, block_comment("/*", "*/", nests=True))
