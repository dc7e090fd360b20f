"""Checks the page's text by the user's own settings and words."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from shuddho.web.caching import CachingChecker, Pause, VerdictCache
from spell_engine.errors import OnTrouble, PackError
from spell_engine.findings import Finding
from spell_engine.project.checking import Checkers, shown
from spell_engine.project.workspace import Workspace


class Proofreader:
    def __init__(self, packs: Sequence[Path], on_trouble: OnTrouble) -> None:
        self.warnings: list[str] = []
        """Why a language goes unchecked. They stay, as do the verdicts that were cached without it."""

        self._on_trouble = on_trouble
        self._checkers = Checkers(CachingChecker(packs, VerdictCache()))
        self._workspace = Workspace(self._checkers.languages, [], on_trouble, personal=True)

    async def findings(self, text: str, pause: Pause) -> list[Finding]:
        self._workspace.refresh()
        settings = self._workspace.settings_for(None)
        checker = cast(CachingChecker, self._checkers.for_settings(settings))
        return shown(await checker.check_in_slices(text, self._warn, pause), settings)

    def _warn(self, error: PackError) -> None:
        if str(error) not in self.warnings:
            self.warnings.append(str(error))
            self._on_trouble(error)
