"""From jobs to their results: what the cache lacks is put to the engine, on all cores."""

import argparse
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path

from shuddho.cli.engine import load_checker
from shuddho.cli.terminal import Progress, Troubles
from shuddho.cli.workers import Workers, cores
from spell_engine.project.cache import Cache, cache_folder
from spell_engine.project.checking import Checkers, Job, Outcome, Result, Text
from spell_engine.project.keys import Keys
from spell_engine.project.plan import Plan, Step
from spell_engine.project.settings import Settings

_BATCH = 100_000  # characters
_MODEL_BATCH = 5000  # a few seconds' work, so that the progress bar moves

_Question = list[tuple[str, str, int]]
"""Texts, with their settings by number, since a large dictionary is slow to send."""


def results(jobs: dict[str, Job], arguments: argparse.Namespace, troubles: Troubles) -> Iterator[tuple[str, Result]]:
    """Each with its name, in the order of the jobs. A file that cannot be checked goes to `troubles` instead."""
    is_cached = arguments.cache and any(job.text is None for job in jobs.values())
    with closing(Cache(cache_folder() if is_cached else None)) as cache:
        for name, result in zip(jobs, _results(list(jobs.values()), arguments.packs, cache, troubles), strict=True):
            if result.trouble:
                troubles.note_file(name, result.trouble)
            else:
                yield name, result


def _results(jobs: list[Job], packs: Sequence[Path], cache: Cache, troubles: Troubles) -> Iterator[Result]:
    numbers = {settings: number for number, settings in enumerate({job.settings for job in jobs})}
    # A model is too large to load in each worker, and keeps all cores busy by itself.
    batch, most_workers = (_MODEL_BATCH, 1) if any(one.model for one in numbers) else (_BATCH, cores())
    steps: deque[Step] = deque()

    def questions() -> Iterator[_Question | None]:
        for step in Plan(cache, Keys([Path(__file__).parent, *packs]), batch).steps(jobs):
            cache.pause()
            steps.append(step)
            yield [(text, kind, numbers[settings]) for text, kind, settings in step.texts] or None

    answers = Workers(_Engine(packs, list(numbers)), most_workers).answers(questions())
    with closing(answers), closing(Progress(len(jobs))) as progress:
        for answer in answers:
            step, (outcomes, faults) = steps.popleft(), answer or ([], [])
            progress.hide()
            for fault in faults:
                troubles.note(fault)
                # From here on, findings may be missing.
                cache.close()
            yield from step.finish(outcomes)
            progress.advance(step.files)


class _Engine:
    def __init__(self, packs: Sequence[Path], settings: list[Settings]) -> None:
        self._packs, self._settings = packs, settings
        self._faults: dict[str, None] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """A spawned worker loads the packs for itself."""
        return _Engine, (self._packs, self._settings)

    def prepare(self) -> Checkers:
        return self._checkers

    def answer(self, question: _Question) -> tuple[list[Outcome], list[str]]:
        """With what is wrong with the packs or the model."""
        texts = [Text(text, kind, self._settings[number]) for text, kind, number in question]
        return self._checkers.outcomes(texts, self._note), list(self._faults)

    @cached_property
    def _checkers(self) -> Checkers:
        checker = load_checker(self._packs)
        from spell_engine.project.models import MaskedCheckers

        return MaskedCheckers(checker, self._note)

    def _note(self, fault: Exception) -> None:
        self._faults[str(fault)] = None
