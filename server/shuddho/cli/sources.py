"""From the paths on a command line to the jobs that check them."""

import argparse
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from shuddho.cli.terminal import Troubles, complain
from spell_engine.errors import FileError
from spell_engine.project.checking import Job
from spell_engine.project.files import absolute, read_stream
from spell_engine.project.workspace import Workspace
from spell_engine.prose.kinds import NOTEBOOK, kind_named

STANDARD_INPUT = "-"
_STREAMS = ("/dev/", "/proc/")  # where a shell puts <(command)


def add_source_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", type=_path, metavar="PATH", help="a UTF-8 file, a folder, or - for standard input"
    )
    parser.add_argument("--kind", help="a language id such as markdown, for the files named (default: by each name)")
    parser.add_argument("--ocr", action="store_true", help="the text was scanned: look for the errors of OCR")
    parser.add_argument(
        "--personal", action="store_true", help="use what `shuddho learn` has learnt, as the editor does"
    )
    parser.add_argument(
        "--no-cache", dest="cache", action="store_false", help="neither use nor keep the findings of earlier runs"
    )
    parser.add_argument(
        "--project-files-only",
        action="store_true",
        help="pass over the files named that a check of the whole project would pass over, as a hook should",
    )


def _path(name: str) -> str:
    """An unset variable in a script must not stand for the current folder."""
    if not name:
        raise argparse.ArgumentTypeError("a path is empty")
    return name


def has_piped_input() -> bool:
    """Not so for a terminal, nor for the null device that many CI services give."""
    return sys.stdin is not None and not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)


def is_stream(name: str) -> bool:
    return name == STANDARD_INPUT or (name.startswith(_STREAMS) and not os.path.isfile(name))  # noqa: PTH113


@contextmanager
def opened(name: str) -> Iterator[BinaryIO]:
    try:
        with open(0 if name == STANDARD_INPUT else name, "rb", closefd=name != STANDARD_INPUT) as stream:
            yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(Path(name), error.strerror or str(error)) from error


def named_jobs(
    paths: list[str], arguments: argparse.Namespace, workspace: Workspace, troubles: Troubles
) -> dict[str, Job]:
    """Each by the name to show for it. A file that is reached twice is checked once."""
    if arguments.kind and arguments.kind != NOTEBOOK:
        kind_named(arguments.kind)
    jobs: dict[str, tuple[str, Job]] = {}
    for name, job in _jobs(list(dict.fromkeys(paths)), arguments, workspace, troubles):
        if (file := os.path.normcase(job.path)) not in jobs or job.is_named:
            jobs[file] = name, job._replace(settings=job.settings._replace(ocr=True)) if arguments.ocr else job
    return dict(jobs.values())


def _jobs(
    names: list[str], arguments: argparse.Namespace, workspace: Workspace, troubles: Troubles
) -> Iterator[tuple[str, Job]]:
    paths = {name: absolute(name) for name in names}
    wanted = set(workspace.project_files(paths.values())) if arguments.project_files_only else None
    for name, path in paths.items():
        if name != STANDARD_INPUT and os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises where it may not look
            yield from _jobs_in_folder(name, path, workspace)
        elif is_stream(name):
            try:
                with opened(name) as stream:
                    text = read_stream(stream, Path(name))
                yield name, Job(path, workspace.settings_for(absolute(STANDARD_INPUT)), True, arguments.kind, text)
            except FileError as error:
                troubles.note_file(name, error.cause)
        elif workspace.is_excluded(path):
            if wanted is None:
                complain(f"{name} is excluded, so it is not checked")
        elif wanted is None or path in wanted:
            yield name, Job(path, workspace.settings_for(path), wanted is None, arguments.kind)


def _jobs_in_folder(name: str, folder: Path, workspace: Workspace) -> Iterator[tuple[str, Job]]:
    files = sorted(workspace.files(folder), key=lambda file: file.parts)
    if not files:
        complain(f"{name} holds no file to check")
    # As `name / file.relative_to(folder)`, which is slow for each of a large tree's files.
    shown, whole = str(Path(name, "_"))[:-1], str(folder / "_")[:-1]
    return ((shown + str(file).removeprefix(whole), Job(file, workspace.settings_for(file))) for file in files)
