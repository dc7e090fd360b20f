"""The code in a page: the tags of Jinja, Liquid, Handlebars and ERB, and the braces of Svelte, Astro and JSX."""

import re

from spell_engine.prose.markup.lexer import HAND_BACK, KEEP, LEAVE, Mode, Rules, Step, skip_to
from spell_engine.prose.markup.masks import GAP
from spell_engine.prose.placeholders import mask_string
from spell_engine.prose.scan import MARKUP, OPAQUE, Role

_SIDES = r"[-+~]?[ \t]*+"
# A tag that is never closed hides no more than its paragraph.
_STATEMENT_END = r"(?:%\}|\n(?=[ \t]*+\n))"
_FIELD_END = r"(?:\}\}\}?|\n(?=[ \t]*+\n))"
_BRANCHES = r"(?:else|elif|elsif|when|empty|plural|(?:end)?(?:for|each|block|macro)|extends|include|load)\b"
_CONDITIONS = r"(?:if|unless|with|blocktrans(?:late)?|trans(?= *+-?%)|raw|end\w*+)\b"


def _skip_block(match: re.Match[str]) -> Step:
    return skip_to(rf"\{{%{_SIDES}end{match['block']}\b[^}}\n]{{0,20}}+\}}", opening=f"{{% {match['block']} ")


def _message(quote: str, apostrophe: str) -> Step:
    """The string in Django's `{% translate "…" %}`."""
    rules: Rules = {rf"{quote}[^%\n]{{0,200}}+(?:%\}})?": Step(GAP, leaves=True), r"\n": HAND_BACK}
    mode = Mode(rules, apart=True, role=Role.LITERAL, apostrophe=apostrophe, refine=mask_string)
    return Step(GAP, enters=mode, opening="{% trans " + quote)


TEMPLATE_TAGS: Rules = {
    r'\{% ?trans(?:late)? "': _message('"', "'"),
    r"\{% ?trans(?:late)? '": _message("'", ""),
    rf"\{{%{_SIDES}(?P<block>comment|highlight|schema|javascript|stylesheet)\b": _skip_block,
    rf"\{{%{_SIDES}{_BRANCHES}": skip_to(_STATEMENT_END, opening="{% else "),
    rf"\{{%{_SIDES}{_CONDITIONS}": skip_to(_STATEMENT_END, MARKUP, "{% if "),
    r"\{%": skip_to(_STATEMENT_END, OPAQUE),
    r"\{#": skip_to(r"#\}", MARKUP),
    r"\{\{!--": skip_to(r"--\}\}", MARKUP),
    rf"\{{\{{{_SIDES}(?:[#/!>^]|(?:if|else|end|range)\b)": skip_to(_FIELD_END, opening="{{#"),
    r"\{\{": skip_to(_FIELD_END, OPAQUE),
    r"\$\{[^{}\n]{0,200}+\}": Step(OPAQUE),
    r"<%[-=]": skip_to("%>", OPAQUE),
    "<%": skip_to("%>"),
    r"<\?": skip_to(r"\?>", OPAQUE),
}


def _expression(mask: str) -> Mode:
    mode = Mode(mask=mask, apart=mask == GAP)
    mode.rules |= {
        r"\}": LEAVE,
        r"\{": Step(enters=mode),
        r"/\*": skip_to(r"\*/", mask),
        r"`[^`]{0,900}+`": KEEP,
        r"\n[ \t]*+//.*": KEEP,
        r'"(?:[^"\\\n]|\\.){0,450}+"': KEEP,
        r"'(?<!\w')(?:[^'\\\n]|\\.){0,450}+'": KEEP,
    }
    return mode


EXPRESSIONS: Rules = {
    r"\{[#:/](?=[a-z])": Step(GAP, enters=_expression(GAP), opening="{#if"),
    r"""\{(?:" "|' ')\}""": Step(GAP),
    r"\{": Step(OPAQUE, enters=_expression(OPAQUE)),
}
