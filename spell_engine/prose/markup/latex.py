"""LaTeX and plain TeX. `latex_names` says what each command's arguments hold."""

import re
from functools import lru_cache

from spell_engine.prose.markup import latex_names as names
from spell_engine.prose.markup.common import BLANK_LINE, PARAGRAPHS
from spell_engine.prose.markup.lexer import (
    BETWEEN_CELLS,
    BREAK,
    HAND_BACK,
    HIDE,
    ITEM,
    KEEP,
    LEAVE,
    Mode,
    Rules,
    Step,
    skip_to,
)
from spell_engine.prose.markup.masks import GAP, SIGN
from spell_engine.prose.scan import MARKUP, OPAQUE

_GROUP = r"\{(?:[^{}\n]|\{[^{}\n]{0,20}+\}){0,200}+\}"
_OPTIONS = r"(?:<[\d+,|-]{1,20}+>)?+(?:\[[^\[\]]{0,400}+\]){0,2}+"
_SPACE = r"[ \t]{0,40}+(?:%?\n[ \t]{0,40}+)?+"
_END_OF_NAME = r"(?![A-Za-z@])"
_ACCENT = (
    r"""\\(?:["'`^~=.](?:\{\\?[A-Za-z]?\}|\\?[A-Za-z])?|[bcdHkrtuv](?:\{\\?[A-Za-z]{0,2}\}| [A-Za-z])"""
    rf"|(?:ss|ae|AE|oe|OE|aa|AA|[oOlLij]){_END_OF_NAME}(?:\{{\}}| (?=[a-z]))?|[-_])"
)
# Nothing says what a command of the writer's own does with an argument, so its looks decide.
_WORDS = re.compile(r"[^{}=]{0,200}?(?:[^\W\d][,.:;]?\s++[^\W\d]|[^\0-\x7f])[^{}=]{0,200}+(?!=)")
_INERT: Rules = {r"\\.": KEEP, "%.*": KEEP}


def _skipped_arguments(mask: str, *, may_hold_paragraphs: bool = False) -> Mode:
    rules = dict(_INERT) if may_hold_paragraphs else {**_INERT, BLANK_LINE: HAND_BACK}
    inner = Mode(mask=mask)
    inner.rules |= {**rules, r"\{": Step(enters=inner), r"\}": LEAVE}
    next_argument = rf"\}}{_OPTIONS}(?:%?\s{{0,80}}+)?\{{" if may_hold_paragraphs else rf"\}}{_OPTIONS}\{{"
    return Mode({next_argument: KEEP, **inner.rules}, mask, apart=may_hold_paragraphs)


def _math(closing: str) -> Step:
    # No formula has a blank line, so one that is being typed ends there.
    return Step(OPAQUE, enters=Mode({closing: LEAVE, **_INERT, BLANK_LINE: HAND_BACK}, OPAQUE))


_TEXT, _HEADING, _NOTE, _INNER_GROUP = Mode(), Mode(apart=True, terse=True), Mode(apart=True), Mode()
_CODE = Step(OPAQUE, enters=_skipped_arguments(OPAQUE), opening=r"\texttt{")
_REFERENCE = Step(SIGN, enters=_skipped_arguments(SIGN), opening=r"\ref{")
_INVISIBLE = Step(GAP, enters=_skipped_arguments(GAP), opening=r"\label{")
_DEFINITION = Step(GAP, enters=_skipped_arguments(GAP, may_hold_paragraphs=True), opening=r"\newcommand{")
_APART = Step(GAP, enters=_HEADING, opening=r"\section{")
_BY_ARGUMENT = {
    names.INLINE_TEXT: HIDE,
    names.HEADINGS: _APART,
    names.NOTES: Step(GAP, enters=_NOTE, opening=r"\footnote{"),
    names.CODE: _CODE,
    names.REFERENCES: _REFERENCE,
    names.INVISIBLE: _INVISIBLE,
    names.SET_UP: _DEFINITION,
}


def _command(match: re.Match[str]) -> Step:
    if step := _known_command(match["command"], bool(match["brace"])):
        return step
    return HIDE if _WORDS.match(match.string, match.end()) else _REFERENCE


@lru_cache(maxsize=1024)
def _known_command(name: str, has_argument: bool) -> Step | None:
    steps = {names.BREAKS: BREAK, names.BREAKS_IN_TABLES: ITEM, names.SWITCHES: Step(GAP)}
    steps |= _BY_ARGUMENT if has_argument else {".*": Step(SIGN)}
    return next((step for pattern, step in steps.items() if re.fullmatch(pattern, name)), None)


