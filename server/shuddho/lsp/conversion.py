"""From the JSON of a message's parameters to lsprotocol's types.

pygls's own converter makes "None" of a null text, and refuses a whole message for one value of an enumeration that it
does not know, which the protocol forbids.
"""

from enum import EnumType
from typing import Any, get_args

from cattrs import Converter
from lsprotocol import types
from pygls.protocol import default_converter


class Capabilities(types.ClientCapabilities):
    """Kept as JSON: few of the hundreds are read, and converting them all is a tenth of the server's start."""

    def __init__(self, declared: object) -> None:
        self._declared = declared
        general = types.GeneralClientCapabilities(position_encodings=self.choices("general.positionEncodings") or None)
        # pygls reads these two.
        super().__init__(general=general, notebook_document=self._value_of("notebookDocument"))

    def has(self, path: str) -> bool:
        return self._value_of(path) not in (None, False)

    def choices(self, path: str) -> list[str]:
        """In the editor's order of preference."""
        value = self._value_of(path)
        return [one for one in value if isinstance(one, str)] if isinstance(value, list) else []

    def _value_of(self, path: str) -> Any:
        found = self._declared
        for name in path.split("."):
            found = found.get(name) if isinstance(found, dict) else None
        return found


def create_converter() -> Converter:
    converter: Converter = default_converter()  # type: ignore[no-untyped-call]
    for kind in (str, int, bool, int | str, int | str | None, types.LanguageKind | str, types.CodeActionKind | str):
        converter.register_structure_hook(kind, _exactly)
    converter.register_structure_hook(types.ClientCapabilities, lambda value, _: Capabilities(value))
    # A menu's request holds other servers' diagnostics too. Nothing reads them, so none of them can spoil it.
    converter.register_structure_hook(types.Diagnostic, lambda value, _: value)
    return converter


def _exactly(value: object, kind: Any) -> object:
    # Enumerations come here too, as kinds of str or int. Each member equals its value.
    if type(value) is kind or type(value) in get_args(kind) or isinstance(kind, EnumType):
        return value
    raise TypeError
