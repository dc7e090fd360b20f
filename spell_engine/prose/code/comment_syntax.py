"""The patterns of what is not prose in a comment. All but `INLINE` match at the start of a line's text."""

from spell_engine.prose.code.rules import WAS_CODE, WAS_PROSE

# A block of code, by how it opens: the line that closes it, and whether that line is read as any other.
BLOCKS = {
    "```": (r"```", False),
    "~~~": (r"~~~", False),
    ">>>": (r"$", True),
    "@example": (r"@\w", True),
    "@code": (r".*[@\\]end\w", False),
    "<pre>": (r".*</(?:pre|code)>", False),
}
_BLOCK_OPENERS = r"""
    (?P<backticks> ````?+ (?!.*`) ) | (?P<tildes> ~~~ \ ?\w*+ $ ) | (?P<doctest> >>> | iex> )
  | (?P<example> @(?:examples?|usage)\b ) | (?P<doxygen> [@\\](?:code|verbatim|dot)\b (?!.*[@\\]end) )
  | (?P<html> (?:<blockquote>)? (?:<pre\b|<code>$) (?!.*</pre>) )
"""
BLOCK_OF_GROUP = dict(zip(("backticks", "tildes", "doctest", "example", "doxygen", "html"), BLOCKS, strict=True))

_PRAGMA = r"""
    (?i: noqa | nosec | nolint\w*+ | nosonar ) \b
  | (?: type | pylint | pyright | mypy | pyre | ruff | flake8 | fmt | isort | yapf | pragma | cython | distutils | vim? | ex
      | (?:en)?coding | frozen_string_literal | typed | rubocop | swiftlint | tslint | luacheck | stylua | checkov | tfsec
      | yaml-language-server | renovate | lint | go | doctest | codespell | spell-checker | CHECKSTYLE ) :
  | (?: eslint | stylelint | prettier | biome | deno | oxlint | ktlint | pyre | markdownlint | dprint ) -[a-z]
  | (?: eslint | jshint | jslint | istanbul | [cv]8 | shellcheck | hadolint | yamllint | clang-format | noinspection
      | cppcheck-suppress | IWYU | ReSharper | \+build ) \  | \+[a-z]++[:=]
  | globals? (?: \ [\w$:]++,? ){1,2} $ | globals?\ [\w$:]++, | SPDX- | LCOV_ | -\*- | syntax= | sourceMappingURL=
"""
_CREDIT = r"""
    (?: (?:Portions\ )? (?i:copyright) (?= :?\ ++ (?: [(©0-9A-Z] | by\b ) ) | © | \([cC]\)\ [0-9]
      | (?i: (?:original\ )? authors? | maintainers? | contributors? | credits? ) \ *+ :
      | (?:Written|Created|Contributed|Modified)\ by\ [A-Z]
      | (?:[A-Z][\w.'-]*+\ ++){1,4} <[\w.+-]++@ )
"""
_WHOLE_TAG = r"""
    [@\\] (?: author | copyright | licen[cs]e | see | sa | since | version | type | module | name | namespace | memberof
            | alias | extends | implements | import\w*+ | export | requires | package | category | ingroup | addtogroup
            | defgroup | fn | method | function | class | link | jsx\w*+ | ts-[a-z]++ | (?:psalm|phpstan)-[\w-]++ ) \b
  | : (?: type | rtype | vartype | meta | copyright | licen[cs]e | author ) \b [^:]{0,80}+ :
  | \.\.\ (?: _ | \[ | \| ) | \[[^\]]{1,200}+\]:\ *+\S++$ | <reference\  | !\ ?/
"""
_NAME = r"[*&$@]{0,2}+ [A-Za-z_] [\w$]*+"
_CODE = rf"""
    (?: (?:let|const|var|val|local|export|mut|my|auto|int|char|bool)\ ){{0,2}} {_NAME} (?: (?:\.|->|,\ ?){_NAME} | \[[^\]]*+\] )*+
        \ *+ [-+*/|&:?]?= (?!=) (?! (?:\ [A-Za-z]++){{4}} )
  | (?: (?:await|return|raise|throw|new|assert|defer|go)\ ){{0,2}} [\w$.:>!-]++ \( (?!s\)) (?: .*[(,;{{]$ | [^)]*+\)++$ )
  | (?: from\ [\w.]++\ import\  | import\ (?: [\w.]++(?:\ as\ \w++)?;?$ | [{{*"'] | .*\ from\ ["'] ) | use\ \w++:: )
  | (?: def | fn | pub\ fn | func | function | class ) \ \w++ (?: [(<] | :$ )
  | (?: if | elif | for | while | with | except ) \  (?= .*:$ ) .*? (?: [=\[_] | \w[.(]\w )
  | (?: include | define | undef | ifn?def ) \ ++ (?: [<"] | [A-Z_]{{3}} ) | \#(?: include | define | if | endif | pragma | !?\[ )
  | [$%]\ [a-z.] | [}}\])] [\s,;)}}\]]*+ (?: else\b | $ ) | ["'][^"']*+["'] (?: :\  | ,$ )
  | (?: sudo | echo | pip3?\ install | npm\ (?:i|install|run) | apt(?:-get)?\ install ) \ (?! (?:[a-z]++\ ){{3}} )
  | (?= .*+ (?<=[;{{]) ) (?! .*? (?:\ [a-z]++){{4}} ) (?: .*[=(){{\[*_] | (?:\S++\ ){{0,2}}\S++$ )
"""
_TYPE = r"\{ (?: [^{}] | \{ (?: [^{}] | \{[^{}]*+\} )*+ \} )*+ \}?"
_LABEL = rf"""
    [@\\] (?: t?param | arg(?:ument)? | prop(?:erty)? | typedef | callback | template | throws? | exception | retval | var
            | field | member | option | raise ) \b (?:\[[a-z, ]*+\])? \ *+
        (?: {_TYPE} (?: \ ++ (?<!throws\ ) (?: \[.*?\] | [\w$.\[\]]++ (?<![A-Z][a-z]) ) )?
          | \S++\ ++[&.]*+\$\w++ | \[[^\]]*+\]\ ++\w++ | \S++ (?:\ \[[^\]]*+\])? )?
  | (?: @[A-Za-z]++ | \\[a-z]{{3,}}+ ) (?![\w./-]) (?: \ ++ (?: {_TYPE} | \[[^\]]*+\] ) )?
  | : [a-z] [^:`]{{0,120}}+ : (?!`)
  | \.\.\ (?: note | warning | tip | hint | important | caution | attention | danger | todo | seealso | admonition
            | (?:version\w++|deprecated) ) :: (?:\ [0-9][\w.]*+)?
  | \*{{0,2}}+ [a-z_]\w*+ (?: ,\ \*{{0,2}}\w++ )*+ (?: \ (?:\(.*?\))?: (?<=\ :) (?: \ .*+ | $ ) | (?:\ ?\([^:]*\))? : (?!\S) | \ ++--?\  )
  | [-*+•] \ ++ (?: [a-z_]\w*+ : (?!\S) )? | [0-9]{{1,2}}[.)]\  | \#{{1,6}}\  | \.[A-Z]{{4,}}+ \b
"""
LINE = rf"""(?x)
    (?P<prose> {WAS_PROSE} ) | {_BLOCK_OPENERS}
  | (?P<directive> \.\.\ (?! note | warn | tip | hint | import | caution | attention | danger | todo | see | admon | version | depre )
                   [\w:-]+:: )
  | (?P<code> {WAS_CODE} | [^\w\u0600-\u09ff]*+$ | {_PRAGMA} | {_CREDIT} | {_WHOLE_TAG} | {_CODE} )
  | (?P<label> {_LABEL} )
"""
CODE_FOLLOWS = ("::", "Example:", "Examples:", "Usage:", "usage:")
WORDS_IN_A_ROW = r".{0,40}?(?:\b[A-Za-z][a-z]*+,? ){4}|.{0,40}?[\u0600-\u09ff]"

