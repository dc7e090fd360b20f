"""The edits that the network proposes for a run of paragraphs, and what it thinks of the text once each is made."""

from typing import NamedTuple

import numpy as np

from spell_engine.arrays import Floats, Ints
from spell_engine.grammar.edits import DELETE, KEEP, NO_WORD, Edits
from spell_engine.grammar.network import MASKED, REACH, Network
from spell_engine.grammar.vocabulary import Case, Sound, Vocabulary

# Log odds at the rates of training, where one token in twenty is wrong.
GATE, DOUBT = -1.5, 0.0
_LEAST_SHARE = 0.12  # of a token's doubt, for an edit to be proposed
# Two tokens share a window, which has more on their left, where the subject is. A wider one measures no better.
_CORE, _LEFT, _WIDTH = 2, 9, 16
_TOKENS_AT_ONCE, _WINDOWS_AT_ONCE = 1024, 48  # so that the arrays stay in the processor's cache


class Proposals(NamedTuple):
    """One entry an edit, in the order of their places."""

    places: Ints
    labels: Ints
    words: Ints
    """The row that is put in, if any."""

    kinds: Ints
    features: Floats


class _Opinion(NamedTuple):
    odds: Floats  # of each label, against keeping the token
    doubt: Floats
    near: Floats


class Proposer:
    def __init__(self, network: Network, vocabulary: Vocabulary, edits: Edits) -> None:
        self._network, self._vocabulary, self.edits = network, vocabulary, edits

    def propose(self, rows: Ints, looks: Ints, places: Ints) -> Proposals | None:
        """For the tokens at `places`. Gaps of `REACH` tokens or more stand round each paragraph."""
        gate = self._gate(rows, looks)
        places = places[gate[places] > GATE]
        if not len(places):
            return None
        gaps = np.flatnonzero(rows == self._vocabulary.gap)
        following = np.searchsorted(gaps, places)
        firsts, ends = gaps[following - 1] + 1, gaps[following]
        starts = np.maximum(np.minimum(places - (places - firsts) % _CORE - _LEFT, ends - _WIDTH), firsts)
        starts, first_place, window_of = np.unique(starts, return_index=True, return_inverse=True)
        spans = starts[:, None] + np.arange(-REACH, _WIDTH + REACH)
        spans = np.minimum(spans, ends[first_place, None])  # What lies past the end is the gap there.
        columns = places - starts[window_of] + REACH
        opinion = self._opinion(rows[spans], looks[spans], window_of, columns)
        shares = opinion.odds - opinion.doubt[:, None]
        shares[:, KEEP] = MASKED
        owners, labels = np.nonzero((shares > np.log(_LEAST_SHARE)) & (opinion.doubt > DOUBT)[:, None])
        if not len(owners):
            return None
        places, spans, columns = places[owners], spans[window_of[owners]], columns[owners]
        entries = np.minimum(self.edits.entries(rows[places], labels), len(self.edits.right) - 1)
        is_repeat = (labels == DELETE) & (rows[places] == rows[places - 1])
        words = np.where(is_repeat, NO_WORD, self.edits.right[entries])
        after = self._opinion(
            *self._edited(rows[spans], looks[spans], columns, labels, words), np.arange(len(owners)), columns
        )
        features = [opinion.odds[owners, labels], shares[owners, labels], opinion.doubt[owners], opinion.near[owners]]
        features += [after.doubt, after.near, gate[places], gate[places - 1], gate[places + 1]]
        kinds = np.where(is_repeat, 0, self.edits.kind[entries])
        return Proposals(places, labels, words, kinds, np.clip(np.column_stack(features), -15, 15))

    def _gate(self, rows: Ints, looks: Ints) -> Floats:
        gate = np.zeros(len(rows), np.float32)
        for start in range(REACH, len(rows) - REACH, _TOKENS_AT_ONCE):
            around = slice(start - REACH, start + _TOKENS_AT_ONCE + REACH)
            odds = self._network.gate(self._network.read(rows[None, around], looks[None, around]))
            gate[start : start + len(odds)] = odds
        gate[rows == self._vocabulary.gap] = MASKED
        return gate

    def _opinion(self, rows: Ints, looks: Ints, windows: Ints, columns: Ints) -> _Opinion:
        """Of the tokens at `columns` of the sorted `windows`, each of which has `REACH` more tokens at both ends."""
        states = []
        for first in range(0, len(rows), _WINDOWS_AT_ONCE):
            some = slice(first, first + _WINDOWS_AT_ONCE)
            asked = slice(*np.searchsorted(windows, (some.start, some.stop)))
            is_inside = rows[some, REACH:-REACH] != self._vocabulary.gap
            read = self._network.read(rows[some], looks[some])
            states.append(self._network.attend(read, is_inside, windows[asked] - first, columns[asked] - REACH))
        scores, near = self._network.judge(np.concatenate(states))
        tokens = rows[windows, columns]
        allowed = self.edits.allowed(tokens, tokens == rows[windows, columns - 1])
        odds = np.where(allowed, scores - scores[:, [KEEP]], np.float32(MASKED))
        return _Opinion(odds, np.logaddexp.reduce(odds[:, KEEP + 1 :], axis=1), near)

    def _edited(self, rows: Ints, looks: Ints, columns: Ints, labels: Ints, words: Ints) -> tuple[Ints, Ints]:
        """Each window with its edit made."""
        windows, width = np.arange(len(rows)), np.arange(rows.shape[1])
        is_inserted, is_put = self.edits.is_insertion(labels), words != NO_WORD
        shifts = (~is_put).astype(np.int64) - is_inserted
        sources = windows[:, None], np.minimum(width + shifts[:, None] * (width >= columns[:, None]), width[-1])
        cases = looks[windows, columns] // len(Sound)
        opens = self._vocabulary.is_before_capital(rows[windows, columns - 1]) & (cases == Case.CAPITALISED)
        rows, looks = rows[sources], looks[sources]
        sounds = [self._vocabulary.sound(self._vocabulary.word(word)) for word in words[is_put].tolist()]
        rows[is_put, columns[is_put]], looks[is_put, columns[is_put]] = words[is_put], sounds
        # A sentence's capital stays at its start.
        looks[opens & is_inserted, columns[opens & is_inserted] + 1] %= len(Sound)
        looks[opens, columns[opens]] = looks[opens, columns[opens]] % len(Sound) + Case.CAPITALISED * len(Sound)
        return rows, looks
