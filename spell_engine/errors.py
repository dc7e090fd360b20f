"""Errors whose message is meant for the user."""


class ShuddhoError(Exception):
    """Bad input or a bad installation. The message names the cause."""


class PackError(ShuddhoError):
    """A language's pack or rule file is missing or damaged."""

    def __init__(self, message: str, language: str | None = None) -> None:
        super().__init__(message)
        self.language = language
