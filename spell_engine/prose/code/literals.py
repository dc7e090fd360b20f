"""Tell a string that is written for people from one that is written for a program."""

import re
from collections.abc import Callable
from functools import lru_cache

from spell_engine.prose.code.comments import mask_inline
from spell_engine.prose.placeholders import pattern
from spell_engine.prose.scan import ESCAPE, OPAQUE

JUDGED = 400  # A string is judged by this much of it, so that a window's end has no say.
CONTEXT = 32  # How much of the code before it is looked at.

# These two are matched against the code before a string, which is reversed so that no search is needed.
_MACHINE_CALLS = (
    "re.compile re.match re.search re.sub re.split re.findall re.fullmatch RegExp Regex::new MustCompile "
    "Pattern.compile require import querySelector querySelectorAll execute exec eval system namedtuple strftime strptime"
)
_MACHINE_NAMES = (
    "class className classes style d viewBox rel srcSet sizes transform transition fontFamily "
    "author authors maintainer __author__ __copyright__ copyright __slots__"
)
_MACHINE_WORDS = "from import sed awk grep jq trap eval -c -e -E"
_MACHINE_START = r"""(?x) \s*+ (?:
    (?: SELECT | INSERT | UPDATE | DELETE | CREATE | ALTER | DROP | WITH | PRAGMA | SET ) \s++ \S
  | select\ .*\ from\ | insert\ into\ | (?:create|drop|alter)\ table\ | delete\ from\ | update\ \w++\ set\b
  | < (?! /? (?:a|b|i|em|strong) \b ) [A-Za-z!?/] [^>]*+ (?: = | >\s*+< | >\s*+\n ) | <(?:div|span|html|svg|p|li|td|h[1-6])\b
  | \#! | \^ | \(\? | [\[{] \s*+ ["\\] | use\ (?:strict|client|server) | (?i:lorem\ ipsum) | -----BEGIN
  | (?: npm | npx | yarn | pnpm | node | git | pip | python3? | cargo | docker | sudo | rm | mkdir | cd ) \ [-./a-z]
)"""
_OTHER_SCRIPT = r"[^\W\d\x00-\u024f]{2}|[\u0980-\u09ff]{2}"
_CHARACTER_CLASS = r"\[[^\]\s]*?[^\x00-\x7f]-[^\x00-\x7f]"
_WORD = rf"""(?<!\S)[("'“‘\[*]*+([A-Za-z][a-z]*+(?:{ESCAPE}?['’/-][A-Za-z][a-z]*+)*+)[)"'”’\].,:;!?…*]*+(?!\S)"""
# Neither a word nor code: numbers, fields, capitals, names and lone punctuation.
_NEUTRAL = rf"""(?<!\S)[("'“‘\[]*+(?:[\w.{OPAQUE}%-]++|[^\x00-\x7f]++|[:&/])[)"'”’\].,:;!?…]*+(?!\S)"""
_SMALL_WORDS = frozenset(
    "a about after all already an and are as at be been before but by can cannot could did do does error expected failed "
    "for found from has have if in into invalid is it missing more must no not of on only or please should so than that "
    "the this to too unable unexpected unknown was we were when while will with without you your".split()
)
_SHORTEST_MEAN_LENGTH = 5.5


def is_for_a_program(before: str, after: str) -> bool:
    """Whether the code on either side of a string's quotes shows it to be a key, a pattern, bytes or the like."""
    if pattern(_machine_context()).match(before[::-1]):
        return True
    is_key = pattern(r"[ \t]*+(?::|=(?!=))").match(after) and pattern(r"[ \t]*+(?:[\n{,]|$)").match(before[::-1])
    return bool(is_key or (after.startswith("]") and pattern(r"\[[\w\])]").match(before[::-1])))


@lru_cache(maxsize=1)
def _machine_context() -> str:
    def backwards(names: str) -> str:
        return "|".join(re.escape(name[::-1]) for name in names.split())

    return (
        rf"(?:r?br?|ssc|lqs|lqg|lmth|\w++\.delyts)(?!\w)|[rf]{{0,2}}+(?:\((?:{backwards(_MACHINE_CALLS)})"
        rf"""|[{{\[]? ?[=:] ?["']?(?:{backwards(_MACHINE_NAMES)})| (?:{backwards(_MACHINE_WORDS)}))(?!\w)"""
    )


@lru_cache(maxsize=256)
def reads_like_prose(source: str, unescape: Callable[[str], str]) -> bool:
    if not source.isascii() and pattern(_OTHER_SCRIPT).search(source):
        return not pattern(_CHARACTER_CLASS).search(source)
    if " " not in source or pattern(_MACHINE_START).match(source):
        return False
    text = mask_inline(unescape(source))
    words = pattern(_WORD).findall(text)
    others = len(text.split()) - len(words)
    if not words or others + len(words) < 2:
        return False
    code = others and len(pattern(_NEUTRAL).sub("", pattern(_WORD).sub("", text)).split())
    if code * 2 >= len(words):
        return False
    if len(words) > 1 and not _SMALL_WORDS.isdisjoint(map(str.lower, words)):
        return max(map(len, words)) > 3
    if words[0].istitle() and text.lstrip().startswith(words[0]):
        return len(words[0]) > 3 or len(words) > 2
    # Lists of names, commands and test data have short words, or signs among them.
    letters = "".join(words)
    return len(words) > 1 and not code and letters.isalpha() and len(letters) >= _SHORTEST_MEAN_LENGTH * len(words)
