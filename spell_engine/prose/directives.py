"""The comments by which a document silences findings, such as `shuddho:ignore WORD`."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from spell_engine.prose.scan import pattern


class Action(StrEnum):
    IGNORE = "ignore"
    DISABLE_LINE = "disable-line"
    DISABLE_NEXT_LINE = "disable-next-line"
    DISABLE = "disable"
    ENABLE = "enable"
    NONE = "none"  # One of cspell's that means nothing here, but is no prose either.


class Directive(NamedTuple):
    start: int
    end: int
    action: Action
    words: tuple[str, ...]

    def shifted(self, offset: int) -> Directive:
        return self._replace(start=self.start + offset, end=self.end + offset)


_ACTIONS = {action.value: action for action in Action} | {
    "disable-next": Action.DISABLE_NEXT_LINE,
    **dict.fromkeys(("word", "words", "ignoreword", "ignorewords", "ignore-word", "ignore-words"), Action.IGNORE),
}
# Between backticks, a directive is spoken of and not given.
_DIRECTIVE = (
    r"(?i)(?<![\w`])(?:(?:shuddho|cspell|spell-?checker)::?(?P<gap>[ \t]*)(?P<action>[a-z][a-z-]*+)|LocalWords:)"
    r"(?P<words>(?:(?!-->|\*/|\*\)|-\}|#\}|#>)[^\r\n\"\\`]){0,1000}+)"
)
_HINT = r":(?<=(?ai:uddho|spell|ecker|words):)"
_SEPARATOR = r"[\s,;،]+"


def directives_in(source: str) -> Iterator[Directive]:
    # Nearly every text has none, and a search that starts from the colon is many times quicker.
    if not pattern(_HINT).search(source):
        return
    for match in pattern(_DIRECTIVE).finditer(source):
        action = _ACTIONS.get((match["action"] or Action.IGNORE).lower(), Action.NONE)
        is_sentence = match["gap"] and (action is Action.NONE or _reads_on(action, match["words"]))
        if not is_sentence:
            yield Directive(*match.span(), action, tuple(filter(None, pattern(_SEPARATOR).split(match["words"]))))


def _reads_on(action: Action, rest: str) -> bool:
    """As in a commit's subject: “shuddho: disable the scan for large folders”."""
    return action in (Action.DISABLE, Action.ENABLE) and bool(rest.strip()) and not rest.lstrip().startswith("--")