def _environment(match: re.Match[str]) -> Step:
    name = match["environment"]
    closing, opening = rf"\\end *+\{{{re.escape(name)}\}}", rf"\begin{{{name}}}"
    if re.fullmatch(names.MATH_ENVIRONMENTS, name):
        return skip_to(closing, OPAQUE, opening)
    if re.fullmatch(names.VERBATIM_ENVIRONMENTS, name):
        return skip_to(closing, GAP, opening)
    if not match["argument"]:
        return BREAK
    return _APART if name in names.TITLED_ENVIRONMENTS else _INVISIBLE._replace(breaks=True)


def _rules(opening_brace: Step, closing_brace: Step) -> Rules:
    """Only a heading needs to know which brace closes it, so running text counts none."""

    def counted(step: Step) -> Step:
        return step if step.enters else step._replace(enters=opening_brace.enters, opening=opening_brace.opening)

    return {
        **PARAGRAPHS,
        "%.*": Step(GAP),
        rf"\\begin *+\{{(?P<environment>[\w*@-]{{1,40}}+)\}}{_OPTIONS}(?P<argument>\{{)?": _environment,
        r"\\end *+\{[\w*@-]{1,40}+\}": BREAK,
        r"\$\$": _math(r"\$\$"),
        r"\$": _math(r"\$"),
        r"\\\(": _math(r"\\\)"),
        r"\\\[": _math(r"\\\]"),
        rf"\\(?:[vV]erb\*?+|lstinline{_OPTIONS}|mintinline{_OPTIONS}{_GROUP})"
        r"(?P<bar>[^\w\s{]).{0,300}?(?P=bar)": Step(OPAQUE),
        r"\|[^|\s][^|\n]{0,80}+\|": Step(OPAQUE),
        r"\\(?:url|path|nolinkurl)\{[^{}\n]{0,900}+\}": Step(OPAQUE),
        rf"\\(?:{names.TEXT_AFTER_ONE}){_OPTIONS}{_GROUP}(?=\{{)": HIDE,
        rf"\\(?:{names.TEXT_AFTER_TWO}){_OPTIONS}{_GROUP}{_GROUP}(?=\{{)": ITEM,
        rf"\\(?:{names.DEFINITIONS}) *+\\[^{{\n]{{0,100}}+\{{": _DEFINITION,
        rf"\\(?:{names.SPACED})\*?+(?!{_OPTIONS}\{{){_SPACE}{_OPTIONS}{_SPACE}\{{": _REFERENCE,
        r"\\(?:input|include) ++[\w./-]++": BREAK,
        r"\\(?:makeatletter|ExplSyntaxOn)": skip_to(r"\\(?:makeatother|ExplSyntaxOff|begin\{document\})"),
        rf"\\iffalse{_END_OF_NAME}": skip_to(rf"\\(?:fi|else){_END_OF_NAME}"),
        rf"\\item{_END_OF_NAME}(?:<[\d+,|-]{{1,20}}+>)?": ITEM,
        _ACCENT: Step(OPAQUE),
        r'"(?<=[A-Za-z]")[aous](?=[a-z])': Step(OPAQUE),  # An accent in babel's shorthand.
        rf"\\[A-Za-z]{{0,4}}TeX{_END_OF_NAME}": Step(OPAQUE),
        r"\\textsf\{[a-z][a-z\d-]{0,30}+\}": Step(OPAQUE),  # How the names of packages are set.
        rf"\\(?P<command>[A-Za-z@]++)\*?+{_OPTIONS}(?P<brace>\{{)?": (
            lambda match: counted(_command(match)) if match["brace"] else _command(match)
        ),
        rf"\\\\\*?{_OPTIONS}": BREAK._replace(terse=None),
        r"\\[ ,;:!\n]": Step(GAP),
        r"\\[/@]": HIDE,
        r"\\.": Step(SIGN),
        "~": Step(GAP),
        "&": BETWEEN_CELLS,
        r"\{\\(?:tt|ttfamily)\b": _CODE,
        r"\{": opening_brace,
        r"\}(?=\{)": closing_brace._replace(mask=GAP),
        r"\}": closing_brace,
    }


_TEXT.rules |= _rules(HIDE, HIDE)
_OPEN_GROUP = Step(MARKUP, enters=_INNER_GROUP, opening="{")
_INNER_GROUP.rules |= {**_rules(_OPEN_GROUP, Step(MARKUP, leaves=True)), BLANK_LINE: HAND_BACK}
_HEADING.rules |= {**_rules(_OPEN_GROUP, Step(GAP, leaves=True)), BLANK_LINE: HAND_BACK}
_NOTE.rules |= _HEADING.rules

scan = _TEXT.scan
