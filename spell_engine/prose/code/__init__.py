"""Programs and data: code, with prose in its comments and strings."""

from spell_engine.prose.scan import FileKind

KINDS: tuple[FileKind, ...] = ()
