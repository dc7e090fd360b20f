"""AsciiDoc, as Asciidoctor reads it."""

import re

from spell_engine.prose.markup.common import (
    BLANK_LINE,
    CODE_SPANS,
    EMPHASIS,
    ENTITIES,
    ESCAPES,
    FENCED_CODE,
    LINE_END,
    PARAGRAPHS,
    one_line,
    within_paragraph,
)
from spell_engine.prose.markup.lexer import (
    BETWEEN_CELLS,
    BREAK,
    CLOSE,
    HAND_BACK,
    HIDE,
    ITEM,
    KEEP,
    Mode,
    Rules,
    Step,
    skip_to,
)
from spell_engine.prose.markup.masks import GAP
from spell_engine.prose.scan import MARKUP, OPAQUE

_LIST_MARK = r"(?:[*.]{1,5}+|-|\d{1,3}\.|<(?:\d{1,2}|\.)>)[ \t]++(?:\[[ x*]\] )?"
_CODE_STYLE = (
    r"\n\[(?:source|listing|literal|stem|latexmath|asciimath|pass|comment|plantuml|mermaid|,)[^\]\n]{0,200}+\]"
)
_TARGET = r"[^\s\[\]]{0,500}+"
_ATTRIBUTES = within_paragraph(r"\]")
_HAS_TEXT = r"\[(?!\])"


def _verbatim_block(match: re.Match[str]) -> Step:
    delimiter = match["delimiter"]
    return skip_to(rf"\n{re.escape(delimiter)}{LINE_END}", opening=f"\n{delimiter}\n")


def _underlined_title(match: re.Match[str]) -> Step:
    """Its underline looks like the start of a listing, but is as long as the title."""
    length = len(match["title"].rstrip(" \t"))
    if abs(length - len(match["underline"])) > 1:
        return KEEP
    return Step(GAP, enters=_TITLE, opening="\n" + GAP * (length - 1))


_LINK_TEXT, _CROSS_REFERENCE, _FOOTNOTE = Mode(), Mode(), Mode(apart=True)
_LINK = Step(MARKUP, enters=_LINK_TEXT, opening="link:x[")
_INLINE: Rules = {
    '"`': HIDE,
    "`[\"'](?<=\\S..)(?![\\w`])": HIDE,
    "'`(?=\\w[^`\n]{0,200}+`')": HIDE,
    **CODE_SPANS,
    r"\+\+\+.{0,500}?\+\+\+": Step(OPAQUE),
    r"\$\$.{1,500}?\$\$": Step(OPAQUE),
    r"\+(?<!\w\+)\+?[^\s+][^+\n]{0,200}+\+\+?(?!\w)": Step(OPAQUE),
    r"\{(?:nbsp|sp|empty|zwsp)\}": Step(GAP),
    r"\{[\w:-]{1,60}+\}\[(?!\])": _LINK,
    r"\{[\w:-]{1,60}+\}": Step(OPAQUE),
    r"<<[^,<>\n]{1,200}+,": Step(MARKUP, enters=_CROSS_REFERENCE, opening="<<x,"),
    r"<<[^<>\n]{1,200}+>>": Step(OPAQUE),
    r"<[a-z][\w-]{0,40}+>": Step(OPAQUE),
    r"\[\[\[?[^\[\]\n]{1,200}+\]\]\]?": Step(GAP),
    r"\[[.#]?[\w .#-]{1,60}+\](?=[#*_`])": HIDE,
    r"\(\(\([^()\n]{1,200}+\)\)\)": Step(GAP),
    **{rf"{scheme}:{_TARGET}{_HAS_TEXT}": _LINK for scheme in ("link", "xref", "mailto", "https?")},
    r"footnote:[\w-]*+\[": Step(GAP, enters=_FOOTNOTE, opening="footnote:["),
    # Any other macro. Its name touches the mask, and so is masked too.
    rf":(?<=[a-z]:){_TARGET}\[{_ATTRIBUTES}\]": Step(OPAQUE),
    r"#(?<!\w#)#?(?=\w[^#\n]{0,200}+#)": HIDE,
    r"##?(?!\w)": HIDE,
    **EMPHASIS,
    **ESCAPES,
    **ENTITIES,
}
_LINK_TEXT.rules |= {r"\]": CLOSE, r"\^\]": CLOSE, r", ?\w++=[^\]\n]{0,200}+": HIDE, BLANK_LINE: HAND_BACK, **_INLINE}
_CROSS_REFERENCE.rules |= {">>": CLOSE, BLANK_LINE: HAND_BACK, **_INLINE}
_FOOTNOTE.rules |= {r"\]": Step(GAP, leaves=True), BLANK_LINE: HAND_BACK, **_INLINE}
_TITLE = Mode({r"\n.*": Step(GAP, leaves=True), **_INLINE}, apart=True, terse=True)
_LINE = one_line(_INLINE)
_CODE_PARAGRAPH = skip_to(rf"\n\+?{LINE_END}", opening="\n[source]\n", peeks=True)

