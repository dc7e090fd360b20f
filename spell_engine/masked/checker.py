"""A checker whose close calls go to a masked language model."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from spell_engine.arrays import Ints
from spell_engine.checker import Checker
from spell_engine.masked.cases import Case, non_word_cases, real_word_cases
from spell_engine.masked.files import DEFAULT_MODEL, folder_of
from spell_engine.masked.gaps import Filler, Filling
from spell_engine.masked.judge import Judge
from spell_engine.passage import Passage
from spell_engine.verdicts import Verdict
from spell_engine.words.language import Language
from spell_engine.words.reading import Word
from spell_engine.words.stream import Stream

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
    def with_model(cls, checker: Checker, model: Filler) -> MaskedChecker:
        """With that checker's packs and settings."""
        return cls.like(checker, _model=model)

    def _passage(self, stream: Stream, language: Language) -> Passage:
        if self._writer.is_typing:
            return super()._passage(stream, language)  # Autocorrect has no time for the model.
        return _MaskedPassage(self._model, stream, self.speller(language), self._writer, self.habits(language))


class _MaskedPassage(Passage):
    """Verdicts that are asked for `always` are on a lone word, which has no sentence for the model to read."""

    def __init__(self, model: Filler, *rest: Any) -> None:
        super().__init__(*rest)
        self._model = model

    def _non_word_verdicts(self, always: bool) -> Iterable[Verdict]:
        verdicts = list(super()._non_word_verdicts(always))
        if always:
            return verdicts
        cases = list(non_word_cases(verdicts, self.reading, self.speller))
        return self._revised(verdicts, cases, judge_of(self.speller).non_word_verdict)

    def _by_everyones_model(self, places: Ints, always: bool) -> Iterator[Verdict]:
        verdicts = list(super()._by_everyones_model(places, always=True))
        if always:
            return iter(verdicts)
        cases = list(real_word_cases(verdicts, self.reading, self.speller))
        return (one for one in self._revised(verdicts, cases, judge_of(self.speller).real_word_verdict) if one.wrong)

    def _revised(
        self, verdicts: list[Verdict], cases: list[Case], revise: Callable[[Case, Word, Filling], Verdict]
    ) -> list[Verdict]:
        fillings = self._model.fillings([case.gap for case in cases], self.speller.language.letters)
        revised = {
            case.verdict.place: revise(case, self.reading.word(case.verdict.place), filling)
            for case, filling in zip(cases, fillings, strict=True)
            if filling
        }
        return [revised.get(verdict.place, verdict) for verdict in verdicts]
