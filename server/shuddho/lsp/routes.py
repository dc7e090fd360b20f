"""Find out whether an editor pulls some kind of diagnostics. No capability says so for closed files or for cells."""

import asyncio
from collections.abc import Callable

_SECONDS_TO_FIRST_PULL = 2


class Route:
    """Nothing is pushed while a pull may still come. One that comes late ends the pushing."""

    def __init__(self, on_change: Callable[[], None], *, may_pull: bool) -> None:
        self.is_pushed = not may_pull
        self.is_pulled = False
        self._on_change = on_change
        self._wait: asyncio.TimerHandle | None = None

    def expect_pull(self) -> None:
        if not (self._wait or self.is_pushed or self.is_pulled):
            self._wait = asyncio.get_running_loop().call_later(_SECONDS_TO_FIRST_PULL, self._set_pushed, True)

    def note_pull(self) -> None:
        self.is_pulled = True
        if self._wait:
            self._wait.cancel()
        if self.is_pushed:
            self._set_pushed(False)

    def _set_pushed(self, is_pushed: bool) -> None:
        self.is_pushed = is_pushed
        self._on_change()
