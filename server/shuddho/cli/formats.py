"""The ways in which `check` prints its findings."""

import json
import os
from collections.abc import Callable, Iterable
from urllib.parse import quote_from_bytes

from shuddho import Code, __version__
from shuddho.cli.reports import Report, from_here
from shuddho.cli.terminal import printable

_MEANINGS = {
    Code.UNKNOWN_WORD: "There is no such word.",
    Code.NONSTANDARD: "The standard has replaced this spelling.",
    Code.WRONG_WORD: "A real word does not fit its sentence.",
    Code.GRAMMAR: "A small word or a word form is missing or wrong.",
    Code.ORTHOGRAPHY: "The right word has a non-standard encoding or spacing.",
}
_LOUD = ("error", "warning")  # the severities that SARIF and GitHub call as LSP does


def print_text(reports: Iterable[Report]) -> None:
    for report in reports:
        finding = report.finding
        lines = [heading(report), f"    {report.excerpt}"]
        if finding.suggestions:
            lines.append(f"    fixes: {', '.join(suggestion.text for suggestion in finding.suggestions)}")
        print(*map(printable, lines), sep="\n")


def heading(report: Report) -> str:
    return f"{report.path}:{report.line}:{report.column}: {report.finding.code}: {report.finding.message}"


def print_json(reports: Iterable[Report]) -> None:
    _print_array(map(_json_object, reports))
    print()


def print_sarif(reports: Iterable[Report]) -> None:
    rules = [{"id": code, "shortDescription": {"text": meaning}} for code, meaning in _MEANINGS.items()]
    tool = {"driver": {"name": "Shuddho", "version": __version__, "rules": rules}}
    run = f'"tool": {json.dumps(tool)}, "columnKind": "unicodeCodePoints", "newlineSequences": ["\\r\\n", "\\n", "\\r"]'
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    print(f'{{"$schema": "{schema}", "version": "2.1.0", "runs": [{{{run}, "results": ', end="")
    _print_array(map(_sarif_result, reports))
    print("}]}")


def print_github(reports: Iterable[Report]) -> None:
    for report in reports:
        place = {"line": report.line, "endLine": report.line, "col": report.column, "endColumn": report.end_column - 1}
        fields = {"file": from_here(report.path).as_posix(), **place, "title": f"Shuddho {report.finding.code}"}
        escaped = (_github_escaped(str(value)).replace(":", "%3A").replace(",", "%2C") for value in fields.values())
        properties = ",".join(f"{name}={value}" for name, value in zip(fields, escaped, strict=True))
        level = report.severity if report.severity in _LOUD else "notice"
        print(f"::{level} {properties}::{_github_escaped(report.finding.message)}")


def _print_array(objects: Iterable[object]) -> None:
    separator = ""
    print("[", end="")
    for one in objects:
        print(separator, json.dumps(one, ensure_ascii=False), sep="\n", end="")
        separator = ","
    print("\n]" if separator else "]", end="")


def _json_object(report: Report) -> dict[str, object]:
    finding = report.finding
    return {
        "path": report.path,
        "line": report.line,
        "column": report.column,
        "end_line": report.line,
        "end_column": report.end_column,
        "code": finding.code,
        "word": finding.word,
        "message": finding.message,
        "suggestions": [suggestion.text for suggestion in finding.suggestions],
    }


def _sarif_result(report: Report) -> dict[str, object]:
    path = from_here(report.path)
    file = {"uri": path.as_uri() if path.is_absolute() else quote_from_bytes(os.fsencode(path.as_posix()))}
    region = {"startLine": report.line, "startColumn": report.column, "endColumn": report.end_column}
    changes = [
        {"artifactLocation": file, "replacements": [{"deletedRegion": region, "insertedContent": {"text": one.text}}]}
        for one in report.finding.suggestions
    ]
    return {
        "ruleId": report.finding.code,
        "level": report.severity if report.severity in _LOUD else "note",
        "message": {"text": report.finding.message},
        "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
        "fixes": [{"artifactChanges": [change]} for change in changes],
    }


def _github_escaped(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


FORMATS: dict[str, Callable[[Iterable[Report]], None]] = {
    "text": print_text,
    "json": print_json,
    "sarif": print_sarif,
    "github": print_github,
}
