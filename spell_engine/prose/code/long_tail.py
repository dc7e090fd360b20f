"""The languages of which only the comments are read. Their strings are described so that no comment opens in one."""

from spell_engine.prose.code.rules import (
    C_COMMENTS,
    CHARACTER,
    EMBEDDED_HEREDOCS,
    ESCAPED,
    HASH_COMMENTS,
    NESTING_C_COMMENTS,
    REGEX,
    SLASH_COMMENTS,
    SPACED_HASH_COMMENTS,
    WAS_CODE,
    Content,
    Rule,
    Rules,
    block_comment,
    heredoc,
    line_comments,
    string,
    strings,
    whole_line_comments,
)

_QUOTES = strings("\"'")
_LONG_QUOTES = strings("\"'", one_line=False)
_DOUBLE_QUOTES = strings('"')
_LONG_DOUBLE_QUOTES = strings('"', one_line=False)
_TRIPLE_QUOTES = (string('"""'), string("'''"))
_RAW_TRIPLE_QUOTES = string('"""', raw=True)._replace(closer='"""(?!")')
_DASH_COMMENTS = line_comments("--", r"-++(?: ?[|^])?")
# With no sign before it, only a name in capitals tells a here-document from a shift.
_HEREDOC = heredoc(
    r"""<<(?:[-~]['"]?|(?<!\w<<)['"](?=\w++['"])| ['"](?=[A-Z_]++['"];)|['"]?(?=[A-Z_][A-Z_0-9]++(?![a-z])))"""
    r"""([A-Za-z_]\w{1,80}+)['"]?""",
    "<<~<tag> ",
)
_ESCAPED_SIGN = Rule(r"\\.")
_SPECIAL_VARIABLE = Rule(r"""\$["'#`]""")
_BRACKETED = (
    r"(?:\((?:[^()\n]|\([^()\n]{0,80}+\)){0,200}+\)|\{(?:[^{}\n]|\{[^{}\n]{0,80}+\}){0,200}+\}|\[[^\]\n]{0,200}+\])"
)
_FIELD = r"\{(?:[^{}\n]|\{[^{}\n]{0,80}+\}){0,200}+\}"
_INTERPOLATING = string('"')._replace(inside=lambda: (ESCAPED, Rule(f"#{_FIELD}")))
_DOLLAR_INTERPOLATING = string('"', one_line=True)._replace(inside=lambda: (ESCAPED, Rule(rf"\${_FIELD}")))
_DOTNET_STRINGS = (
    CHARACTER,
    Rule('"("{2,8}+)', '"<tag>'),
    Rule(r'@\$?"', '"', inside=lambda: (Rule('""'),)),
    *_DOUBLE_QUOTES,
)
_ML_COMMENT = block_comment("(*", "*)", nests=True)


def _with_long_brackets(marker: str) -> Rules:
    """[==[ opens a string, or after the marker a comment."""
    brackets = Rule(r"\[(={0,20}+)\[", r"\]<tag>\]")
    comment = brackets._replace(opener=marker + brackets.opener, content=Content.COMMENT)
    return comment, *line_comments(marker, unless=r"\[=*+\["), brackets


def _in_brackets(prefix: str) -> Rules:
    """Strings such as q{…}, which may nest their brackets and run over many lines."""

    def rule(left: str, right: str) -> Rule:
        nested: Rule = Rule(rf"\{left}", rf"\{right}", inside=lambda: (ESCAPED, nested))
        return nested._replace(opener=prefix + nested.opener)

    return rule("(", ")"), rule("[", "]"), rule("{", "}")


def _between_signs(signs: str, parts: int = 1) -> str:
    """The pattern of /…/ and the like, on one line."""
    return "(?:" + "|".join(rf"[{sign}](?:(?:[^\\{sign}\n]|\\.){{0,200}}+[{sign}]){{{parts}}}" for sign in signs) + ")"


def _until_closing_tag(comment: Rule) -> Rule:
    return comment._replace(closer=rf"{comment.closer}|(?=\?>)")


