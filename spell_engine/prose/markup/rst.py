"""reStructuredText, with Sphinx's directives and roles."""

import re
from functools import partial

from spell_engine.prose.markup.common import BLANK_LINE, ESCAPES, LINE_END, PARAGRAPHS, one_line, within_paragraph
from spell_engine.prose.markup.lexer import (
    AFTER_TITLE,
    BREAK,
    CLOSE,
    HAND_BACK,
    HIDE,
    INDENT,
    ITEM,
    Mode,
    Rules,
    Step,
    skip_to,
)
from spell_engine.prose.markup.literals import rst_keys, with_keys
from spell_engine.prose.markup.masks import GAP, SIGN
from spell_engine.prose.scan import MARKUP, OPAQUE, Role, Scan, pattern

# Directives that are prose from their first line on, and those that are from their body on. Any other may hold code.
_ADMONITIONS = (
    "attention|caution|danger|error|hint|important|note|tip|warning|seealso|todo|epigraph|highlights|pull-quote"
    "|compound|glossary|hlist|impl-detail"
)
_TITLED = "admonition|topic|sidebar|rubric|centered|table|list-table|dropdown|card|grid-item-card|replace"
_VERSION_NOTES = "version-?(?:added|changed|removed)|deprecated(?:-removed)?"
_DESCRIPTIONS = (
    r"(?:\w++:)?(?:auto)?(?:function|class|(?:class|static|abstract)?method|attribute|property|data|exception|module"
    r"|decorator|member|macro|type|var|struct|enum|option|cmdoption|envvar|confval|setting|describe|object|directive"
    r"|role|get|post|put|delete)|only|container|ifconfig|tabs?|tab-set|tab-item|group-tab|grid|grid-item"
)
_CODE_FIELDS = r"r?type|vartype|class|name|widths?|align|meta|orphan|tocdepth|(?i:authors?|contact|copyright)"
_TEXT_ROLES = "emphasis|strong|dfn|guilabel|menuselection|term|title-reference|abbr"

_BULLET = r"(?:[-+*•]|\(?(?:\d{1,3}|#|[a-z])[.)])[ \t]++"
_MARGIN = rf"[ \t]*+(?:{_BULLET})*+"
_BODY_MARGIN = rf"{_MARGIN}(?:\.\. )?"  # The text on a directive's first line belongs to its body.
_QUOTED = within_paragraph("`")
_TITLE = rf"(?=(?![~!.]){within_paragraph('`<')}(?<=\s)<)"
_ROLE = r":[A-Za-z][\w.+-]{0,30}+(?::[\w.+-]{1,30}+){0,2}:"
_SIMPLE_BORDER = rf"{INDENT}==++(?: ++==*+)++{LINE_END}"


def _indented_block(margin_pattern: str, match: re.Match[str]) -> Step:
    """Skips the lines that are indented further than the text of the line that the token ends in."""
    text = match.string
    margin = pattern(margin_pattern).match(text, text.rfind("\n", 0, match.end()) + 1)
    width = min(len(margin[0].expandtabs()), 100) if margin else 0
    outdent = rf"\n(?:\t{{0,{width // 8}}}+ {{0,{width % 8}}}+| {{0,{width}}}+)[^ \t\n]"
    return skip_to(outdent, opening=f"\n{' ' * width}.. ", peeks=True)


