"""Which of the words that a writer often types are their own, and which are their slips."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import islice, takewhile
from math import exp, log
from typing import TYPE_CHECKING

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from spell_engine.arrays import Bools
from spell_engine.speller import Speller
from spell_engine.words.lexicon import Flag
from spell_engine.words.reading import Reading, Standing
from spell_engine.words.stream import Stream
from spell_engine.words.tokens import Tokenizer

if TYPE_CHECKING:
    from spell_engine.personal.model import PersonalModel

HABIT = 3  # uses
SLIP_RATE = 0.03  # of words

_SEARCHED = 30_000  # of the commonest words
_FAVOURITE = 30  # times as common in the writer's text as in everyone's
_CARELESS = 40  # times the usual rate of one slip, which a writer's fingers may still account for
_ANY_EDIT = 0.3  # The error model knows a language's own words, so this share of slips is taken to be random.
_NEIGHBOURS_HEARD = 20

# The log odds that a habitual word is a slip: the ranker's, less a presumption, and then by the company that it keeps.
_PRESUMPTION, _IF_ALL_FIT, _IF_ALL_UNLISTED = 2.5, 4.0, -2.0


class Habits:
    """One language's view of a personal model."""

    def __init__(self, model: PersonalModel, speller: Speller, tokenizer: Tokenizer) -> None:
        self.model, self.speller, self._tokenizer = model, speller, tokenizer
        self._are_slips: dict[str, bool] = {}
        self.near = lru_cache(3000)(self._near)

    def own(self, reading: Reading) -> Bools:
        """For each token, whether it is a word of the writer's that others seldom use."""
        favourites = self.own_words(word.key for word in reading.words if word.standing != Standing.UNCHECKED)
        return np.array([word.key in favourites for word in reading.words])[reading.stream.distinct_of]

    def own_words(self, keys: Iterable[str]) -> set[str]:
        return set(self.without_slips([key for key in keys if self.model.count(key) >= HABIT and self.is_unusual(key)]))

    def habitual_words(self, most: int) -> list[str]:
        """The commonest of those that others seldom use, slips included."""
        habitual = takewhile(lambda key: self.model.count(key) >= HABIT, self._searched)
        return list(islice(filter(self.is_unusual, habitual), most))

    def is_unusual(self, key: str) -> bool:
        lexicon = self.speller.lexicon
        if not lexicon.has(lexicon.id(key), Flag.SETTLED):
            return True
        # A little text makes a favourite of every word in it, so only a rare word can be one.
        share = self.general_share(key)
        return share < 1e-5 and self.model.count(key) > _FAVOURITE * share * self.model.total

    def general_share(self, key: str) -> float:
        """Of everyone's words."""
        return exp(self.speller.lexicon.log_count(key)) / self.speller.corpus_size

    def slip_chance(self, meant: str, typed: str) -> float:
        cost, _ = self.speller.non_words.generator.errors.cost(meant, typed)
        any_edit = 1 / (30 * (len(meant) + 1))
        at_random = any_edit * (0.2 * any_edit) ** (OSA.distance(meant, typed) - 1)
        return float(SLIP_RATE * ((1 - _ANY_EDIT) * exp(-cost) + _ANY_EDIT * at_random))

    def without_slips(self, keys: list[str]) -> list[str]:
        """The keys are in the model."""
        if new := [key for key in dict.fromkeys(keys) if key not in self._are_slips]:
            standings = {key: self.speller.reader.word(key).standing for key in new}
            self._are_slips |= {key: standing == Standing.REPLACED for key, standing in standings.items()}
            doubtful = [key for key in new if standings[key] == Standing.DOUBTFUL]
            self._are_slips |= dict.fromkeys(filter(self._is_chance_slip, doubtful), True)
            self._are_slips |= dict.fromkeys(
                self._known_slips([key for key in doubtful if not self._are_slips[key]]), True
            )
        return [key for key in keys if not self._are_slips[key]]

    @cached_property
    def novelty(self) -> float:
        """The chance that the writer's next word is one they have never used, by Good and Turing."""
        return (1 + int((self.model.counts == 1).sum())) / (self.model.total + 2)

    @cached_property
    def _searched(self) -> list[str]:
        model, is_word = self.model, self.speller.language.word.fullmatch
        commonest = np.argsort(-model.counts, kind="stable")[:_SEARCHED].tolist()
        return [model.words[number] for number in commonest if is_word(model.words[number])]

    def _near(self, key: str) -> list[str]:
        """The writer's words within two edits."""
        found = extract(key, self._searched, scorer=OSA.distance, score_cutoff=2, limit=None)
        return [word for word, edits, _ in found if edits]

    def _is_chance_slip(self, key: str) -> bool:
        """Whether a far commoner word of the writer's would be mistyped this way about as often."""
        count = self.model.count(key)
        commoner = [(word, uses) for word in self.near(key) if (uses := self.model.count(word)) > 10 * count]
        return count < 0.5 + _CARELESS * sum(uses * self.slip_chance(word, key) for word, uses in commoner)

    def _known_slips(self, keys: list[str]) -> Iterable[str]:
        """Those that everyone's model takes for slips, where their neighbours agree: teh stands where the would."""
        if not keys:
            return
        stream = Stream(list(map(self.model.written, keys)), self._tokenizer)
        reading = self.speller.reader.read(stream)
        for verdict in self.speller.non_word_verdicts(reading, np.array(stream.starts)):
            key = reading.word(verdict.place).key
            if verdict.fixes and key in self.model.numbers:
                best = verdict.fixes[0]
                chance = min(max(best.probability, 0.001), 0.999)
                if log(chance / (1 - chance)) + self._company_says(key, best.key) > _PRESUMPTION:
                    yield key

    def _company_says(self, key: str, fix: str) -> float:
        model, lexicon = self.model, self.speller.lexicon
        said = heard = 0.0
        for is_before, (numbers, counts) in ((True, model.leaders(key)), (False, model.followers(key))):
            chosen = [at for at in np.argsort(-counts)[:_NEIGHBOURS_HEARD].tolist() if model.words[numbers[at]]]
            ids = np.array([lexicon.id(model.words[numbers[at]]) for at in chosen], np.int64)
            meant = np.full_like(ids, lexicon.id(fix.split()[0 if is_before else -1]))
            fits = self.speller.ngrams.attraction(*((ids, meant) if is_before else (meant, ids))) > 0.5
            is_listed = lexicon.flags[ids] & Flag.DICTIONARY > 0
            said += float(counts[chosen] @ np.where(is_listed, _IF_ALL_FIT * fits, _IF_ALL_UNLISTED))
            heard += float(counts[chosen].sum())
        return said / max(heard, 1)
