"""A checker whose close calls go to a masked language model."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from spell_engine.arrays import Ints
from spell_engine.checker import Checker
from spell_engine.masked.cases import Case, non_word_cases, real_word_cases
from spell_engine.masked.files import DEFAULT_MODEL, folder_of
from spell_engine.masked.gaps import Filler, Filling
from spell_engine.masked.judge import Judge
from spell_engine.verdicts import Verdict
from spell_engine.words.language import Language
from spell_engine.words.reading import Reading, Word

judge_of = lru_cache(8)(Judge)


def load_model(model: str | Path, threads: int = 0) -> Filler:
    """From a folder, or by the hub name of one that was fetched. `threads` is 0 for one on each core."""
    folder = folder_of(model)
    # Only now is the extra known to be there.
    from spell_engine.masked.model import MaskedModel

    return MaskedModel(folder, threads)


class MaskedChecker(Checker):
    """`model` is a folder, or the hub name of a model that `shuddho fetch` has fetched."""

    def __init__(self, model: str | Path = DEFAULT_MODEL, packs: Sequence[Path | str] = ()) -> None:
        super().__init__(packs)
        self._model = load_model(model)

    @classmethod
    def like(cls, checker: Checker, model: Filler) -> "MaskedChecker":
        """With that checker's packs and settings."""
        other = cls.__new__(cls)
        vars(other).update(vars(checker), _model=model)
        return other

    def _non_word_verdicts(
        self, language: Language, reading: Reading, places: Ints, *, always: bool = False
    ) -> Iterable[Verdict]:
        verdicts = list(super()._non_word_verdicts(language, reading, places, always=always))
        if always or self._as_typed:
            return verdicts
        speller = self.speller(language)
        cases = list(non_word_cases(verdicts, reading, speller))
        return self._revised(verdicts, cases, judge_of(speller).non_word_verdict, language, reading)

    def _real_word_verdicts(
        self, language: Language, reading: Reading, places: Ints, *, always: bool = False
    ) -> Iterator[Verdict]:
        # A lone word has no sentence, autocorrect no time, and the model no idea of this writer's own words.
        is_spared = reading.is_near_own(places) | always | self._as_typed
        yield from super()._real_word_verdicts(language, reading, places[is_spared], always=always)
        speller = self.speller(language)
        verdicts = list(speller.real_word_verdicts(reading, places[~is_spared], always=True))
        cases = list(real_word_cases(verdicts, reading, speller))
        revised = self._revised(verdicts, cases, judge_of(speller).real_word_verdict, language, reading)
        yield from (verdict for verdict in revised if verdict.wrong)

    def _revised(
        self,
        verdicts: list[Verdict],
        cases: list[Case],
        revise: Callable[[Case, Word, Filling], Verdict],
        language: Language,
        reading: Reading,
    ) -> list[Verdict]:
        fillings = self._model.fillings([case.gap for case in cases], language.letters)
        revised = {
            case.verdict.place: revise(case, reading.word(case.verdict.place), filling)
            for case, filling in zip(cases, fillings, strict=True)
            if filling
        }
        return [revised.get(verdict.place, verdict) for verdict in verdicts]
