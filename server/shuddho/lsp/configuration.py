"""The editor's `shuddho` section, in each of the ways that editors send it."""

import asyncio
from collections.abc import Callable

from lsprotocol import types

from shuddho.lsp.editor import Editor

_SECTION = "shuddho"
_CLIENT_KEYS = ("server", "trace", "enable")
_SECONDS_TO_ANSWER = 0.5


class Configuration:
    """Each key of the latest settings wins over the same key of `initializationOptions`."""

    def __init__(self, editor: Editor, options: object, on_change: Callable[[object], None]) -> None:
        self._editor, self._on_change = editor, on_change
        self._options = self.values = _own(_unwrapped(options) or {})
        self._asking: asyncio.Task[None] | None = None

    async def settle(self) -> None:
        """Ask for the settings, and wait for them a moment, so that the first underlines are not drawn without."""
        if self._editor.registers_settings:
            # With no section named, it only says that something has changed. With one, VS Code sends every default too.
            self._editor.register("shuddho.settings", types.WORKSPACE_DID_CHANGE_CONFIGURATION, {})
        self._ask()
        if self._asking:
            await asyncio.wait([self._asking], timeout=_SECONDS_TO_ANSWER)

    def note_change(self, settings: object) -> None:
        is_wrapped = isinstance(settings, dict) and _SECTION in settings
        # Some send all their sections, some send the bare one, and some only say that there is something to ask for.
        if is_wrapped or _has_own_key(settings) or (settings == {} and not self._editor.has_settings):
            if self._asking:
                self._asking.cancel()
            self._take(_unwrapped(settings) or {})
        else:
            self._ask()

    def _ask(self) -> None:
        async def ask() -> None:
            params = types.ConfigurationParams([types.ConfigurationItem(section=_SECTION)])
            answer = await self._editor.ask(types.WORKSPACE_CONFIGURATION, params)
            # Helix has no sections, and answers null.
            if answer and answer[0] is not None:
                self._take(_unwrapped(answer[0]) or {})

        if self._editor.has_settings:
            if self._asking:
                self._asking.cancel()
            self._asking = asyncio.create_task(ask())

    def _take(self, section: object) -> None:
        values = _own(section)
        if isinstance(values, dict) and isinstance(self._options, dict):
            values = self._options | values
        if values != self.values:
            self.values = values
            self._on_change(values)


def _unwrapped(settings: object) -> object:
    return settings.get(_SECTION, settings) if isinstance(settings, dict) else settings


def _own(section: object) -> object:
    """What is not a table is left for the schema to refuse."""
    if not isinstance(section, dict):
        return section
    return {key: value for key, value in section.items() if key not in _CLIENT_KEYS and value is not None}


def _has_own_key(settings: object) -> bool:
    """Other programs' sections are tables, and of our own keys only one is."""
    return isinstance(settings, dict) and any(
        key == "severity" or not isinstance(value, dict) for key, value in settings.items()
    )
