"""Counts how scanned lines differ from the true ones, and misreads clean text in the same ways."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import exp, log
from random import Random
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from spell_engine.ocr.channel import Channel, Undoings, letter_runs, site_name
from spell_engine.suggest.slips import LONGEST_EDIT, edit_sites, edits
from spell_engine.training.ocr.pairs import Pair
from spell_engine.words.language import Language
from spell_engine.words.rules import composed

_DISCOUNT = 0.7  # An edit that was seen once is mostly luck.
_LEAST_EFFECT = 0.3  # nats
_RAREST_UNDOING = -10.5
_UNSEEN_RATE = 0.0004  # a letter
_BURSTS = 0.7  # The shape of a gamma distribution: a word with one misreading is likelier to have another.

_Sites = dict[tuple[str, str, str], float]  # how often some text stands between two neighbours


class Stretch(NamedTuple):
    """Words that were read as one, with where they start in the scanned line."""

    start: int
    scanned: str
    true: str


def stretches(pair: Pair) -> Iterator[Stretch]:
    """The pair cut at each space that both sides have in the same place."""
    scanned, true = pair
    start = true_start = 0
    for block in Levenshtein.opcodes(scanned, true).as_matching_blocks():
        at = block.a - 1
        while (at := scanned.find(" ", at + 1, block.a + block.size)) >= 0:
            true_at = at - block.a + block.b
            yield Stretch(start, scanned[start:at], true[true_start:true_at])
            start, true_start = at + 1, true_at + 1
    yield Stretch(start, scanned[start:], true[true_start:])


def learn_channel(pairs: Iterable[Pair], language: Language) -> Channel:
    letters = letter_runs(language)
    slips: Counter[tuple[str, str, str, str]] = Counter()
    true_words: Counter[str] = Counter()
    scanned_words: Counter[str] = Counter()

    def edge(character: str, end: str) -> str:
        return character if letters.match(character) else end

    for pair in pairs:
        scanned, true = map(composed, pair)
        true_words.update(true.split())
        scanned_words.update(scanned.split())
        for stretch in stretches(Pair(scanned, true)):
            for before, source, target, after in edits(stretch.true, stretch.scanned):
                if max(len(source), len(target)) <= LONGEST_EDIT and not any(map(str.isdigit, source + target)):
                    slips[edge(before, "^"), source, target, edge(after, "$")] += 1

    def sites_in(words: Counter[str], wanted: set[str]) -> _Sites:
        sites: _Sites = defaultdict(float)
        for word, count in words.items():
            # Each word brings the space on either side, whose far neighbour is taken for any letter.
            for _, before, text, after in edit_sites(f"_ {word} _"):
                if text in wanted and "_" not in text and before != "^" and after != "$" and (text or before != "_"):
                    share = 0.5 if text == " " else float(bool(text) or after != "_")
                    sides = (side if side == "_" else edge(side, end) for side, end in ((before, "^"), (after, "$")))
                    sites[next(sides), text, next(sides)] += count * share
        return sites

    errors = _costs(slips, sites_in(true_words, {slip[1] for slip in slips}))
    return Channel(language, errors, _undoings(slips, sites_in(scanned_words, {slip[2] for slip in slips})))


def _costs(slips: Counter[tuple[str, str, str, str]], sites: _Sites) -> dict[str, float]:
    """In the form that `ErrorModel` reads."""
    beside: dict[str, dict[tuple[str, str], float]] = defaultdict(lambda: defaultdict(float))
    for (before, true, after), count in sites.items():
        for neighbours in (("", ""), (before, ""), ("", after)):
            beside[true][neighbours] += count
    seen: dict[tuple[str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
    for (before, true, scanned, after), count in slips.items():
        seen[true, scanned].update(dict.fromkeys((("", ""), (before, ""), ("", after)), count))
    table = {}
    for (true, scanned), counts in seen.items():
        edit, rate = f"{true}>{scanned}", (counts["", ""] - _DISCOUNT) / (beside[true]["", ""] + 20)
        table[edit] = round(-log(rate), 1)
        for (before, after), chances in beside[true].items():
            effect = log((rate * chances + 1) / (counts[before, after] + 1))
            if (before or after) and abs(effect) > _LEAST_EFFECT and counts["", ""] > 2 and "_" not in (before, after):
                table[f"{before}<{edit}" if before else f"{edit}>{after}"] = round(effect, 1)
    return table


def _undoings(slips: Counter[tuple[str, str, str, str]], sites: _Sites) -> Undoings:
    chances: dict[str, float] = defaultdict(float)
    for (before, scanned, after), count in sites.items():
        chances[site_name(scanned, before != "^", after != "$")] += count
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for (before, true, scanned, after), count in slips.items():
        seen[site_name(scanned, before != "^", after != "$")][true] += count
    return {
        site: {
            true: round(log_chance, 1)
            for true, count in counts.most_common()
            if (log_chance := log((count - _DISCOUNT) / (max(chances[site], counts.total()) + 3))) > _RAREST_UNDOING
        }
        for site, counts in seen.items()
    }


class Misreader:
    def __init__(self, channel: Channel, seed: int) -> None:
        self._channel, self._random = channel, Random(seed)
        self._ways: dict[str, list[str]] = defaultdict(list)
        for name in channel.errors.table:
            # The other entries are what a neighbouring letter adds.
            if name.count(">") == 1 and "<" not in name:
                true, scanned = name.split(">")
                self._ways[true].append(scanned)
        self._chances = lru_cache(200_000)(self._site_chances)

    def misread(self, line: str, noise: float = 1.0) -> str:
        """With `noise` times as many errors as the scans had that the channel was learnt from."""
        random, text = self._random, composed(line)
        sides = [one if self._channel.is_letter(one) else "" for one in f" {text} "]
        pieces, at, heat = [], 0, 0.0
        while at < len(text):
            if not at or text[at] == " ":
                heat = noise * random.gammavariate(_BURSTS, 1 / _BURSTS)
            luck, piece, length = random.random() / (heat + 1e-9), text[at], 1
            for end in range(at, min(at + LONGEST_EDIT, len(text)) + 1):
                if text[at:end] in self._ways:
                    total, chances = self._chances(sides[at] or "^", text[at:end], sides[end + 1] or "$")
                    if luck < total:
                        (scanned,) = random.choices(self._ways[text[at:end]], chances)
                        piece, length = (scanned, end - at) if end > at else (scanned + text[at], 1)
                        break
                    luck -= total
            else:
                if sides[at + 1] and luck < _UNSEEN_RATE * heat:
                    piece = self._any_misreading(piece, sides)
            pieces.append(piece)
            at += length
        return " ".join("".join(pieces).split())

    def _any_misreading(self, letter: str, letters: list[str]) -> str:
        """No sample shows every misreading, least of all those of a bad scan. `letters` is empty at other signs."""
        other = self._random.choice(letters).lower()
        return self._random.choice([other, other, other, other + letter])

    def _site_chances(self, before: str, true: str, after: str) -> tuple[float, list[float]]:
        chances = [exp(-self._channel.errors.edit_cost(before, true, one, after)) for one in self._ways[true]]
        return sum(chances), chances
