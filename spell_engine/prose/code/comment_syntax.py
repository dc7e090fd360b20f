"""The patterns of what is not prose in a comment. All but `INLINE` match at the start of a line's text."""

from spell_engine.prose.code.rules import WAS_CODE, WAS_PROSE
from spell_engine.prose.scan import ESCAPE

# The blocks of code, each named by its shortest opener.
INDENTED, DOCTEST, EXAMPLE = " ", ">>>", "@example"
BLOCK_OF_GROUP = {
    "backticks": "```",
    "more_backticks": "````",
    "tildes": "~~~",
    "doctest": DOCTEST,
    "example": EXAMPLE,
    "doxygen": "@code",
    "html": "<pre>",
}
BLOCK_CLOSERS = {"```": "```", "````": "````", "~~~": "~~~", "@code": r".*[@\\]end\w", "<pre>": r".*</(?:pre|code)>"}
CODE_FOLLOWS = ("::", "Example:", "Examples:", "Usage:", "usage:")
WORDS_IN_A_ROW = r".{0,40}?(?:(?:\b[A-Za-z][a-z]*+,? ){4}|[\u0600-\u09ff])"
SENTENCE = rf"{WAS_PROSE}|(?=[\w`])(?!.*(?:[=;{{]|//|\w\()|(?:import|export|for) ){WORDS_IN_A_ROW}"

# Lines whose length or spelling something depends on. The first three name states of the reader.
OUTPUT, BORDER, ROW, RESULT = "Output:", "== ==", "x", "=> "
LITERAL_LINE = rf"""(?x)
    (?P<output> (?i: (?:unordered\ |expected\ )? output ) : ) | (?P<border> ==++ (?:\ ++=++)++ $ )
  | {WAS_PROSE}*+ (?: =+> | -> | > | [→⇒] | \|.*\| | \+[-=]++\+.*\| )
  | (?:\[[\w,-]++\])? ~ (?: [\^|] | [v?]*+\ ?[A-Z]{{4}} )
  | (?: CHECK[\w-]*+ | [A-Z][A-Z0-9_-]*-(?:NEXT|NOT|SAME|DAG|LABEL) | RUN | STD(?:OUT|ERR) | EXPECT(?:ED)? | [EN] ) :
  | (?i: prints | expect | expected | std(?:out|err) ) : | (?: want | ERROR ) \ ["`] | \$Expect[A-Z]
  | expected-(?:error|warning|note|remark) | \{{\ ?dg-
"""
C_PREPROCESSOR = r"#(?<![^\s/*]#)(?:cgo|include|define|ifn?def|if|pragma)\b"

