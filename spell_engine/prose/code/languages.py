"""The languages whose strings are read as well as their comments."""

from spell_engine.prose.code.rules import (
    ARITHMETIC,
    C_COMMENTS,
    CHARACTER,
    ESCAPED,
    HASH_COMMENTS,
    NESTING_C_COMMENTS,
    REGEX,
    SHELL_HEREDOCS,
    SPACED_HASH_COMMENTS,
    Content,
    Rule,
    Rules,
    string,
    strings,
    where_a_value_starts,
)


def _python_strings(quote: str) -> Rules:
    def prefixed(rule: Rule, *prefixes: str) -> Rule:
        after_prefix = "|".join(f"(?<=(?i:{prefix}){rule.opener})" for prefix in prefixes)
        return rule._replace(opener=f"{rule.opener}(?:{after_prefix})", reopener=prefixes[0] + rule.opener)

    # Since Python 3.12, a field may hold the string's own quotes.
    unquoted = rf"[^{{}}\n{quote}]{{0,80}}+"
    field = Rule(rf"\{{{unquoted}(?:{quote}[^\n{quote}]{{0,80}}+{quote}{unquoted}){{1,5}}+(?=[{{}}])")
    long = string(quote * 3, Content.DOCSTRING)
    unspaced, short = strings(quote, Content.STRING)
    return (
        prefixed(long, "r")._replace(unescape=str),
        long,
        prefixed(short, "f", "t", "[ft]r")._replace(inside=lambda: (ESCAPED, Rule(r"\{\{"), field)),
        unspaced,
        prefixed(short, "r")._replace(unescape=str, apostrophe="'".replace(quote, "")),
        short,
    )


PYTHON = (*HASH_COMMENTS, *_python_strings('"'), *_python_strings("'"))


def _script(*, jsx: bool) -> Rules:
    def code(opener: str) -> Rule:
        return Rule(opener, r"\}", Content.CODE, lambda: within_braces)

    braces = code(r"\{")
    # A short field stays in its sentence. Any other is code, and parts the text.
    template = string("`", Content.STRING)._replace(
        inside=lambda: (ESCAPED, Rule(r"\$\{[^{}`\n]{0,200}+\}"), code(r"\$\{"))
    )
    attribute_values = strings("\"'", Content.STRING, raw=True, one_line=False)
    tag = Rule(
        r"<(?=[A-Za-z>])",
        r"/>|</[\w.:-]{0,80}+\s?>",
        Content.CODE,
        lambda: (*C_COMMENTS, *attribute_values, *parts),
        "<a ",
    )
    inline = Rule(r"\{[\w.?]{1,80}+\}"), Rule(r"<(?:code|kbd|samp|var)>[^<>{}\n]{0,200}+</\w++>")
    # Type arguments, as in <Select<Option> value=…>, are not the tag's end.
    parts = (
        Rule(r"<(?<=\w<)(?:[^<>\n]|<[^<>\n]{0,80}+>){0,80}+>"),
        braces,
        Rule(">", "(?=</)", Content.TEXT, lambda: (*inline, braces, tag)),
    )
    type_parameters = r"\w++(?:,| extends | = )|const |[A-Z]\w*+>\("
    element = tag._replace(opener=where_a_value_starts("<") + rf"(?=[A-Za-z>])(?!{type_parameters})", reopener="(<a ")
    rules = (*C_COMMENTS, *strings("\"'", Content.STRING), template, REGEX, *([element] if jsx else []))
    within_braces = (*rules, braces)
    return rules


JAVASCRIPT = _script(jsx=True)
TYPESCRIPT = _script(jsx=False)  # Here <T>value is a cast.

RUST = (
    *NESTING_C_COMMENTS,
    CHARACTER,  # A lifetime has no closing quote, so it is left as code.
    Rule(r'r(?<![^\Wbc]r)(#{0,255}+)"', '"<tag>', Content.STRING),
    *strings('"', Content.STRING, one_line=False),
)

GO = (*C_COMMENTS, CHARACTER, *strings('"', Content.STRING), string("`", Content.STRING, raw=True))

JAVA = (*C_COMMENTS, CHARACTER, string('"""', Content.STRING), *strings('"', Content.STRING))

C = (
    *C_COMMENTS,
    Rule(r'#[ \t]{0,20}+(?:include|import)[ \t]{0,20}+[<"][^>"\n]{0,200}+[>"]'),
    CHARACTER,
    Rule(r'R"([^\s()\\"]{0,16}+)\(', r'\)<tag>"', Content.STRING),
    *strings('"', Content.STRING),
)


def _shell() -> Rules:
    def code(opener: str) -> Rule:
        return Rule(opener, r"\)", Content.CODE, lambda: within_parentheses)

    expansion = Rule(r"\$\{[^{}\n]{0,200}+\}")
    short_command = Rule(r"\$\([^()\n\"']{0,200}+\)")
    rules = (
        *SPACED_HASH_COMMENTS,
        Rule(r"\\."),
        expansion,
        ARITHMETIC,
        *(rule._replace(content=Content.STRING, closer=r"\n\t*+<tag>(?![^\n)`])") for rule in SHELL_HEREDOCS),
        string("'", Content.STRING)._replace(opener=r"\$'"),
        *strings("'", Content.STRING, raw=True, one_line=False),
        string('"', Content.STRING)._replace(inside=lambda: (ESCAPED, expansion, short_command, code(r"\$\("))),
    )
    within_parentheses = (*rules, code(r"\("))
    return rules


SHELL = _shell()
