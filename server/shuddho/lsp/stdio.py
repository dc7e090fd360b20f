"""Frame messages on standard input and output.

pygls's own loop drops a message that it cannot parse, and reads each header line in a separate turn of the event loop,
where it would wait behind a slice of checking.
"""

import asyncio
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import BinaryIO

from shuddho.limits import MAX_MESSAGE_BYTES
from shuddho.lsp.protocol import Protocol

# Not anchored: after a message with a wrong length, the rest of its body stands before the next header.
_CONTENT_LENGTH = re.compile(rb"content-length:\s*(\d{1,18})\s*$", re.IGNORECASE)
_CHUNK = 1 << 20


def serve(protocol: Protocol) -> int:
    """Run until the editor says `exit` or goes away, and return the exit code."""
    asyncio.run(_serve(protocol))
    return 0 if protocol.is_shut_down else 1


async def _serve(protocol: Protocol) -> None:
    loop = asyncio.get_running_loop()
    finished = asyncio.Event()
    protocol.set_writer(_Writer(on_close=finished.set))

    def read() -> None:
        # Not sys.stdin: Python aborts at exit if a thread still holds that object's lock.
        with open(sys.stdin.fileno(), "rb", closefd=False) as stream, suppress(RuntimeError):  # The loop has closed.
            try:
                for body in _bodies(stream):
                    loop.call_soon_threadsafe(protocol.receive, body)
            finally:
                loop.call_soon_threadsafe(finished.set)

    # A thread, because Windows cannot poll a pipe.
    threading.Thread(target=read, daemon=True).start()
    await finished.wait()


def _bodies(stream: BinaryIO) -> Iterator[bytes | None]:
    """Each message's body, or None for one that is over the limit."""
    length = None
    while line := stream.readline(_CHUNK):
        if header := _CONTENT_LENGTH.search(line):
            length = int(header[1])
        elif length is not None and not line.strip():
            if length <= MAX_MESSAGE_BYTES:
                yield stream.read(length)
            else:
                yield None
                while length and (skipped := stream.read(min(length, _CHUNK))):
                    length -= len(skipped)
            length = None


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
