"""Typst: markup, and the content blocks in its code."""

from spell_engine.prose.markup.common import BULLETS, CODE_SPANS, EMPHASIS, ESCAPES, PARAGRAPHS, one_line
from spell_engine.prose.markup.lexer import BREAK, CLOSE, HAND_BACK, ITEM, KEEP, LEAVE, Mode, Rules, Step, skip_to
from spell_engine.prose.markup.masks import GAP, SIGN
from spell_engine.prose.scan import MARKUP, OPAQUE

_NAME = r"[^\W\d](?:[\w-]{0,60}\w)?"
_FIELDS = rf"(?:\.{_NAME}){{0,8}}+"
_STYLES = "#(?:emph|strong|text|link|underline|strike|highlight|smallcaps|upper|lower|sub|super|quote|box)"
_LABELLED = "#(?:heading|title|table|grid|list|enum|terms|figure)"
_KEYWORDS = r"#(?:let|set|show|import|include|if|for|while|context|return)(?![\w-])"

# Code, by what ends it.
_STATEMENT = Mode(mask=GAP, apart=True)
_BRACKETS = Mode(mask=MARKUP)
_CALL = Mode(mask=MARKUP)
_STYLE_CALL = Mode(mask=MARKUP)
_LABEL_CALL = Mode(mask=MARKUP)
# Markup in square brackets: a passage of its own, a part of a sentence, or text that just has brackets round it.
_CONTENT = Mode(apart=True)
_LABEL = Mode(apart=True, terse=True)  # As an argument it is most often a cell, a caption or a title.
_STYLED = Mode()
_BRACKETED = Mode()

_COMMENT = Mode(mask=MARKUP)
_COMMENT.rules |= {r"\*/": LEAVE, r"/\*": Step(enters=_COMMENT)}
_STRING = r'"(?:[^"\\\n]|\\.){0,450}+"'

_RAW_AND_COMMENTS: Rules = {
    r"````{0,20}+": lambda match: skip_to(match[0], OPAQUE),
    **CODE_SPANS,
    r"\$": Step(OPAQUE, enters=Mode({r"\\.": KEEP, _STRING: KEEP, r"\$": LEAVE}, OPAQUE)),
    r"//(?<!://).*": Step(GAP),
    r"/\*": Step(MARKUP, enters=_COMMENT),
}
_CODE: Rules = {
    '"': Step(enters=Mode({r"\\.": KEEP, '"': LEAVE}, MARKUP)),
    r"\(": Step(enters=_BRACKETS),
    r"\{": Step(enters=_BRACKETS),
    r"\[": Step(GAP, enters=_LABEL),
    **_RAW_AND_COMMENTS,
}
_INTO_CONTENT = Step(GAP, enters=_CONTENT, opening="#x[")
_INTO_LABEL = Step(GAP, enters=_LABEL, opening="#table[")
_INTO_STYLED = Step(MARKUP, enters=_STYLED, opening="#emph[")
_INLINE: Rules = {
    _KEYWORDS: Step(GAP, enters=_STATEMENT, opening="#let "),
    rf"{_STYLES}\[": _INTO_STYLED,
    rf"{_STYLES}\(": Step(MARKUP, enters=_STYLE_CALL, opening="#text("),
    rf"{_LABELLED}\[": _INTO_LABEL,
    rf"{_LABELLED}\(": Step(SIGN, enters=_LABEL_CALL, opening="#table("),
    rf"#(?:{_NAME}{_FIELDS})?\[": _INTO_CONTENT,
    rf"#(?:{_NAME}{_FIELDS})?\(": Step(SIGN, enters=_CALL, opening="#x("),
    r"#\{": Step(SIGN, enters=_BRACKETS),
    rf"#{_NAME}{_FIELDS};?": Step(OPAQUE),
    f"#{_STRING}": Step(OPAQUE),
    r"://[^\s\[\]<>]*+": Step(OPAQUE),
    **_RAW_AND_COMMENTS,
    r"<[\w:.-]{1,100}+>": Step(GAP),
    r"@[\w:.-]{0,100}\w": Step(SIGN),
    r"\\u\{\w{1,8}+\}": Step(OPAQUE),
    **ESCAPES,
    r"\\": Step(GAP),
    "~": Step(GAP),
    r"-\?": Step(OPAQUE),
    **EMPHASIS,
}
_MARKUP: Rules = {
    **PARAGRAPHS,
    r"\n[ \t]*+=++[ \t]": one_line({r"\]": HAND_BACK, **_INLINE})._replace(opening="\n= "),
    r"\n[ \t]*+/ ": ITEM,
    **BULLETS,
    **_INLINE,
}
_NESTED: Rules = {**_MARKUP, r"\[": Step(enters=_BRACKETED)}

_STATEMENT.rules |= {r"\n": HAND_BACK, r"\]": HAND_BACK, ";": LEAVE, **_CODE}
_BRACKETS.rules |= {r"\)": LEAVE, r"\}": LEAVE, **_CODE}
for _mode, _content in ((_CALL, _INTO_CONTENT), (_STYLE_CALL, _INTO_STYLED), (_LABEL_CALL, _INTO_LABEL)):
    _mode.rules |= {rf"\){_FIELDS}\(": KEEP, r"\)\[": _content._replace(leaves=True), rf"\){_FIELDS}": LEAVE, **_CODE}
_CONTENT.rules |= {r"\]\[": BREAK, r"\]": Step(GAP, leaves=True), **_NESTED}
_LABEL.rules |= _CONTENT.rules
_STYLED.rules |= {r"\]": CLOSE, **_NESTED}
_BRACKETED.rules |= {r"\]": LEAVE, **_NESTED}

scan = Mode(_MARKUP).scan
