"""Import lsprotocol so that each of its 550 classes is completed only when it is first used.

Completing them all is a third of the server's start, and a session uses a few dozen.
"""

import sys
from importlib import import_module
from typing import Any

import attrs

_define = attrs.define


def import_lazily() -> None:
    if "lsprotocol.types" in sys.modules:  # Its classes are complete already.
        return
    attrs.define = _define_later  # type: ignore[assignment]
    import_module("lsprotocol.types")
    attrs.define = _define
    # Its converter would otherwise resolve the annotations of every class.
    vars(import_module("lsprotocol._hooks"))["_resolved_forward_references"] = True


def _define_later(kind: Any) -> Any:
    """A class is used either by making an instance or by reading its fields."""

    def first_init(instance: object, *arguments: object, **keywords: object) -> None:
        _completed(kind).__init__(instance, *arguments, **keywords)

    kind.__init__, kind.__attrs_attrs__ = first_init, _FirstFields(kind)
    return kind


class _FirstFields:
    def __init__(self, kind: type) -> None:
        self._kind = kind

    def __get__(self, _instance: object, _owner: type) -> Any:
        return attrs.fields(_completed(self._kind))


def _completed(kind: Any) -> Any:
    del kind.__init__, kind.__attrs_attrs__
    _define(kind, eq=False, repr=False, slots=False)
    return attrs.resolve_types(kind, import_module("lsprotocol.types").ALL_TYPES_MAP, {})
