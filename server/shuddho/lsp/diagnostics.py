"""The JSON of diagnostics and of edits. A list of diagnostics is bytes in which each is followed by a comma."""

from collections.abc import Sequence
from typing import Any

from shuddho import Finding
from shuddho.lsp.encoding import encode
from shuddho.lsp.positions import Lines
from spell_engine.project.settings import Settings, Severity

Json = dict[str, Any]
Edit = tuple[int, int, str]

SOURCE = "shuddho"
DIAGNOSTIC = b'{"range":{"start":{"line":%d,"character":%d},"end":{"line":%d,"character":%d}},%s,'
"""Takes the range's four numbers and `after_range`."""

_LEVELS = {Severity.ERROR: 1, Severity.WARNING: 2, Severity.INFORMATION: 3, Severity.HINT: 4}
_PAST_ANY_LINE_END = 10_000


def description(finding: Finding, settings: Settings) -> Json:
    """All of a diagnostic but its range."""
    level = _LEVELS[settings.severity(finding.code) or Severity.INFORMATION]
    return {"severity": level, "code": finding.code, "source": SOURCE, "message": finding.message}


def after_range(finding: Finding, settings: Settings) -> bytes:
    return encode(description(finding, settings))[1:]


def of_findings(findings: Sequence[Finding], lines: Lines, settings: Settings) -> bytes:
    ranges = lines.ranges([(finding.start, finding.end) for finding in findings])
    return b"".join(
        DIAGNOSTIC % (*place, after_range(finding, settings)) for finding, place in zip(findings, ranges, strict=True)
    )


def of_fault(line: int, cause: str) -> bytes:
    """For a line of a settings file, counted from 1."""
    rest = encode({"severity": _LEVELS[Severity.ERROR], "code": "settings", "source": SOURCE, "message": cause})
    return DIAGNOSTIC % (line - 1, 0, line - 1, _PAST_ANY_LINE_END, rest[1:])


def as_last_member(head: bytes, items: bytes) -> bytes:
    """Finish an object, whose `head` ends in a key, with an array. They may be megabytes, so they are copied once."""
    return b"".join((head, b"[", memoryview(items)[:-1], b"]}"))


def lsp_range(line: int, start: int, last_line: int, end: int) -> Json:
    return {"start": {"line": line, "character": start}, "end": {"line": last_line, "character": end}}


def text_edits(edits: Sequence[Edit], lines: Lines) -> list[Json]:
    ranges = lines.ranges([(start, end) for start, end, _ in edits])
    return [{"range": lsp_range(*place), "newText": text} for place, (*_, text) in zip(ranges, edits, strict=True)]
