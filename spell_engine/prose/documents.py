"""A whole document, scanned."""

from collections.abc import Iterable
from typing import NamedTuple

from spell_engine.findings import Finding
from spell_engine.prose.kinds import NOTEBOOK, kind_named
from spell_engine.prose.notebooks import Notebook
from spell_engine.prose.sections import Outline, outline_of


class Document(NamedTuple):
    text: str
    outline: Outline

    def in_source(self, findings: Iterable[Finding]) -> Iterable[Finding]:
        """Its text is its source, as a notebook's is not."""
        return findings


def scanned_document(source: str, kind: str, *, identifiers: bool = False) -> Document | Notebook:
    if kind == NOTEBOOK:
        return Notebook(source, identifiers=identifiers)
    return Document(source, outline_of(source, kind_named(kind).scanner_for(identifiers=identifiers)))
