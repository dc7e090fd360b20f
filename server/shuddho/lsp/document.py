"""An open document: its text, its findings, and where the writer is typing."""

from urllib.parse import unquote

from lsprotocol import types

from shuddho import Finding
from shuddho.lsp.analysis import Analysis
from shuddho.lsp.diagnostics import DiagnosticEncoder
from shuddho.lsp.positions import Lines, Units
from spell_engine.prose import kind_of_file

# A word that ends in one of these is not finished: doesn' or می‌
_WORD_JOINERS = ("'", "’", "\u200c", "\u200d")


class Document:
    def __init__(self, item: types.TextDocumentItem, units: Units) -> None:
        # The URI is only a key and a name. It is never opened, so any scheme and any system's spelling will do.
        self.uri = item.uri
        self.name = unquote(item.uri.partition("?")[0].rpartition("/")[2])
        self.version = item.version
        self.lines = Lines(units)
        self.analysis = Analysis(kind_of_file(self.name, item.language_id).scanner)
        self.encoder = DiagnosticEncoder()
        self.caret: int | None = None
        """Where the last edit ended, until the writer pauses."""

        self._replace(0, 0, item.text)

    def apply(self, change: types.TextDocumentContentChangeEvent) -> None:
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = self.span(change.range)
            self._replace(start, end, change.text)
            self.caret = start + len(change.text)
        else:
            self._replace(0, len(self.lines.text), change.text)
            self.caret = None

    def _replace(self, start: int, end: int, text: str) -> None:
        self.lines.replace(start, end, text)
        self.analysis.note_edit(start, end, len(text))

    def span(self, lsp_range: types.Range) -> tuple[int, int]:
        start, end = sorted(self.lines.offset(side.line, side.character) for side in (lsp_range.start, lsp_range.end))
        return start, end

    def lsp_range(self, finding: Finding) -> types.Range:
        return types.Range(*(types.Position(*self.lines.position(offset)) for offset in (finding.start, finding.end)))

    def finding_being_typed(self) -> Finding | None:
        if self.caret is None:
            return None
        last_letter_end = self.caret - self.lines.text.endswith(_WORD_JOINERS, 0, self.caret)
        touching = self.analysis.findings_touching(last_letter_end, self.caret)
        return next((finding for finding in touching if finding.start < self.caret), None)

    def diagnostics(self) -> bytes:
        return self.encoder.encode(self.lines, self.analysis.parts, withheld=self.finding_being_typed())
