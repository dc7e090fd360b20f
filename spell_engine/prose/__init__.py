"""Source in, paragraphs of prose out.

A scanner (in `markup` or `code`) masks the markup in a short window of source, which `line_ends` gives it with line
feeds alone. `sections` moves that window through a document, and `kinds` says which scanner reads which file.

Invariant: half-typed markup yields paragraphs, never an exception.
"""

from spell_engine.prose.kinds import FILE_KINDS, kind_named, kind_of_file
from spell_engine.prose.scan import MARKUP, OPAQUE, FileKind
from spell_engine.prose.sections import Paragraph, outline_of

__all__ = ["FILE_KINDS", "MARKUP", "OPAQUE", "FileKind", "Paragraph", "kind_named", "kind_of_file", "paragraphs"]


def paragraphs(text: str, kind: str = "plaintext", *, identifiers: bool = False) -> list[Paragraph]:
    """The prose of `text`, in order. `kind` is a language id."""
    return outline_of(text, kind_named(kind).scanner_for(identifiers=identifiers)).paragraphs
