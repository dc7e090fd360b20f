"""Start the `worker` when there is work for it, and stop it when there has been none for a while.

It has pipes of its own. A child of `multiprocessing` would share the server's, and leave a helper process running.
"""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from shuddho import ShuddhoError
from shuddho.lsp.worker import LENGTH_BYTES, Outcome
from spell_engine.project.checking import Job

# -P keeps the current folder, which is the user's project, off the import path.
_COMMAND = (sys.executable, "-P", "-c", "import sys; from shuddho.lsp.worker import main; main(*sys.argv[1:])")
_IDLE_SECONDS = 20
_MOST_DEATHS_IN_A_ROW = 4


class WorkerError(ShuddhoError):
    """The process keeps dying."""


class WorkerProcess:
    def __init__(self, position_encoding: str, packs: Sequence[Path], on_trouble: Callable[[str], None]) -> None:
        self._arguments = [position_encoding, *map(str, packs)]
        self._on_trouble = on_trouble
        self._process: asyncio.subprocess.Process | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._deaths = 0

    async def check(self, jobs: Sequence[Job]) -> list[Outcome]:
        """If the process dies, each file is tried once more, alone, since one of them may be the cause."""
        if (outcomes := await self._attempt(jobs)) is not None:
            return outcomes
        lost = [Outcome(trouble="is not checked: the process that was checking it died")]
        return [(await self._attempt([job]) or lost)[0] for job in jobs]

    def stop(self) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.close()
        self._process = None

    async def _attempt(self, jobs: Sequence[Job]) -> list[Outcome] | None:
        if self._idle:
            self._idle.cancel()
        try:
            outcomes, pack_troubles = await self._exchange(jobs)
        except (OSError, EOFError) as error:
            self.stop()
            self._on_trouble("the process that checks closed files died, perhaps for want of memory")
            self._deaths += 1
            if self._deaths % _MOST_DEATHS_IN_A_ROW == 0:
                raise WorkerError(f"closed files are not checked, as their process keeps dying: {error}") from error
            return None
        self._deaths = 0
        self._idle = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self.stop)
        for trouble in pack_troubles:
            self._on_trouble(trouble)
        return outcomes

    async def _exchange(self, jobs: Sequence[Job]) -> tuple[list[Outcome], list[str]]:
        self._process = process = self._process or await asyncio.create_subprocess_exec(
            *_COMMAND,
            *self._arguments,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0) | getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert process.stdin and process.stdout
        process.stdin.write(pickle.dumps(jobs))
        length = int.from_bytes(await process.stdout.readexactly(LENGTH_BYTES))
        answer: tuple[list[Outcome], list[str]] = pickle.loads(await process.stdout.readexactly(length))
        return answer
