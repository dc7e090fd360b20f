"""Cuts text into sentences and tokens as tagged corpora do, which keep hyphenated words and initials whole."""

import re
import unicodedata
from collections.abc import Iterator

from spell_engine.tagger.rules import TaggingRules

Token = re.Match[str]

_SPACES = r"\s\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_SIGNS = r"!-/:-@\[-`{-~\u00a1-\u00ac\u00ae-\u00b1\u00bb\u00bf\u2010-\u205e\u3001-\u3003।॥৷،؛؟۔"
_PICTURES = r"\u2190-\u2bff\U0001f000-\U0001faff"
_LETTER = f"[^{_SPACES}{_SIGNS}{_PICTURES}]"
_STOPS = frozenset(".?!।॥৷|؟۔。")
_CLOSERS = _STOPS | frozenset("\"'’”»)]}")
_BLANK_LINE = re.compile(r"(?>\r\n?|\n)[^\S\r\n]*+[\r\n]|\u2029")


class Splitter:
    def __init__(self, rules: TaggingRules) -> None:
        short, ending = _any_of([*rules.abbreviations, "Dr", "Mr", "Mrs"]), _any_of(rules.loose_endings)
        self._token = re.compile(
            rf"""(?=[^{_SPACES}]) (?:
                (?= {_LETTER}{{1,8}}+ \. ) (?: (?:{short}|[A-Z]) \.(?!\.) )++ (?: (?:{short}|[A-Z]) (?!{_LETTER}) )?
              | (?<![^\r\n\ufeff]) \d{{1,3}} \. (?=[ \t])  # the number of an item
              | https?:// [^\s<>"]* [\w/]
              | {_LETTER}++ (?:
                    (?: [-‐‑] | ['’] (?! (?<={_LETTER}{{3}}.) (?:{ending}) (?!{_LETTER}) )
                      | (?<=\d) [.,:/] (?=\d) | (?<=[A-Za-z0-9]) [.@_] (?=[A-Za-z0-9]) ) {_LETTER}++
                )*+ (?: (?<=\d) % )?
              | \( (?: \d{{1,2}} | [ivx]{{2,4}} | {_LETTER} ) \)
              | (?<=\S) (?: ['’"”]-? | - ) (?:{ending}) (?!{_LETTER})
              | [{_PICTURES}] [{_PICTURES}\u200d\ufe0f\U000e0020-\U000e007f]*+
              | \.\.++ | --++ | //++ | :-(?!\S) | .
            )""",
            re.VERBOSE,
        )

    def sentences(self, text: str) -> Iterator[list[Token]]:
        """A stop ends one, with the signs that touch it, and so does a blank line. A wrapped line does not."""
        start = 0
        for end in [*(gap.end() for gap in _BLANK_LINE.finditer(text)), len(text)]:
            sentence: list[Token] = []
            has_ended = False
            for token in self._token.finditer(text, start, end):
                if has_ended and not (token[0] in _CLOSERS and token.start() == sentence[-1].end()):
                    yield sentence
                    sentence, has_ended = [], False
                sentence.append(token)
                has_ended = has_ended or token[0] in _STOPS
            if sentence:
                yield sentence
            start = end


def _any_of(words: list[str]) -> str:
    """Longest first, in either Unicode form."""
    forms = {form for word in words for form in (word, unicodedata.normalize("NFC", word))}
    return "|".join(map(re.escape, sorted(forms, key=lambda form: (-len(form), form)))) or "(?!)"
