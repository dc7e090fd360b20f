"""Grammatical errors as text, each marked with its span and what was there."""

from collections.abc import Container, Iterable, Iterator
from itertools import islice

import numpy as np

from spell_engine.checker import Checker
from spell_engine.errors import ShuddhoError
from spell_engine.grammar.edits import DELETE, KEEP
from spell_engine.grammar.vocabulary import Vocabulary
from spell_engine.speller import Speller
from spell_engine.training.examples import Change, Example, with_changes
from spell_engine.training.grammar.corpus import is_plain_word
from spell_engine.training.grammar.perturbation import DOUBLED, Perturbed, Perturber
from spell_engine.training.grammar.rules import Rules
from spell_engine.words.stream import Stream

_LINES_AT_ONCE = 5000


def with_grammar_errors(
    checker: Checker, lines: Iterable[str], kinds: Iterable[str], seed: int, *, one_a_line: bool = False
) -> Iterator[Example]:
    """Each of the `kinds`, or of all, at its rate, in the language that most of the first lines are in."""
    remaining, perturber, random, kinds = iter(lines), None, np.random.default_rng(seed), set(kinds)
    while batch := list(islice(remaining, _LINES_AT_ONCE)):
        stream = Stream(batch, checker.tokenizer)
        perturber = perturber or _perturber(checker.speller(checker.tokenizer.main_language(" ".join(batch))), stream)
        if unknown := sorted(kinds - set(perturber.kinds)):
            raise ShuddhoError(f"{unknown[0]!r} is no kind of grammatical error: use {', '.join(perturber.kinds)}")
        yield from spoilt(stream, perturber, random, kinds=kinds, one_a_line=one_a_line)


def spoilt(
    stream: Stream,
    perturber: Perturber,
    random: np.random.Generator,
    scale: float = 1.0,
    *,
    kinds: Container[str] = (),
    one_a_line: bool = False,
) -> list[Example]:
    perturbed = perturber.perturb(*perturber.vocabulary.read(stream), random, scale)
    changes: list[list[Change]] = [[] for _ in stream.paragraphs]
    for at in np.flatnonzero(perturbed.labels != KEEP).tolist():
        paragraph, change = _change(stream, perturber, perturbed, at)
        if not kinds or change.kind in kinds:
            changes[paragraph].append(change)
    if one_a_line:
        changes = [[some[random.integers(len(some))]] if some else [] for some in changes]
    return list(map(with_changes, stream.paragraphs, changes, strict=True))


def _change(stream: Stream, perturber: Perturber, perturbed: Perturbed, at: int) -> tuple[int, Change]:
    place, label, kind = perturbed.origins[at], perturbed.labels[at], perturber.kinds[perturbed.kinds[at]]
    token, typed = stream.tokens[place], perturber.vocabulary.word(int(perturbed.rows[at]))
    paragraph, start, end = stream.locate(place)
    if perturber.edits.is_insertion(label):
        dropped = stream.locate(place - 1)[1]
        if stream.tokens[place - 1].islower() or not token.islower():
            return paragraph, Change(dropped, start, "", kind)
        return paragraph, Change(dropped, end, token.capitalize(), kind)
    if kind == DOUBLED:
        return paragraph, Change(end, end, f" {token.lower()}", kind)
    if label == DELETE:
        return paragraph, Change(start, start, f"{typed} ", kind)
    typed = typed.replace("'", "’") if "’" in stream.paragraphs[paragraph] else typed
    return paragraph, Change(start, end, typed if token.islower() else typed.capitalize(), kind)


def _perturber(speller: Speller, sample: Stream) -> Perturber:
    language, pack = speller.language, speller.pack
    if not pack.has("grammar"):
        raise ShuddhoError(f"the {language.name} pack has no grammar network, whose errors these would be")
    vocabulary = Vocabulary.in_pack(pack, language)
    words = sorted(word for word in vocabulary.words if word[0].isalpha() and is_plain_word(word, speller))
    rules = Rules(language)
    faults = rules.faults({word: float(np.exp(speller.lexicon.log_count(word))) for word in words})
    return Perturber(rules, faults, vocabulary, [vocabulary.read(sample)[0]])
