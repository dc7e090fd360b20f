"""What the benchmarks share: running the command, the referee and cspell, and printing tables."""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LANGUAGES = ("bn", "en", "fa")
SHUDDHO = [sys.executable, "-m", "shuddho"]


def referee_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("referee", type=Path, help="the folder that holds the `referee` program")
    parser.add_argument("data", type=Path, help="the folder that holds LANGUAGE/dev")
    parser.add_argument("--lang", nargs="+", choices=LANGUAGES, default=LANGUAGES)
    return parser


def run_referee(referee: Path, *arguments: object) -> dict:
    command = [sys.executable, referee / "referee", *arguments]
    return json.loads(subprocess.check_output(command, env=os.environ | {"SHUDDHO": shlex.join(SHUDDHO)}))


def cspell_command(*globs: str) -> list[object]:
    """With its default settings, on just these files."""
    program = Path(os.environ["NODE_PEERS"], "node_modules/.bin/cspell")
    return [program, "--dot", "--no-progress", "--no-summary", "--no-config-search", "--no-gitignore", *globs]


def timed(command: list[object], folder: Path, home: Path | None = None) -> tuple[float, str]:
    """Milliseconds and output. Without a `home`, it starts with an empty cache, and with none of the user's files."""
    with tempfile.TemporaryDirectory() as empty:
        homes = dict.fromkeys(("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(home or empty))
        started = time.perf_counter()
        done = subprocess.run(command, cwd=folder, env=os.environ | homes, capture_output=True)
        elapsed = time.perf_counter() - started
    # A real project may hold a file that cannot be checked, and the rest are checked all the same.
    troubles = [line for line in done.stderr.decode().splitlines() if not line.startswith("shuddho: cannot check")]
    if done.returncode not in (0, 1) and (troubles or not done.stdout):
        raise SystemExit(f"{' '.join(map(str, command))} failed: {done.stderr.decode()}")
    return 1000 * elapsed, done.stdout.decode()


def print_header(*names: str) -> None:
    print_row(*names)
    print_row(*["---"] * len(names))


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
