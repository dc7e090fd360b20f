"""Checks the page's text by the user's own settings and words."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from shuddho.web.caching import CachingChecker, Pause, VerdictCache
from spell_engine.autocorrect import correction_in
from spell_engine.errors import OnTrouble, PackError
from spell_engine.findings import Finding
from spell_engine.project.checking import Checkers, shown
from spell_engine.project.settings import Settings
from spell_engine.project.workspace import Workspace

_NEARBY = 1_000  # characters


class Proofreader:
    def __init__(self, packs: Sequence[Path], on_trouble: OnTrouble) -> None:
        self.warnings: list[str] = []
        """Why a language goes unchecked. They stay, as do the verdicts that were cached without it."""

        self._on_trouble = on_trouble
        self._checkers = Checkers(CachingChecker(packs, VerdictCache()))
        self._workspace = Workspace(self._checkers.languages, [], on_trouble, personal=True)

    def settings(self) -> Settings:
        self._workspace.refresh()
        return self._workspace.settings_for(None)

    async def findings(self, text: str, pause: Pause) -> list[Finding]:
        settings = self.settings()
        checker = cast(CachingChecker, self._checkers.for_settings(settings))
        return shown(await checker.check_in_slices(text, self._warn, pause), settings)

    def correction(self, text: str, end: int) -> Finding | None:
        """For the word that ends at `end`, whether or not the settings turn autocorrect on."""
        settings = self.settings()
        checker = self._checkers.for_settings(settings)
        start = max(0, end - _NEARBY)
        try:
            # Most words are right, and only a slip is worth scanning a long text for its directives.
            if start and not correction_in(checker, text[start : end + _NEARBY], end - start):
                return None
            found = correction_in(checker, text, end)
        except PackError as error:
            self._warn(error)
            return None
        return found if found and shown([found], settings) else None

    def _warn(self, error: PackError) -> None:
        if str(error) not in self.warnings:
            self.warnings.append(str(error))
            self._on_trouble(error)
