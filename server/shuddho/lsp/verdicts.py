"""Remember each paragraph's findings, so that only new text is checked."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from shuddho import Finding
from shuddho.lsp.revisions import Revisions
from shuddho.lsp.underlines import Mark
from spell_engine.placing import placed
from spell_engine.project.checking import shown
from spell_engine.project.settings import Settings
from spell_engine.prose.sections import Paragraph

Check = Callable[[Sequence[str]], list[list[Finding]]]
Revise = Callable[[Sequence[str], Sequence[list[Finding]]], Awaitable[list[list[Finding]]]]

_SPARE = 1000


class Stages(NamedTuple):
    """Stage 0 is `check`. Each later one takes paragraphs with their findings so far, and gives them anew."""

    check: Check
    later: Sequence[Revise] = ()
    slices: Sequence[int] = (40_000, 32_000, 1000)
    """How many characters each takes at a time: some tens of milliseconds of work. More would hardly be cheaper."""


class Verdicts:
    def __init__(self, stages: Stages, settings: Settings) -> None:
        self.later_stages = range(1, 1 + len(stages.later))
        self.slices = stages.slices
        self._stages, self._settings = stages, settings
        self._known: dict[str, list[list[Finding]]] = {}  # the findings after each stage that it has passed
        self._limit = _SPARE

    def cost(self, paragraphs: Iterable[Paragraph], stage: int = 0) -> int:
        """How many characters have yet to pass the stage."""
        return sum(len(one.text) for one in paragraphs if len(self._known.get(one.text, ())) <= stage)

    def next_stage(self, paragraphs: Iterable[Paragraph]) -> int | None:
        """The first that one of these learnt paragraphs has yet to pass."""
        stage = min((len(self._known[paragraph.text]) for paragraph in paragraphs), default=None)
        return stage if stage in self.later_stages else None

    def learn(self, paragraphs: Iterable[Paragraph]) -> None:
        if unseen := list(dict.fromkeys(one.text for one in paragraphs if one.text not in self._known)):
            self._known.update(zip(unseen, ([findings] for findings in self._stages.check(unseen)), strict=True))

    async def revise(self, paragraphs: Iterable[Paragraph], stage: int) -> None:
        """Take a slice's worth of these learnt paragraphs through a later stage."""
        due: dict[str, list[list[Finding]]] = {}
        size = 0
        for paragraph in paragraphs:
            if size >= self.slices[stage]:
                break
            if len(verdict := self._known[paragraph.text]) == stage:
                due[paragraph.text] = verdict
                size += len(paragraph.text)
        if due:
            revised = await self._stages.later[stage - 1](list(due), [verdict[-1] for verdict in due.values()])
            for verdict, findings in zip(due.values(), revised, strict=True):
                verdict.append(findings)

    def marks(self, paragraphs: Sequence[Paragraph], origin: int, revisions: Revisions) -> Iterator[tuple[int, Mark]]:
        """Of paragraphs that were learnt, that follow one another, and whose starts count from `origin`."""
        verdicts = [self._known[paragraph.text] for paragraph in paragraphs]
        settled = revisions.settle(paragraphs, verdicts, origin, self.later_stages)
        for paragraph, findings in zip(paragraphs, settled, strict=True):
            if findings:
                for finding in shown(placed(findings, paragraph), self._settings):
                    yield origin + finding.start, Mark(finding.shifted(-paragraph.start), paragraph.text)

    def forget_all_but(self, live: Iterable[Paragraph]) -> None:
        # Only now and then: it reads the whole document, and paragraphs that a half-typed fence hides soon come back.
        if len(self._known) > self._limit:
            self._known = {one.text: self._known[one.text] for one in live if one.text in self._known}
            self._limit = len(self._known) + _SPARE
