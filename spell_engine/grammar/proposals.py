"""The edits that the network proposes for a run of paragraphs, and what it thinks of the text once each is made."""

from math import log
from typing import NamedTuple

import numpy as np

from spell_engine.arrays import Floats, Ints
from spell_engine.grammar.edits import DELETE, KEEP, NO_WORD, Edits
from spell_engine.grammar.network import MASKED, REACH, WINDOW, Gate, Network, parts
from spell_engine.grammar.vocabulary import SOUNDS, Case, Vocabulary
from spell_engine.packs import Pack

# Log odds at the rates of training, where one token in twenty is wrong, that a token needs to pass each stage.
SIEVE, GATE, DOUBT = -4.2, -2.2, 0.0
_LEAST_SHARE = 0.12  # of a token's doubt, for an edit to be proposed
_LEFT = 7  # A window has more on its token's left, where the subject is.
_SPAN, _BESIDE = np.arange(-REACH, WINDOW + REACH), np.array([0, -1, 1])
_WINDOWS_AT_ONCE = 96  # so that the arrays stay in the processor's cache


class Proposals(NamedTuple):
    """One entry an edit, in the order of their places."""

    places: Ints
    labels: Ints
    words: Ints
    """The row that is put in, if any."""

    kinds: Ints
    features: Floats


class _Windows(NamedTuple):
    """Each has `REACH` more tokens at both ends, and is read for the token in one column."""

    rows: Ints
    looks: Ints
    columns: Ints


class _Opinion(NamedTuple):
    odds: Floats  # of each label, against keeping the token
    doubt: Floats
    near: Floats
    gates: Floats  # of the token and its neighbours


class Proposer:
    def __init__(self, pack: Pack, vocabulary: Vocabulary, edits: Edits) -> None:
        self._network, self._vocabulary, self._edits = Network(pack), vocabulary, edits
        self._sieve = Gate(pack, "grammar_sieve") if pack.has("grammar_sieve") else None

    def propose(self, rows: Ints, looks: Ints, places: Ints) -> Proposals | None:
        """For the tokens at `places`. Gaps of `REACH` tokens or more stand round each paragraph."""
        if not len(places := self._suspects(rows, looks, places)):
            return None
        windows = self._windows(rows, looks, places)
        opinion = self._opinion(windows)
        shares = opinion.odds - opinion.doubt[:, None]
        owners, labels = np.nonzero((shares > log(_LEAST_SHARE)) & (opinion.doubt > DOUBT)[:, None])
        if not len(owners):
            return None
        places = places[owners]
        entries = self._edits.entries(rows[places], labels)
        is_repeat = (labels == DELETE) & (rows[places] == rows[places - 1])
        words = np.where(is_repeat, NO_WORD, self._edits.right[entries])
        after = self._opinion(self._edited(_Windows(*(one[owners] for one in windows)), labels, words))
        features = [opinion.odds[owners, labels], shares[owners, labels], opinion.doubt[owners], opinion.near[owners]]
        features += [after.doubt, after.near, *opinion.gates[owners].T]
        kinds = np.where(is_repeat, 0, self._edits.kind[entries])
        return Proposals(places, labels, words, kinds, np.array(features).T.clip(-15, 15))

    def _suspects(self, rows: Ints, looks: Ints, places: Ints) -> Ints:
        if self._sieve:
            places = places[self._sieve.odds_of_all(rows, looks)[places - REACH] > SIEVE]
        return places[self._network.odds_at(rows, looks, places) > GATE] if len(places) else places

    def _windows(self, rows: Ints, looks: Ints, places: Ints) -> _Windows:
        (gaps,) = (rows == self._vocabulary.gap).nonzero()
        following = gaps.searchsorted(places)
        firsts, ends = gaps[following - 1] + 1, gaps[following]
        starts = np.maximum(np.minimum(places - _LEFT, ends - WINDOW), firsts)
        spans = np.minimum(starts[:, None] + _SPAN, ends[:, None])  # What lies past the end is the gap there.
        return _Windows(rows[spans], looks[spans], places - starts + REACH)

    def _opinion(self, windows: _Windows) -> _Opinion:
        (rows, looks, columns), network = windows, self._network
        is_gap, last, beside = rows == self._vocabulary.gap, [], []
        each, neighbours = np.arange(len(rows))[:, None], columns[:, None] + _BESIDE
        for some in parts(len(rows), _WINDOWS_AT_ONCE):
            states = network.read(rows[some], looks[some])
            last.append(network.attend(states, is_gap[some, REACH:-REACH], columns[some] - REACH))
            firsts = (each[some] - some.start) * WINDOW - REACH
            beside.append(states.take((firsts + neighbours[some]).ravel(), axis=0, mode="clip"))
        gates = network.odds(np.concatenate(beside)).reshape(neighbours.shape)
        gates[is_gap[each, neighbours]] = MASKED
        scores, near = network.judge(np.concatenate(last))
        tokens, before, _ = rows[each, neighbours].T
        odds = np.where(self._edits.allowed(tokens, tokens == before), scores - scores[:, KEEP, None], MASKED)
        odds[:, KEEP] = MASKED
        best = odds.max(axis=1)
        return _Opinion(odds, best + np.log(np.exp(odds - best[:, None]).sum(axis=1)), near, gates)

    def _edited(self, windows: _Windows, labels: Ints, words: Ints) -> _Windows:
        """Each window with its edit made."""
        rows, looks, columns = windows
        each, width = np.arange(len(rows)), np.arange(rows.shape[1])
        is_inserted, is_put = self._edits.is_insertion(labels), words != NO_WORD
        shifts = (~is_put).astype(np.int64) - is_inserted
        sources = each[:, None], np.minimum(width + shifts[:, None] * (width >= columns[:, None]), width[-1])
        cases = looks[each, columns] // SOUNDS
        opens = self._vocabulary.is_before_capital[rows[each, columns - 1]] & (cases == Case.CAPITALISED)
        rows, looks = rows[sources], looks[sources]
        sounds = [self._vocabulary.sound(self._vocabulary.word(word)) for word in words[is_put].tolist()]
        rows[is_put, columns[is_put]], looks[is_put, columns[is_put]] = words[is_put], sounds
        # A sentence's capital stays at its start.
        looks[opens & is_inserted, columns[opens & is_inserted] + 1] %= SOUNDS
        looks[opens, columns[opens]] = looks[opens, columns[opens]] % SOUNDS + Case.CAPITALISED * SOUNDS
        return _Windows(rows, looks, columns)
