"""Get the diagnostics of closed files to the editor: by `workspace/diagnostic` if it asks, and by push if not."""

import asyncio
from collections.abc import Iterable, Iterator
from pathlib import Path

from lsprotocol import types

from shuddho.lsp.diagnostics import as_last_member
from shuddho.lsp.editor import Editor
from shuddho.lsp.encoding import encode
from shuddho.lsp.project import Project
from shuddho.lsp.routes import Route
from shuddho.lsp.uris import Key, key_of

_SECONDS_BETWEEN_PARTIAL_RESULTS = 0.2


class ClosedReports:
    def __init__(self, editor: Editor, project: Project) -> None:
        self.open_files: set[Key] = set()
        self.route = Route(lambda: self.update([*self._pushed, *self._files()]), may_pull=editor.may_pull_workspace)
        self._editor, self._project = editor, project
        self._found: dict[Key, bytes] = {}
        self._pushed: dict[Key, bytes] = {}
        self._just_closed: dict[Key, str] = {}
        self._is_scanning = True
        self._has_untold_news = self._had_no_news = False
        self._waiting = 0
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

    async def answer(self, params: types.WorkspaceDiagnosticParams) -> bytes:
        """Once the scan is over. Until then, reports go out as partial results if the editor takes those."""
        self.route.note_pull()
        known = {key_of(one.uri): one for one in params.previous_result_ids}
        token, news = params.partial_result_token, b""
        # VS Code asks again two seconds after each answer, so after one that had no news, the next waits for some.
        waits_for_news = self._had_no_news and token is not None
        unchanged = dict(known)
        while True:
            is_over = not self._is_scanning
            if is_over or token is not None:
                news = b"".join(self._news(known))
            if news and token is not None:
                self._editor.send_progress(token, _workspace_report(news))
            waits_for_news &= not news
            if is_over and not waits_for_news:
                break
            await self._change()
        self._had_no_news = known == unchanged and not news
        same = b"".join(
            b'{"kind":"unchanged","uri":%s,"version":null,"resultId":%s},' % (encode(one.uri), encode(one.value))
            for file, one in unchanged.items()
            if known.get(file) is one and file not in self.open_files
        )
        if token is None:
            return _workspace_report(news + same)
        if same:
            self._editor.send_progress(token, _workspace_report(same))
        return _workspace_report(b"")

    def _news(self, known: dict[Key, types.PreviousResultId]) -> Iterator[bytes]:
        """A full report for each file of which the editor knows something else, which `known` then takes in."""
        closed, self._just_closed, self._has_untold_news = self._just_closed, {}, False
        # An open file's own pulls replace its report. A notebook's are its cells', so it needs an empty one.
        replaced = {file for file in self.open_files if not _is_notebook(file)}
        for file in {*self._files(), *known, *closed} - replaced:
            diagnostics = self.diagnostics(file)
            result_id = f"{hash(diagnostics):x}" if diagnostics else None
            if file in closed or result_id != (known[file].value if file in known else None):
                uri = known.pop(file).uri if file in known else closed.get(file) or _uri(file)
                head = {"kind": "full", "uri": uri, "version": None}
                if result_id:
                    head["resultId"], known[file] = result_id, types.PreviousResultId(uri, result_id)
                yield as_last_member(encode(head)[:-1] + b',"items":', diagnostics) + b","

    async def _change(self) -> None:
        self._waiting += 1
        try:
            await self._changed.wait()
            await asyncio.sleep(_SECONDS_BETWEEN_PARTIAL_RESULTS)
        finally:
            self._waiting -= 1

    def _wake(self) -> None:
        self._changed.set()
        self._changed.clear()
        if self._has_untold_news and self.route.is_pulled and not (self._waiting or self._is_scanning):
            self._has_untold_news = False
            self._editor.refresh()

    def _files(self) -> set[Key]:
        return {*self._found, *self._project.faults}

    def _push(self, file: Key) -> None:
        diagnostics = self.diagnostics(file) if self.route.is_pushed else b""
        if diagnostics != self._pushed.pop(file, b""):
            self._editor.publish(_uri(file), diagnostics)
        if diagnostics:
            self._pushed[file] = diagnostics


def _workspace_report(reports: bytes) -> bytes:
    return as_last_member(b'{"items":', reports)


def _is_notebook(file: Key) -> bool:
    return isinstance(file, Path) and file.suffix.lower() == ".ipynb"


def _uri(file: Key) -> str:
    return file.as_uri() if isinstance(file, Path) else file
