"""Report the misspellings in files, folders or standard input. Exit with 0 for none, 1 for findings, 2 for trouble."""

import argparse
from collections.abc import Iterable, Iterator
from pathlib import Path

from shuddho import Code
from shuddho.cli.engine import add_pack_argument, open_workspace
from shuddho.cli.formats import FORMATS
from shuddho.cli.reports import Report, locate
from shuddho.cli.results import results
from shuddho.cli.sources import STANDARD_INPUT, add_source_arguments, has_piped_input, named_jobs
from shuddho.cli.terminal import EXIT_CLEAN, EXIT_FINDINGS, EXIT_TROUBLE, Troubles, complain, counted
from spell_engine.project.baseline import Baseline
from spell_engine.project.checking import Result

_Named = tuple[str, Result]

# The other codes rest on a judgement of the sentence, which is too unsure to stop a build.
_FAILING_CODES = (Code.UNKNOWN_WORD, Code.NONSTANDARD, Code.ORTHOGRAPHY)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_arguments(parser)
    parser.add_argument("--format", choices=FORMATS, default="text", help="default: %(default)s")
    parser.add_argument(
        "--fail-on",
        action="extend",
        nargs="+",
        choices=[code.value for code in Code],
        metavar="CODE",
        help=f"the codes that give exit 1, out of {', '.join(Code)} (default: {' '.join(_FAILING_CODES)})",
    )
    baseline = parser.add_mutually_exclusive_group()
    baseline.add_argument("--baseline", type=Path, metavar="FILE", help="report only what this file does not list")
    baseline.add_argument("--write-baseline", type=Path, metavar="FILE", help="accept today's findings into this file")
    add_pack_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    troubles = Troubles("check")
    workspace = open_workspace(arguments, troubles)
    jobs = named_jobs(arguments.paths or [STANDARD_INPUT if has_piped_input() else "."], arguments, workspace, troubles)
    checked = results(jobs, arguments, troubles)
    if arguments.write_baseline:
        return _write_baseline(arguments.write_baseline, checked, troubles)
    if arguments.baseline:
        checked = _only_new(arguments.baseline, checked)
    failing = arguments.fail_on or _FAILING_CODES
    codes: set[Code] = set()

    def reports() -> Iterator[Report]:
        for name, result in checked:
            for report in locate(name, result.text, result.findings):
                codes.add(code := report.finding.code)
                yield Report(*report[:-1], result.job.settings.severity(code) or ("error" * (code in failing)))

    FORMATS[arguments.format](reports(), troubles)
    if troubles:
        return EXIT_TROUBLE
    return EXIT_CLEAN if codes.isdisjoint(failing) else EXIT_FINDINGS


def _only_new(path: Path, checked: Iterable[_Named]) -> Iterator[_Named]:
    baseline = Baseline(path)
    return ((name, result._replace(findings=baseline.new_findings(result))) for name, result in checked)


def _write_baseline(path: Path, checked: Iterable[_Named], troubles: Troubles) -> int:
    baseline = Baseline(path, may_be_missing=True)
    for _, result in checked:
        baseline.accept(result)
    complain(f"{path} accepts {counted(baseline.write(), 'finding')}")
    return EXIT_TROUBLE if troubles else EXIT_CLEAN