_IN_SPAN = r"(?:[^`\n]|\n(?![\s\x1f]*?\n))"
INLINE = rf"""(?x)
    `` {_IN_SPAN}{{1,300}}+ `` | ``` [^`]{{1,600}}+ ``` | ` [\w.-]{{1,80}}+ ' (?![\w`]) | ` {_IN_SPAN}{{1,300}}+ ` _{{0,2}}
  | : (?: [a-z]++ : ){{1,2}} (?=`) | :: (?=\w) | -> (?<=\w->) (?=\w) | \# (?<=\w\#) (?=\w)
  | \{{@ [^{{}}]{{0,300}}+ \}} | \$ (?! [\s0-9] ) [^$\n]{{1,120}}+ (?<!\s) \$ (?!\w)
  | \( (?<=[A-Za-z0-9_]\() (?! e?s\) ) (?: (?: [^()\n] | \([^()\n]{{0,80}}+\) ){{0,120}}+ \) )?
  | \[ (?<=\w\[) [^\[\]\n]{{0,80}}+ \] | \[ [\w.*:]{{1,80}}+ \] (?!\() _? | < (?<=\w<) [\w ,*&:'<]{{1,80}}+ >++
  | ' (?<![\w{{ESCAPE}}]') [!-&(-~]{{1,80}}+ ' (?!\w) | " [!\#-~]{{1,80}}+ " | \| \w{{1,80}}+ \|
  | \\ [acp] \ \S++ | @ (?:[acp]|ref) \ \S++ | \\ref\ \S++ | < (?:c|code|tt) > [^\n]{{0,200}}? </ (?:c|code|tt) >
  | - (?<![^\s(\[|]-) [A-Za-z] [\w-]*+
  | \# \ ?+ (?: {_PRAGMA} ) .*+
  | \] (?P<gap> \( [^()\s]{{0,300}}+ \) | \[ [^\[\]\n]{{0,80}}+ \] )
""".replace("{ESCAPE}", "\\u00ad")
