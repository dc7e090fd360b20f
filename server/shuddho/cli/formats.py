"""The ways in which `check` prints its findings."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from shuddho import Finding
from shuddho.cli.terminal import printable

_CONTEXT = 40


class Report(NamedTuple):
    """A finding in its file. Lines and columns count from 1, in code points."""

    path: str
    line: int
    column: int
    finding: Finding
    text: str


def locate(path: str, text: str, findings: Iterable[Finding]) -> Iterator[Report]:
    """The findings are in order, and the text's lines end in line feeds."""
    line, line_start, previous = 1, 0, 0
    for finding in findings:
        line += text.count("\n", previous, finding.start)
        line_start = max(line_start, text.rfind("\n", previous, finding.start) + 1)
        previous = finding.start
        yield Report(path, line, finding.start - line_start + 1, finding, text)


def print_text(reports: Iterable[Report]) -> None:
    for report in reports:
        finding = report.finding
        lines = [f"{report.path}:{report.line}:{report.column}: {finding.code}: {finding.message}"]
        lines.append(f"    {_excerpt(report.text, finding)}")
        if finding.suggestions:
            lines.append(f"    fixes: {', '.join(suggestion.text for suggestion in finding.suggestions)}")
        print(*map(printable, lines), sep="\n")


def _excerpt(text: str, finding: Finding) -> str:
    # The marks are in the line. Carets below it would miss: terminals disagree on the width of a Bangla conjunct,
    # and some lay Persian out from the right.
    before = text[max(0, finding.start - _CONTEXT - 1) : finding.start].rpartition("\n")[2]
    after = text[finding.end : finding.end + _CONTEXT + 1].partition("\n")[0]
    if len(before) > _CONTEXT:
        before = "…" + before[before.find(" ") + 1 :]
    if len(after) > _CONTEXT:
        after = after.rsplit(" ", 1)[0] + "…"
    return f"{before}>>{finding.word}<<{after}".strip()


def print_json(reports: Iterable[Report]) -> None:
    separator = ""
    print("[", end="")
    for report in reports:
        print(separator, json.dumps(_json_object(report), ensure_ascii=False), sep="\n", end="")
        separator = ","
    print("\n]" if separator else "]")


def _json_object(report: Report) -> dict[str, object]:
    finding = report.finding
    return {
        "path": report.path,
        "line": report.line,
        "column": report.column,
        "end_line": report.line,
        "end_column": report.column + finding.end - finding.start,
        "code": finding.code,
        "word": finding.word,
        "message": finding.message,
        "suggestions": [suggestion.text for suggestion in finding.suggestions],
    }


FORMATS: dict[str, Callable[[Iterable[Report]], None]] = {"text": print_text, "json": print_json}
