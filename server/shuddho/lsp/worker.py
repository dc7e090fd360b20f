"""The process that checks closed files. It reads pickled batches of jobs, and writes their outcomes."""

import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, NamedTuple

from shuddho.limits import MAX_CLOSED_FILE_DIAGNOSTICS

if TYPE_CHECKING:
    from spell_engine.project.checking import Job, Result

LENGTH_BYTES = 8
_LOWEST_PRIORITY = 19


class Outcome(NamedTuple):
    diagnostics: bytes = b""
    findings: int = 0
    trouble: str = ""
    """Why the file was not checked, or why not all of its findings are there."""


def main(position_encoding: str, *packs: str) -> None:
    # Before the imports, which are most of its start.
    if hasattr(os, "nice"):
        os.nice(_LOWEST_PRIORITY)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    from shuddho import Checker
    from spell_engine.project.checking import Checkers

    checkers = Checkers(Checker([Path(pack) for pack in packs]))
    batches: SimpleQueue[list[Job]] = SimpleQueue()
    threading.Thread(target=_read, args=(batches,), daemon=True).start()
    while True:
        errors: list[Exception] = []
        outcomes = [_outcome(result, position_encoding) for result in checkers.results(batches.get(), errors.append)]
        answer = pickle.dumps((outcomes, list(map(str, errors))))
        with suppress(BrokenPipeError):
            sys.stdout.buffer.write(len(answer).to_bytes(LENGTH_BYTES) + answer)
            sys.stdout.buffer.flush()


def _read(batches: "SimpleQueue[list[Job]]") -> None:
    """The pipe closes however the server ends, and this process ends with it, even in the middle of a file."""
    try:
        with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
            while True:
                batches.put(pickle.load(stream))
    finally:
        os._exit(0)


def _outcome(result: "Result", position_encoding: str) -> Outcome:
    from shuddho.lsp.diagnostics import of_findings
    from shuddho.lsp.positions import Lines, Units
    from spell_engine.project.files import BOM

    if not result.findings:
        return Outcome(trouble=result.trouble and f"is not checked: {result.trouble}")
    # An editor does not count a file's byte order mark.
    text = result.text.removeprefix(BOM)
    findings = [one.shifted(len(text) - len(result.text)) for one in result.findings[:MAX_CLOSED_FILE_DIAGNOSTICS]]
    diagnostics = of_findings(findings, Lines(text, Units(position_encoding)), result.job.settings)
    trouble = f"has {len(result.findings):,} findings; open it to see more than the first {len(findings):,}"
    return Outcome(diagnostics, len(findings), trouble * (len(findings) < len(result.findings)))
