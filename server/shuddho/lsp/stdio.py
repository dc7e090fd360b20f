"""Frame messages on standard input and output.

pygls's own loop drops a message that it cannot parse, and reads each header line in a separate turn of the event loop,
where it would wait behind a slice of checking.
"""

import asyncio
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import BinaryIO, NoReturn

from pygls.exceptions import JsonRpcException, JsonRpcInvalidRequest, JsonRpcParseError

from shuddho.limits import MAX_MESSAGE_BYTES
from shuddho.lsp.protocol import Protocol

# Not anchored: after a message with a wrong length, the rest of its body stands before the next header.
_CONTENT_LENGTH = re.compile(rb"content-length:\s*(\d{1,18})\s*$", re.IGNORECASE)
_OTHER_CHARSET = re.compile(rb'content-type:.*charset=\s*+"?+(?!utf-?8)', re.IGNORECASE)
_CHUNK = 1 << 20


async def serve(protocol: Protocol) -> NoReturn:
    """Ends the process when the editor says `exit` or goes away."""
    loop = asyncio.get_running_loop()
    finished = asyncio.Event()
    protocol.set_writer(_Writer(on_close=finished.set))

    def deliver(body: bytes | JsonRpcException) -> None:
        if isinstance(body, JsonRpcException):
            protocol.refuse(body)
        elif not finished.is_set():
            protocol.receive(body)

    def read() -> None:
        # Not sys.stdin: Python aborts at exit if a thread still holds that object's lock.
        with open(sys.stdin.fileno(), "rb", closefd=False) as stream, suppress(RuntimeError):  # The loop has closed.
            try:
                for body in _bodies(stream):
                    loop.call_soon_threadsafe(deliver, body)
            finally:
                loop.call_soon_threadsafe(finished.set)

    # A thread, because Windows cannot poll a pipe.
    threading.Thread(target=read, daemon=True).start()
    await finished.wait()
    await loop.shutdown_default_executor()  # A word may be on its way into a dictionary.
    # asyncio's own winding down waits for ever if it finds a child process half started.
    os._exit(0 if protocol.is_shut_down else 1)


def _bodies(stream: BinaryIO) -> Iterator[bytes | JsonRpcException]:
    """Each message's body, or why it was skipped unread."""
    length, is_utf8 = None, True
    while line := stream.readline(_CHUNK):
        if header := _CONTENT_LENGTH.search(line):
            length = int(header[1])
        elif line.strip():
            is_utf8 &= not _OTHER_CHARSET.match(line)
        elif length is not None:
            if length <= MAX_MESSAGE_BYTES and is_utf8:
                yield stream.read(length)
            else:
                too_long = f"The message is longer than the limit of {MAX_MESSAGE_BYTES:,} bytes"
                yield JsonRpcInvalidRequest(too_long) if is_utf8 else JsonRpcParseError("The charset must be utf-8")
                while length and (skipped := stream.read(min(length, _CHUNK))):
                    length -= len(skipped)
            length, is_utf8 = None, True


class _Writer:
    def __init__(self, on_close: Callable[[], None]) -> None:
        self._on_close = on_close

    def write(self, data: bytes) -> None:
        try:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        except OSError:  # The editor has gone.
            self.close()

    def close(self) -> None:
        self._on_close()
