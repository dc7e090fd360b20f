"""Errors whose message is meant for the user."""

from collections.abc import Callable
from pathlib import PurePath


class ShuddhoError(Exception):
    """Bad input or a bad installation. The message names the cause."""


OnTrouble = Callable[[ShuddhoError], None]


class PackError(ShuddhoError):
    """A language's pack or rule file is missing or damaged."""

    def __init__(self, message: str, language: str | None = None) -> None:
        super().__init__(message)
        self.language = language


class FileError(ShuddhoError):
    """A user's file cannot be read or written."""

    def __init__(self, path: PurePath, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
        self.cause = cause


class SettingsError(ShuddhoError):
    """A file of settings or words cannot be used."""

    def __init__(self, path: PurePath, cause: str, line: int | None = None) -> None:
        super().__init__(f"{path}:{line}: {cause}" if line else f"{path}: {cause}")
        self.path, self.cause, self.line = path, cause, line


class ModelError(ShuddhoError):
    """A masked language model is missing or cannot be used."""
