"""XML: text, CDATA and comments. A program reads all but the comments."""

import re

from spell_engine.prose.markup.common import ENTITIES, PARAGRAPHS
from spell_engine.prose.markup.lexer import BREAK, KEEP, LEAVE, Mode, Rules, Step, skip_to
from spell_engine.prose.markup.masks import GAP, SIGN
from spell_engine.prose.markup.tags import Element, Tags, elements
from spell_engine.prose.placeholders import blank, mask_string
from spell_engine.prose.scan import Role

# The names that XHTML, DocBook, DITA, XLIFF and .NET's documentation give them.
_ELEMENTS = elements(
    inline="a b i u em strong span sub sup tspan emphasis quote link ulink phrase firstterm glossterm citetitle "
    "guilabel guibutton guimenu guimenuitem application acronym ph uicontrol",
    space="br",
    picture="xref see paramref typeparamref x",
    code="c code tt kbd var literal command filename option parameter replaceable function varname constant type envar "
    "classname methodname structname structfield symbol systemitem userinput computeroutput keycap email uri "
    "citerefentry codeph filepath xliff:g",
    listing="script style pre programlisting screen literallayout synopsis cmdsynopsis funcsynopsis codeblock",
)
_ATTRIBUTES = ("title", "alt", "label", "description", "summary", "android:text", "android:hint")

_LONE_WORD = re.compile(r"[A-Z][a-z]++[.:!?…]*+|.*[^\0-\x7f\ufffc].*")
_CODE_SIGN = re.compile(r"[={}|\\]|\w\(|;\s*+$|\w[_./:]\w", re.MULTILINE)


def _mask_value(text: str) -> str:
    """All of a key, a path or an expression; of anything else, the escapes and format fields."""
    masked = mask_string(text)
    words = masked.split()
    if len(words) == 1:
        is_prose = _LONE_WORD.fullmatch(words[0]) is not None
    else:
        is_prose = 3 * len(_CODE_SIGN.findall(masked)) < len(words)
    return masked if is_prose else blank(text)


def _values(rules: Rules, apostrophe: str = "'") -> Mode:
    return Mode(rules, apart=True, role=Role.LITERAL, apostrophe=apostrophe, refine=_mask_value)


_TAGS = Tags(lambda name: _ELEMENTS.get(name, Element.BLOCK), _ATTRIBUTES, {}, {}, Role.LITERAL).rules
_END = Step(GAP, leaves=True)
# An element that is commented out is no remark.
_COMMENT = Mode(
    {"-->": _END, **PARAGRAPHS, r"<(?=[/\w])": skip_to("-->", peeks=True), **ENTITIES}, apart=True, terse=True
)
_RULES: Rules = {
    **_TAGS,
    "<!--": Step(GAP, enters=_COMMENT),
    r"<!\[CDATA\[": Step(GAP, enters=_values({r"\]\]>": _END, **PARAGRAPHS, **ENTITIES})),
    "<!": Step(GAP, enters=Mode({'"[^"]{0,900}+"': KEEP, r"[>\[]": LEAVE}, GAP, apart=True)),
    r"<\?": skip_to(r"\?>"),
    r"&lt;/?\w(?:[^&<\n]|&quot;){0,150}+(?:&gt;)?": Step(SIGN),
    **ENTITIES,
    r"\]>": BREAK,
    **PARAGRAPHS,
}
# Android's strings escape their apostrophes.
_ANDROID = Step(GAP, enters=_values(_RULES, r"\'"), opening="<resources>")

scan = _values({r"<resources\b[^<>]{0,900}+>": _ANDROID, **_RULES}).scan