scan = Mode(
    {
        rf"\n(?:[ \t]*+\n|\+\n|(?<=\A\n))[ \t]++(?!{_LIST_MARK}|.{{0,200}}?::(?!\S))(?=\S)": _CODE_PARAGRAPH,
        **PARAGRAPHS,
        rf"\n(?P<delimiter>(?P<sign>[-.+/])(?P=sign){{3,200}}){LINE_END}": _verbatim_block,
        rf"{_CODE_STYLE}[ \t]*+\n--{LINE_END}": skip_to(rf"\n--{LINE_END}", opening="\n[source]\n--\n"),
        **FENCED_CODE,
        rf"{_CODE_STYLE}[ \t]*+\n(?:\.\w.{{0,200}}+\n)?+(?!--|\.\.\.\.|\+\+|\[|//|```|====)": _CODE_PARAGRAPH,
        rf"{_CODE_STYLE}[ \t]*+\n====": skip_to(r"\n====", opening="\n[source]\n===="),
        r"\n(?:[A-Z][^\s<]{0,40}+ ){1,4}+<[^\s<>@]{1,80}+@.{1,200}+(?<=>)$": BREAK,  # The authors.
        r"\n//.*": Step(GAP),
        rf"\n(?:\[.{{0,900}}\]|[-=*_'<+]++|[|,:!]===++){LINE_END}": BREAK,
        r"\n:!?\w[\w-]*+!?:(?!\S)(?:.*\\[ \t]*+\n){0,8}.*": BREAK,
        rf"\n[a-z][\w-]*+::{_TARGET}\[.*": BREAK,
        r"\n(?:={1,6}|#{1,6})[ \t]": _LINE,
        r"\n\.(?=[^\s.])": _LINE._replace(opening="\n.x"),
        rf"\n[ \t]*+{_LIST_MARK}": ITEM,
        r"\n(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): ": BREAK,
        r"\n[\d.+*<>^]*+[lm]\|": skip_to(r"(?:\n[\d.+*<>^]*+[adehlmsv]?)?\|", opening="\nm|", peeks=True),
        r"\n[\d.+*<>^]*+[adehsv]?\|": ITEM,
        rf"\n(?=(?P<title>[^ \t\n].{{0,120}}+)\n(?P<underline>[-=~^+]{{2,}}+){LINE_END})": _underlined_title,
        # What is indented under a term is its description, and no literal.
        r":::{0,2}(?!\S)(?:[ \t]*+\n[ \t]*+\n[ \t]++(?=\w))?": BETWEEN_CELLS,
        r";;(?!\S)": BETWEEN_CELLS,
        r"\|": ITEM,
        rf"\+(?<= \+){LINE_END}": Step(GAP),
        **_INLINE,
    }
).scan
