"""The `shuddho` command.

Each subcommand is a module with a docstring for its help, `add_arguments(parser)` and `run(arguments) -> int`.

Invariant: importing one is cheap. NumPy, pygls and the like are imported inside `run`.
"""

import argparse
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from shuddho import ShuddhoError, __version__
from shuddho.cli.terminal import EXIT_INTERRUPTED, EXIT_TROUBLE, complain

# Each with its module.
COMMANDS = {
    **{name: name for name in ("check", "fix", "words", "suggest", "learn", "tag", "fetch", "server", "web")},
    **{"corpus": "corpus", "train": "train", "corrupt": "corrupt", "eval": "evaluate"},
}
_SERVERS = ("server", "web")  # They run for days, and see to their own memory and signals.


def main(argv: Sequence[str] | None = None) -> int:
    """Without `argv` it is the program, and has the process to itself."""
    if argv is not None or any(name in _SERVERS for name in sys.argv[1:2]):
        return _run(sys.argv[1:] if argv is None else argv)
    # Imports and checks make millions of objects, and next to no cycles.
    gc.set_threshold(100_000)
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), _leave)
    status = _run(sys.argv[1:])
    # Python's exit would search all that is left for garbage.
    gc.freeze()
    return status


def _leave(number: int, _frame: object) -> None:
    """By an exception, so that drafts and locks are removed on the way out."""
    sys.exit(128 + number)


def _run(argv: Sequence[str]) -> int:
    # On Windows a pipe takes the ANSI code page, which has no Bangla.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        arguments = _parser([name for name in argv[:1] if name in COMMANDS] or list(COMMANDS)).parse_args(argv)
        status: int = arguments.run(arguments)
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
    except Exception as error:
        # Python would exit with 1, which a script takes for findings.
        sys.excepthook(type(error), error, error.__traceback__)
        return EXIT_TROUBLE
    return status


def _parser(commands: list[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="shuddho", description="A spell checker for Bangla, English and Persian.")
    parser.add_argument("--version", action="version", version=f"shuddho {__version__}")
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name in commands:
        module = import_module(f"{__name__}.{COMMANDS[name]}")
        subparser = subparsers.add_parser(name, help=module.__doc__, description=module.__doc__)
        subparser.set_defaults(run=module.run)
        module.add_arguments(subparser)
    return parser
