"""MDX: Markdown with JSX, expressions, imports and exports.

It has no indented code, and its tags may hold blank lines and Markdown, so CommonMark's parser would misread it.
"""

from spell_engine.prose.markup import common
from spell_engine.prose.markup.html import JSX
from spell_engine.prose.markup.lexer import (
    AFTER_TITLE,
    BETWEEN_CELLS,
    BREAK,
    HAND_BACK,
    HIDE,
    ITEM,
    Mode,
    Rules,
    Step,
    skip_to,
)
from spell_engine.prose.markup.literals import bracketed_keys, with_keys
from spell_engine.prose.markup.masks import GAP
from spell_engine.prose.markup.templates import EXPRESSIONS
from spell_engine.prose.scan import OPAQUE, Scan

_IMPORT = r"import (?=[{*'\"]|type |\w++(?:,|\s{1,40}+from ))"
_EXPORT = r"export (?=[{*]|(?:const|let|var|default|function|async|class) )"
_LABEL = r"\[[^\[\]\n]{0,200}+\]"
_TARGET = r"\((?:[^()\n]|\([^()\n]{0,40}+\)){0,800}+\)"

_INLINE: Rules = {
    **common.CODE_SPANS,
    **common.ESCAPES,
    r"\$\$": skip_to(r"\$\$", OPAQUE),
    r"\$(?![\s{])[^$\n]{1,300}+(?<!\s)\$(?!\d)": Step(OPAQUE),
    r"\{#[\w-]++\}": Step(GAP),
    r"\[[\^!][^\]\s]{1,80}+\]:?": Step(GAP),
    r"!\[": HIDE._replace(was_terse=True),
    r"\[": HIDE,
    rf"\](?:{_TARGET}|{_LABEL})?": HIDE,
    r"<\w++[:@][^\s<>]{1,800}+>": Step(OPAQUE),
    r"://[^\s<>()\[\]]*+": Step(OPAQUE),
    "~~": HIDE,
    r"\|": BETWEEN_CELLS,
    **common.EMPHASIS,
    **JSX,
}
# A statement runs to a blank line that is outside its braces.
_STATEMENT = Mode({common.BLANK_LINE + r"(?!\n[ \t)\]])": HAND_BACK, **EXPRESSIONS}, GAP, apart=True)

_DOCUMENT = Mode(
    {
        **common.FRONT_MATTER,
        **common.PARAGRAPHS,
        **common.FENCED_CODE,
        rf"\n(?:{_IMPORT}|{_EXPORT})": Step(GAP, enters=_STATEMENT, opening="\nimport *"),
        r"\n[ \t>]*+#{1,6}[ \t]": common.one_line(_INLINE)._replace(opening="\n# "),
        r"\n[ \t]*+:::++[ \t]*+[\w-]*+": common.one_line(_INLINE)._replace(opening="\n:::"),
        rf"\n[ \t]*+(?!\[\^){_LABEL}: .*": BREAK,
        rf"\n[ \t>]*+[-=]++{common.LINE_END}": AFTER_TITLE,
        rf"\n[ \t>]*+(?:[-=*_|: ]*+){common.LINE_END}": BREAK,
        **common.BULLETS,
        r"\n[ \t]*+>[ \t>]*+(?:[-+*]|\d{1,3}[.)])[ \t]++": ITEM,
        r"\n[ \t]*+>[ \t>]*+": Step(GAP),
        **_INLINE,
    }
)


def scan(source: str) -> Scan:
    masked, passages, lead_in_at = _DOCUMENT.scan(source)
    return Scan(*with_keys(masked, passages, bracketed_keys(source)), lead_in_at)
