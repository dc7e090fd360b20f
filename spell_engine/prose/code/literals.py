"""Tell a string that is written for people from one that is written for a program."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from spell_engine.prose.code.comments import mask_inline
from spell_engine.prose.scan import ESCAPE, OPAQUE, pattern

JUDGED = 400  # A string is judged by this much of it, so that a window's end has no say.
CONTEXT = 32  # How much of the code before it is looked at.

# What stands before a string that is no prose: as its prefix or tag, as a call, as the name it is given, as a command.
_PREFIXES = "b br rb css sql gql graphql html"
_CALLS = """
    re.compile re.match re.search re.sub re.split re.findall re.fullmatch RegExp Regex::new MustCompile Pattern.compile
    require import querySelector querySelectorAll execute exec eval system namedtuple strftime strptime
"""
_NAMES = """
    class className classes style d viewBox rel srcSet sizes transform transition fontFamily __slots__
    author authors maintainer __author__ __copyright__ copyright
"""
_COMMANDS = "from import sed awk grep jq trap eval -c -E -W"

_MACHINE_START = r"""(?x) \s*+ (?:
    (?: SELECT | INSERT | UPDATE | DELETE | CREATE | ALTER | DROP | WITH | PRAGMA | SET ) \s++ \S
  | select\ (?!an?\ |the\ ) .*\ from\ | insert\ into\ | (?:create|drop|alter)\ table\b
  | delete\ from\ | update\ \w++\ set\b
  | < (?! /? (?:a|b|i|em|strong) \b ) [A-Za-z!?/] [^>=]*+ (?: = | >\s*+< | >\ *+\n )
  | < (?: div | span | html | svg | p | li | td | h[1-6] ) \b
  | \#! | \^ | \(\? | [\[{] \s*+ ["\\] | use\ (?:strict|client|server) | (?i:lorem\ ipsum) | -----BEGIN
  | (?: npm | npx | yarn | pnpm | node | git | pip | python3? | cargo | docker | sudo | rm | mkdir | cd ) \ [-./a-z]
    (?! .*\ (?:the|is|not|be|failed)\b )
)"""
_OTHER_SCRIPT = r"[^\W\d\x00-\u024f]{2}|[\u0980-\u09ff]{2}"
_CHARACTER_CLASS = r"\[[^\[\]\s]*?[^\x00-\x7f]-[^\x00-\x7f]"
_WORD = rf"""(?<!\S)[("'“‘\[*]*+([A-Za-z][a-z]*+(?:{ESCAPE}?['’/-][A-Za-z][a-z]*+)*+)[)"'”’\].,:;!?…*]*+(?!\S)"""
# Neither a word nor code: numbers, fields, capitals, names and lone punctuation.
_NEUTRAL = rf"""(?<!\S)[("'“‘\[]*+(?:[\w.{OPAQUE}%-]++|[^\x00-\x7f]++|[:&/*])[)"'”’\].,:;!?…]*+(?!\S)"""
# Few messages lack all of these. Those of the second kind are as common in filler text and in other languages.
_TELLING_WORDS = """
    about after all already and any are be been before but by can cannot could did does each error expected failed for
    found from has have how if into invalid its missing more must new not of only or other out please should some than
    that the these this to too unable unexpected unknown up use using was we were what when which while will with
    without you your
"""
_SMALL_WORDS = "a an as at do in is it no on so"
_LONG = 6  # A string of this many words is expected to have a telling one.
_SHORTEST_MEAN_LENGTH = 5.5


def is_for_a_program(before: str, after: str) -> bool:
    """Whether the code on either side of a string's quotes shows it to be a key, a pattern, bytes or the like."""
    backwards = before[::-1]  # Matching this needs no search.
    is_key = pattern(r"[ \t]*+(?::|=(?!=))").match(after) and pattern(r"[ \t]*+(?:[\n{,]|$)").match(backwards)
    is_index = after.startswith("]") and pattern(r"\[[\w\])]").match(backwards)
    return bool(is_key or is_index or _machine_context().match(backwards))


@lru_cache(maxsize=256)  # Messages come again and again, and an edit rescans the strings round it.
def reads_like_prose(source: str, unescape: Callable[[str], str]) -> bool:
    if not source.isascii() and pattern(_OTHER_SCRIPT).search(source):
        return not pattern(_CHARACTER_CLASS).search(source)
    source = source.replace("\u00a0", " ")
    if " " not in source or pattern(_MACHINE_START).match(source):
        return False
    # A help text may open with a heading, or go on to commands.
    return any(_has_words(mask_inline(unescape(paragraph))) for paragraph in source.lstrip().split("\n\n")[:2])


def _has_words(text: str) -> bool:
    words, pieces = pattern(_WORD).findall(text), len(text.split())
    if pieces < 2 or max(map(len, words), default=0) < 3:
        return False
    code = pieces > len(words) and len(pattern(_NEUTRAL).sub("", pattern(_WORD).sub("", text)).split())
    if code * 2 >= len(words):
        return False
    different = set(map(str.lower, words))
    small = len(different & _set_of(_SMALL_WORDS))
    if len(words) > 1 and (different & _set_of(_TELLING_WORDS) or small > (len(words) >= _LONG)):
        return True
    # Other languages have short words of their own.
    if words[0].istitle() and text.lstrip().startswith(words[0]) and max(map(len, words)) > 3:
        return len(words) < _LONG or sum(len(word) < 4 for word in different) - small < len(words) / 4
    # Lists of names, commands and test data have short words, or signs among them.
    letters = "".join(words)
    is_plain = 1 < len(words) < _LONG and not code and letters.isalpha()
    return is_plain and len(letters) >= _SHORTEST_MEAN_LENGTH * len(words)


@cache
def _set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


@cache
def _machine_context() -> re.Pattern[str]:
    prefixes, calls, names, commands = (
        "|".join(map(re.escape, words[::-1].split())) for words in (_PREFIXES, _CALLS, _NAMES, _COMMANDS)
    )
    assigned = rf"""[{{\[]? ?[=:] ?["']?(?:{names})"""
    return re.compile(rf"(?:{prefixes}|[rf]{{0,2}}+(?:\((?:{calls})|{assigned}| (?:{commands})))(?!\w)")
