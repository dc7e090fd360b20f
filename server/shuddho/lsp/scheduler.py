"""Decide which document is checked next, and when its findings are fit to show.

Checking runs on the event loop in short slices, because a busy thread would starve the loop all the same.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass

from shuddho import ShuddhoError
from shuddho.lsp.document import Document
from spell_engine.project.files import MAX_CHARACTERS, TOO_LONG

logger = logging.getLogger(__name__)

TYPING_PAUSE_SECONDS = 0.7
_SECONDS_TO_FIRST_PARTIAL_RESULT = 0.5
_SECONDS_BETWEEN_PARTIAL_RESULTS = 2.0


@dataclass
class _Job:
    first_due: float
    """When a partial result becomes better than none. Later edits do not put it off."""

    next_due: float
    is_presentable: bool = False


class Scheduler:
    """It checks nothing until it is started."""

    def __init__(self, on_result: Callable[[Document], None], on_trouble: Callable[[str], None]) -> None:
        self._is_started = False
        self._on_result = on_result
        self._on_trouble = on_trouble
        self._jobs: dict[Document, _Job] = {}
        self._pauses: dict[Document, asyncio.TimerHandle] = {}
        self._next_slice: asyncio.Handle | None = None
        self._progress = asyncio.Event()

    def start(self) -> None:
        self._is_started = True
        self._ask_for_slice()

    def schedule(self, document: Document) -> None:
        """Check a document that was just opened or edited, ahead of all others."""
        loop = asyncio.get_running_loop()
        job = self._jobs.get(document)
        due = job.first_due if job else time.monotonic() + _SECONDS_TO_FIRST_PARTIAL_RESULT
        self.forget(document)
        self._jobs[document] = _Job(due, due)
        if document.caret is not None:
            self._pauses[document] = loop.call_later(TYPING_PAUSE_SECONDS, self._end_typing, document)
        self._ask_for_slice()

    def forget(self, document: Document) -> None:
        self._jobs.pop(document, None)
        if pause := self._pauses.pop(document, None):
            pause.cancel()
        self._wake_waiters()

    def is_presentable(self, document: Document) -> bool:
        """Whether its findings fit its present text, though a long check may still add to them."""
        return document not in self._jobs or self._jobs[document].is_presentable

    def is_checked(self, document: Document) -> bool:
        return document not in self._jobs

    def is_final(self, document: Document) -> bool:
        """Whether its diagnostics stay as they are until the next edit."""
        return document not in self._jobs and not (document in self._pauses and document.finding_being_typed())

    async def progress(self) -> None:
        """Wait until some document may have become presentable or final."""
        await self._progress.wait()

    async def scanned(self, document: Document) -> None:
        """Wait until its paragraphs are known, which is long before all of a large file's findings are."""
        while document in self._jobs and not (self._is_started and document.is_scanned):
            await (asyncio.sleep(0) if self._is_started else self.progress())

    async def spare_time(self) -> None:
        """Let the editor's messages in, and wait until no open document needs work."""
        await asyncio.sleep(0)
        while self._jobs or not self._is_started:
            await self.progress()

    def _ask_for_slice(self) -> None:
        if not self._jobs:
            self._wake_waiters()
        elif self._is_started and not self._next_slice:
            self._next_slice = asyncio.get_running_loop().call_soon(self._run_slice)

    def _run_slice(self) -> None:
        self._next_slice = None
        if not self._jobs:
            return
        document, job = next(reversed(self._jobs.items()))
        is_over = not self._advance(document) or (document.is_scanned and document.analysis.is_complete)
        if is_over:
            del self._jobs[document]
        self._ask_for_slice()
        if is_over or (document.is_scanned and time.monotonic() >= job.next_due):
            job.is_presentable, job.next_due = True, time.monotonic() + _SECONDS_BETWEEN_PARTIAL_RESULTS
            self._announce(document)

    def _advance(self, document: Document) -> bool:
        """False if the check cannot go on. The next edit tries again."""
        try:
            if document.settings and len(document.lines.text) > MAX_CHARACTERS:
                raise ShuddhoError(TOO_LONG)
            document.advance()
        except Exception as error:  # Even after a bug, the requests that wait for this document need their answers.
            if not isinstance(error, ShuddhoError):
                logger.exception("Checking %s failed", document.uri)
            self._on_trouble(f"cannot check {document.name}: {error}")
            document.drop_findings()
            return False
        return True

    def _end_typing(self, document: Document) -> None:
        was_withheld = document.finding_being_typed() is not None
        del self._pauses[document]
        document.caret = None
        if was_withheld and self.is_presentable(document):
            self._announce(document)

    def _announce(self, document: Document) -> None:
        self._wake_waiters()
        self._on_result(document)

    def _wake_waiters(self) -> None:
        self._progress.set()
        self._progress.clear()
