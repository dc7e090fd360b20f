"""What the process that checks closed files does: it takes batches of jobs, and gives their outcomes."""

from collections.abc import Callable
from typing import NamedTuple

from shuddho import Checker
from shuddho.limits import MAX_CLOSED_FILE_DIAGNOSTICS
from shuddho.lsp.diagnostics import of_findings
from shuddho.lsp.positions import Lines, Units
from spell_engine.project.checking import Checkers, Job, Result
from spell_engine.project.files import BOM


class Outcome(NamedTuple):
    diagnostics: bytes = b""
    findings: int = 0
    trouble: str = ""
    """Why the file was not checked, or why not all of its findings are there."""


def answerer(position_encoding: str, *packs: str) -> Callable[[list[Job]], tuple[list[Outcome], list[str]]]:
    checkers = Checkers(Checker(packs))

    def answer(jobs: list[Job]) -> tuple[list[Outcome], list[str]]:
        errors: list[Exception] = []
        outcomes = [_outcome(result, position_encoding) for result in checkers.results(jobs, errors.append)]
        return outcomes, list(map(str, errors))

    return answer


def _outcome(result: Result, position_encoding: str) -> Outcome:
    if not result.findings:
        return Outcome(trouble=result.trouble and f"is not checked: {result.trouble}")
    # An editor does not count a file's byte order mark.
    text = result.text.removeprefix(BOM)
    findings = [one.shifted(len(text) - len(result.text)) for one in result.findings[:MAX_CLOSED_FILE_DIAGNOSTICS]]
    diagnostics = of_findings(findings, Lines(text, Units(position_encoding)), result.job.settings)
    trouble = f"has {len(result.findings):,} findings; open it to see more than the first {len(findings):,}"
    return Outcome(diagnostics, len(findings), trouble * (len(findings) < len(result.findings)))
