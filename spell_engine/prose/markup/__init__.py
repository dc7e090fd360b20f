"""Documents: prose, with markup in it."""

from spell_engine.prose.markup import markdown, plain_text
from spell_engine.prose.scan import FileKind

PLAIN_TEXT = FileKind(("plaintext", "text"), ("*.txt",), plain_text.scan)
KINDS = (
    PLAIN_TEXT,
    FileKind(("markdown", "gfm"), ("*.md", "*.markdown", "*.mdown", "*.mkd"), markdown.scan, "<!-- {} -->"),
)
