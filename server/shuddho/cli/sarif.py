"""Findings as a log in SARIF 2.1.0, with all that GitHub's code scanning asks for."""

import os
from collections.abc import Iterable
from urllib.parse import quote_from_bytes

from shuddho import Code, __version__
from shuddho.cli.reports import LOUD, Report, from_here
from spell_engine.project.files import absolute

HEAD = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0"}

_MEANINGS = {
    Code.UNKNOWN_WORD: "There is no such word.",
    Code.NONSTANDARD: "The standard has replaced this spelling.",
    Code.WRONG_WORD: "A real word does not fit its sentence.",
    Code.GRAMMAR: "A small word or a word form is missing or wrong.",
    Code.ORTHOGRAPHY: "The right word has a non-standard encoding or spacing.",
}
_HELP = (
    "Take one of the fixes. If the text is right, add the word or phrase to shuddho-words.txt, "
    "or put shuddho:disable-line in a comment on its line."
)


def run_head() -> dict[str, object]:
    rules = [
        {"id": code, "shortDescription": _message(text), "fullDescription": _message(text), "help": _message(_HELP)}
        for code, text in _MEANINGS.items()
    ]
    tool = {"driver": {"name": "Shuddho", "version": __version__, "rules": rules}}
    return {"tool": tool, "columnKind": "unicodeCodePoints", "newlineSequences": ["\r\n", "\n", "\r"]}


def result(report: Report) -> dict[str, object]:
    path = from_here(report.path)
    is_outside = path.is_absolute() or os.pardir in path.parts
    file = {"uri": absolute(path).as_uri() if is_outside else quote_from_bytes(os.fsencode(path.as_posix()))}
    region = {"startLine": report.line, "startColumn": report.column}
    region |= {"endLine": report.line, "endColumn": report.end_column}
    changes = [
        {"artifactLocation": file, "replacements": [{"deletedRegion": region, "insertedContent": {"text": text}}]}
        for text in dict.fromkeys(one.text for one in report.finding.suggestions)
    ]
    return {
        "ruleId": report.finding.code,
        "level": report.severity if report.severity in LOUD else "note",
        "message": _message(report.finding.message),
        "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
        "fixes": [{"artifactChanges": [change]} for change in changes],
    }


def invocation(troubles: Iterable[str]) -> dict[str, object]:
    """By this a reader of the log knows whether its results are complete."""
    notes = [{"level": "error", "message": _message(trouble)} for trouble in troubles]
    return {"executionSuccessful": not notes, "toolExecutionNotifications": notes}


def _message(text: str) -> dict[str, str]:
    """Braces would make a placeholder, and brackets a link."""
    escapes = {"{": "{{", "}": "}}", "[": "\\[", "]": "\\]"}
    return {"text": text.translate(str.maketrans(escapes))}
