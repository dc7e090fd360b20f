"""How an OCR engine errs, in both directions: what it makes of true text, and what its output stands for."""

import re
from collections.abc import Iterator
from functools import lru_cache

from spell_engine.suggest.slips import LONGEST_EDIT, ErrorModel, edits
from spell_engine.words.language import Language

_NEVER_SEEN = -12.0

Undoings = dict[str, dict[str, float]]
"""By `site_name`: each true text that it has stood for, and the log of how often. The commonest come first."""

Variant = tuple[float, str]  # the log of its chance, and the text


def letter_runs(language: Language) -> re.Pattern[str]:
    return re.compile(f"[{language.letters}{language.joiners}]+")


def site_name(scanned: str, follows_letter: bool, precedes_letter: bool) -> str:
    """Letters change their shape at the ends of a word, and are misread in other ways there."""
    return f"{'_' if follows_letter else '^'}{scanned}{'_' if precedes_letter else '$'}"


class Channel:
    """The costs in `errors` are negative logs of an edit's probability at one site."""

    def __init__(self, language: Language, errors: dict[str, float], undoings: Undoings) -> None:
        self.errors, self.undoings = ErrorModel(errors), undoings
        letters = letter_runs(language)
        self.is_letter = lru_cache(2000)(lambda character: bool(letters.match(character)))
        self._sites: dict[str, dict[tuple[bool, bool], list[tuple[str, float]]]] = {}
        for site, found in undoings.items():
            self._sites.setdefault(site[1:-1], {})[site[0] == "_", site[-1] == "_"] = list(found.items())

    def variants(self, scanned: str, least: float, sides: tuple[bool, bool] = (False, False)) -> Iterator[Variant]:
        """With one misreading undone. `sides` says whether a letter touches the text at either end."""
        is_letter, length = [sides[0], *map(self.is_letter, scanned), sides[1]], len(scanned)
        for start in range(length + 1):
            for end in range(start, min(start + LONGEST_EDIT, length) + 1):
                if site := self._sites.get(scanned[start:end]):
                    for true, log_chance in site.get((is_letter[start], is_letter[end + 1]), ()):
                        if log_chance < least:
                            break
                        yield log_chance, scanned[:start] + true + scanned[end:]

    def joins(self, left: str, between: str, right: str, least: float) -> Iterator[Variant]:
        """With the space or mark that parts two words, or touches one, undone. It may take a letter with it."""
        cuts = (left, between, right), (left[:-1], left[-1:] + between, right), (left, between + right[:1], right[1:])
        for head, scanned, tail in cuts:
            if site := self._sites.get(scanned):
                for true, log_chance in site.get((self.is_letter(head[-1:]), self.is_letter(tail[:1])), ()):
                    if log_chance < least:
                        break
                    yield log_chance, head + true + tail

    def log_chance(self, true: str, scanned: str, sides: tuple[bool, bool] = (False, False)) -> float:
        """That the scanned text stands for the true one, by its letters alone."""
        total = 0.0
        for before, wrong, right, after in edits(scanned, true):
            follows = sides[0] if before == "^" else self.is_letter(before)
            precedes = sides[1] if after == "$" else self.is_letter(after)
            total += self.undoings.get(site_name(wrong, follows, precedes), {}).get(right, _NEVER_SEEN)
        return total
