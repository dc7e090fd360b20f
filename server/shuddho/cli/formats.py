"""The ways in which `check` prints its findings."""

import json
import sys
from collections.abc import Callable, Iterable

from shuddho.cli import sarif
from shuddho.cli.reports import LOUD, Report, from_here
from shuddho.cli.terminal import Troubles, printable


def print_text(reports: Iterable[Report], _troubles: Troubles) -> None:
    for report in reports:
        finding = report.finding
        lines = [heading(report), f"    {report.excerpt}"]
        if finding.suggestions:
            lines.append(f"    fixes: {', '.join(suggestion.text for suggestion in finding.suggestions)}")
        sys.stdout.write("".join([f"{printable(line)}\n" for line in lines]))


def heading(report: Report) -> str:
    return f"{report.path}:{report.line}:{report.column}: {report.finding.code}: {report.finding.message}"


def print_json(reports: Iterable[Report], _troubles: Troubles) -> None:
    _print_array(map(_json_object, reports))
    print()


def print_sarif(reports: Iterable[Report], troubles: Troubles) -> None:
    # The results are printed as they come, so the objects around them are left open.
    print(f'{json.dumps(sarif.HEAD)[:-1]}, "runs": [{json.dumps(sarif.run_head())[:-1]}, "results": ', end="")
    _print_array(map(sarif.result, reports))
    print(f', "invocations": [{json.dumps(sarif.invocation(troubles))}]}}]}}')


def print_github(reports: Iterable[Report], _troubles: Troubles) -> None:
    for report in reports:
        place = {"line": report.line, "endLine": report.line, "col": report.column, "endColumn": report.end_column - 1}
        fields = {"file": from_here(report.path).as_posix(), **place, "title": f"Shuddho {report.finding.code}"}
        escaped = (_github_escaped(str(value)).replace(":", "%3A").replace(",", "%2C") for value in fields.values())
        properties = ",".join(f"{name}={value}" for name, value in zip(fields, escaped, strict=True))
        level = report.severity if report.severity in LOUD else "notice"
        print(f"::{level} {properties}::{_github_escaped(report.finding.message)}")


def _print_array(objects: Iterable[object]) -> None:
    separator, encode = "", json.JSONEncoder(ensure_ascii=False).encode
    print("[", end="")
    for one in objects:
        sys.stdout.write(f"{separator}\n{encode(one)}")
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


def _github_escaped(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


FORMATS: dict[str, Callable[[Iterable[Report], Troubles], None]] = {
    "text": print_text,
    "json": print_json,
    "sarif": print_sarif,
    "github": print_github,
}
