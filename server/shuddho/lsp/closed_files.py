"""Check the files that are not open, in the time that the open ones leave."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lsprotocol.types import MessageType

from shuddho.limits import MAX_WORKSPACE_DIAGNOSTICS
from shuddho.lsp.closed_reports import ClosedReports
from shuddho.lsp.editor import Editor
from shuddho.lsp.project import Project
from shuddho.lsp.scheduler import Scheduler
from shuddho.lsp.tree import Tree
from shuddho.lsp.worker import Outcome
from shuddho.lsp.worker_process import WorkerError, WorkerProcess
from spell_engine.project.checking import Job, batches
from spell_engine.project.skipping import is_too_wide
from spell_engine.project.source import stamp

logger = logging.getLogger(__name__)

_SECONDS_FOR_FIRST_OPEN = 0.3  # An editor opens its first document just after it has started the server.
_BATCH_BYTES = 60_000
_BATCH_FILES = 60
_FEW_FILES = 20  # are checked with no progress bar, unless the whole workspace was asked for


class _Checked(NamedTuple):
    state: int
    """The hash of the file's stamp and settings."""

    findings: int


class ClosedFiles:
    def __init__(
        self,
        editor: Editor,
        project: Project,
        scheduler: Scheduler,
        reports: ClosedReports,
        tree: Tree,
        worker: WorkerProcess,
        on_walked: Callable[[], None],
    ) -> None:
        self._editor, self._project, self._scheduler = editor, project, scheduler
        self._reports, self._tree, self._worker, self._on_walked = reports, tree, worker, on_walked
        self._asked_for: set[Path] = set()
        self._roots: list[Path] = []
        self._to_walk: set[Path] | None = None
        """None for everything."""

        self._to_check: dict[Path, None] = {}
        self._checked: dict[Path, _Checked] = {}
        self._findings = 0
        self._troubles: set[str] = set()
        self._first_trouble, self._has_told_troubles = "", False
        self._has_work, self._is_idle = asyncio.Event(), asyncio.Event()
        project.on_unreadable = self._note_trouble

    async def run(self) -> None:
        await asyncio.sleep(_SECONDS_FOR_FIRST_OPEN)
        try:
            while True:
                self._has_work.clear()
                await self._do_work()
                if not self._has_work.is_set():
                    self._reports.set_scanning(False)
                    self._is_idle.set()
                    await self._has_work.wait()
        finally:
            self._worker.stop()

    def rescan(self) -> None:
        """Only the files whose contents or settings have changed are checked again."""
        self._to_walk = None
        self._wake()

    async def check_now(self) -> None:
        """Folders whose setting is off count as on from now, until that setting is switched on and off again."""
        self._asked_for = set(self._project.workspace.roots)
        self.rescan()
        await self._is_idle.wait()

    def note_changes(self, changed: Iterable[Path]) -> None:
        if self._to_walk is not None and (paths := set(self._tree.to_walk(changed))):
            self._to_walk |= paths
            self._wake()

    def note_close(self, path: Path) -> None:
        """What was found before it was opened counts again, unless it has changed since."""
        if path in self._tree.files and self._needs_check(path):
            self._forget(path)
            self._to_check[path] = None
            self._wake()

    def _wake(self) -> None:
        self._reports.set_scanning(True)
        self._is_idle.clear()
        self._has_work.set()

    async def _do_work(self) -> None:
        is_whole = self._to_walk is None
        try:
            await self._walk()
            if self._to_check:
                is_long = is_whole or len(self._to_check) > _FEW_FILES
                async with self._editor.progress("Checking spelling", is_wanted=is_long) as report:
                    await self._check(report)
        except Exception as error:  # Even after a bug, the requests that wait for the scan need their answers.
            if not isinstance(error, WorkerError):
                logger.exception("Checking the workspace failed")
            self._editor.show_trouble(error)
            self._to_check.clear()
        if self._troubles and not self._has_told_troubles:
            self._has_told_troubles = True
            others = f"; the log names {len(self._troubles) - 1:,} more" * (len(self._troubles) > 1)
            self._editor.show_trouble(self._first_trouble + others, MessageType.Warning)

    async def _walk(self) -> None:
        await self._scheduler.spare_time()
        wanted, self._to_walk = self._to_walk, set()
        if wanted is None:
            self._roots = self._roots_to_scan()
        elif not wanted:
            return
        async for path in self._scheduler.in_spare_time(self._tree.walk(self._roots, wanted)):
            if self._needs_check(path):
                self._to_check[path] = None
            await self._reports.room()
        # A word that was just added is likeliest to change the files that have findings.
        with_findings = [path for path, one in self._checked.items() if one.findings and path in self._to_check]
        self._to_check = dict.fromkeys(with_findings) | self._to_check
        self._on_walked()

    def _roots_to_scan(self) -> list[Path]:
        workspace = self._project.workspace
        roots = [root for root in workspace.roots if not is_too_wide(root)]
        self._asked_for = {root for root in self._asked_for if not workspace.settings_for(root / "file").workspace}
        return [root for root in roots if root in self._asked_for or workspace.settings_for(root / "file").workspace]

    async def _check(self, report: Callable[[int, int], None]) -> None:
        done = 0
        while self._to_check:
            states: dict[Path, int] = {}
            jobs = await self._next_batch(states)
            outcomes = await self._worker.check(jobs) if jobs else []
            async for job, outcome in self._scheduler.in_spare_time(zip(jobs, outcomes, strict=True)):
                self._take(job.path, states[job.path], outcome)
                await self._reports.room()
            done += len(jobs)
            report(done, max(1, done + len(self._to_check)))
            await self._walk()

    async def _next_batch(self, states: dict[Path, int]) -> list[Job]:
        jobs = []
        async for path in self._scheduler.in_spare_time(list(islice(self._to_check, _BATCH_FILES))):
            if (job := self._job(path)) and path not in self._reports.open_files and stamp(path):
                states[path] = _state(job)
                jobs.append(job)
            else:
                del self._to_check[path]
        jobs = next(batches(jobs, _BATCH_BYTES), [])
        for job in jobs:
            del self._to_check[job.path]
        return jobs

    def _job(self, path: Path) -> Job | None:
        settings = self._project.settings_of(path) if path in self._tree.files else None
        if settings and (settings.workspace or not self._asked_for.isdisjoint(path.parents)):
            return Job(path, settings)
        return None

    def _needs_check(self, path: Path) -> bool:
        if job := self._job(path):
            return path not in self._checked or self._checked[path].state != _state(job)
        self._forget(path)
        return False

    def _take(self, path: Path, state: int, outcome: Outcome) -> None:
        if outcome.trouble:
            self._note_trouble(f"{path} {outcome.trouble}")
        total = self._findings + outcome.findings - self._checked.get(path, _Checked(0, 0)).findings
        if total > MAX_WORKSPACE_DIAGNOSTICS:
            limit = f"the closed files have over {MAX_WORKSPACE_DIAGNOSTICS:,} findings; the rest are not listed"
            self._editor.show_trouble(limit, MessageType.Warning)
            self._forget(path)
            self._to_check = {path: None for path in self._to_check if path in self._checked}
        else:
            self._findings, self._checked[path] = total, _Checked(state, outcome.findings)
            self._reports.set_found(path, outcome.diagnostics)

    def _forget(self, path: Path) -> None:
        if checked := self._checked.pop(path, None):
            self._findings -= checked.findings
            self._reports.set_found(path, b"")

    def _note_trouble(self, trouble: str) -> None:
        if trouble not in self._troubles:
            self._troubles.add(trouble)
            self._first_trouble = self._first_trouble or trouble
            self._editor.log(trouble)


def _state(job: Job) -> int:
    return hash((stamp(job.path), job.settings))