CSHARP = (*C_COMMENTS, *_DOTNET_STRINGS)
KOTLIN = SCALA = (*NESTING_C_COMMENTS, CHARACTER, _RAW_TRIPLE_QUOTES, _DOLLAR_INTERPOLATING)
SWIFT = (*NESTING_C_COMMENTS, Rule(r'#(#{0,8}+)"', '"#<tag>'), _TRIPLE_QUOTES[0], *_DOUBLE_QUOTES)
DART = (
    *NESTING_C_COMMENTS,
    Rule(r"""r(?<!\wr)("{3}|'{3})""", "<tag>"),
    Rule(r"""r(?<!\wr)(["'])""", r"<tag>|\n"),
    *_TRIPLE_QUOTES,
    *_QUOTES,
)
GROOVY = (*C_COMMENTS, *_TRIPLE_QUOTES, *_QUOTES, REGEX)
ZIG = (*SLASH_COMMENTS, Rule(r"\\\\", r"\n"), CHARACTER, *_DOUBLE_QUOTES)
C_LIKE = (*C_COMMENTS, *_QUOTES)
PHP = (
    Rule(r"\n(?<=\A\n)(?=<[!A-Za-z])", r"<\?", reopener="?>"),  # A page that starts as HTML.
    Rule(r"\?>", r"<\?"),
    *map(_until_closing_tag, (*SLASH_COMMENTS, *line_comments("#", unless=r"\["))),  # #[ opens an attribute.
    block_comment("/*", "*/"),
    heredoc(r"""<<< ?['"]?(\w{1,80}+)['"]?""", "<<<<tag> "),
    *_LONG_QUOTES,
)
RUBY = (
    *HASH_COMMENTS,
    Rule(r"\n=begin(?![!-~])", r"\n=end", Content.COMMENT),
    Rule(r"\n__END__", "(?!)"),
    _HEREDOC,
    _SPECIAL_VARIABLE,
    Rule(r"""\?(?<!\w\?)["'#]"""),
    *_in_brackets(r"%[qQwWiIrx]?"),
    Rule(f"%[qQwWiIrx]{_between_signs('/|!')}"),
    REGEX,
    _INTERPOLATING,
    *strings("'", one_line=False),
)
_PERL_SIGNS = "/|!#"
PERL = (
    *SPACED_HASH_COMMENTS,
    Rule(r"\n=(?!cut)[a-z]", r"\n=cut"),
    Rule(r"\n__(?:END|DATA)__", "(?!)"),
    _HEREDOC,
    _SPECIAL_VARIABLE,
    _ESCAPED_SIGN,
    *(Rule(rf"{name}(?<![\w$@%]{name})(?:{_between_signs(_PERL_SIGNS, 2)}|{_BRACKETED}{{2}})") for name in ("s", "tr")),
    Rule(rf"m(?<![\w$@%]m)(?:{_between_signs(_PERL_SIGNS)}|{_BRACKETED})"),
    Rule(rf"q(?<![\w$@%]q)[qwrx]?{_between_signs(_PERL_SIGNS)}"),
    *_in_brackets(r"q(?<![\w$@%>]q)[qwrx]?"),
    REGEX,
    string('"')._replace(opener='"(?:(?<= = ")|(?<=print "))', reopener='x = "'),
    *_QUOTES,  # Perl has more ways to quote than these, so a stray quote must not reach past its line.
)
LUA = (*_with_long_brackets("--"), *_QUOTES)
_R_RAW_STRINGS = (
    Rule(rf"{quote}(?<=\b[rR]{quote})(-{{0,20}}+)\{left}", rf"\{right}<tag>{quote}", reopener=f" r{quote}<tag>{left}")
    for quote in "\"'"
    for left, right in (("(", ")"), ("[", "]"), ("{", "}"))
)
R = (*HASH_COMMENTS, *_R_RAW_STRINGS, *_LONG_QUOTES, *strings("`"))
JULIA = (
    block_comment("#=", "=#", nests=True),
    *line_comments("#", unless="="),
    CHARACTER,
    _TRIPLE_QUOTES[0],
    *_LONG_DOUBLE_QUOTES,
)
HASKELL = (
    Rule(r"\{-#", r"#-\}"),
    block_comment("{-", "-}", nests=True),
    Rule(r"--++[!#$%&*+./<=>?@\\^~:]"),  # An operator.
    Rule(rf"\[[a-z][\w.]{{0,40}}+\|(?=[\n{WAS_CODE}])", r"\|\]"),  # A quasi-quotation.
    *_DASH_COMMENTS,
    CHARACTER,
    *_DOUBLE_QUOTES,
)
OCAML = (
    _ML_COMMENT,
    CHARACTER,
    Rule(r"\{([a-z_]{0,20}+)\|", r"\|<tag>\}"),
    *_LONG_DOUBLE_QUOTES,
)
FSHARP = (Rule(r"\(\*\)"), _ML_COMMENT, *SLASH_COMMENTS, *_DOTNET_STRINGS)
ELIXIR = (
    *HASH_COMMENTS,
    Rule(r"""\?(?<!\w\?)["'#]"""),
    *_TRIPLE_QUOTES,
    *_in_brackets("~[a-zA-Z]"),
    Rule(f"~[a-zA-Z]{_between_signs('/|')}"),
    _INTERPOLATING,
    *strings("'"),
)
ERLANG = (*line_comments("%"), Rule(r"\$\\?."), *_LONG_DOUBLE_QUOTES, *strings("'"))
LISP = (
    *line_comments(";"),
    block_comment("#|", "|#", nests=True),
    _ESCAPED_SIGN,
    Rule(r"""\?(?<=[\s(]\?)[";]"""),
    *_LONG_DOUBLE_QUOTES,
)
# It may hold data or a function's body. A line that may close it is not taken for a comment.
_DOLLAR_QUOTES = Rule(
    r"\$(?<![\w$]\$)(?!\d)(\w{0,60}+)\$",
    r"\$<tag>\$",
    inside=lambda: whole_line_comments("--", unless=r".{0,400}\$\w{0,60}+\$"),
    reopener=" $<tag>$",
)
SQL = (
    *_DASH_COMMENTS,
    Rule(r"/\*[!+]", r"\*/"),  # MySQL runs the first kind, and the second is a hint for the planner.
    block_comment("/*", "*/"),
    Rule(r"\n(?i:delimiter) ++\S{1,8}+"),
    _DOLLAR_QUOTES,
    *strings("'", raw=True, one_line=False),
    *strings('"`', raw=True),
)
CSS = (block_comment("/*", "*/"), Rule(r"""url\((?!["'])""", r"\)|\n"), *_QUOTES)
SCSS = (*SLASH_COMMENTS, *CSS)
NIX = (
    *HASH_COMMENTS,
    block_comment("/*", "*/"),
    Rule("''", "''", inside=lambda: (Rule(r"''['$\\]"),)),
    *_LONG_DOUBLE_QUOTES,
)
# After code, a double quote opens a comment only if the line has no other.
VIM = (
    heredoc(r"<<(?:(?<==<<)|(?<=\w <<)) ?(?:(?:trim|eval) ){0,2}+([A-Z]\w{1,80}+)", "=<< <tag> "),
    *whole_line_comments('"'),
    Rule(r'"(?<=\s")(?= [^"\n]{0,300}+(?!.))', r"\n", Content.COMMENT, reopener='x "', is_one_line=True),
    *strings("'", raw=True),
    *_DOUBLE_QUOTES,
)
POWERSHELL = (
    block_comment("<#", "#>"),
    *SPACED_HASH_COMMENTS,
    Rule("`."),
    Rule(r"""@(["'])""", r"\n<tag>@"),
    Rule(r"""\n["']@"""),
    Rule('"', '"', inside=lambda: (Rule("`."),)),
    *strings("'", raw=True, one_line=False),
)
CMAKE = (
    *_with_long_brackets("#"),
    _ESCAPED_SIGN,
    *_LONG_DOUBLE_QUOTES,
)
TERRAFORM = (*HASH_COMMENTS, *C_COMMENTS, _HEREDOC, _DOLLAR_INTERPOLATING)
GRAPHQL = (*HASH_COMMENTS, _TRIPLE_QUOTES[0], *_DOUBLE_QUOTES)
# In these, a sign that follows a value is a part of it.
HASH_LINES = whole_line_comments("#")
INI = (*HASH_LINES, *whole_line_comments(";"))
DOCKERFILE = (*HASH_LINES, *EMBEDDED_HEREDOCS)
CONFIGURATION = (*SPACED_HASH_COMMENTS, *_QUOTES)
_DEFINE: Rule = Rule(
    r"\n {0,40}+(?:(?:override|export|private) ){0,3}+define[ \t](?![ \t]*+[:+?]?=)",
    r"endef(?<=\sendef)(?!\S)",
    inside=lambda: (_DEFINE, *HASH_LINES),
    reopener="\ndefine x",
)
MAKEFILE = (_DEFINE, *CONFIGURATION)
