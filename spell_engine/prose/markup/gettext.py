"""gettext's catalogues: each message and its translations."""

from spell_engine.prose.markup.common import OTHER_LANGUAGE
from spell_engine.prose.markup.lexer import HAND_BACK, HIDE, KEEP, Mode, Rules, Step
from spell_engine.prose.markup.masks import GAP, LETTER
from spell_engine.prose.placeholders import mask_string
from spell_engine.prose.scan import OPAQUE, Role

_NEXT_STRING = r'\s{0,80}+"'


def _message(role: Role, opening: str) -> Step:
    rules = {
        r"\\.": KEEP,
        # A word may be cut in two where a line ends.
        rf'"(?<={LETTER}")(?<!\\."){_NEXT_STRING}(?={LETTER})': Step(OPAQUE),
        rf'"{_NEXT_STRING}': HIDE,
        '"': Step(GAP, leaves=True),
        r"\n": HAND_BACK,
    }
    for mark in "_&~":  # Each toolkit's mark for the key that picks a menu item.
        rules[rf"\({mark}\w\)"] = Step(GAP)
        rules[rf"{mark}(?<!\w.)(?=[^\Wa-z\d_]{LETTER}*+(?![\w;]))"] = HIDE
        rules[rf"{mark}(?<={LETTER}.)(?={LETTER}++(?!;))"] = Step(OPAQUE)
    return Step(GAP, enters=Mode(rules, apart=True, terse=True, role=role, refine=mask_string), opening=opening)


_ORIGINALS: Rules = {r'\n[ \t]*+msgid(?:_plural)?\s{0,80}+"': _message(Role.LITERAL, '\nmsgid "')}

scan = Mode(
    {
        r'\nmsgid ""[ \t]*+\nmsgstr': KEEP,  # The header.
        rf'"Language: {OTHER_LANGUAGE}': Step(enters=Mode(_ORIGINALS, GAP)),
        **_ORIGINALS,
        r'\n[ \t]*+msgstr(?:\[\d++\])?\s{0,80}+"': _message(Role.PROSE, '\nmsgstr "'),
    },
    GAP,
).scan
