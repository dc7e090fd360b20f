"""The `shuddho` command.

Each subcommand is a module with a docstring for its help, `add_arguments(parser)` and `run(arguments) -> int`.

Invariant: importing one is cheap. NumPy, pygls and the like are imported inside `run`.
"""

import argparse
import io
import os
import sys
import traceback
from collections.abc import Sequence

from shuddho import ShuddhoError, __version__
from shuddho.cli import check, corpus, corrupt, evaluate, fetch, fix, learn, server, suggest, tag, train, web, words
from shuddho.cli.terminal import EXIT_INTERRUPTED, EXIT_TROUBLE, complain

COMMANDS = {
    "check": check,
    "fix": fix,
    "words": words,
    "suggest": suggest,
    "learn": learn,
    "tag": tag,
    "fetch": fetch,
    "server": server,
    "web": web,
    "corpus": corpus,
    "train": train,
    "corrupt": corrupt,
    "eval": evaluate,
}


def main(argv: Sequence[str] | None = None) -> int:
    # On Windows a pipe takes the ANSI code page, which has no Bangla.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        status: int = COMMANDS[arguments.command].run(arguments)
        sys.stdout.flush()
    except ShuddhoError as error:
        complain(str(error))
        return EXIT_TROUBLE
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python's own last flush must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_TROUBLE
    except OSError as error:
        complain(str(error))
        return EXIT_TROUBLE
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except Exception:
        # Python would exit with 1, which a script takes for findings.
        traceback.print_exc()
        return EXIT_TROUBLE
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="shuddho", description="A spell checker for Bangla, English and Persian.")
    parser.add_argument("--version", action="version", version=f"shuddho {__version__}")
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        module.add_arguments(subparsers.add_parser(name, help=module.__doc__, description=module.__doc__))
    return parser
