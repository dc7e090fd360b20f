"""`fix --ocr` and `fix --column`, which work through a file a part at a time, however long it is."""

import argparse
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from shuddho import Code, Finding, ShuddhoError
from shuddho.cli.engine import load_checker, open_workspace
from shuddho.cli.questions import Questions
from shuddho.cli.reports import change_line, locate, shown_patch
from shuddho.cli.sources import STANDARD_INPUT, is_stream, named_jobs, opened
from shuddho.cli.terminal import EXIT_CLEAN, EXIT_TROUBLE, Troubles, complain, counted
from spell_engine.errors import FileError
from spell_engine.project.checking import Checkers, Job, shown
from spell_engine.project.files import absolute, pieces_of, replacing
from spell_engine.project.fixing import Fixed, corrections, fixed, sure_fixes
from spell_engine.project.workspace import Workspace
from spell_engine.prose.kinds import kind_id_of_file

_TABLES = (".csv", ".tsv")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--column", metavar="NAME", help="fix only this column of a CSV file")
    group = parser.add_argument_group("with --ocr or --column")
    group.add_argument("-o", "--output", metavar="FILE", help="write the result there, or for - to standard output")
    group.add_argument("--in-place", action="store_true", help="replace each file by its result")
    group.add_argument("--changes", type=Path, metavar="FILE", help="list the changes there, for review")


def refuse_conflicts(paths: list[str], arguments: argparse.Namespace) -> None:
    output, changes, is_table = arguments.output, arguments.changes, arguments.column is not None
    files = [path for path in paths if not is_stream(path)]
    targets = sum(map(bool, (output, arguments.in_place, arguments.diff)))
    faults = {
        "--interactive does not go with --column": arguments.interactive and is_table,
        "--output and --changes go with --ocr or --column": (output or changes) and not (arguments.ocr or is_table),
        "use only one of --output, --in-place and --diff": targets > 1,
        "with --ocr, a file needs --output FILE to keep the original, or --in-place": arguments.ocr
        and files
        and not targets,
        "--output takes the result of one file": output and (len(paths) > 1 or any(map(os.path.isdir, files))),
        "--in-place needs a file, and not standard input": arguments.in_place and files != paths,
        "--output is the file itself: use --in-place to replace it": output and _is_among(output, files),
        "--changes needs a file of its own": changes and _is_among(changes, [*files, *filter(None, [output])]),
        "name the column of the table with --column": arguments.ocr
        and not (is_table or arguments.kind)
        and any(path.lower().endswith(_TABLES) for path in files),
        "with --ocr or --column, name the files and not their folder": (arguments.ocr or is_table)
        and any(map(os.path.isdir, files)),
    }
    for message, is_fault in faults.items():
        if is_fault:
            raise ShuddhoError(message)


def run(paths: list[str], arguments: argparse.Namespace) -> int:
    troubles, settings_troubles = Troubles("fix"), Troubles("fix")
    workspace, checker = open_workspace(arguments, settings_troubles), load_checker(arguments.packs)
    from spell_engine.project.models import MaskedCheckers

    jobs = _jobs(paths, arguments, workspace, troubles)
    if settings_troubles:
        raise ShuddhoError("nothing was changed")
    with replacing(arguments.changes) if arguments.changes else nullcontext() as changes:
        fixer = _Fixer(arguments, MaskedCheckers(checker, troubles.note), workspace, changes)
        fixed_files = 0
        for name, job in jobs.items():
            listed = changes.tell() if changes else 0
            try:
                fixer.fix(name, job)
                fixed_files += 1
            except FileError as error:
                troubles.note(f"cannot fix {name}: {str(error).removeprefix(f'{Path(name)}: ')}")
                # The list holds no change that was not made.
                if changes:
                    changes.truncate(changes.seek(listed))
        if changes and troubles and not fixed_files:
            raise ShuddhoError(f"{arguments.changes} is left as it was")
    if not troubles and not all(map(is_stream, paths)):
        complain(f"{'would make' if arguments.diff else 'made'} {counted(fixer.made, 'correction')}")
    return EXIT_TROUBLE if troubles else EXIT_CLEAN