_BLOCK_OPENER = r"""
    (?P<backticks> ``` (?!.*`) ) | (?P<more_backticks> ```` (?!.*`) ) | (?P<tildes> ~~~ \ ?[\w,.{}]*+ $ )
  | (?P<doctest> >>> | iex> )
  | (?P<example> @(?:examples?|usage)\b ) | (?P<doxygen> [@\\](?:code|verbatim|dot)\b (?!.*[@\\]end) )
  | (?P<html> (?:<blockquote>)? (?:<pre\b|<code>$) (?!.*</pre>) )
"""
_ADMONITION = r"""
    (?: note | warning | tip | hint | important | caution | attention | danger | todo | seealso | admonition
      | deprecated | version\w++ ) ::
"""
_CODE_DIRECTIVE = r"""
    (?: code | sourcecode | literal | parsed-literal | math | doctest | test | plot | ipython | auto | toctree | image
      | graphviz | raw ) [\w-]*+ ::
"""
_PRAGMA = r"""
    (?i: noqa | nosec | nolint\w*+ | nosonar ) \b
  | (?: type | pylint | pyright | mypy | pyre | ruff | flake8 | fmt | isort | yapf | pragma | cython | distutils | vim?
      | (?:en)?coding | frozen_string_literal | typed | rubocop | swiftlint | tslint | luacheck | stylua | checkov
      | tfsec | yaml-language-server | renovate | lint | go | doctest | codespell | CHECKSTYLE )
    : (?! : | (?:\ [A-Za-z]++){3} (?![-=]) )
  | (?: eslint | stylelint | prettier | biome | deno | oxlint | ktlint | pyre | markdownlint | dprint ) -[a-z]
  | (?: eslint | jshint | jslint | istanbul | [cv]8 | shellcheck | hadolint | yamllint | clang-format | noinspection
      | cppcheck-suppress | IWYU | ReSharper | \+build | Code\ generated\ by ) \  | \+[a-z]++[:=]
  | globals? (?: (?:\ [\w$:]++){1,2} $ | \ [\w$:]++, ) | SPDX- | LCOV_ | -\*- | syntax= | sourceMappingURL=
  | export\ \w++$ | line\ \S+:[0-9]++$ | sys(?:nb)?\s++\w++\( | Requires\ -[A-Z]
  | CONSTCOND | ARGSUSED | NOTREACHED | FALLTHR
"""
_CREDIT = r"""
    (?:Portions\ )? (?i:copyright) :?\ ++ (?: [(©0-9A-Z] | by\b ) | © | \([cC]\)\ (?: [0-9] | [A-Z]\w++\ [A-Z] )
  | (?i: (?:original\ )? authors? | maintainers? | contributors? | credits? ) \ *+ :
  | (?:Written|Created|Contributed|Modified)\ by\ [A-Z] | (?:[A-Z][\w.'-]*+\ ++){1,4} <[\w.+-]++@
"""
_TAG_WITHOUT_PROSE = r"""
    [@\\] (?: author | copyright | licen[cs]e | see | sa | since | version | type | module | name | namespace | memberof
            | alias | extends | implements | import\w*+ | export | requires | package | category | ingroup | addtogroup
            | defgroup | fn | method | function | class | link | pragma | jsx\w*+ | (?:psalm|phpstan)-[\w-]++ ) \b
  | : (?: type | rtype | vartype | meta | copyright | licen[cs]e | author ) \b [^:]{0,80}+ :
  | \[[^\]]{1,200}+\]:\ *+\S++$ | <reference\  | !\ ?/
"""
_NAME = r"[*&$@]{0,2}+ [A-Za-z_] [\w$]*+"
_STATEMENT = rf"""
    (?: (?:let|const|var|val|local|export|mut|my|auto|int|char|bool)\ ){{0,2}}
        {_NAME} (?: (?:\.|->|,\ ?){_NAME} | \[[^\]]*+\] )*+ \ *+ [-+*/|&:?]?= (?!=) (?! (?:\ [A-Za-z]++){{4}} )
  | (?: (?:await|return|raise|throw|new|assert|defer|go)\ ){{0,2}}
        [\w$.:>!-]++ \( (?!s\)) (?: .*[(,;{{]$ | [^)]*+\)++$ )
  | from\ [\w.]++\ import\  | import\ (?: [\w.]++(?:\ as\ \w++)?;?$ | [{{*"'] | .*\ from\ ["'] ) | use\ \w++::
  | (?: def | fn | pub\ fn | func | function | class ) \ \w++ (?: [(<] | :$ )
  | (?: if | elif | for | while | with | except ) \  (?= .*:$ ) .*? (?: [=\[_] | \w[.(]\w )
  | (?: include | define | undef | ifn?def ) \ ++ (?: [<"] | [A-Z_]{{3}} )
  | \#(?: include | define | if | endif | pragma | !?\[ )
  | [$%]\ [a-z.{{] | [}}\])] [\s,;)}}\]]*+ (?: else\b | $ ) | ["'][^"']*+["'] (?: :\  | ,$ ) | \{{\ ?["']?\w++["']?:
  | (?: sudo | echo | pip3?\ install | npm\ (?:i|install|run) | apt(?:-get)?\ install ) \ (?! (?:[a-z]++\ ){{3}} )
  | (?= .*+ (?<=[;{{]) ) (?! .*? (?:\ [a-z]++){{4}} ) (?: .*[=(){{\[*_] | (?:\S++\ ){{0,2}}\S++$ )
"""
_TYPE = r"\{ (?: [^{}] | \{ (?: [^{}] | \{[^{}]*+\} )*+ \} )*+ \}?"
# In turn: JSDoc, PHPDoc, YARD, and Javadoc or Doxygen.
_TYPE_AND_NAME = rf"""
    {_TYPE} (?: \ ++ (?: \[.*?\] | [\w$.\[\]]++ ) )? | \S++\ ++[&.]*+\$\w++ | \[[^\]]*+\]\ ++\w++
  | \S++ (?:\ \[[^\]]*+\])?
"""
# What starts a paragraph and is no part of it: a tag, a field, the name of an argument, a bullet.
_LABEL = rf"""
    [@\\] (?: t?param | arg(?:ument)? | prop(?:erty)? | typedef | callback | template | retval | var | field | member
            | option | (?: throws? | exception | raise ) (?!\ ++\{{) )
        \b (?:\[[^\]]*+\])? \ *+ (?:{_TYPE_AND_NAME})?
  | (?: @[A-Za-z][A-Za-z-]*+ | \\[a-z]{{3,}}+ ) (?![\w./]) (?: \ *+ (?: {_TYPE} | \[[^\]]*+\] ) )?
  | : [a-z] [^:`]{{0,120}}+ : (?!`) | \.\.\ {_ADMONITION} (?:\ [0-9][\w.]*+)?
  | \*{{0,2}}+ [a-z_]\w*+ (?: ,\ \*{{0,2}}\w++ )*+ (?: \ : (?: \ .*+ | $ ) | (?:\ ?\([^:]*\))? : (?!\S) )
  | [-*+•] \ ++ (?: [a-z_]\w*+ : (?!\S) )? | [0-9]{{1,2}}[.)]\  | \#{{1,6}}\  | \.[A-Z]{{4,}}+ \b
"""
LINE = rf"""(?x)
    (?P<prose> {WAS_PROSE} (?!{WAS_CODE}) ) | {_BLOCK_OPENER}
  | (?P<directive> \.\.\ (?: \[ | {_CODE_DIRECTIVE} ) )
  | (?P<code> {WAS_PROSE}?{WAS_CODE} | [^\w\u0600-\u09ff]*+$ | \.\.\ (?!{_ADMONITION}) (?: [_|] | [\w:-]+:: )
            | {_PRAGMA} | {_CREDIT} | {_TAG_WITHOUT_PROSE} | {_STATEMENT} )
  | (?P<label> {_LABEL} )
"""

