"""The `worker` as the server sees it, which is replaced if it dies."""

from collections.abc import Callable, Sequence
from pathlib import Path

from shuddho import ShuddhoError
from shuddho.lsp.child import Child
from shuddho.lsp.worker import Outcome
from spell_engine.project.checking import Job

_IDLE_SECONDS = 20
_MOST_DEATHS_IN_A_ROW = 4


class WorkerError(ShuddhoError):
    """The process keeps dying."""


class WorkerProcess:
    def __init__(self, position_encoding: str, packs: Sequence[Path], on_trouble: Callable[[str], None]) -> None:
        self._child = Child("shuddho.lsp.worker", [position_encoding, *map(str, packs)], _IDLE_SECONDS)
        self._on_trouble = on_trouble
        self._deaths = 0

    async def check(self, jobs: Sequence[Job]) -> list[Outcome]:
        """If the process dies, each file is tried once more, alone, since one of them may be the cause."""
        if (outcomes := await self._attempt(jobs)) is not None:
            return outcomes
        lost = [Outcome(trouble="is not checked: the process that was checking it died")]
        return [(await self._attempt([job]) or lost)[0] for job in jobs]

    def stop(self) -> None:
        self._child.stop()

    async def _attempt(self, jobs: Sequence[Job]) -> list[Outcome] | None:
        try:
            answer: tuple[list[Outcome], list[str]] = await self._child.ask(jobs)
        except (OSError, EOFError) as error:
            self._on_trouble("the process that checks closed files died, perhaps for want of memory")
            self._deaths += 1
            if self._deaths % _MOST_DEATHS_IN_A_ROW == 0:
                raise WorkerError(f"closed files are not checked, as their process keeps dying: {error}") from error
            return None
        self._deaths = 0
        outcomes, pack_troubles = answer
        for trouble in pack_troubles:
            self._on_trouble(trouble)
        return outcomes
