"""Decide which document is checked next, and when its findings are fit to show.

Checking runs on the event loop in short slices, because a busy thread would starve the loop all the same. The later
stages, such as grammar, follow in the same way, but only while no open document waits for its spelling. While the
writer types, they do only the place of each edit, since their slices are long enough for a keystroke to feel.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from dataclasses import dataclass
from typing import Any

from shuddho import ShuddhoError
from shuddho.lsp.document import Document
from spell_engine.project.files import MAX_CHARACTERS, TOO_LONG

logger = logging.getLogger(__name__)

type Soon[T] = T | Coroutine[Any, Any, T]
"""An answer, or what gives it later."""

TYPING_PAUSE_SECONDS = 0.7
_SECONDS_TO_FIRST_PARTIAL_RESULT = 0.5
_SECONDS_BETWEEN_PARTIAL_RESULTS = 2.0
_SECONDS_BEFORE_REVISING = 0.015  # The editor's pull gets in first, and the work is over before the next key.
_SECONDS_BETWEEN_KEYS = 0.25
_SECONDS_PER_SPARE_SLICE = 0.0005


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
        self._revising: dict[Document, float] = {}  # with when its next partial result is due
        self._revisers: dict[int, asyncio.Task[None]] = {}  # One for each stage, so a slow one holds up no other.
        self._revise_from = self._typing_until = 0.0
        self._pauses: dict[Document, asyncio.TimerHandle] = {}
        self._next_slice: asyncio.Handle | None = None
        self._progress = asyncio.Event()

    def start(self) -> None:
        self._is_started = True
        self._ask_for_slice()

    def note_edit(self, document: Document) -> None:
        self._typing_until = time.monotonic() + _SECONDS_BETWEEN_KEYS
        self.schedule(document)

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
        self._revising.pop(document, None)
        if pause := self._pauses.pop(document, None):
            pause.cancel()
        self._wake_waiters()

    def is_scanned(self, document: Document) -> bool:
        """Whether its paragraphs are known, which is long before all of a large file's findings are."""
        return document not in self._jobs or (self._is_started and document.is_scanned)

    def is_presentable(self, document: Document) -> bool:
        """Whether its findings fit its present text, though a long check may still add to them."""
        return document not in self._jobs or self._jobs[document].is_presentable

    def is_checked(self, document: Document) -> bool:
        return document not in self._jobs

    def is_revised(self, document: Document) -> bool:
        return document not in self._jobs and document not in self._revising

    def is_settled(self, document: Document) -> bool:
        """Whether only a later stage can change its diagnostics before the next edit."""
        return document not in self._jobs and not (document in self._pauses and document.finding_being_typed())

    def is_final(self, document: Document) -> bool:
        return self.is_revised(document) and self.is_settled(document)

    async def progress(self) -> None:
        """Wait until some document may have come further."""
        await self._progress.wait()

    def once[T](self, is_ready: Callable[[], bool], answer: Callable[[], T]) -> Soon[T]:
        """The answer at once if the next slice is all that it needs, as after a keystroke."""

        async def later() -> T:
            while not is_ready():
                await self.progress()
            return answer()

        if self._next_slice and not is_ready():
            self._next_slice.cancel()
            self._run_slice()
        return answer() if is_ready() else later()

    async def spare_time(self) -> None:
        """Let the editor's messages in, and wait until no open document needs checking."""
        await asyncio.sleep(0)
        while self._jobs or not self._is_started:
            await self.progress()

    async def in_spare_time[T](self, items: Iterable[T]) -> AsyncIterator[T]:
        """For a long loop that no keystroke is to wait for."""
        pause_at = time.monotonic() + _SECONDS_PER_SPARE_SLICE
        for item in items:
            yield item
            if time.monotonic() > pause_at:
                await self.spare_time()
                pause_at = time.monotonic() + _SECONDS_PER_SPARE_SLICE

    def _ask_for_slice(self) -> None:
        self._wake_waiters()
        if self._jobs and self._is_started and not self._next_slice:
            self._next_slice = asyncio.get_running_loop().call_soon(self._run_slice)

    def _run_slice(self) -> None:
        self._next_slice = None
        if not self._jobs:
            return
        document, job = next(reversed(self._jobs.items()))
        has_failed = not self._advance(document)
        if is_over := has_failed or (document.is_scanned and document.analysis.is_checked):
            del self._jobs[document]
            self._revise_from = time.monotonic() + _SECONDS_BEFORE_REVISING
            if not has_failed and document.analysis.stages_left:
                self._revising[document] = self._revise_from + _SECONDS_TO_FIRST_PARTIAL_RESULT
                self._start_revisers(document)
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
            self._tell(document, error)
            document.drop_findings()
            return False
        return True

    def _start_revisers(self, document: Document) -> None:
        for stage in document.analysis.stages_left:
            if stage not in self._revisers:
                self._revisers[stage] = asyncio.create_task(self._keep_revising(stage))

    async def _keep_revising(self, stage: int) -> None:
        while document := next((one for one in reversed(self._revising) if stage in one.analysis.stages_left), None):
            if self._jobs:
                await self.progress()
            elif (rest := self._revise_from - time.monotonic()) > 0:
                await self._progress_within(rest)
            else:
                is_typing = time.monotonic() < self._typing_until
                self._revise_from = self._typing_until
                await self._revise_slice(document, stage, is_typing)
                await asyncio.sleep(0)
        del self._revisers[stage]

    async def _progress_within(self, seconds: float) -> None:
        timer = asyncio.get_running_loop().call_later(seconds, self._wake_waiters)
        await self.progress()
        timer.cancel()

    async def _revise_slice(self, document: Document, stage: int, is_typing: bool) -> None:
        """If it fails, the findings so far stay, and the next edit tries again."""
        try:
            await document.analysis.revise_slice(stage, document.focus, only_there=is_typing)
            stages_left = document.analysis.stages_left
        except Exception as error:
            self._tell(document, error)
            stages_left = ()
        if document not in self._revising:  # It was edited or closed meanwhile.
            return
        is_due = is_typing or stage not in stages_left or time.monotonic() >= self._revising[document]
        if stages_left:
            self._start_revisers(document)
        else:
            del self._revising[document]
            self._wake_waiters()
        if is_due and document.underlines.has_news:
            if stages_left:
                self._revising[document] = time.monotonic() + _SECONDS_BETWEEN_PARTIAL_RESULTS
            self._announce(document)

    def _tell(self, document: Document, error: Exception) -> None:
        if not isinstance(error, ShuddhoError):
            logger.error("Checking %s failed", document.uri, exc_info=error)
        self._on_trouble(f"cannot check {document.name}: {error}")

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
