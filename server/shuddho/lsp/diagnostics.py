"""Turn findings into the JSON of diagnostics.

The protocol wants all of a document's diagnostics after each keystroke, and building thousands through lsprotocol takes
far longer than checking the paragraph. So each part's are kept as bytes, and Enter only fills in new line numbers.
"""

from typing import NamedTuple

from lsprotocol.types import DiagnosticSeverity

from shuddho import Finding
from shuddho.limits import MAX_DIAGNOSTICS
from shuddho.lsp.analysis import Part
from shuddho.lsp.positions import Lines, Units
from shuddho.lsp.protocol import encode

SOURCE = "shuddho"
SEVERITY = DiagnosticSeverity.Information

_DIAGNOSTIC = b'{"range":{"start":{"line":%d,"character":%d},"end":{"line":%d,"character":%d}},%s'


class _Underline(NamedTuple):
    """A diagnostic, placed relative to its part's start."""

    line: int
    column: int
    width: int
    json_after_range: bytes


class _EncodedPart:
    def __init__(self, source: str, findings: list[Finding], units: Units) -> None:
        self.findings = findings
        self.end = units.end_of(source)
        self.underlines = [
            _Underline(
                *units.end_of(source[: finding.start]),
                units.width(source[finding.start : finding.end]),
                encode({"severity": SEVERITY, "code": finding.code, "source": SOURCE, "message": finding.message})[1:],
            )
            for finding in findings
        ]
        self.origin: tuple[int, int] | None = None
        self.json = b""


class DiagnosticEncoder:
    def __init__(self) -> None:
        self.is_truncated = False
        self._encoded: dict[Part, _EncodedPart] = {}

    def encode(self, lines: Lines, parts: dict[int, Part], withheld: Finding | None) -> bytes:
        """A JSON array of the diagnostics of all findings but `withheld`."""
        known, self._encoded = self._encoded, {}
        pieces = []
        line = column = count = 0
        for offset, part in parts.items():
            count += len(part.findings)
            if count > MAX_DIAGNOSTICS:
                break
            encoded = known.get(part)
            if encoded is None or encoded.findings is not part.findings:
                encoded = _EncodedPart(lines.text[offset : offset + part.section.length], part.findings, lines.units)
            self._encoded[part] = encoded

            if withheld and offset <= withheld.start < offset + part.section.length:
                pairs = zip(encoded.underlines, part.findings, strict=True)
                shown = [underline for underline, finding in pairs if offset + finding.start != withheld.start]
                pieces.append(_placed(shown, line, column))
            elif encoded.underlines:
                if encoded.origin != (line, column):
                    encoded.origin, encoded.json = (line, column), _placed(encoded.underlines, line, column)
                pieces.append(encoded.json)
            end_line, end_column = encoded.end
            line, column = line + end_line, end_column if end_line else column + end_column
        self.is_truncated = count > MAX_DIAGNOSTICS
        return b"[%s]" % b",".join(filter(None, pieces))


def _placed(underlines: list[_Underline], first_line: int, first_column: int) -> bytes:
    diagnostics = []
    for line, column, width, rest in underlines:
        start = column if line else first_column + column
        diagnostics.append(_DIAGNOSTIC % (first_line + line, start, first_line + line, start + width, rest))
    return b",".join(diagnostics)
