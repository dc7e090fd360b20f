"""Which stems can take which endings, learned from the forms that the sources hold."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from spell_engine.arrays import Bools, Bytes, Floats, Ints
from spell_engine.context.windows import frame_of
from spell_engine.training.survey import Survey
from spell_engine.words.lexicon import Flag
from spell_engine.words.stemmer import Analysis, Morphology, WordClass
from spell_engine.words.tokens import FIRST_WORD, Mark

WITNESSES_NEEDED = 2


def attested(survey: Survey) -> Bools:
    return survey.listed(Flag.DICTIONARY | Flag.RARE) | (survey.edited >= 3)


def analyser(survey: Survey, morphology: Morphology, classes: Bytes) -> Callable[[int], list[Analysis]]:
    """Takes a survey's word apart, given the classes of stems. The analysis with the commonest stem comes first."""
    ids, stem_classes, count = survey.ids, classes.tolist(), survey.count.tolist()

    def analyses(word: int) -> list[Analysis]:
        found = morphology.analyses(survey.words[word], lambda stem: stem_classes[ids.get(stem, Mark.UNKNOWN)])
        return sorted(found, key=lambda analysis: -count[ids[analysis.stem]])

    return analyses


def word_classes(survey: Survey, morphology: Morphology, good: Bools) -> Bytes:
    """Each word's classes. Stems that are no words themselves, as those of verbs, are added to the survey."""
    words = _words(survey, good)
    members = {one.bit: sorted(_members(one, words)) for one in morphology.classes if not one.is_open}
    survey.add(list(dict.fromkeys(stem for stems in members.values() for stem in stems)))
    closed = np.zeros(len(survey.words), np.uint8)
    for bit, stems in members.items():
        closed[[survey.ids[stem] for stem in stems]] |= bit
    return closed | open_classes(survey, morphology, good, closed)


def open_classes(survey: Survey, morphology: Morphology, good: Bools, closed: Bytes) -> Bytes:
    """The classes that take any `good` word, or any that is not itself a form of another."""
    words, ids, count = _words(survey, good), survey.ids, survey.count.tolist()
    open_ones = [one for one in morphology.classes if one.is_open]
    open_bits = sum(one.bit for one in open_ones)
    classes = np.zeros_like(closed)
    classes[[ids[word] for word in words]] = open_bits
    analyses = analyser(survey, morphology, classes | closed)

    def is_inflected(word: str) -> bool:
        return any(
            not cut.affixes.class_bit & open_bits or (cut.ending and count[ids[cut.stem]] > 0.1 * count[ids[word]])
            for cut in analyses(ids[word])
        )

    inflected = set(filter(is_inflected, words))
    for one in open_ones:
        if one.members == "uninflected":
            classes[[ids[word] for word in inflected - _members(one, words)]] &= 0xFF ^ one.bit
    return classes


def _words(survey: Survey, chosen: Bools) -> list[str]:
    return [survey.words[index] for index in np.flatnonzero(chosen).tolist() if index >= FIRST_WORD]


def _members(word_class: WordClass, words: list[str]) -> set[str]:
    votes: Counter[str] = Counter()
    for witness in word_class.witnesses:
        before, _, after = witness.partition("_")
        votes.update(
            word[len(before) : len(word) - len(after)]
            for word in words
            if word.endswith(after) and word.startswith(before)
        )
    witnessed = (stem for stem, count in votes.items() if count >= WITNESSES_NEEDED and stem)
    return {*word_class.stems, *filter(word_class.shape.search, witnessed)}


@dataclass
class Families:
    """How each word of a survey is shown to the vector models."""

    common: Ints  # the words that have a row, in row order, after the marks
    row: Ints  # its own, or else its stem's, or else a mark's
    frame: Ints
    stem_row: Ints  # for each row, that of its stem, or else itself


def families(survey: Survey, morphology: Morphology, most: int) -> Families:
    analyses = analyser(survey, morphology, word_classes(survey, morphology, attested(survey)))
    ids = survey.ids
    stem = np.arange(len(survey.words))
    frame = np.zeros_like(stem)
    for index in (np.flatnonzero(survey.seen[FIRST_WORD:]) + FIRST_WORD).tolist():
        analysis = next(iter(analyses(index)), None)
        frame[index] = frame_of(survey.words[index], analysis)
        if analysis:
            stem[index] = ids[analysis.stem]

    # A stem stands in for its rare forms, so it earns a row by their uses too.
    rare = ~survey.marking(_commonest(survey.seen, most).tolist())
    uses = survey.seen + np.bincount(stem, survey.seen * (rare & (stem != np.arange(len(stem)))), len(stem))
    common = np.concatenate([np.arange(FIRST_WORD), _commonest(uses.astype(np.float32), most)])

    own_row = np.full(len(stem), int(Mark.UNKNOWN))
    own_row[common] = np.arange(len(common))
    has_row = survey.marking(common.tolist())
    row = np.where(has_row, own_row, own_row[stem])
    names = np.array([ids[word] for word in survey.capitalised], np.int64)
    row[names[~has_row[names]]] = Mark.NAME
    return Families(common, row, frame, np.where(has_row[stem[common]], own_row[stem[common]], own_row[common]))


def _commonest(counts: Floats, most: int) -> Ints:
    order = np.argsort(-counts[FIRST_WORD:], kind="stable")[:most] + FIRST_WORD
    return order[counts[order] > 0]