_LINK_TEXT = Mode({rf"<{_QUOTED}`_{{0,2}}": CLOSE, "`_{0,2}": CLOSE, BLANK_LINE: HAND_BACK, "&": HIDE})
_LINK = Step(MARKUP, enters=_LINK_TEXT, opening=":term:`")
_INLINE: Rules = {
    r"``(?:[^`\n]|`(?!`(?!`))|\n(?![ \t]*+\n)){1,600}+``": Step(OPAQUE),
    rf":(?:{_TEXT_ROLES}):`": _LINK,
    rf":(?:std:)?(?:ref|doc|numref|download|any):`{_TITLE}": _LINK,
    rf"{_ROLE}`{_QUOTED}`": Step(OPAQUE),
    rf"`(?=[^\s<`]{_QUOTED}`_)": _LINK,
    rf"`{_QUOTED}`(?:_{{1,2}}|{_ROLE})?": Step(OPAQUE),
    r"\|[^|\s][^|\n]{0,60}+(?<! )\|_{0,2}": Step(OPAQUE),
    r"\[[\w#*.-]{1,40}+\]_": Step(SIGN),
    r"\*\**+": HIDE,
    r"\\ ": HIDE,
    **ESCAPES,
}
# A fix that changes a cell's length would break its table.
_GRID_TABLE = Mode(
    {BLANK_LINE: HAND_BACK, r"\+[-=][-=+]*+": BREAK, **_INLINE, r"\|": BREAK}, apart=True, role=Role.LITERAL
)
_SIMPLE_TABLE = Mode(
    {rf"{_SIMPLE_BORDER}(?={BLANK_LINE})": CLOSE, r"\n(?:[-= ]++$)?": BREAK, "  ++": BREAK, **_INLINE},
    apart=True,
    role=Role.LITERAL,
)
# A figure's caption is the paragraph after its options.
_CAPTION = Mode({BLANK_LINE: HAND_BACK, **_INLINE}, apart=True, terse=True)
_TO_CAPTION = Step(GAP, enters=_CAPTION, opening="\n.. figure::\n\n x", leaves=True)
_FIGURE = Mode({r"\n[ \t]*+\n[ \t]++(?=[\w*])": _TO_CAPTION, BLANK_LINE: HAND_BACK}, GAP, apart=True)
_TO_BLANK_LINE = skip_to(BLANK_LINE, opening="\n>>>", peeks=True)
_DIRECTIVE = rf"{INDENT}(?:{_BULLET})*+\.\. ++(?:\|[^|\n]{{1,60}}+\| ++)?"

_DOCUMENT = Mode(
    {
        **PARAGRAPHS,
        rf"{_DIRECTIVE}(?i:{_ADMONITIONS}) ?::": BREAK,
        rf"{_DIRECTIVE}(?i:{_TITLED}) ?::": ITEM,
        rf"{_DIRECTIVE}(?:{_VERSION_NOTES})::[ \t]*+\S*+": ITEM,
        rf"{_DIRECTIVE}figure::": Step(GAP, enters=_FIGURE, opening="\n.. figure::", terse=False),
        rf"{_DIRECTIVE}(?:{_DESCRIPTIONS})::": _TO_BLANK_LINE,
        rf"{INDENT}\.\.[ \t]*+(?={BLANK_LINE})": BREAK,  # An empty comment takes in nothing.
        rf"{_DIRECTIVE}\[[\w#*.-]{{1,40}}+\]": BREAK,
        rf"{INDENT}(?:{_BULLET})*+(?:\.\.|__)(?![^ \t\n])": partial(_indented_block, _MARGIN),
        rf"{INDENT}(?:{_BULLET})*+>>>": _TO_BLANK_LINE,
        rf"{INDENT}\+-[-+]++{LINE_END}": Step(GAP, enters=_GRID_TABLE, opening="\n+--+\n"),
        _SIMPLE_BORDER: Step(GAP, enters=_SIMPLE_TABLE, opening="\n== ==\n"),
        rf"{INDENT}[-=~^\"'`#*+.:_]{{3,}}+{LINE_END}": AFTER_TITLE,
        rf"{INDENT}:(?:{_CODE_FIELDS})(?: [^:\n]{{1,80}}+)?:(?!\S).*": BREAK,
        rf"{INDENT}:[^:`\n]{{1,80}}+:(?!\S)(?: ++[!-~]++{LINE_END})?": ITEM,
        rf"{INDENT}(?:{_BULLET})++": ITEM,
        rf"{INDENT}\|(?![^ \n])": BREAK,
        # A term stands on the line before its definition.
        r"\n(?P<margin>[ \t]*+)(?=.{1,200}+\n(?P=margin)[ \t]++\S)": one_line(_INLINE),
        # A literal block with no indent has a sign at the start of each line.
        r"::[ \t]*+\n[ \t]*+(?=\n[>$%#|!] )": _TO_BLANK_LINE,
        rf"::[ \t]*+(?={BLANK_LINE})": partial(_indented_block, _BODY_MARGIN),
        **_INLINE,
    }
)


def scan(source: str) -> Scan:
    masked, passages, lead_in_at = _DOCUMENT.scan(source)
    return Scan(*with_keys(masked, passages, rst_keys(source)), lead_in_at)