def _jobs(paths: list[str], arguments: argparse.Namespace, workspace: Workspace, troubles: Troubles) -> dict[str, Job]:
    jobs = named_jobs([path for path in paths if not is_stream(path)], arguments, workspace, troubles)
    # The settings keep a file from being changed, but not from being copied.
    for name in (path for path in paths if path not in jobs and (is_stream(path) or arguments.output)):
        settings = workspace.settings_for(absolute(STANDARD_INPUT if is_stream(name) else name))
        jobs[name] = Job(absolute(name), settings._replace(ocr=settings.ocr or arguments.ocr), True, arguments.kind)
    return jobs


class _Fixer:
    def __init__(
        self, arguments: argparse.Namespace, checkers: Checkers, workspace: Workspace, changes: BinaryIO | None
    ) -> None:
        self.made = 0
        self._arguments, self._checkers, self._changes = arguments, checkers, changes
        self._questions = Questions(workspace) if arguments.interactive else None

    def fix(self, name: str, job: Job) -> None:
        target = self._arguments.output or (STANDARD_INPUT if is_stream(name) else name)
        is_to_file = target != STANDARD_INPUT and not self._arguments.diff
        listing = self._changes or (sys.stdout.buffer if is_to_file else None)
        destination = replacing(Path(target)) if is_to_file else nullcontext(sys.stdout.buffer)
        with destination as output, _rereadable(name) as source:
            parts = self._listed(name, self._parts(name, job, source), listing)
            if self._arguments.diff:
                whole = list(parts)
                diff = shown_patch(name, "".join(part.old for part in whole), "".join(part.new for part in whole))
                output.write(diff.encode(errors="surrogateescape"))
            else:
                output.writelines(part.new.encode() for part in parts)

    def _parts(self, name: str, job: Job, source: BinaryIO) -> Iterator[Fixed]:
        from spell_engine.project.blocks import checked_blocks
        from spell_engine.project.columns import fixed_column

        pieces, checker = partial(pieces_of, source, Path(name)), self._checkers.for_settings(job.settings)
        choose = corrections if self._arguments.ocr else sure_fixes
        if self._arguments.column is not None:
            yield from fixed_column(
                pieces, self._arguments.column, Path(name), checker, lambda found: choose(shown(found, job.settings))
            )
        elif self._questions:
            (result,) = self._checkers.results([job._replace(text="".join(pieces()))])
            if result.trouble:
                raise FileError(Path(name), result.trouble)
            fixes = self._questions.chosen_fixes(name, result)
            yield Fixed(result.text, fixes, fixed(result.text, fixes))
        else:
            kind = job.kind or kind_id_of_file(str(job.path), next(pieces(), ""))
            for text, findings in checked_blocks(pieces, checker, kind):
                fixes = choose(shown(findings, job.settings))
                yield Fixed(text, fixes, fixed(text, fixes))

    def _listed(self, name: str, parts: Iterable[Fixed], listing: BinaryIO | None) -> Iterator[Fixed]:
        line = column = 1
        for part in parts:
            self.made += len(part.fixes)
            if listing:
                # The last report is of the part's end, where the next one starts.
                end = Finding(len(part.old), len(part.old), Code.UNKNOWN_WORD, "", "", ())
                *reports, last = locate(name, part.old, [*(finding for finding, _ in part.fixes), end], line, column)
                for report, (_, text) in zip(reports, part.fixes, strict=True):
                    listing.write(f"{change_line(report, text)}\n".encode(errors="backslashreplace"))
                line, column = last.line, last.column
            yield part


@contextmanager
def _rereadable(name: str) -> Iterator[BinaryIO]:
    """A text is read once to see that all of it can be, and again to be fixed, so a pipe is first saved."""
    if not is_stream(name) and os.path.exists(name) and not os.path.isfile(name):  # noqa: PTH110, PTH113
        raise FileError(Path(name), "it is not a regular file")
    with opened(name) as source:
        if not is_stream(name):
            yield source
            return
        with TemporaryFile() as copy:
            shutil.copyfileobj(source, copy)
            yield copy


def _is_among(path: str | Path, others: list[str]) -> bool:
    return path != STANDARD_INPUT and os.path.realpath(path) in map(os.path.realpath, others)
