"""Reading a language's rule files, and the rewrite rules that fill them."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from spell_engine.errors import PackError

# NFC splits these letters into a base and a nukta, but to a writer each is one letter.
_NUKTA_LETTERS = {
    unicodedata.normalize("NFD", letter): letter
    for letter in map(chr, [*range(0x958, 0x960), 0x9DC, 0x9DD, 0x9DF, 0xA33, 0xA36, 0xB5C, 0xB5D])
}
_NUKTA_PAIR = re.compile("|".join(_NUKTA_LETTERS))


def composed(text: str) -> str:
    """The one form, among canonically equivalent ones, in which rules and packs are written."""
    if text.isascii():
        return text
    return _NUKTA_PAIR.sub(_as_one_letter, unicodedata.normalize("NFC", text))


def _as_one_letter(pair: re.Match[str]) -> str:
    return _NUKTA_LETTERS[pair[0]]


@contextmanager
def rule_file(path: Path) -> Iterator[dict[str, Any]]:
    """A TOML file's contents. A fault met while reading or compiling them names the file."""
    try:
        yield tomllib.loads(composed(path.read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise PackError(f"cannot read {path}: {error.strerror}") from error
    except KeyError as error:
        raise PackError(f"{path}: {error} is missing") from error
    except (ValueError, TypeError) as error:
        raise PackError(f"{path}: {error}") from error


def refuse_other_keys(table: dict[str, Any], known: set[str]) -> None:
    """A mistyped key would switch its rules off without a sign."""
    if others := sorted(table.keys() - known):
        raise ValueError(f"unknown key {others[0]!r}; the keys are {', '.join(sorted(known))}")


def compiled(pattern: str, sets: dict[str, str]) -> re.Pattern[str]:
    """`{Name}` in the pattern stands for that set of letters."""
    try:
        return re.compile(re.sub(r"\{([A-Z]\w*)\}", lambda name: f"[{sets[name[1]]}]", pattern), re.MULTILINE)
    except re.error as error:
        raise ValueError(f"bad pattern {pattern!r}: {error.msg}") from error


class Rewrite(NamedTuple):
    find: re.Pattern[str]
    replace: str
    why: str = ""

    def each_place(self, word: str) -> list[str]:
        """The word rewritten at one place at a time."""
        if not self.find.search(word):
            return []
        is_literal = "\\" not in self.replace  # `expand` parses its template at each call.
        return [
            word[: place.start()] + (self.replace if is_literal else place.expand(self.replace)) + word[place.end() :]
            for place in self.find.finditer(word)
        ]


def rewrites(rows: Iterable[list[str]], sets: dict[str, str]) -> list[Rewrite]:
    """Rows of `[find, replace]` or `[find, replace, why]`."""
    rules = [Rewrite(compiled(find, sets), *rest) for find, *rest in rows]
    for rule in rules:
        try:
            rule.find.sub(rule.replace, "")
        except re.error as error:
            raise ValueError(f"bad replacement {rule.replace!r}: {error.msg}") from error
    return rules


def rewritten(text: str, rules: Iterable[Rewrite]) -> str:
    for rule in rules:
        text = rule.find.sub(rule.replace, text)
    return text


def all_rewritten(words: Sequence[str], rules: Sequence[Rewrite]) -> list[str]:
    """One pass of each rule over all the words, one a line: a call for each word is mostly overhead."""
    if not rules:
        return list(words)
    results = rewritten("\n".join(words), rules).split("\n")
    # A rule that can match a line break has run two words together.
    return results if len(results) == len(words) else [rewritten(word, rules) for word in words]
