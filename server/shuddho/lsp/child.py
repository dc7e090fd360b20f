"""Both ends of a process that answers the server's pickled requests, and ends when the server does.

It has pipes of its own. A child of `multiprocessing` would share the server's, and leave a helper process running.
"""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from typing import Any

# -P keeps the current folder, which is the user's project, off the import path.
_COMMAND = (sys.executable, "-P", "-c", "import sys; from shuddho.lsp.child import main; main(*sys.argv[1:])")
_LENGTH_BYTES = 8
_LOWEST_PRIORITY = 19


class Child:
    """It starts when there is work for it, and stops when there has been none for a while.

    There, `answerer(*arguments)` of the named module gives the function that answers each request.
    """

    def __init__(self, module: str, arguments: Sequence[str], idle_seconds: float) -> None:
        self._command, self._idle_seconds = [*_COMMAND, module, *arguments], idle_seconds
        self._process: asyncio.subprocess.Process | None = None
        self._idle: asyncio.TimerHandle | None = None

    async def ask(self, request: object) -> Any:
        """One at a time. Raises OSError or EOFError if the process dies, and the next request starts another."""
        if self._idle:
            self._idle.cancel()
        try:
            answer = await self._exchange(request)
        except OSError, EOFError:
            self.stop()
            raise
        self._idle = asyncio.get_running_loop().call_later(self._idle_seconds, self.stop)
        return answer

    def stop(self) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.close()
        self._process = None

    async def _exchange(self, request: object) -> Any:
        self._process = process = self._process or await asyncio.create_subprocess_exec(
            *self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0) | getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert process.stdin and process.stdout
        process.stdin.write(_framed(request))
        length = int.from_bytes(await process.stdout.readexactly(_LENGTH_BYTES))
        return pickle.loads(await process.stdout.readexactly(length))


def main(module: str, *arguments: str) -> None:
    # Before the imports, which are most of its start.
    if hasattr(os, "nice"):
        os.nice(_LOWEST_PRIORITY)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_read, args=(requests,), daemon=True).start()
    answer_to: Callable[[Any], object] = import_module(module).answerer(*arguments)
    while True:
        answer = answer_to(pickle.loads(requests.get()))
        with suppress(BrokenPipeError):
            sys.stdout.buffer.write(_framed(answer))
            sys.stdout.buffer.flush()


def _framed(message: object) -> bytes:
    pickled = pickle.dumps(message)
    return len(pickled).to_bytes(_LENGTH_BYTES) + pickled


def _read(requests: SimpleQueue[bytes]) -> None:
    """The pipe closes however the server ends, and this process ends with it, even in its start or in a request."""
    try:
        with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
            while length := int.from_bytes(stream.read(_LENGTH_BYTES)):
                if len(request := stream.read(length)) == length:
                    requests.put(request)
    finally:
        os._exit(0)
