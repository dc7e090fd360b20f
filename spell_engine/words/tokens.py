"""Cutting prose into words, punctuation and things that are not words.

Invariant: time is linear in the text, whatever it holds.
"""

import re
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

from spell_engine.errors import ShuddhoError
from spell_engine.words.language import Language

LONGEST_WORD = 48
TOKENS_REMEMBERED = 30_000


class Mark(IntEnum):
    """What stands in a sentence but is no word of the lexicon. Word ids start after these."""

    NOTHING = 0
    UNKNOWN = 1
    NAME = 2
    STOP = 3
    COMMA = 4
    QUOTE = 5
    OPEN = 6
    CLOSE = 7
    HYPHEN = 8
    PAUSE = 9
    NUMBER = 10
    OTHER = 11


FIRST_WORD = len(Mark)
UNKNOWN = int(Mark.UNKNOWN)  # for loops over words, in which finding an enum's member is much of the work

_PUNCTUATION = {
    sign: mark
    for signs, mark in [
        (".!?…।॥৷؟۔", Mark.STOP),
        (",،", Mark.COMMA),
        ("\"'‘’“”„«»‹›`", Mark.QUOTE),
        ("([{", Mark.OPEN),
        (")]}", Mark.CLOSE),
        ("-‐‑/", Mark.HYPHEN),
        (":;؛–—―|", Mark.PAUSE),
    ]
    for sign in signs
}
_INVISIBLE = r"\s\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
_PATH = r"[A-Za-z0-9_.@/\\~+%=&#$-]"
# URLs; UUIDs; options, tags, variables and rooted paths; identifiers, addresses, file names and other paths.
_TECHNICAL = rf"""
    (?<![A-Za-z0-9+.-]) (?: [A-Za-z][A-Za-z0-9+.-]*+:// | www\. | mailto: | data:\w+/ ) [^\s<>"”]*+
  | (?<!{_PATH}) (?:
        [0-9A-Fa-f]{{8}} (?:-[0-9A-Fa-f]{{4}}){{3}} -[0-9A-Fa-f]{{12}}
      | (?<![^\s(\[\"'“‘`]) (?: --[A-Za-z] | [#$%@\\][A-Za-z] | [.~]{{0,2}}/[A-Za-z.] | \.[a-z] ) {_PATH}*+
      | (?= [A-Za-z0-9+-]*+ (?: [_@\\=] | \.[A-Za-z] | /[\w+-]*+ (?: / | \.[A-Za-z] ) ) )
        {_PATH}+ (?<!\.)
    )
"""


def token_for(mark: Mark) -> str:
    """One that no text yields."""
    return " " * (1 + mark)


class Tokenizer:
    def __init__(self, languages: Sequence[Language]) -> None:
        self._languages = languages
        letters = "".join(language.letters for language in languages)
        words = "|".join(language.word.pattern for language in languages)
        signs = re.escape("".join(_PUNCTUATION))
        # Most tokens are plain words and signs before a space, and need not be tried as anything else.
        plain = "[A-Za-z]++(?=[ ,])|" if any(language.word.fullmatch("aZ") for language in languages) else ""
        # Taking the space along spares trying every kind of token at it.
        self._token = re.compile(
            rf" ?+({plain}[,.](?= )|(?=[!-~])(?x:{_TECHNICAL})"
            rf"|[A-Za-z]*+\d[\d{letters}]*+(?:[.,:'’]\d[\d{letters}]*+|['’]s\b)*+"
            rf"|{words}|\.++|-++|[{signs}]|[^{_INVISIBLE}\d{letters}{signs}]++)"
        )
        self.classify = lru_cache(TOKENS_REMEMBERED)(self._classify)

    def tokens(self, text: str) -> list[str]:
        return self._token.findall(text)

    def spans(self, text: str) -> list[tuple[int, int]]:
        return [token.span(1) for token in self._token.finditer(text)]

    def main_language(self, text: str) -> Language:
        languages = Counter(kind for kind in map(self.classify, self.tokens(text)) if isinstance(kind, Language))
        if not languages:
            raise ShuddhoError("the text holds no word of a language that has a pack; name yours with --pack")
        return languages.most_common(1)[0][0]

    def _classify(self, token: str) -> Language | Mark:
        """The language whose word this is, or else what kind of thing it is."""
        if token[0] == " ":
            return Mark(len(token) - 1)
        if token[0].isdigit():
            return Mark.NUMBER
        for language in self._languages:
            if language.word.fullmatch(token):
                return language
        if token.startswith("--") and not token.strip("-"):
            return Mark.PAUSE
        return _PUNCTUATION.get(token.rstrip(".") or ".", Mark.OTHER)
