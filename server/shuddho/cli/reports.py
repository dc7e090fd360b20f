"""A finding in its file, by line and column."""

import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from shuddho import Finding
from shuddho.cli.terminal import printable
from spell_engine.project.files import absolute
from spell_engine.project.fixing import patch

LOUD = ("error", "warning")  # the severities that SARIF and GitHub call as LSP does
_CONTEXT = 40


class Report(NamedTuple):
    """Lines and columns count from 1, in code points."""

    path: str
    line: int
    column: int
    finding: Finding
    text: str
    severity: str = ""

    @property
    def end_column(self) -> int:
        return self.column + self.finding.end - self.finding.start

    @property
    def excerpt(self) -> str:
        # The marks are in the line. Carets below it would miss: terminals disagree on the width of a Bangla conjunct,
        # and some lay Persian out from the right.
        start, end = self.finding.start, self.finding.end
        before = self.text[start - min(self.column - 1, _CONTEXT + 1) : start]
        after = self.text[end : end + _CONTEXT + 1].partition("\n")[0].partition("\r")[0]
        if len(before) > _CONTEXT:
            before = "…" + before[before.find(" ") + 1 :]
        if len(after) > _CONTEXT:
            after = after.rsplit(" ", 1)[0] + "…"
        return f"{before}>>{self.text[start:end]}<<{after}".strip()


@lru_cache(1)
def from_here(name: str) -> Path:
    """Code hosts and patches match a path against the checkout, in which the command runs."""
    path = absolute(name)
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else Path(name)


def change_line(report: Report, fix: str) -> str:
    return printable(f"{report.path}:{report.line}:{report.column}: {report.finding.word} → {fix}")


def shown_patch(name: str, old: str, new: str) -> str:
    diff = patch(from_here(name).as_posix().lstrip("/"), old, new)
    return "".join(f"{printable(line).rstrip()}\n" for line in diff.split("\n")[:-1]) if sys.stdout.isatty() else diff


def locate(path: str, text: str, findings: Iterable[Finding], line: int = 1, column: int = 1) -> Iterator[Report]:
    """The findings are in order, and the text starts at `line` and `column`. A BOM takes no column."""
    previous = 0
    line_start = int(text.startswith("\ufeff")) + 1 - column
    for finding in findings:
        between = text[previous : finding.start]
        line += between.count("\n") + between.count("\r") - between.count("\r\n")
        if (last_break := max(between.rfind("\n"), between.rfind("\r"))) >= 0:
            line_start = previous + last_break + 1
        previous = finding.start
        yield Report(path, line, finding.start - line_start + 1, finding, text)