_IN_SPAN = r"(?:[^`\n]++|\n(?![\s\x1f]*?\n))"
# Each choice starts with a plain character, for speed. The letters that touch a match are masked with it afterwards.
INLINE = rf"""(?x)
    ``` [^`]{{1,600}}+ ``` | `` (?: {_IN_SPAN} | `(?!`) ){{1,9}}+ ``
  | ` [\w.-]{{1,80}}+ ' (?![\w`]) | ` {_IN_SPAN}{{1,5}}+ ` _{{0,2}}
  | : (?: [a-z]++ : ){{1,2}} (?=`) | :: (?=\w) | -> (?<=\w->) (?=\w) | \# (?<=\w\#) (?=\w)
  | \{{@ [^{{}}]{{0,300}}+ \}} | \$ (?! [\s0-9] ) [^$\n]{{1,120}}+ (?<!\s) \$ (?!\w)
  | \( (?<=[A-Za-z0-9_]\() (?! e?s\) ) (?: (?: [^()\n] | \([^()\n]{{0,80}}+\) ){{0,120}}+ \) )?
  | \[ (?<=\w\[) [^\[\]\n]{{0,80}}+ \] | \[ [A-Za-z0-9_.*:]{{1,80}}+ \] (?!\() _? | < (?<=\w<) [\w ,*&:'<]{{1,80}}+ >++
  | ' (?<![\w{ESCAPE}]') [!-&(-~]{{1,80}}+ ' (?!\w) | " [!\#-~]{{1,80}}+ " | \| \w{{1,80}}+ \|
  | \\ (?:[acp]|ref) \ \S++ | @ (?:[acp]|ref) \ \S++ | < (?:c|code|tt) > [^\n]{{0,200}}? </ (?:c|code|tt) >
  | - (?<![^\s(\[|]-) [A-Za-z] [\w-]*+ | - (?<=[a-z]-) \n [\x1f\ \t]*+ [a-z] | \# \ ?+ (?: {_PRAGMA} ) .*+
  | \] (?P<gap> \( [^()\s]{{0,300}}+ \) | \[ [^\[\]\n]{{0,80}}+ \] )
"""
