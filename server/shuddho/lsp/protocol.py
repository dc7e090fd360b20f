"""pygls's protocol, made to answer every request and to send JSON that is already encoded."""

import asyncio
import json
import logging
import sys
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from inspect import iscoroutine
from typing import Any

from cattrs import Converter, transform_error
from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcParseError,
    JsonRpcServerNotInitialized,
)
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from shuddho.lsp.encoding import encode
from shuddho.lsp.process_end import end_of_process

logger = logging.getLogger(__name__)


class Protocol(LanguageServerProtocol):
    """A request's handler returns JSON, `bytes` that are sent as they are, or a coroutine that gives one of those.

    No handler is a coroutine itself: it would start only after the messages behind its own, and so see a later text.
    """

    def __init__(self, server: LanguageServer, converter: Converter) -> None:
        super().__init__(server, converter)
        # These feed pygls's document store, which splits the whole text at each edit, and at form feeds too.
        for method in list(self.fm.builtin_features):
            if method.startswith(("textDocument/", "notebookDocument/")):
                del self.fm.builtin_features[method]
        # The one would let a command run on after it is cancelled, and the other keeps a list that nothing reads.
        del self.fm.builtin_features[types.WORKSPACE_EXECUTE_COMMAND]
        del self.fm.builtin_features[types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS]
        # pygls's would raise SystemExit, and so cut short what `stdio` does at the end.
        self.fm.builtin_features[types.EXIT] = lambda _params: self._hang_up()

    @property
    def is_shut_down(self) -> bool:
        return self._shutdown

    def prepare_for(self, method: str) -> None:
        """Its converter is compiled now, and not while the writer waits."""
        self._converter.get_structure_hook(types.METHOD_TO_TYPES[method][2])

    def end_with(self, process_id: int) -> None:
        """The end of our input does not tell of the editor's, if another of its children holds that pipe open."""
        if sys.platform == "linux":
            with suppress(OSError):  # It may be on another machine.
                asyncio.get_running_loop().add_reader(end_of_process(process_id), self._hang_up)

    def receive(self, body: bytes) -> None:
        try:
            message = _parse(body)
        except JsonRpcException as error:
            self.refuse(error)
            return
        if _is_response(message):
            self._take_response(message)
            return
        try:
            self._take_call(message)
        except JsonRpcException as error:
            if "id" in message:
                self.refuse(error, message["id"])
            elif not isinstance(error, JsonRpcMethodNotFound):
                logger.warning("Ignored a message: %s", error.message)

    def refuse(self, error: JsonRpcException, msg_id: int | str | None = None) -> None:
        self._send_response(msg_id, error=error.to_response_error())

    def structured(self, value: object, kind: Any) -> Any:
        try:
            return self._converter.structure(value, kind)
        except Exception as error:  # lsprotocol's hooks raise whatever they run into.
            raise JsonRpcInvalidParams.of("; ".join(transform_error(error))) from error

    def notify_encoded(self, method: str, params: bytes) -> None:
        if not self._shutdown:
            self._send_encoded(b'"method":"%s","params":' % method.encode(), params)

    def _hang_up(self) -> None:
        assert self.writer is not None
        self.writer.close()

    def _take_call(self, message: dict[str, Any]) -> None:
        method = self._admitted_method(message)
        kind = types.METHOD_TO_TYPES[method][2]
        params = kind and self.structured(message.get("params") or {}, kind)
        if "id" in message:
            self._handle_request(message["id"], method, params)
        else:
            self._handle_notification(method, params)

    def _admitted_method(self, message: dict[str, Any]) -> str:
        """Raises for each call that pygls would drop without an answer, or take out of turn."""
        method = message.get("method")
        if not isinstance(method, str) or "error" in message:
            raise JsonRpcInvalidRequest("A call names a method, and holds no error")
        is_initialized = hasattr(self, "server_capabilities")
        if self._shutdown and method != types.EXIT:
            raise JsonRpcInvalidRequest("The server has shut down")
        if not is_initialized and method not in (types.INITIALIZE, types.EXIT):
            raise JsonRpcServerNotInitialized("The first request must be initialize")
        if is_initialized and method == types.INITIALIZE:
            raise JsonRpcInvalidRequest("The server is already initialized")
        if method != types.CANCEL_REQUEST:
            self._get_handler(method)
        if ("id" in message) != (self.get_result_type(method) is not None):
            raise JsonRpcInvalidRequest(f"{method} {'takes no' if 'id' in message else 'needs an'} id")
        return method

    def _take_response(self, message: dict[str, Any]) -> None:
        """One that makes no sense counts as a refusal, or whoever asked would wait for ever."""
        msg_id = message.get("id")
        if isinstance(msg_id, str) and (kind := self._result_types.get(msg_id)):
            if message.get("error") is None:
                with suppress(JsonRpcInvalidParams):
                    self._handle_response(msg_id, getattr(self.structured(message, kind), "result", None))
                    return
            cause = str(message.get("error") or "its answer is malformed")
            self._handle_response(msg_id, error=types.ResponseError(types.LSPErrorCodes.RequestFailed, cause))

    def _handle_cancel_notification(self, msg_id: int | str) -> None:
        # Editors often cancel a request whose answer is on its way, which deserves no warning.
        if msg_id in self._request_futures:
            super()._handle_cancel_notification(msg_id)

    def _check_handler_result(self, future: Future[Any]) -> None:
        # pygls shows the user a notification's failure, but logs nothing of where it was.
        if not future.cancelled() and (error := future.exception()):
            logger.error("A notification failed", exc_info=error)
        super()._check_handler_result(future)

    def _send_handler_result(self, future: Future[Any], *, msg_id: int | str) -> None:
        outcome = None if future.cancelled() else future.exception() or future.result()
        if iscoroutine(outcome):
            task: Any = asyncio.create_task(outcome)
            task.add_done_callback(partial(self._send_handler_result, msg_id=msg_id))
            self._request_futures[msg_id] = task
        elif isinstance(outcome, JsonRpcException):  # pygls would log it as a fault of the server's.
            self._request_futures.pop(msg_id, None)
            self.refuse(outcome, msg_id)
        else:
            super()._send_handler_result(future, msg_id=msg_id)

    def _send_response(
        self, msg_id: int | str | None, result: Any | None = None, error: types.ResponseError | None = None
    ) -> None:
        member, value = (b"result", result) if error is None else (b"error", error)
        if not isinstance(value, bytes):
            value = encode(value if isinstance(value, list | dict) else self._converter.unstructure(value))
        self._send_encoded(b'"id":%s,"%s":' % (encode(msg_id), member), value)

    def _send_encoded(self, head: bytes, value: bytes) -> None:
        assert self.writer is not None
        head = b'{"jsonrpc":"2.0",' + head
        header = b"Content-Length: %d\r\n\r\n" % (len(head) + len(value) + 1)
        self.writer.write(b"".join((header, head, value, b"}")))


def _parse(body: bytes) -> dict[str, Any]:
    try:
        # Neovim passes on a buffer's stray bytes. Each is kept as one character, so that columns stay right.
        message = json.loads(body.decode(errors="surrogateescape"))
    except (ValueError, RecursionError) as error:
        raise JsonRpcParseError.of(error) from error
    if not isinstance(message, dict):
        raise JsonRpcInvalidRequest("A message is a JSON object")
    if type(message.get("id", 0)) not in (int, str) and not _is_response(message):
        raise JsonRpcInvalidRequest("An id is an integer or a string")
    return message


def _is_response(message: dict[str, Any]) -> bool:
    return "method" not in message and ("result" in message or "error" in message)
