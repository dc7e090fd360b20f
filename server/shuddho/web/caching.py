"""A checker that remembers each paragraph's verdict, so that a keystroke costs one paragraph."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from spell_engine.checker import Checker, OnError, in_batches
from spell_engine.findings import Finding

Pause = Callable[[], Awaitable[None]]

_SLICE = 8_000  # characters checked between two pauses
_CAPACITY = 50_000_000  # bytes, roughly


class _Backlog(Exception):
    """More new paragraphs than one slice holds."""

    def __init__(self, slices: list[Sequence[str]]) -> None:
        self.slices = slices


class VerdictCache:
    """Forgets the least recently used verdicts once it holds more than `capacity` bytes."""

    def __init__(self, capacity: int = _CAPACITY) -> None:
        self._room = capacity
        self._verdicts: OrderedDict[tuple[Checker, str], list[Finding]] = OrderedDict()

    def get(self, checker: Checker, paragraph: str) -> list[Finding] | None:
        if (verdict := self._verdicts.get((checker, paragraph))) is not None:
            self._verdicts.move_to_end((checker, paragraph))
        return verdict

    def put(self, checker: Checker, paragraph: str, verdict: list[Finding]) -> None:
        if (checker, paragraph) not in self._verdicts:
            self._verdicts[checker, paragraph] = verdict
            self._room -= _size(paragraph, verdict)
        while self._room < 0:
            (_, oldest), its_verdict = self._verdicts.popitem(last=False)
            self._room += _size(oldest, its_verdict)


class CachingChecker(Checker):
    """Its `configured` copies share the cache and its bound, but not each other's verdicts."""

    def __init__(self, packs: Sequence[Path], cache: VerdictCache) -> None:
        super().__init__(packs)
        self._cache = cache
        self._is_hurried = False

    def as_typed(self) -> Checker:
        """It keeps no verdicts: each is on half a sentence, and would push out one that is still of use."""
        return self.like(super().as_typed(), _cache=VerdictCache(capacity=0))

    async def check_in_slices(self, text: str, on_error: OnError, pause: Pause) -> list[Finding]:
        """What `check` gives, with a pause after each slice of new paragraphs."""
        # Trying first spares a keystroke the cost of scanning the text twice.
        self._is_hurried = True
        try:
            return self.check(text, on_error=on_error)
        except _Backlog as backlog:
            slices = backlog.slices
        finally:
            self._is_hurried = False
        for paragraphs in slices:
            self.check_paragraphs(paragraphs, on_error)
            await pause()
        return self.check(text, on_error=on_error)

    def check_paragraphs(self, paragraphs: Sequence[str], on_error: OnError | None = None) -> list[list[Finding]]:
        verdicts = {one: verdict for one in paragraphs if (verdict := self._cache.get(self, one)) is not None}
        new = [one for one in paragraphs if one not in verdicts]
        if self._is_hurried and len(slices := list(in_batches(new, _SLICE))) > 1:
            raise _Backlog(slices)
        for paragraph, verdict in zip(new, super().check_paragraphs(new, on_error), strict=True):
            verdicts[paragraph] = verdict
            self._cache.put(self, paragraph, verdict)
        return [verdicts[one] for one in paragraphs]


def _size(paragraph: str, verdict: list[Finding]) -> int:
    return 250 + 2 * len(paragraph) + 1000 * len(verdict)
