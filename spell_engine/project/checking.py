"""Check files by their settings. A job holds all that is needed, so that any process can do it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from spell_engine.checker import Checker, OnError
from spell_engine.errors import FileError
from spell_engine.findings import Code, Finding
from spell_engine.personal.store import model_path, stored_model
from spell_engine.project.files import BinaryFileError, read_text
from spell_engine.project.settings import Settings, Severity
from spell_engine.project.skipping import is_machine_made
from spell_engine.prose.kinds import kind_id_of_file
from spell_engine.prose.notebooks import NotebookError

_BATCH_BYTES = 200_000
_FILE_OVERHEAD = 500  # bytes that cost as much as opening a file


class Job(NamedTuple):
    path: Path
    settings: Settings
    is_named: bool = False
    """By the user, who wants it checked even if it looks machine-made, and wants to hear if it is binary."""

    kind: str = ""
    text: str | None = None
    """Given where the file is not to be read."""


class Result(NamedTuple):
    job: Job
    text: str
    findings: list[Finding]
    trouble: str = ""
    """Why the file could not be checked."""


class Checkers:
    """A checker for each set of settings, all on the same packs."""

    def __init__(self, base: Checker) -> None:
        self.base = base
        self.languages = [language.code for language in base.languages]
        self.for_settings = lru_cache(16)(self._configured)

    def results(self, jobs: Sequence[Job], on_error: OnError | None = None) -> Iterator[Result]:
        """One for each job, in order."""
        for settings, group in groupby(map(_read, jobs), lambda result: result.job.settings):
            yield from self._checked(list(group), settings, on_error)

    def _checked(self, unchecked: list[Result], settings: Settings, on_error: OnError | None) -> Iterator[Result]:
        documents = [(one.text, one.job.kind or kind_id_of_file(str(one.job.path), one.text)) for one in unchecked]
        try:
            found = self.for_settings(settings).check_documents(documents, on_error, identifiers=settings.identifiers)
        except NotebookError as error:
            if len(unchecked) == 1:
                yield unchecked[0]._replace(trouble=str(error))
            else:
                yield from (result for one in unchecked for result in self._checked([one], settings, on_error))
        else:
            yield from (
                one._replace(findings=shown(some, settings)) for one, some in zip(unchecked, found, strict=True)
            )

    def _configured(self, settings: Settings) -> Checker:
        checker = self.base.configured(
            words=sorted(settings.words),
            ignored=settings.ignored,
            languages=settings.languages,
            spelling="" if settings.spelling == "any" else settings.spelling,
            grammar=settings.severity(Code.GRAMMAR) is not Severity.OFF,
        )
        if settings.ocr:
            # Imported late, since most projects hold no scans.
            from spell_engine.ocr.checker import for_scans

            checker = for_scans(checker)
        # Whoever read the settings has told the user if the model is damaged.
        with suppress(FileError):
            return checker.personalised(stored_model(model_path(), settings.personal)) if settings.personal else checker
        return checker


def shown(findings: Iterable[Finding], settings: Settings) -> list[Finding]:
    off = {code for code, severity in settings.severities if severity is Severity.OFF}
    return [finding for finding in findings if finding.code not in off]


def size_of(job: Job) -> int:
    try:
        return _FILE_OVERHEAD + (job.path.stat().st_size if job.text is None else len(job.text))
    except OSError:
        return _FILE_OVERHEAD


def batches(jobs: Iterable[Job], most_bytes: int = _BATCH_BYTES) -> Iterator[list[Job]]:
    """Small files are much quicker together."""
    batch: list[Job] = []
    size = 0
    for job in jobs:
        batch.append(job)
        size += size_of(job)
        if size >= most_bytes:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _read(job: Job) -> Result:
    try:
        text = read_text(job.path) if job.text is None else job.text
    except FileError as error:
        return Result(job, "", [], "" if isinstance(error, BinaryFileError) and not job.is_named else error.cause)
    return Result(job, text if job.is_named or not is_machine_made(job.path, text) else "", [])
