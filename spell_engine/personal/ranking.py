"""A writer's own words as fixes, and their favourites lifted.

Each reading of a typed word gets a mass: the chance of meaning a word there, times that of typing this for it. The
ranker's probabilities are scaled to such masses, and the writer's counts add their own.
"""

from collections.abc import Iterable, Iterator
from math import exp, sqrt

from rapidfuzz.distance import OSA, Prefix

from spell_engine.arrays import Ints
from spell_engine.personal.habits import HABIT, Habits
from spell_engine.verdicts import Fix, Verdict
from spell_engine.words.reading import Reading, Standing
from spell_engine.words.tokens import Mark

_MOST_SAY = 0.9  # of the writer's counts against everyone's
_HALF_SAY = 300  # words learnt
_COSTED, _WEIGHED = 80, 20  # of the writer's words near the typed one
_WELL_COUNTED = 2e-6  # Below this share, everyone's counts say too little of a word to be scaled.
_NATS_PER_LETTER = 3.0  # of a word that the writer has never used
# How often a word of the writer's yields a given new one, against being new itself.
_NEW_FORM, _NEW_ENDING = 0.0003, 0.03
_SAME_REGISTER, _OTHER_REGISTER = 2.0, 0.2  # Own words keep together, as romanised ones do.
_MOST_IF_UNSURE = 0.8
_NON_WORD_DOUBT, _REAL_WORD_DOUBT = 0.4, 0.8


def with_habits(verdicts: Iterable[Verdict], reading: Reading, habits: Habits) -> Iterator[Verdict]:
    """The verdicts on doubtful words, once the writer's counts have had their say."""
    return (_Place(reading, verdict.place, habits).reweighed(verdict) for verdict in verdicts)


def real_words_by_habit(reading: Reading, places: Ints, habits: Habits, *, always: bool = False) -> Iterator[Verdict]:
    """On the right words at `places` that the writer has never used, which may be slips for words that they do use."""
    for place in places[reading.standings[places] == Standing.SETTLED].tolist():
        if not habits.model.count(reading.word(place).key):
            verdict = _Place(reading, place, habits).as_real_word()
            if verdict.fixes and (always or verdict.wrong):
                yield verdict


