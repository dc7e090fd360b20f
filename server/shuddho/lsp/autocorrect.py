"""Correct the word that was just finished, and leave it alone once the writer has undone that."""

from collections import deque
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from lsprotocol import types

from shuddho.lsp.document import Document
from shuddho.lsp.project import Project
from spell_engine.autocorrect import WORD_ENDS, correction
from spell_engine.project.checking import shown

OPTIONS = types.DocumentOnTypeFormattingOptions(WORD_ENDS[0], WORD_ENDS[1:])
_REMEMBERED = 8  # corrections in each document


@dataclass
class _Offer:
    start: int
    word: str
    fix: str
    was_applied: bool = False


class Autocorrect:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._switched: bool | None = None
        self._undone: set[str] = set()
        self._offers: WeakKeyDictionary[Document, deque[_Offer]] = WeakKeyDictionary()

    def is_on(self, document: Document) -> bool:
        is_set = bool(document.settings and document.settings.autocorrect)
        return is_set if self._switched is None else self._switched

    def toggle(self, document: Document) -> bool:
        """For all documents, until the server stops. Returns whether it is on now."""
        self._switched = not self.is_on(document)
        return self._switched

    def edits(self, document: Document, position: types.Position, typed: str) -> list[tuple[int, int, str]]:
        """The document has to be scanned."""
        end = _word_end(document, position, typed)
        paragraph = document.analysis.paragraph_at(end) if end and self.is_on(document) else None
        if not (document.settings and end and paragraph):
            return []
        found = correction(self._project.checker(document.settings), paragraph, end, typed)
        if not found or found.word.lower() in self._undone or not shown([found], document.settings):
            return []
        if document.analysis.is_excused(found) or not document.analysis.tempered(found).is_sure:
            return []
        fix = found.suggestions[0].text
        self._offers.setdefault(document, deque(maxlen=_REMEMBERED)).append(_Offer(found.start, found.word, fix))
        return [(found.start, found.end, fix)]

    def note_edit(self, document: Document) -> None:
        """No message says that an edit is an undo, so this watches for the word to come back."""
        for offer in self._offers.get(document, ()):
            if _stands_at(document, offer.start, offer.fix):
                offer.was_applied = True
            elif offer.was_applied and _stands_at(document, offer.start, offer.word):
                self._undone.add(offer.word.lower())


def _word_end(document: Document, position: types.Position, typed: str) -> int | None:
    lines = document.lines
    if typed == "\n":
        # The editor may have indented the new line.
        return lines.line_around(lines.offset(position.line - 1, 0))[1] if position.line else None
    # The protocol promises only a position near what was typed.
    caret = lines.offset(position.line, position.character)
    return next((at for at in (caret - 1, caret) if lines.text.between(at, at + 1) == typed), None)


def _stands_at(document: Document, start: int, word: str) -> bool:
    text = document.lines.text.between(start, start + len(word) + 1)
    return text.startswith(word) and text[len(word) :] in ("", "\r", *WORD_ENDS)
