"""Remember each paragraph's findings, so that only new text is checked."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from shuddho import Finding
from shuddho.lsp.underlines import Mark
from spell_engine.placing import placed
from spell_engine.project.checking import shown
from spell_engine.project.settings import Settings
from spell_engine.prose.sections import Paragraph

Check = Callable[[Sequence[str]], list[list[Finding]]]

CHARACTERS_PER_SLICE = 6000  # some tens of milliseconds of work, after which the editor's messages get their turn
_SPARE = 1000


class Verdicts:
    def __init__(self, check: Check, settings: Settings) -> None:
        self._check, self._settings = check, settings
        self._known: dict[str, list[Finding]] = {}
        self._limit = _SPARE

    def cost(self, paragraphs: Iterable[Paragraph]) -> int:
        """How many characters would have to be checked."""
        return sum(len(paragraph.text) for paragraph in paragraphs if paragraph.text not in self._known)

    def learn(self, paragraphs: Iterable[Paragraph]) -> None:
        if unseen := list(dict.fromkeys(one.text for one in paragraphs if one.text not in self._known)):
            self._known.update(zip(unseen, self._check(unseen), strict=True))

    def marks(self, paragraphs: Iterable[Paragraph], origin: int) -> Iterator[tuple[int, Mark]]:
        """Of paragraphs that were learnt, and whose starts count from `origin`."""
        for paragraph in paragraphs:
            if verdict := self._known[paragraph.text]:
                for finding in shown(placed(verdict, paragraph), self._settings):
                    yield origin + finding.start, Mark(finding.shifted(-paragraph.start), paragraph.text)

    def forget_all_but(self, live: Iterable[Paragraph]) -> None:
        # Only now and then: it reads the whole document, and paragraphs that a half-typed fence hides soon come back.
        if len(self._known) > self._limit:
            self._known = {one.text: self._known[one.text] for one in live if one.text in self._known}
            self._limit = len(self._known) + _SPARE
