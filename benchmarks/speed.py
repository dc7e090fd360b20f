"""Time the server beside cspell and against its targets, then the command line and the library.

The referee's README says how to install cspell, whose folder NODE_PEERS names.
"""

import argparse
import json
import lzma
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LANGUAGES = ("bn", "en", "fa")
SHUDDHO = [sys.executable, "-m", "shuddho"]
SERVER_KILOBYTES = 1000
FILE_KILOBYTES = (1, 1000)
RUNS = 3

# The largest share of cspell's time that each may take.
SHARE_OF_CSPELL = {"cold_start_ms": 1 / 2, "keystroke_p50_ms": 1 / 10, "enter_p50_ms": 1 / 10, "menu_p50_ms": 1 / 5}
PEAK_MEGABYTES = 250

# In a process of its own, so that no cache of an earlier run helps.
LIBRARY_TIMER = """
import pathlib, sys, time
text = pathlib.Path(sys.argv[1]).read_text(encoding="utf-8")
started = time.perf_counter()
from shuddho import Checker
checker = Checker()
for _ in range(2):
    checker.check(text, "markdown")
    print(1000 * (time.perf_counter() - started))
    started = time.perf_counter()
"""


def referee_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("referee", type=Path, help="the folder that holds the `referee` program")
    parser.add_argument("data", type=Path, help="the folder that holds LANGUAGE/dev")
    parser.add_argument("--lang", nargs="+", choices=LANGUAGES, default=LANGUAGES)
    return parser


def run_referee(referee: Path, *arguments: object) -> dict:
    command = [sys.executable, referee / "referee", *arguments]
    return json.loads(subprocess.check_output(command, env=os.environ | {"SHUDDHO": shlex.join(SHUDDHO)}))


def main() -> None:
    parser = referee_parser(__doc__)
    arguments = parser.parse_args()
    if "NODE_PEERS" not in os.environ:
        parser.error("set NODE_PEERS to the folder in which cspell is installed")
    time_servers(arguments.referee, arguments.data, arguments.lang)
    print()
    time_files(arguments.data, arguments.lang)


def time_servers(referee: Path, data: Path, languages: list[str]) -> None:
    def measure(language: str, *options: str) -> dict[str, float]:
        size = ["--kb", str(SERVER_KILOBYTES)]
        return run_referee(referee, "speed", prose_file(data, language), "--lang", language, *size, *options)

    # cspell underlines no Bangla and all Persian, so its English is the yardstick for every language.
    cspell = measure("en", "--with", "cspell")
    targets = {name: cspell[name] * share for name, share in SHARE_OF_CSPELL.items()} | {"peak_mb": PEAK_MEGABYTES}
    print_header(f"server, {SERVER_KILOBYTES:,} kB", *cspell)
    print_row("cspell, en", *cspell.values())
    print_row("target", *(f"{targets[name]:.1f}" if name in targets else "" for name in cspell))
    for language in languages:
        for mode, options in (("pushed", []), ("pulled", ["--pull"])):
            try:
                figures = measure(language, *options)
            except subprocess.CalledProcessError:
                print_row(f"{language}, {mode}", "MISS: the referee failed, for the reason that it printed")
                continue
            misses = {name for name, target in targets.items() if figures[name] > target}
            print_row(f"{language}, {mode}", *(f"{figures[name]}{' MISS' * (name in misses)}" for name in cspell))


def time_files(data: Path, languages: list[str]) -> None:
    print_header(f"median of {RUNS}", "check_command_ms", "library_first_call_ms", "library_same_text_again_ms")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "prose.md")
        for language in languages:
            paragraphs = lzma.decompress(prose_file(data, language).read_bytes()).replace(b"\n", b"\n\n")
            for kilobytes in FILE_KILOBYTES:
                path.write_bytes(paragraphs[: kilobytes * 1000].rpartition(b" ")[0])
                runs = [(time_command(path), *time_library(path)) for _ in range(RUNS)]
                medians = (round(statistics.median(column)) for column in zip(*runs, strict=True))
                print_row(f"{language}, {kilobytes:,} kB", *medians)


def time_command(path: Path) -> float:
    started = time.perf_counter()
    done = subprocess.run([*SHUDDHO, "check", path], stdout=subprocess.DEVNULL)
    if done.returncode not in (0, 1):
        done.check_returncode()
    return 1000 * (time.perf_counter() - started)


def time_library(path: Path) -> list[float]:
    return [float(line) for line in subprocess.check_output([sys.executable, "-c", LIBRARY_TIMER, path]).split()]


def prose_file(data: Path, language: str) -> Path:
    return data / language / "dev/prose.txt.xz"


def print_header(*names: str) -> None:
    print_row(*names)
    print_row(*["---"] * len(names))


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


if __name__ == "__main__":
    main()
