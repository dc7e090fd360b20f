"""Cuts the check of many files into steps of like size, which hold only the texts that the cache does not know."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from spell_engine.findings import Finding
from spell_engine.project.cache import Cache, as_rows, from_rows
from spell_engine.project.checking import FILE_OVERHEAD, PARAGRAPH, Job, Outcome, Result, Text, cause_of, read
from spell_engine.project.keys import Keys
from spell_engine.project.stretches import Stretch, joined, stretch_at
from spell_engine.prose.kinds import NOTEBOOK, kind_named
from spell_engine.prose.sections import REACH, Paragraph

_LONG = 200_000  # characters. A longer document is checked in stretches.
_KNOWN_SHARE = 1 / 20  # A file that the cache knows is no work, but it waits in memory for its turn.
_NO_CACHE = Cache(None)


class Step(NamedTuple):
    texts: Sequence[Text]
    finish: Callable[[list[Outcome]], Iterable[Result]]
    """Takes the texts' outcomes. Steps are finished in order, and give one result for each job between them."""

    files: float
    """How far it takes the check."""


class Plan:
    """Small files are much quicker together, so a step has about `batch` characters."""

    def __init__(self, cache: Cache, keys: Keys, batch: int) -> None:
        self._cache, self._keys, self._batch = cache, keys, batch

    def steps(self, jobs: Iterable[Job]) -> Iterator[Step]:
        files, size = _Files(self._keys), 0.0
        for job in jobs:
            result, text = read(job)
            # What is piped in leaves no trace.
            cache = self._cache if job.text is None else _NO_CACHE
            is_long = len(text.text) > _LONG and text.kind != NOTEBOOK
            if not is_long:
                is_known = files.add(result, text, cache)
                size += (FILE_OVERHEAD + len(text.text)) * (_KNOWN_SHARE if is_known else 1)
            if is_long or size >= self._batch:
                yield files.step()
                files, size = _Files(self._keys), 0
            if is_long:
                yield from _LongDocument(result, text, cache, self._keys).steps()
        yield files.step()


class _Files:
    def __init__(self, keys: Keys) -> None:
        self._keys = keys
        self._results: list[Result] = []
        self._unknown: list[tuple[int, Text, Callable[[object], None]]] = []

    def add(self, result: Result, text: Text, cache: Cache) -> bool:
        """Whether its findings are known."""
        key = self._keys.of(text.settings, text.kind, text.text)
        rows = cache.get(key) if text.text else []
        if rows is None:
            self._unknown.append((len(self._results), text, partial(cache.put, key)))
        self._results.append(result.having(from_rows(rows)) if rows else result)
        return rows is not None

    def step(self) -> Step:
        return Step([text for _, text, _ in self._unknown], self._finish, len(self._results))

    def _finish(self, outcomes: list[Outcome]) -> list[Result]:
        for (at, _, keep), outcome in zip(self._unknown, outcomes, strict=True):
            self._results[at] = self._results[at].having(outcome)
            if not isinstance(outcome, str):
                keep(as_rows(outcome))
        return self._results


class _LongDocument:
    """Only a scan tells where a stretch ends, so the cache has it under its start, with the key of its whole."""

    def __init__(self, result: Result, text: Text, cache: Cache, keys: Keys) -> None:
        self._result, self._cache = result, cache
        self._text, self._kind, self._settings = text
        self._key = partial(keys.of, self._settings, self._kind)
        self._stretches: dict[int, Stretch] = {}  # by their starts
        self._verdicts: dict[str, list[Finding]] = {}  # so that a repeated paragraph is checked once
        self._trouble = ""

    def steps(self) -> Iterator[Step]:
        scanner = kind_named(self._kind).scanner_for(identifiers=self._settings.identifiers)
        start, lead_in, known = 0, "", 0
        while start < len(self._text):
            key = self._key(lead_in, self._text[start : start + REACH])
            kept = self._cache.get(key)
            if kept and kept[0] == self._whole_key(start, (stretch := Stretch.from_row(kept[1])).length):
                self._stretches[start], known = stretch, known + stretch.length
            else:
                try:
                    stretch, paragraphs = stretch_at(self._text, start, lead_in, scanner)
                except Exception as error:
                    self._trouble = cause_of(error)
                    break
                yield self._step(key, start, stretch, paragraphs)
            start, lead_in = start + stretch.length, stretch.next_lead_in
        yield Step([], self._finish, known / len(self._text))

    def _step(self, key: bytes, start: int, stretch: Stretch, paragraphs: list[Paragraph]) -> Step:
        new = list(dict.fromkeys(one.text for one in paragraphs if one.text not in self._verdicts))
        self._verdicts.update((text, []) for text in new)

        def finish(outcomes: list[Outcome]) -> list[Result]:
            for text, outcome in zip(new, outcomes, strict=True):
                if isinstance(outcome, str):
                    self._trouble = outcome
                else:
                    self._verdicts[text] = outcome
            if not self._trouble:
                self._stretches[start] = checked = stretch.with_findings(paragraphs, self._verdicts)
                self._cache.put(key, [self._whole_key(start, stretch.length), checked.as_row()])
            return []

        return Step([Text(text, PARAGRAPH, self._settings) for text in new], finish, stretch.length / len(self._text))

    def _finish(self, _outcomes: list[Outcome]) -> list[Result]:
        return [self._result.having(self._trouble or joined(self._text, self._stretches))]

    def _whole_key(self, start: int, length: int) -> str:
        return self._key(self._text[start : start + length + REACH]).hex()
