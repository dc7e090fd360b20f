"""SubRip and WebVTT. Only what follows a timing is a cue's text, so headers, names, notes and styles are skipped."""

from spell_engine.prose.markup.common import ENTITIES, OTHER_LANGUAGE
from spell_engine.prose.markup.lexer import BREAK, HAND_BACK, HIDE, Mode, Step
from spell_engine.prose.markup.masks import GAP, SIGN

_TIMING = r"\n[ \t]*+[\d:.,]++[ \t]*+-->.*"
_CUE = Mode(
    {
        r"\n(?=\n|[ \t]++\n(?:NOTE|.*+\n.{0,40}-->))": HAND_BACK,  # A line of spaces may be a part of a cue.
        _TIMING: BREAK,
        r"\n[ \t]*+(?:<[ibu]>)?[-–—](?!-)": BREAK,  # Another speaker.
        r"<v[ .][^<>\n]{0,200}+>": BREAK,
        rf"<lang {OTHER_LANGUAGE}[^<>\n]{{0,40}}+>[^<\n]{{0,400}}+": Step(SIGN),
        r"<br ?/?>": Step(GAP),
        r"</?\w[^<>\n]{0,200}+>": HIDE,
        r"\{(?:\\[^{}\n]{0,200}+|/?[ibu])\}": HIDE,
        r"\\[Nnh]": Step(GAP),
        **ENTITIES,
    },
    apart=True,
)

scan = Mode({_TIMING: Step(enters=_CUE, opening="\n0 -->")}, GAP).scan
