"""The findings that `fix --ocr` applies."""

from spell_engine.findings import Finding


class Correction(Finding):
    """Its first suggestion is part of the best reading, and `fix --ocr` applies it."""

    __slots__ = ()


class SureCorrection(Correction):
    __slots__ = ()

    @property
    def is_sure(self) -> bool:
        return True
