"""Get the diagnostics of closed files to the editor: by `workspace/diagnostic` if it asks, and by push if not."""

import asyncio
import time
from collections.abc import Iterable
from pathlib import Path

from lsprotocol import types

from shuddho.lsp.diagnostics import as_last_member
from shuddho.lsp.editor import Editor
from shuddho.lsp.encoding import encode
from shuddho.lsp.project import Project
from shuddho.lsp.routes import Route
from shuddho.lsp.scheduler import Scheduler
from shuddho.lsp.uris import Key, key_of

_SECONDS_BETWEEN_PARTIAL_RESULTS = 0.2
_PUSHES_PER_SECOND = 250  # Each may make the editor draw its list of problems again.
_SECONDS_OF_PUSHES_AT_ONCE = 0.1


class ClosedReports:
    def __init__(self, editor: Editor, project: Project, scheduler: Scheduler) -> None:
        self.open_files: set[Key] = set()
        self.route = Route(
            lambda: self.update([*self._pushed, *self._found, *project.faults]), may_pull=editor.may_pull_workspace
        )
        self._editor, self._project, self._scheduler = editor, project, scheduler
        self._found: dict[Key, bytes] = {}
        self._pushed: dict[Key, bytes] = {}
        self._just_closed: dict[Key, str] = {}
        self._is_scanning = True
        self._has_untold_news = self._had_no_news = False
        self._waiting = self._changes = 0
        self._busy_until = 0.0
        self._changed = asyncio.Event()

    def diagnostics(self, file: Key) -> bytes:
        return b"" if file in self.open_files else self._project.faults.get(file, b"") + self._found.get(file, b"")

    def set_found(self, path: Path, diagnostics: bytes) -> None:
        if diagnostics != self._found.pop(path, b""):
            self._has_untold_news = True
        if diagnostics:
            self._found[path] = diagnostics
        self._push(path)
        self._wake()

    def set_scanning(self, is_scanning: bool) -> None:
        self._is_scanning = is_scanning
        self._wake()

    def note_open(self, file: Key) -> None:
        is_withdrawn = _is_notebook(file) and bool(self.diagnostics(file))
        self.open_files.add(file)
        if is_withdrawn:
            self.update([file])
        else:
            self._push(file)

    def note_close(self, file: Key, uri: str) -> None:
        self.open_files.discard(file)
        # VS Code keeps a closed buffer's diagnostics until a workspace report replaces them.
        if self.route.is_pulled:
            self._just_closed[file] = uri
        self.update([file])

    def update(self, files: Iterable[Key]) -> None:
        for file in files:
            self._has_untold_news = True
            self._push(file)
        self._wake()

    async def room(self) -> None:
        """Wait until the editor has had time for what was pushed."""
        if (excess := self._busy_until - time.monotonic() - _SECONDS_OF_PUSHES_AT_ONCE) > 0:
            await asyncio.sleep(excess)

    async def answer(self, params: types.WorkspaceDiagnosticParams) -> bytes:
        self.route.note_pull()
        self._waiting += 1
        try:
            return await self._answer(params.previous_result_ids, params.partial_result_token)
        finally:
            self._waiting -= 1
            self._ask_for_pull()

    async def _answer(self, previous: Iterable[types.PreviousResultId], token: types.ProgressToken | None) -> bytes:
        """Once the scan is over. Until then, reports go out as partial results if the editor takes those."""
        in_spare_time = self._scheduler.in_spare_time
        known = {key_of(one.uri): one async for one in in_spare_time(previous)}
        unchanged, has_told = dict(known), False
        # VS Code asks again two seconds after each answer, so after one that had no news, the next waits for some.
        waits_for_news = self._had_no_news and token is not None
        while True:
            changes, is_over = self._changes, not self._is_scanning
            news = await self._news(known) if is_over or token is not None else b""
            if news and token is not None:
                self._editor.send_progress(token, _workspace_report(news))
            has_told |= bool(news)
            if is_over and (has_told or not waits_for_news):
                break
            if changes == self._changes:
                await self._changed.wait()
            await asyncio.sleep(_SECONDS_BETWEEN_PARTIAL_RESULTS)
        self._had_no_news = not has_told
        same = [
            b'{"kind":"unchanged","uri":%s,"version":null,"resultId":%s},' % (encode(one.uri), encode(one.value))
            async for file, one in in_spare_time(unchanged.items())
            if known.get(file) is one and file not in self.open_files
        ]
        if token is None:
            return _workspace_report(b"".join([news, *same]))
        if same:
            self._editor.send_progress(token, _workspace_report(b"".join(same)))
        return _workspace_report(b"")

    async def _news(self, known: dict[Key, types.PreviousResultId]) -> bytes:
        """A full report for each file of which the editor knows something else, which `known` then takes in."""
        closed, self._has_untold_news, reports = dict(self._just_closed), False, []
        async for file in self._scheduler.in_spare_time(list(self._found | self._project.faults | known | closed)):
            # An open file's own pulls replace its report. A notebook's are its cells', so it needs an empty one.
            if file in self.open_files and not _is_notebook(file):
                continue
            diagnostics = self.diagnostics(file)
            result_id = f"{hash(diagnostics):x}" if diagnostics else None
            if file in closed or result_id != (known[file].value if file in known else None):
                uri = known.pop(file).uri if file in known else closed.get(file) or _uri(file)
                head = {"kind": "full", "uri": uri, "version": None}
                if result_id:
                    head["resultId"], known[file] = result_id, types.PreviousResultId(uri, result_id)
                reports.append(as_last_member(encode(head)[:-1] + b',"items":', diagnostics) + b",")
        for file in closed:
            self._just_closed.pop(file, None)
        return b"".join(reports)

    def _wake(self) -> None:
        self._changes += 1
        self._changed.set()
        self._changed.clear()
        self._ask_for_pull()

    def _ask_for_pull(self) -> None:
        if self._has_untold_news and self.route.is_pulled and not (self._waiting or self._is_scanning):
            self._has_untold_news = False
            self._editor.refresh()

    def _push(self, file: Key) -> None:
        diagnostics = self.diagnostics(file) if self.route.is_pushed else b""
        if diagnostics != self._pushed.pop(file, b""):
            self._editor.publish(_uri(file), diagnostics)
            self._busy_until = max(self._busy_until, time.monotonic()) + 1 / _PUSHES_PER_SECOND
        if diagnostics:
            self._pushed[file] = diagnostics


def _workspace_report(reports: bytes) -> bytes:
    return as_last_member(b'{"items":', reports)


def _is_notebook(file: Key) -> bool:
    return isinstance(file, Path) and file.suffix.lower() == ".ipynb"


def _uri(file: Key) -> str:
    return file.as_uri() if isinstance(file, Path) else file
