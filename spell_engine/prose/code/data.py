"""JSON, YAML and TOML, whose values may be prose."""

from spell_engine.prose.code.rules import (
    C_COMMENTS,
    EMBEDDED_HEREDOCS,
    HASH_COMMENTS,
    REST_OF_LINE,
    SPACED_HASH_COMMENTS,
    Content,
    Rule,
    string,
    strings,
    whole_line_comments,
)
from spell_engine.prose.scan import ESCAPE

_QUOTED_KEY = r'"(?:[^"\\\n]|\\.){0,120}+"'

JSON = (*C_COMMENTS, Rule(rf"{_QUOTED_KEY}\s{{0,80}}+:"), *strings("\"'", Content.STRING))

TOML = (
    *HASH_COMMENTS,
    Rule(rf"\n\[\[?(?:[\w. -]|{_QUOTED_KEY}){{1,200}}+\]\]?(?!,)"),  # The name of a table.
    Rule(rf"{_QUOTED_KEY} ?[.=]"),
    # One or two quotes may stand just inside the closing three.
    string('"""', Content.STRING)._replace(closer='"""(?!")'),
    string("'''", Content.STRING, raw=True)._replace(closer="'''(?!')"),
    *strings('"', Content.STRING),
    *strings("'", Content.STRING, raw=True),
)

# The tag is what stands before the key or the last dash. A value goes on while its lines are indented further.
_BEFORE_KEY = r"\n((?: |- ){0,120}+)"
_BEFORE_DASH = r"\n((?: |- (?= *- )){0,120}+)[-:] "
_KEY = rf"""(?:{_QUOTED_KEY}|'[^'\n]{{0,120}}+'|[^\s"'#\[{{](?:[^:\n#]|:(?!\s)|(?<!\s)#){{0,120}}+) ?:(?=\s)"""
_PROPERTIES = r"[ \t]{0,80}+(?:[&!]\S{0,80}+ ){0,2}+"
_BLOCK_HEADER = rf"[|>][-+0-9]{{0,2}}+(?![!-~]){REST_OF_LINE}"
_DEDENT = r"\n {0,<width>}+(?=\S)"
_MACHINE_KEYS = (
    "run|(?:(?:before|after)_)?(?:script|install)|commands?|cmds?|shell|entry|entrypoint|args|options|if|when|expr|query"
    "|pattern|regexp?|files|exclude|authors?|maintainers?"
)


def _without_doubled_quotes(text: str) -> str:
    return text.replace("''", f"{ESCAPE}'")


def _yaml_values(before: str) -> tuple[Rule, Rule]:
    # One ASCII word is no prose, and is left as code.
    plain_start = rf"""(?![\s"'\[{{|>&*!#]|[-?] |{_KEY})(?![!-~]*+\n(?! ++(?!{_KEY})\w))"""
    return (
        Rule(rf"{before}{_PROPERTIES}(?:\n {{1,120}}+)?{_BLOCK_HEADER}", _DEDENT, Content.STRING),
        Rule(rf"{before}{_PROPERTIES}(?:\n {{1,120}}+)?{plain_start}", rf"{_DEDENT}|\n *#|[ \t](?=#)", Content.STRING),
    )


def _yaml_quoted(rule: Rule) -> Rule:
    return rule._replace(opener=rf"{rule.opener}(?<=[\s\[{{,:]{rule.opener})", reopener=f" {rule.opener}")


YAML = (
    *SPACED_HASH_COMMENTS,
    Rule(
        rf"{_BEFORE_KEY}(?:{_MACHINE_KEYS}):(?![!-~])",
        # The dashes of a list may stand right under its key.
        r"\n {0,<width>}+(?:[^\s#-]|--|(?<! {<width>})-)",
        inside=lambda: (*EMBEDDED_HEREDOCS, *whole_line_comments("#")),
    ),
    Rule(rf"\n--- {_PROPERTIES}{_BLOCK_HEADER}", r"\n(?=\S)", Content.STRING),
    *_yaml_values(_BEFORE_KEY + _KEY),
    *_yaml_values(_BEFORE_DASH),
    _yaml_quoted(string('"', Content.STRING)),
    _yaml_quoted(
        Rule("'", "'", Content.STRING, lambda: (Rule("''"),), unescape=_without_doubled_quotes, apostrophe="''")
    ),
)
