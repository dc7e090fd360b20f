"""Drive the real server at random for a long time. Any fault ends the run with an error.

`soak` edits, opens, closes, cancels and changes settings, and compares what the editor shows with a fresh check at each
tenth of the way. `fuzz` sends spoilt messages. `kill` kills the server, its worker and its editor by turns. Linux only.
"""

import argparse
import os
import re
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from lsp_client import Client
from server.fuzzing import Fuzz
from server.soaking import EDITORS, Soak
from server.stopping import VICTIMS, kill_at_random
from shuddho import Checker

STEPS = {"soak": 100_000, "fuzz": 30_000, "kill": 40}
STRETCHES = 10
MOST_GROWTH = 1.05  # of the server's memory, over the second half
MESSAGES_PER_SERVER = 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=STEPS)
    parser.add_argument("--steps", type=int, help=f"by default {STEPS}")
    parser.add_argument("--documents", type=int, default=50)
    parser.add_argument("--editor", choices=EDITORS, default="pushed", help="how the soak gets its diagnostics")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    started = time.perf_counter()
    arguments.steps = arguments.steps or STEPS[arguments.what]
    counts = {"soak": soak, "fuzz": fuzz, "kill": kill}[arguments.what](arguments)
    print(*(f"{name}: {count:,}" for name, count in counts.most_common()), sep="\n")
    print(f"no fault in {arguments.steps:,} steps and {time.perf_counter() - started:.0f} s")


def soak(arguments: argparse.Namespace) -> Counter:
    checker, sizes = Checker(), []
    with server(forbidden=r"\S") as (client, folder):
        run = Soak(client, folder, arguments.editor, arguments.documents, arguments.seed)
        for stretch in range(1, STRETCHES + 1):
            run.run(arguments.steps // STRETCHES)
            run.verify(checker)
            status = Path(f"/proc/{client.process.pid}/status").read_text()
            sizes.append(int(re.search(r"RssAnon:\s*(\d+)", status)[1]) / 1024)
            print(
                f"{stretch * arguments.steps // STRETCHES:,} steps: {sizes[-1]:.1f} MB, less mapped files", flush=True
            )
    assert sizes[-1] <= MOST_GROWTH * sizes[STRETCHES // 2 - 1], "memory grows"
    return run.counts


def fuzz(arguments: argparse.Namespace) -> Counter:
    counts = Counter()
    for seed in range(arguments.seed, arguments.seed + arguments.steps // MESSAGES_PER_SERVER):
        print(f"seed {seed}", end="\r", flush=True)
        with server(forbidden="Traceback") as (client, folder):
            run = Fuzz(client, folder, seed)
            run.run(MESSAGES_PER_SERVER)
        counts += run.counts
    return counts


def kill(arguments: argparse.Namespace) -> Counter:
    counts = Counter()
    for seed in range(arguments.seed, arguments.seed + arguments.steps):
        victim = VICTIMS[seed % len(VICTIMS)]
        with server(forbidden="Traceback") as (client, folder):
            counts["words kept"] += kill_at_random(client, folder, victim, seed)
        counts[victim] += 1
    return counts


@contextmanager
def server(forbidden: str) -> Iterator[tuple[Client, Path]]:
    """With a workspace and a home of its own. The pattern must not be in its log."""
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile("w+", errors="replace") as log:
        (folder := Path(scratch, "workspace")).mkdir()
        env = os.environ | dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), scratch)
        try:
            with Client(env=env, stderr=log, cwd=folder) as client:
                yield client, folder
        finally:
            log.seek(0)
            found = re.search(f"{forbidden}.{{0,4000}}", log.read(), re.DOTALL)
            assert not found, found[0]


if __name__ == "__main__":
    main()
