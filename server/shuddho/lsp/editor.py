"""What the editor can do, and the requests and messages that are sent to it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from itertools import count
from typing import Any, cast

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from shuddho.lsp.conversion import Capabilities
from shuddho.lsp.diagnostics import Json, as_last_member
from shuddho.lsp.encoding import encode
from shuddho.lsp.protocol import Protocol

logger = logging.getLogger(__name__)

_LITERAL_ACTIONS = "textDocument.codeAction.codeActionLiteralSupport"
_SECONDS_TO_GATHER_REFRESHES = 0.02
_SECONDS_TO_CREATE_PROGRESS = 1


class Editor:
    def __init__(self, protocol: Protocol, params: types.InitializeParams) -> None:
        can = cast(Capabilities, params.capabilities)
        self.pulls = can.has("textDocument.diagnostic")
        # Neovim does not pull a workspace's diagnostics by itself. And if a server offers them, Neovim 0.12 answers a
        # refresh by pulling those alone, which leaves its open buffers stale.
        self.may_pull_workspace = self.pulls and not (params.client_info and params.client_info.name == "Neovim")
        self.can_refresh = can.has("workspace.diagnostics.refreshSupport")
        self.has_settings = can.has("workspace.configuration")
        self.registers_settings = can.has("workspace.didChangeConfiguration.dynamicRegistration")
        self.applies_edits = can.has("workspace.applyEdit")
        self.takes_versioned_edits = can.has("workspace.workspaceEdit.documentChanges")
        # A command cannot fix a word in an editor that applies no edits, so such a one may as well get whole actions.
        self.takes_only_commands = self.applies_edits and not can.has(_LITERAL_ACTIONS)
        self.registers_hover = can.has("textDocument.hover.dynamicRegistration")
        formats = (one for one in can.choices("textDocument.hover.contentFormat") if one in list(types.MarkupKind))
        self.hover_format = types.MarkupKind(next(formats, types.MarkupKind.PlainText))
        self._shows_progress = can.has("window.workDoneProgress")
        self._protocol = protocol
        self._refresh: asyncio.TimerHandle | None = None
        self._tokens = count(1)
        self._troubles_shown: set[str] = set()

    async def ask(self, method: str, params: object = None) -> Any:
        """None if the editor refuses. It may never answer."""
        try:
            return await self._protocol.send_request_async(method, params)
        except JsonRpcException as error:
            logger.warning("The editor refused %s: %s", method, error)
            return None

    async def apply_edit(self, label: str, edit: Json) -> bool:
        params = self._protocol.structured({"label": label, "edit": edit}, types.ApplyWorkspaceEditParams)
        answer = await self.ask(types.WORKSPACE_APPLY_EDIT, params)
        return bool(answer and answer.applied)

    def register(self, name: str, method: str, options: Json) -> None:
        params = types.RegistrationParams([types.Registration(name, method, options)])
        self._protocol.send_request(types.CLIENT_REGISTER_CAPABILITY, params)

    def unregister(self, name: str, method: str) -> None:
        params = types.UnregistrationParams([types.Unregistration(name, method)])
        self._protocol.send_request(types.CLIENT_UNREGISTER_CAPABILITY, params)

    def publish(self, uri: str, diagnostics: bytes, version: int | None = None) -> None:
        head = b'{"uri":%s,%s"diagnostics":' % (encode(uri), b"" if version is None else b'"version":%d,' % version)
        self._protocol.notify_encoded(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, as_last_member(head, diagnostics))

    def refresh(self) -> None:
        """Ask it to pull again. It then pulls every document, so requests that come together are sent as one."""

        def send() -> None:
            self._refresh = None
            if not self._protocol.is_shut_down:
                self._protocol.send_request(types.WORKSPACE_DIAGNOSTIC_REFRESH)

        if self.can_refresh and not self._refresh:
            self._refresh = asyncio.get_running_loop().call_later(_SECONDS_TO_GATHER_REFRESHES, send)

    def send_progress(self, token: types.ProgressToken, value: bytes) -> None:
        self._protocol.notify_encoded(types.PROGRESS, b'{"token":%s,"value":%s}' % (encode(token), value))

    @asynccontextmanager
    async def progress(self, title: str, *, is_wanted: bool) -> AsyncIterator[Callable[[int, int], None]]:
        """Gives a function that reports how many files are done, and of how many."""
        token = f"shuddho-{next(self._tokens)}"
        is_shown = is_wanted and self._shows_progress and await self._create_progress(token)
        percentage = 0

        def send(value: Json) -> None:
            if is_shown:
                self.send_progress(token, encode(value))

        def report(done: int, total: int) -> None:
            nonlocal percentage
            if 100 * done // total > percentage:
                percentage = 100 * done // total
                send({"kind": "report", "message": f"{done:,} of {total:,} files", "percentage": percentage})

        send({"kind": "begin", "title": title, "percentage": percentage})
        try:
            yield report
        finally:
            send({"kind": "end"})

    def show_trouble(self, trouble: object, level: types.MessageType = types.MessageType.Error) -> None:
        """Once, however many keystrokes run into it."""
        if (message := str(trouble)) not in self._troubles_shown:
            self._troubles_shown.add(message)
            logger.error("%s", message)
            self._protocol.notify(types.WINDOW_SHOW_MESSAGE, types.ShowMessageParams(level, f"Shuddho: {message}"))

    def forget_trouble(self, trouble: object) -> None:
        """It is shown again if it comes back."""
        self._troubles_shown.discard(str(trouble))

    def log(self, message: str) -> None:
        self._protocol.notify(types.WINDOW_LOG_MESSAGE, types.LogMessageParams(types.MessageType.Warning, message))

    async def _create_progress(self, token: str) -> bool:
        params = types.WorkDoneProgressCreateParams(token)
        try:
            async with asyncio.timeout(_SECONDS_TO_CREATE_PROGRESS):
                await self._protocol.send_request_async(types.WINDOW_WORK_DONE_PROGRESS_CREATE, params)
        except JsonRpcException, TimeoutError:
            return False
        return True
