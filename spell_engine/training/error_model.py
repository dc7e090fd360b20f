"""Learns the costs of slips from real misspellings, filled out with those that keyboards and sounds predict."""

from collections import defaultdict
from collections.abc import Sequence
from math import log
from random import Random
from typing import NamedTuple

from spell_engine.suggest.slips import LONGEST_EDIT, ErrorModel, edit_sites, edits
from spell_engine.training.examples import read_examples
from spell_engine.training.recipe import Source
from spell_engine.training.slip_maker import SlipMaker
from spell_engine.words.language import Language
from spell_engine.words.tokens import Tokenizer

_MADE_PAIRS = 60_000
_LEAST_EFFECT = 0.35  # nats; a neighbouring letter that changes a cost by less is not kept


class Pair(NamedTuple):
    typed: str
    meant: str
    weight: float


def keys_in(text: str, language: Language, tokenizer: Tokenizer) -> str:
    """The keys of the words in `text`, with a space between."""
    return " ".join(language.key(token) for token in tokenizer.tokens(text) if tokenizer.classify(token) is language)


def real_pairs(sources: list[Source], language: Language) -> list[Pair]:
    tokenizer = Tokenizer([language])
    pairs = (
        Pair(
            keys_in(text[error.start : error.end], language, tokenizer),
            keys_in(error.right, language, tokenizer),
            source.weight,
        )
        for source in sources
        for text, errors in read_examples(source.path)
        for error in errors
    )
    return [pair for pair in pairs if pair.typed and pair.meant and pair.typed != pair.meant]


def learn_error_model(
    real: list[Pair], words: Sequence[str], language: Language, alphabet: str, random: Random
) -> ErrorModel:
    """`words` are right ones, commonest first."""
    maker = SlipMaker(language, alphabet, random)
    weight = max(0.4 * sum(pair.weight for pair in real), 4000) / _MADE_PAIRS
    chosen = random.choices(words, [1 / (rank + 300) for rank in range(len(words))], k=_MADE_PAIRS)
    made = [Pair(maker.by_rule(word), word, weight) for word in chosen]

    # Sites and slips are counted alone, with the letter before, and with the letter after.
    sites: dict[tuple[str, str, str], float] = defaultdict(float)
    slips: dict[tuple[str, str, str, str], float] = defaultdict(float)
    for typed, meant, weight in real + made:
        if 0 < len(found := edits(meant, typed)) <= 3:
            for _, before, source, after in edit_sites(meant):
                for left, right in (("", ""), (before, ""), ("", after)):
                    sites[left, source, right] += weight
            for before, source, target, after in found:
                if max(len(source), len(target)) <= LONGEST_EDIT:
                    for left, right in (("", ""), (before, ""), ("", after)):
                        slips[left, source, target, right] += weight

    contexts: dict[str, list[tuple[str, str, float]]] = defaultdict(list)
    for (left, source, right), count in sites.items():
        if left or right:
            contexts[source].append((left, right, count))
    table = {}
    for (left, source, target, right), count in slips.items():
        is_simple = max(len(source), len(target)) == 1 or source == target[::-1]
        if not left and not right and (is_simple or count >= 2.5):
            rate = count / (sites["", source, ""] + 15)
            table[f"{source}>{target}"] = round(-log(rate), 1)
            for before, after, chances in contexts[source]:
                effect = -0.8 * log((slips.get((before, source, target, after), 0) + 1.5) / (rate * chances + 1.5))
                if abs(effect) > _LEAST_EFFECT:
                    table[f"{before}<{source}>{target}" if before else f"{source}>{target}>{after}"] = round(effect, 1)
    return ErrorModel(table)
