"""Rules that several kinds of markup share."""

import re

from spell_engine.languages import BUILT_IN
from spell_engine.prose.markup.lexer import BREAK, HAND_BACK, HIDE, ITEM, Mode, Rules, Step, skip_to
from spell_engine.prose.markup.masks import GAP, SIGN, entity_mask
from spell_engine.prose.scan import OPAQUE

BLANK_LINE = r"\n[ \t]*+(?=\n)"
FILE_START = r"\n(?<=\A\n)"
LINE_END = r"[ \t]*+$"
# The code of a language with no pack. Its short texts would be taken for slips in another that shares its letters.
OTHER_LANGUAGE = rf"(?!(?:{'|'.join(folder.name for folder in BUILT_IN)})(?![a-z]))[a-z]{{2,3}}(?![a-z])"


def within_paragraph(closing: str) -> str:
    """A pattern for the text up to one of the `closing` characters, over wrapped lines but not a blank one."""
    return rf"[^{closing}\n]{{0,300}}+(?:\n(?![ \t]*+\n)[^{closing}\n]{{0,150}}+){{0,4}}+"


def one_line(inline: Rules) -> Step:
    """Makes a passage of the rest of the line, as for a heading."""
    return Step(GAP, enters=Mode({r"\n": HAND_BACK, **inline}, apart=True, terse=True), terse=False)


def _fenced_code(match: re.Match[str]) -> Step:
    fence = match["fence"]
    return skip_to(rf"\n[ \t>]*+{fence}{fence[0]}*+{LINE_END}", opening="\n" + fence)


PARAGRAPHS: Rules = {BLANK_LINE: BREAK}
BULLETS: Rules = {r"\n[ \t]*+(?:(?:[-+*•]|\d{1,3}[.)])[ \t]++)++": ITEM}
# An underscore inside a word stays, and shows the word to be a name in code.
EMPHASIS: Rules = {r"\*\**+": HIDE, r"_(?<!\w_)_*+": HIDE, r"__?(?!\w)": HIDE}
ESCAPES: Rules = {r"\\_": Step(OPAQUE), r"\\[^\w\s]": Step(SIGN)}
ENTITIES: Rules = {r"&#?\w{1,32}+;": lambda match: Step(entity_mask(match[0]))}
CODE_SPANS: Rules = {r"``(?:[^`\n]|`(?!`)){1,300}+``": Step(OPAQUE), rf"`{within_paragraph('`')}`": Step(OPAQUE)}
FENCED_CODE: Rules = {r"\n[ \t>]*+(?:(?:[-+*]|\d{1,3}\.) ++)?(?P<fence>`{3,20}+(?!.*`)|~{3,20}+)": _fenced_code}
FRONT_MATTER: Rules = {
    rf"{FILE_START}{re.escape(fence)}[ \t]*+(?=\n|{GAP})": skip_to(
        rf"\n{re.escape(fence)}{LINE_END}", opening=f"\n{fence}"
    )
    for fence in ("---", "+++")
}
