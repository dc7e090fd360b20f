"""Add to, remove from or list the project's dictionary, or your own."""

import argparse
from pathlib import Path

from shuddho import ShuddhoError
from shuddho.cli.terminal import EXIT_CLEAN, EXIT_TROUBLE, complain, counted, printable
from spell_engine.project import word_lists
from spell_engine.project.files import read_text
from spell_engine.project.workspace import Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="add|remove|list")
    scope = "your own dictionary, which holds in every project"
    parser.add_argument("--user", action="store_true", help=scope)
    for name in ("add", "remove", "list"):
        action = actions.add_parser(name)
        action.add_argument("--user", action="store_true", default=argparse.SUPPRESS, help=scope)
        if name != "list":
            action.add_argument("words", nargs="+", metavar="WORD", help="a word, or a phrase in quotes")


def run(arguments: argparse.Namespace) -> int:
    path = word_lists.user_words() if arguments.user else word_lists.project_words(_project_root())
    if arguments.action == "list":
        for entry in word_lists.entries_in(read_text(path)) if path.exists() else ():
            print(printable(entry))
    elif arguments.action == "add":
        complain(f"added {counted(len(word_lists.add_entries(path, arguments.words)), 'word')} to {path}")
    elif missing := word_lists.remove_entries(path, arguments.words):
        complain(f"not in {path}: {', '.join(missing)}")
        return EXIT_TROUBLE
    else:
        complain(f"removed {counted(len(set(arguments.words)), 'word')} from {path}")
    return EXIT_CLEAN


def _project_root() -> Path:
    here = Path.cwd()
    # Only the folder is wanted, and a settings file marks it even when it is broken.
    root = Workspace((), [here], lambda _error: None).root_of(here / "file")
    if root is None:
        raise ShuddhoError(f"{here} is not a project; use --user for your own dictionary")
    return root
