"""The parts of the names in code."""

from collections.abc import Iterator

from spell_engine.prose.scan import pattern

_NAME = r"(?a)(?<![\w\\])[A-Za-z_]\w{3,200}+(?!\w)"
_PART = r"[A-Z]?[a-z]++|[A-Z]+(?![a-z])"
_SHORTEST_PART = 4
# The keywords of any language that a dictionary might lack.
_KEYWORD_LIST = """
    alignas alignof async bigint bool cdef const constexpr consteval constinit cpdef decltype defmacro defmodule defn
    defp defstruct defun defvar elif elseif elsif endfor endforeach endfunction endif endwhile enum esac extern
    fallthrough fileprivate foreach func goto ifdef ifeq ifndef ifneq impl init inout instanceof isize keyof lateinit
    mixin namespace newtype noexcept nonlocal nullptr pragma progn readonly sbyte setq sizeof stackalloc strictfp
    struct typealias typedef typeid typename typeof uint uintptr ulong undef ushort usize vararg wchar
"""
_KEYWORDS = frozenset(_KEYWORD_LIST.split())


def parts_of_names(source: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for name in pattern(_NAME).finditer(source, start, end):
        for part in pattern(_PART).finditer(source, *name.span()):
            if len(part[0]) >= _SHORTEST_PART and part[0].lower() not in _KEYWORDS:
                yield part.span()
