"""pygls's protocol, made to answer every request and to send JSON that is already encoded."""

import json
import logging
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

from shuddho.limits import MAX_MESSAGE_BYTES
from shuddho.lsp.encoding import encode

logger = logging.getLogger(__name__)


class Protocol(LanguageServerProtocol):
    """A request's handler may return `bytes`, which are sent as they are."""

    def __init__(self, server: LanguageServer, converter: Converter) -> None:
        super().__init__(server, converter)
        # These feed pygls's document store, which splits the whole text at each edit, and at form feeds too.
        for method in list(self.fm.builtin_features):
            if method.startswith(("textDocument/", "notebookDocument/")):
                del self.fm.builtin_features[method]
        # The one would let a command run on after it is cancelled, and the other keeps a list that nothing reads.
        del self.fm.builtin_features[types.WORKSPACE_EXECUTE_COMMAND]
        del self.fm.builtin_features[types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS]

    @property
    def is_shut_down(self) -> bool:
        return self._shutdown

    def receive(self, body: bytes | None) -> None:
        """Handle one message. None stands for one that was too large to read."""
        try:
            message = _parse(body)
        except JsonRpcException as error:
            self._send_response(None, error=error.to_response_error())
            return
        try:
            self._dispatch(message)
        except JsonRpcException as error:
            if "id" in message and not _is_response(message):
                self._send_response(message["id"], error=error.to_response_error())
            elif not isinstance(error, JsonRpcMethodNotFound):
                logger.warning("Ignored a message: %s", error.message)

    def _dispatch(self, message: dict[str, Any]) -> None:
        if not _is_response(message):
            self._admit(message)
        try:
            structured = self.structure_message(message)
        except JsonRpcException as error:
            raise JsonRpcInvalidParams.of("; ".join(transform_error(error.__cause__ or error))) from error
        self.handle_message(structured)

    def _admit(self, message: dict[str, Any]) -> None:
        """Raise for each call that pygls would drop without an answer, or take out of turn."""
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

    def _handle_cancel_notification(self, msg_id: int | str) -> None:
        # Editors often cancel a request whose answer is on its way, which deserves no warning.
        if msg_id in self._request_futures:
            super()._handle_cancel_notification(msg_id)

    def _send_response(
        self, msg_id: int | str | None, result: Any | None = None, error: types.ResponseError | None = None
    ) -> None:
        if error is not None:
            self._send_encoded(b'"id":%s,"error":' % encode(msg_id), self._encode_typed(error))
        else:
            encoded = result if isinstance(result, bytes) else self._encode_typed(result)
            self._send_encoded(b'"id":%s,"result":' % encode(msg_id), encoded)

    def structured(self, value: object, kind: type) -> object:
        return self._converter.structure(value, kind)

    def _encode_typed(self, value: object) -> bytes:
        return encode(self._converter.unstructure(value))

    def notify_encoded(self, method: str, params: bytes) -> None:
        self._send_encoded(b'"method":%s,"params":' % encode(method), params)

    def _send_encoded(self, head: bytes, value: bytes) -> None:
        assert self.writer is not None
        head = b'{"jsonrpc":"2.0",' + head
        header = b"Content-Length: %d\r\n\r\n" % (len(head) + len(value) + 1)
        self.writer.write(b"".join((header, head, value, b"}")))


def _parse(body: bytes | None) -> dict[str, Any]:
    if body is None:
        raise JsonRpcInvalidRequest(f"The message is longer than the limit of {MAX_MESSAGE_BYTES:,} bytes")
    try:
        # Neovim passes on a buffer's stray bytes. Each is kept as one character, so that columns stay right.
        message = json.loads(body.decode(errors="surrogateescape"))
    except (ValueError, RecursionError) as error:
        raise JsonRpcParseError.of(error) from error
    if not isinstance(message, dict):
        raise JsonRpcInvalidRequest("A message is a JSON object")
    if type(message.get("id", 0)) not in (int, str) and not _is_response(message):
        raise JsonRpcInvalidRequest("An id is an integer or a string")
    # pygls ignores a message of another version.
    return message | {"jsonrpc": Protocol.VERSION}


def _is_response(message: dict[str, Any]) -> bool:
    return "method" not in message and ("result" in message or "error" in message)
