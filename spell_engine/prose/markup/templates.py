"""The code in a page: the tags of Jinja, Liquid, Handlebars and ERB, and the braces of Svelte, Astro and JSX."""

import re

from spell_engine.prose.markup.lexer import KEEP, LEAVE, Mode, Rules, Step, skip_to
from spell_engine.prose.markup.masks import GAP
from spell_engine.prose.scan import MARKUP, OPAQUE

_SIDES = r"[-+~]?[ \t]*+"
_BRANCHES = r"(?:else|elif|elsif|when|empty|plural|(?:end)?(?:for|each|block|macro)|extends|include|load)\b"
_CONDITIONS = r"(?:if|unless|with|blocktrans(?:late)?|trans(?= *+-?%)|raw|end\w*+)\b"


def _skip_block(match: re.Match[str]) -> Step:
    return skip_to(rf"\{{%{_SIDES}end{match['block']}\b[^}}\n]{{0,20}}+\}}", opening=f"{{% {match['block']} ")


TEMPLATE_TAGS: Rules = {
    rf"\{{%{_SIDES}(?P<block>comment|highlight|schema|javascript|stylesheet)\b": _skip_block,
    rf"\{{%{_SIDES}{_BRANCHES}": skip_to(r"%\}", opening="{% else "),
    rf"\{{%{_SIDES}{_CONDITIONS}": skip_to(r"%\}", MARKUP, "{% if "),
    r"\{%": skip_to(r"%\}", OPAQUE),
    r"\{#": skip_to(r"#\}", MARKUP),
    r"\{\{!--": skip_to(r"--\}\}", MARKUP),
    rf"\{{\{{{_SIDES}(?:[#/!>^]|(?:if|else|end|range)\b)": skip_to(r"\}\}", opening="{{#"),
    r"\{\{": skip_to(r"\}\}\}?", OPAQUE),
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
        r'"[^"\n]{0,500}+"': KEEP,
        r"'(?<!\w')[^'\n]{0,500}+'": KEEP,
    }
    return mode


EXPRESSIONS: Rules = {
    r"\{[#:/](?=[a-z])": Step(GAP, enters=_expression(GAP), opening="{#if"),
    r"""\{(?:" "|' ')\}""": Step(GAP),
    r"\{": Step(OPAQUE, enters=_expression(OPAQUE)),
}
