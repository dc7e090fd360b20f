"""The message of a commit or a tag, as Git and Jujutsu hand it to an editor."""

from spell_engine.prose.markup.common import BLANK_LINE, BULLETS, CODE_SPANS, FENCED_CODE, FILE_START, PARAGRAPHS
from spell_engine.prose.markup.lexer import BREAK, ITEM, Mode, Step, skip_to
from spell_engine.prose.markup.masks import GAP

_TRAILERS = r"[A-Za-z]++(?:-[A-Za-z]++)++|(?i:fixes|closes|resolves|refs?|see|cc|link|bug|issue|pr|author|reviewers?)"
_SCOPE = r"[\w./-]++(?:\([^()\n]{0,80}+\))?!?: |\[[^\]\n]{0,80}+\]"  # “feat(parser): ” or “[parser]”
_SCISSORS = r"\n(?:\S -++ >8 -++|JJ: ignore-rest|diff --git |-----BEGIN )"

scan = Mode(
    {
        _SCISSORS: skip_to("(?!)", opening="\ndiff --git "),
        # Git can be set to take any of these signs for its comments.
        r"\n(?:#|JJ:|[;@!$%^&|:](?![^ \t\n])).*": Step(GAP),
        rf"{FILE_START}Merge (?:branch|tag|commit|pull request|remote-tracking) .*": BREAK,
        rf"{FILE_START}(?:(?:fixup|squash|amend)! )?(?:{_SCOPE})++": ITEM,
        r"\nBREAKING[ -]CHANGE: ": ITEM,
        rf"\n(?:{_TRAILERS}): .*(?:\n[ \t]++\S.{{0,200}}+){{0,3}}+": BREAK,
        # Quoted code or output, unless it is a list.
        r"\n[ \t]*+\n(?: {4}|\t)[ \t]*+(?![-*+] |\d++[.)] )(?=\S)": skip_to(BLANK_LINE, GAP, "\n\n\n\tx", peeks=True),
        **PARAGRAPHS,
        **FENCED_CODE,
        **BULLETS,
        FILE_START: ITEM,  # The subject.
        **CODE_SPANS,
    }
).scan
