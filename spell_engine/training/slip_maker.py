"""Misspells a word as people do: by a language's keyboards and sounds, or by a learned error model."""

from collections import defaultdict
from functools import cache
from itertools import accumulate
from math import exp
from random import Random

from spell_engine.suggest.slips import ErrorModel, edit_sites
from spell_engine.words.language import Language


class SlipMaker:
    def __init__(self, language: Language, alphabet: str, random: Random, errors: ErrorModel | None = None) -> None:
        self._alphabet, self._random, self._errors = alphabet, random, errors
        self._rules = [*language.by_ear, *language.nonstandard]
        self._near_keys = _near_keys(language.keyboards)
        self._typed_for: dict[str, list[str]] = defaultdict(list)
        for edit in errors.table if errors else ():
            if "<" not in edit and edit.count(">") == 1:
                meant, typed = edit.split(">")
                self._typed_for[meant].append(typed)
        self._weighted_edits = cache(self._edits_at)

    def misspelt(self, word: str) -> str:
        """With one slip, or at times two or three."""
        slips = self._random.choices((1, 2, 3), (80, 16, 4))[0] if len(word) > 4 else 1
        for _ in range(slips):
            word = (self._as_learned if self._errors and self._random.random() < 0.6 else self.by_rule)(word) or word
        return word

    def gibberish(self) -> str:
        return "".join(self._random.choices(self._alphabet, k=self._random.randint(4, 12)))

    def by_rule(self, word: str) -> str:
        random = self._random
        at = random.randrange(len(word))
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        near = random.choice(self._near_keys.get(letter) or self._alphabet)
        anything = random.choice(self._alphabet)
        slips = {
            head + tail: 22,
            head + near + tail: 16,
            head + near + letter + tail: 5,
            head + letter + near + tail: 5,
            head + letter + letter + tail: 5,
            head + tail[:1] + letter + tail[1:]: 12,
            head + anything + tail: 4,
            head + letter + anything + tail: 3,
        }
        if random.random() < 0.35 and (by_ear := [slip for rule in self._rules for slip in rule.each_place(word)]):
            return random.choice(by_ear)
        return random.choices(list(slips), list(slips.values()))[0]

    def _as_learned(self, word: str) -> str:
        sites = [
            (start, start + len(meant), *self._weighted_edits(before, meant, after))
            for start, before, meant, after in edit_sites(word)
            if meant in self._typed_for
        ]
        if not sites:
            return word
        start, end, typed, weights = self._random.choices(sites, [site[3][-1] for site in sites])[0]
        return word[:start] + self._random.choices(typed, cum_weights=weights)[0] + word[end:]

    def _edits_at(self, before: str, meant: str, after: str) -> tuple[list[str], list[float]]:
        assert self._errors
        typed = self._typed_for[meant]
        return typed, list(accumulate(exp(-self._errors.edit_cost(before, meant, one, after)) for one in typed))


def _near_keys(keyboards: list[list[str]]) -> dict[str, str]:
    """For each letter, those on the keys around it and under the same key, as often as each is likely."""
    near: dict[str, str] = defaultdict(str)
    for rows in keyboards:
        height = len(rows) // 2
        keys = {
            (*divmod(row, height), column): letter
            for row, letters in enumerate(rows)
            for column, letter in enumerate(letters)
        }
        for (shift, row, column), letter in keys.items():
            beside = [(shift, row, column - 1), (shift, row, column + 1), (1 - shift, row, column)] * 3
            around = [
                (shift, row - 1, column),
                (shift, row - 1, column + 1),
                (shift, row + 1, column - 1),
                (shift, row + 1, column),
            ]
            near[letter] += "".join(keys.get(key, "") for key in beside + around).replace(" ", "").replace(letter, "")
    return near