class _Place:
    def __init__(self, reading: Reading, place: int, habits: Habits) -> None:
        self._habits, self._model, self._place = habits, habits.model, place
        self._say = _MOST_SAY * self._model.total / (self._model.total + _HALF_SAY)
        self._typed = reading.word(place).key
        self._left = "" if reading.ids[place - 1] == Mark.STOP else (reading.word(place - 1).key or None)
        self._right = reading.word(place + 1).key or None
        sides = [side for side in (place - 1, place + 1) if reading.standings[side] != Standing.UNCHECKED]
        # An unknown neighbour belongs with the word beyond it.
        self._own_sides = sum(
            bool(reading.own[side] or (reading.doubtful[side] and reading.own[2 * side - place])) for side in sides
        )
        self._common_sides = sum(not reading.own[side] and not reading.doubtful[side] for side in sides)

    def reweighed(self, verdict: Verdict) -> Verdict:
        scale = self._scale(verdict.fixes) * self._register(is_own=False)
        as_typed = scale * (1 - verdict.doubt) + self._say * self._mass_as_typed()
        not_found = scale * (1 - self._say) * max(0.0, verdict.doubt - sum(fix.probability for fix in verdict.fixes))
        masses = self._masses(verdict.fixes, scale)
        total = sum(masses.values()) + as_typed + not_found
        fixes, doubt = self._fixes(masses, total), 1 - as_typed / total
        own_doubt = sum(fix.probability for fix in fixes if fix.is_as_written)
        is_wrong = doubt >= _NON_WORD_DOUBT if self._own_sides else verdict.wrong or own_doubt >= _NON_WORD_DOUBT
        return Verdict(self._place, doubt, is_wrong, fixes)

    def as_real_word(self) -> Verdict:
        masses = self._masses([], 0.0)
        as_typed = (1 - self._say) * self._habits.general_share(self._typed) + self._say * self._mass_as_typed()
        total = sum(masses.values()) + as_typed
        doubt = 1 - as_typed / total
        return Verdict(self._place, doubt, doubt >= _REAL_WORD_DOUBT, self._fixes(masses, total))

    def _masses(self, ranked: list[Fix], scale: float) -> dict[Fix, float]:
        habits, say, place = self._habits, self._say, self._place
        masses = {fix: scale * fix.probability * (1 - say) for fix in ranked}
        by_key = {fix.key: fix for fix in ranked if fix.start == fix.end}
        for word, mass in self._near().items():
            fix, general, fit = by_key.get(word), habits.general_share(word), self._fit(word)
            if fix and general >= _WELL_COUNTED and self._common_sides > self._own_sides:
                # The ranker has heard the neighbours already, and from far more text.
                lifted = scale * fix.probability * self._share(word) / general * sqrt(fit)
                masses[fix] += say * sqrt(lifted * mass * fit)
            else:
                is_own = habits.is_unusual(word)
                own_fix = Fix(self._model.written(word) if is_own else word, 0, place, place, False, False, is_own)
                masses[own_fix] = (masses.pop(fix) if fix else 0.0) + say * mass * fit
        return masses

    def _fixes(self, masses: dict[Fix, float], total: float) -> list[Fix]:
        fixes = sorted((fix._replace(probability=mass / total) for fix, mass in masses.items()), key=_unlikeliness)
        if fixes and fixes[0].probability > _MOST_IF_UNSURE and not self._may_be_sure(fixes[0]):
            fixes[0] = fixes[0]._replace(probability=_MOST_IF_UNSURE)
        return fixes

    def _may_be_sure(self, fix: Fix) -> bool:
        """No rule says what forms the writer's own words take, so the typed word may be one not yet seen."""
        word, typed = fix.key.lower(), self._typed
        if not fix.is_as_written:
            return not self._own_sides or self._model.count(typed) >= HABIT or sorted(word) == sorted(typed)
        is_variant = word[0] != typed[0] and len(word) == len(typed) and word[1:] == typed[1:]
        return (
            self._model.count(word) >= HABIT
            and OSA.distance(word, typed) == 1
            and not (is_variant or _differ_in_ending(word, typed))
        )

    def _scale(self, fixes: list[Fix]) -> float:
        """The mass that a probability of 1 stands for."""
        habits = self._habits
        words = [fix for fix in fixes if fix.start == fix.end and " " not in fix.key][:3]
        mass = sum(habits.general_share(fix.key) * habits.slip_chance(fix.key, self._typed) for fix in words)
        return (mass + self._new_word() * 1e-4) / (sum(fix.probability for fix in words) + 1e-2)

    def _near(self) -> dict[str, float]:
        """The likeliest of the writer's words to have been meant, whatever the neighbours."""
        habits, typed = self._habits, self._typed
        masses = {word: self._share(word) * habits.slip_chance(word, typed) for word in habits.near(typed)[:_COSTED]}
        likeliest = sorted(masses, key=lambda word: -masses[word])[:_WEIGHED]
        return {word: masses[word] for word in habits.without_slips(likeliest)}

    def _share(self, word: str) -> float:
        """A word that was used once may well be a slip itself."""
        return (self._model.count(word) - 0.7) / self._model.total

    def _new_word(self) -> float:
        return exp(-_NATS_PER_LETTER * (len(self._typed) + 1))

    def _mass_as_typed(self) -> float:
        """It may be a word that the writer seldom uses, a new one, or a new form of one of theirs."""
        habits, model, typed = self._habits, self._model, self._typed
        seldom = self._share(typed) if model.count(typed) and habits.without_slips([typed]) else 0.0
        relatives = (word for word in habits.near(typed)[:_WEIGHED] if habits.is_unusual(word))
        yields = sum(_NEW_ENDING if _differ_in_ending(word, typed) else _NEW_FORM for word in relatives)
        new = habits.novelty * (self._new_word() + yields / max(len(model.words), 5000))
        return (seldom + new) * self._register(is_own=True)

    def _register(self, *, is_own: bool) -> float:
        if is_own:
            return float(_SAME_REGISTER ** min(self._own_sides, 1) * _OTHER_REGISTER**self._common_sides)
        return float(_OTHER_REGISTER**self._own_sides)

    def _fit(self, word: str) -> float:
        """How much likelier the word is between these neighbours than anywhere."""
        register = sqrt(self._register(is_own=self._habits.is_unusual(word)))
        return self._attraction(self._left, word, register) * self._attraction(word, self._right, register)

    def _attraction(self, first: str | None, second: str | None, register: float) -> float:
        """With Witten and Bell's smoothing."""
        model = self._model
        if first is None or second is None or not model.count(first) or not model.count(second):
            return register
        _, counts = model.followers(first)
        kinds, by_chance = len(counts) + 1, model.count(second) / model.total
        together = max(0.0, model.pair_count(first, second) - 0.5)
        return (together / by_chance + kinds * register) / (int(counts.sum()) + kinds)


def _unlikeliness(fix: Fix) -> float:
    return -fix.probability


def _differ_in_ending(word: str, other: str) -> bool:
    """As the forms of one stem do, and as a swap of two letters does not."""
    shared = Prefix.similarity(word, other)
    return shared >= max(3, min(len(word), len(other)) - 2) and sorted(word) != sorted(other)
