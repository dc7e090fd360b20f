"""Apply the sure fixes to files and folders in place, or from standard input to standard output."""

import argparse
import sys

from shuddho import ShuddhoError
from shuddho.cli import fix_scans
from shuddho.cli.engine import add_pack_argument, open_workspace
from shuddho.cli.questions import Questions
from shuddho.cli.reports import change_line, locate, shown_patch
from shuddho.cli.results import results
from shuddho.cli.sources import STANDARD_INPUT, add_source_arguments, has_piped_input, named_jobs
from shuddho.cli.terminal import EXIT_CLEAN, EXIT_TROUBLE, Troubles, complain, counted
from spell_engine.errors import FileError
from spell_engine.project.checking import Result
from spell_engine.project.fixing import Fix, fixed, rewrite, sure_fixes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_arguments(parser)
    parser.add_argument("--diff", action="store_true", help="print the changes as a patch, and change no file")
    parser.add_argument("--interactive", action="store_true", help="ask what to do about each finding, sure or not")
    fix_scans.add_arguments(parser)
    add_pack_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    paths = arguments.paths or [STANDARD_INPUT] * has_piped_input()
    if not paths:
        raise ShuddhoError("name a file or folder to fix, or - for standard input")
    if arguments.interactive and STANDARD_INPUT in paths:
        raise ShuddhoError("--interactive reads its answers from standard input, so name a file")
    fix_scans.refuse_conflicts(paths, arguments)
    if arguments.ocr or arguments.column is not None:
        return fix_scans.run(paths, arguments)
    troubles, settings_troubles = Troubles("fix"), Troubles("fix")
    workspace = open_workspace(arguments, settings_troubles)
    jobs = named_jobs(paths, arguments, workspace, troubles)
    if settings_troubles:
        # Without its words and excludes, a project would be “fixed” where it is right.
        raise ShuddhoError("nothing was changed")
    questions = Questions(workspace) if arguments.interactive else None
    made = left = 0
    for name, result in results(jobs, arguments, troubles):
        fixes = questions.chosen_fixes(name, result) if questions else sure_fixes(result.findings)
        try:
            _deliver(name, result, fixes, arguments.diff)
            made, left = made + len(fixes), left + len(result.findings) - len(fixes)
        except FileError as error:
            troubles.note_file(name, error.cause)
        if questions and questions.has_quit:
            break
    if not questions and any(job.text is None for job in jobs.values()):
        advice = f"; {counted(left, 'finding')} left, which --interactive goes through" if left else ""
        complain(f"{'would fix' if arguments.diff else 'fixed'} {counted(made, 'word')}{advice}")
    return EXIT_TROUBLE if troubles else EXIT_CLEAN


def _deliver(name: str, result: Result, fixes: list[Fix], as_diff: bool) -> None:
    new = fixed(result.text, fixes)
    if as_diff or result.job.text is not None:
        output = shown_patch(name, result.text, new) if as_diff else new
        sys.stdout.flush()
        sys.stdout.buffer.write(output.encode(errors="surrogateescape"))
    elif fixes:
        rewrite(result.job.path, result.text, new)
        for report, (_, text) in zip(locate(name, result.text, dict(fixes)), fixes, strict=True):
            print(change_line(report, text))
