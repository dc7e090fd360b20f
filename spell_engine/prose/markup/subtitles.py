"""SubRip and WebVTT. Only what follows a timing is a cue's text, so headers, names, notes and styles are skipped."""

from spell_engine.prose.markup.common import BLANK_LINE, ENTITIES
from spell_engine.prose.markup.lexer import BREAK, HAND_BACK, HIDE, Mode, Step
from spell_engine.prose.markup.masks import GAP

_TIMING = r"\n[ \t]*+[\d:.,]++[ \t]*+-->.*"
_CUE = Mode(
    {
        BLANK_LINE: HAND_BACK,
        _TIMING: BREAK,
        r"\n[ \t]*+(?:<[ibu]>)?[-–—](?!-)": BREAK,  # Another speaker.
        r"<v[ .][^<>\n]{0,200}+>": BREAK,
        r"<br ?/?>": Step(GAP),
        r"</?\w[^<>\n]{0,200}+>": HIDE,
        r"\{(?:\\[^{}\n]{0,200}+|/?[ibu])\}": HIDE,
        r"\\[Nnh]": Step(GAP),
        **ENTITIES,
    },
    apart=True,
)

scan = Mode({_TIMING: Step(enters=_CUE, opening="\n0 -->")}, GAP).scan
