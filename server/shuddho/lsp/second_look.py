"""The last stage of checking: the masked language model, in a process of its own."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from shuddho import Checker, Finding
from shuddho.lsp.child import Child
from spell_engine.errors import ModelError
from spell_engine.project.models import MaskedCheckers
from spell_engine.project.settings import Settings

_IDLE_SECONDS = 600
_SECONDS_BEFORE_TRYING_AGAIN = 30  # by when the user may have fetched the model
_ATTEMPTS = 2

_Request = tuple[Settings, Sequence[str]]
_Answer = list[list[Finding]] | str  # or else why the model cannot be used


class SecondLook:
    def __init__(self, packs: Sequence[Path], on_trouble: Callable[[str], None]) -> None:
        self._child, self._on_trouble = Child(__name__, list(map(str, packs)), _IDLE_SECONDS), on_trouble
        self._resting_until: dict[str, float] = {}

    async def revised(
        self, settings: Settings, paragraphs: Sequence[str], findings: Sequence[list[Finding]]
    ) -> list[list[Finding]]:
        """Without the model, the findings stay as they are."""
        if time.monotonic() >= self._resting_until.get(settings.model, 0):
            if (revised := await self._asked((settings, paragraphs))) is not None:
                return revised
            self._resting_until[settings.model] = time.monotonic() + _SECONDS_BEFORE_TRYING_AGAIN
        return list(findings)

    def stop(self) -> None:
        self._child.stop()

    async def _asked(self, request: _Request) -> list[list[Finding]] | None:
        for _ in range(_ATTEMPTS):
            try:
                answer: _Answer = await self._child.ask(request)
            except OSError, EOFError:
                self._on_trouble("the language model's process died, perhaps for want of memory; the rest goes on")
                continue
            if not isinstance(answer, str):
                return answer
            self._on_trouble(f"checking without the language model: {answer}")
            break
        return None


def answerer(*packs: str) -> Callable[[_Request], _Answer]:
    checkers = MaskedCheckers(Checker(packs))

    def answer(request: _Request) -> _Answer:
        settings, paragraphs = request
        try:
            # The server has met any broken pack itself.
            return checkers.for_settings(settings).check_paragraphs(paragraphs, lambda _error: None)
        except ModelError as error:
            return str(error)

    return answer
