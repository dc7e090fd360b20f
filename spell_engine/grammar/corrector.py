"""A pack's grammar network at work: its proposals, weighed beside the speller's context models."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from spell_engine.arrays import Bools, Floats, Ints
from spell_engine.context.fit import Options
from spell_engine.findings import Finding
from spell_engine.grammar.edits import DELETE, NO_WORD, Edits
from spell_engine.grammar.proposals import Proposals, Proposer
from spell_engine.grammar.restraint import Advice
from spell_engine.grammar.vocabulary import Vocabulary
from spell_engine.grammar.wording import Advisor
from spell_engine.packs import Pack
from spell_engine.speller import Speller
from spell_engine.suggest.ranker import Ranker, shares
from spell_engine.words.reading import Reading, Shape
from spell_engine.words.tokens import Mark

_BEFORE_A_NAME, _AT_THE_START = -1.0, -2.0  # log odds of a missing word


class Choices(NamedTuple):
    """The options for some places, in their order: each proposal, and one that stands for an edit not found."""

    proposals: Proposals
    source_of: Ints
    is_found: Bools
    owners: Ints
    features: Floats


class Corrector:
    def __init__(self, speller: Speller, pack: Pack) -> None:
        self._speller, self._pack = speller, pack
        self.vocabulary, self.kinds = Vocabulary.in_pack(pack, speller.language), pack.values["grammar"]["kinds"]
        sizes = pack.values["grammar"]["labels"], pack.values["grammar"]["inserts"]
        self.edits = Edits(*sizes, *pack.array("grammar_edits").astype(np.int64))
        self._proposer = Proposer(pack, self.vocabulary, self.edits)

    # Loaded on first use: training needs the rest of the corrector to make it.
    @cached_property
    def _ranker(self) -> Ranker:
        return Ranker(self._pack, "grammar_ranker")

    def findings(self, reading: Reading, places: Ints) -> Iterator[tuple[int, Finding]]:
        if choices := self.choices(reading, places):
            odds = self._ranker.log_odds(choices.features) + self._log_priors(reading, choices)
            chances = shares(odds, choices.owners)
            yield from Advisor(self._speller, reading, self.vocabulary).findings(self._advice(choices, chances))

    def choices(self, reading: Reading, places: Ints) -> Choices | None:
        rows, looks = self.vocabulary.read(reading.stream)
        if not (proposals := self._proposer.propose(rows, looks, places)):
            return None
        _, owners = np.unique(proposals.places, return_inverse=True)
        kinds = proposals.kinds[:, None] == np.arange(len(self.kinds))
        features = np.column_stack([proposals.features, kinds, self._fits(reading, proposals)])
        # The edit that was not found borrows the features of the likeliest one that was.
        best = np.lexsort((-proposals.features[:, 0], owners))[np.searchsorted(owners, np.arange(owners[-1] + 1))]
        sources = np.concatenate([np.arange(len(owners)), best])
        order = np.argsort(owners[sources], kind="stable")
        is_found = order < len(owners)
        features = np.column_stack([features[sources[order]], is_found]).astype(np.float32)
        return Choices(proposals, sources[order], is_found, owners[sources[order]], features)

    def _fits(self, reading: Reading, proposals: Proposals) -> Floats:
        """How well the word that goes fits where it is, and the one that comes where it would be."""
        places, is_inserted = proposals.places, self.edits.is_insertion(proposals.labels)
        is_put = proposals.words != NO_WORD
        words = [self._speller.reader.word(self.vocabulary.word(row)) for row in proposals.words[is_put].tolist()]
        typed = np.array([reading.ids[places], reading.rows[places], reading.frames[places]])
        put = typed.copy()
        put[:, is_put] = np.array([word[:3] for word in words], np.int64).reshape(-1, 3).T
        (ids, rows, frames), starts = np.hstack([typed, put]), np.tile(places, 2)
        ends = np.concatenate([places, places - is_inserted])
        typed_fit, put_fit = np.split(
            self._speller.context.fits(reading, Options(starts, ends, ids, ids, rows, frames)), 2
        )
        # Those that become neighbours when a word goes, or cease to be when one comes.
        across = self._speller.ngrams.attraction(reading.ids[places - 1], reading.ids[places + ~is_inserted])
        is_deleted = proposals.labels == DELETE
        gains = (put_fit - typed_fit) * ~is_inserted[:, None]
        alone = put_fit * (is_inserted.astype(np.float32) - is_deleted)[:, None]
        return np.column_stack([typed_fit, gains, alone, across * is_inserted, across * is_deleted, across])

    def _log_priors(self, reading: Reading, choices: Choices) -> Floats:
        """Made errors are as common before any word, but writers mean to leave some words bare."""
        places, is_inserted = choices.proposals.places, self.edits.is_insertion(choices.proposals.labels)
        may_be_name = (reading.shapes[places] != Shape.LOWER) | (
            reading.ids[places] >= self._speller.lexicon.first_rare
        )
        may_be_name |= (reading.ids[places] == Mark.UNKNOWN) | (reading.ids[places + 1] == Mark.NUMBER)  # page 3
        opens = np.array(list(map(reading.opens_sentence, places.tolist())))
        priors = (is_inserted * (_BEFORE_A_NAME * may_be_name + _AT_THE_START * opens)).astype(np.float32)
        return np.asarray(priors[choices.source_of])

    def _advice(self, choices: Choices, chances: Floats) -> Iterator[list[Advice]]:
        """For each place, its edits, the likeliest first."""
        proposals, doubts = choices.proposals, np.bincount(choices.owners, chances)
        by_place: dict[int, list[Advice]] = {}
        worth_a_look = choices.is_found & (doubts[choices.owners] >= self.vocabulary.usage.least_threshold)
        for option in sorted(np.flatnonzero(worth_a_look).tolist(), key=lambda option: -chances[option]):
            at = choices.source_of[option]
            place, row = int(proposals.places[at]), int(proposals.words[at])
            advice = Advice(
                place,
                "" if row == NO_WORD else self.vocabulary.word(row),
                bool(self.edits.is_insertion(proposals.labels[at])),
                self.kinds[proposals.kinds[at]],
                float(chances[option]),
                float(doubts[choices.owners[option]]),
            )
            by_place.setdefault(place, []).append(advice)
        return iter(by_place.values())
