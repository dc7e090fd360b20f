"""Check files by their settings. A job holds all that is needed, so that any process can do it.

Invariant: importing this brings no NumPy, so that a check whose results are all cached does without it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from spell_engine.errors import FileError, PackError, ShuddhoError
from spell_engine.findings import Code, Finding
from spell_engine.personal.store import model_path, stored_model
from spell_engine.project.files import BinaryFileError, read_text
from spell_engine.project.settings import Settings, Severity
from spell_engine.project.skipping import is_machine_made
from spell_engine.prose.kinds import kind_id_of_file

if TYPE_CHECKING:
    from spell_engine.checker import Checker, OnError

PARAGRAPH = ""  # the kind of a text that has been scanned already
FILE_OVERHEAD = 500  # bytes that cost as much as opening a file
_BATCH_BYTES = 200_000

Outcome = list[Finding] | str
"""What was found in a text, or why it could not be checked."""


class Job(NamedTuple):
    path: Path
    settings: Settings
    is_named: bool = False
    """By the user, who wants it checked even if it looks machine-made, and wants to hear if it is binary."""

    kind: str = ""
    text: str | None = None
    """Given where the file is not to be read."""


class Text(NamedTuple):
    """All that its findings depend on."""

    text: str
    kind: str
    settings: Settings


class Result(NamedTuple):
    job: Job
    text: str
    findings: list[Finding]
    trouble: str = ""
    """Why the file could not be checked."""

    def having(self, outcome: Outcome) -> Result:
        findings, trouble = ([], outcome) if isinstance(outcome, str) else (outcome, self.trouble)
        return Result(self.job, self.text, findings, trouble)


class Checkers:
    """A checker for each set of settings, all on the same packs."""

    def __init__(self, base: Checker) -> None:
        self.base = base
        self.languages = [language.code for language in base.languages]
        self.for_settings = lru_cache(16)(self._configured)

    def results(self, jobs: Sequence[Job], on_error: OnError | None = None) -> Iterator[Result]:
        """One for each job, in order."""
        unchecked = list(map(read, jobs))
        outcomes = self.outcomes([text for _, text in unchecked], on_error)
        return (result.having(outcome) for (result, _), outcome in zip(unchecked, outcomes, strict=True))

    def outcomes(self, texts: Sequence[Text], on_error: OnError | None = None) -> list[Outcome]:
        alike: dict[tuple[Settings, bool], list[int]] = defaultdict(list)
        for at, text in enumerate(texts):
            alike[text.settings, text.kind == PARAGRAPH].append(at)
        found: dict[int, Outcome] = {}
        for places in alike.values():
            found.update(zip(places, self._outcomes_of_alike([texts[at] for at in places], on_error), strict=True))
        return [found[at] for at in range(len(texts))]

    def _outcomes_of_alike(self, texts: list[Text], on_error: OnError | None) -> list[Outcome]:
        _, kind, settings = texts[0]
        checker = self.for_settings(settings)
        try:
            if kind == PARAGRAPH:
                found = checker.check_paragraphs([one.text for one in texts], on_error)
            else:
                documents = [(one.text, one.kind) for one in texts]
                found = checker.check_documents(documents, on_error, identifiers=settings.identifiers)
        except PackError:
            raise
        except Exception as error:
            # One text that cannot be checked spares the others.
            if len(texts) == 1:
                return [cause_of(error)]
            return [outcome for one in texts for outcome in self._outcomes_of_alike([one], on_error)]
        return [some and shown(some, settings) for some in found]

    def _configured(self, settings: Settings) -> Checker:
        checker = self.base.configured(
            words=sorted(settings.words),
            ignored=settings.ignored,
            languages=settings.languages,
            spelling=settings.spelling,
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


def read(job: Job) -> tuple[Result, Text]:
    """Its result so far, and the text to check, which is empty for a file that is passed over or cannot be read."""
    text = trouble = ""
    try:
        text = read_text(job.path) if job.text is None else job.text
    except FileError as error:
        trouble = "" if isinstance(error, BinaryFileError) and not job.is_named else error.cause
    if not job.is_named and is_machine_made(job.path, text):
        text = ""
    return Result(job, text, [], trouble), Text(text, job.kind or kind_id_of_file(str(job.path), text), job.settings)


def cause_of(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "there is not enough memory"
    return str(error) if isinstance(error, ShuddhoError) else f"Shuddho has a fault, please report it: {error!r}"


def shown(findings: Iterable[Finding], settings: Settings) -> list[Finding]:
    off = {code for code, severity in settings.severities if severity is Severity.OFF}
    return [finding for finding in findings if finding.code not in off]


def batches(jobs: Iterable[Job], most_bytes: int = _BATCH_BYTES) -> Iterator[list[Job]]:
    """Small files are much quicker together."""
    batch: list[Job] = []
    size = 0
    for job in jobs:
        batch.append(job)
        size += _size_of(job)
        if size >= most_bytes:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _size_of(job: Job) -> int:
    try:
        return FILE_OVERHEAD + (job.path.stat().st_size if job.text is None else len(job.text))
    except OSError:
        return FILE_OVERHEAD
