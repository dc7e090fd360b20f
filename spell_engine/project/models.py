"""Checkers that heed the `model` setting. Only one process should have them, since a model is large."""

from functools import lru_cache
from typing import TYPE_CHECKING

from spell_engine.checker import Checker
from spell_engine.errors import ModelError, OnTrouble
from spell_engine.project.checking import Checkers
from spell_engine.project.settings import Settings

if TYPE_CHECKING:
    from spell_engine.masked.gaps import Filler


class MaskedCheckers(Checkers):
    """With `on_trouble`, a model that cannot be used is reported to it, and its files are checked without it."""

    def __init__(self, base: Checker, on_trouble: OnTrouble | None = None) -> None:
        super().__init__(base)
        self._on_trouble, self._model = on_trouble, lru_cache(2)(self._loaded)

    def _configured(self, settings: Settings) -> Checker:
        checker = super()._configured(settings)
        if not settings.model or not (model := self._model(settings.model)):
            return checker
        # Imported late, since most projects name no model.
        from spell_engine.masked.checker import MaskedChecker
        from spell_engine.masked.scans import MaskedScanChecker

        return (MaskedScanChecker if settings.ocr else MaskedChecker).with_model(checker, model)

    def _loaded(self, model: str) -> Filler | None:
        from spell_engine.masked.checker import load_model

        try:
            return load_model(model)
        except ModelError as error:
            if self._on_trouble is None:
                raise
            self._on_trouble(error)
            return None
