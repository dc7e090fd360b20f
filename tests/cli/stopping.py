"""Stops the commands that write at random moments, and makes their writes fail. For Linux."""

import os
import random
import re
import resource
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

SHUDDHO = [sys.executable, "-m", "shuddho"]
PATIENCE = 60  # seconds
SLIPS = "It is neccessary to recieve {} letters.\n\n"
SCAN = "او به دانشگاه تهران مي‌رود {}.\n\n"


class Scenario(NamedTuple):
    arguments: str
    files: dict[str, str]


def _numbered(line: str, count: int, padding: int = 0) -> str:
    return "".join(line.format(number) + "\n" * padding for number in range(count))


SCENARIOS = {
    "fix": Scenario("fix .", {f"{number}.md": _numbered(SLIPS, 3 + number) for number in range(30)}),
    "fix with workers": Scenario(
        "fix .",
        {f"{number}.md": _numbered(SLIPS, 10 + number, 300) for number in range(45)}
        | {"long.md": _numbered(SLIPS, 100, 3000)},
    ),
    "fix --ocr": Scenario(
        "fix --ocr --in-place a.txt --changes a.log", {"a.txt": _numbered(SCAN, 100, 2000), "a.log": "old"}
    ),
    "words add": Scenario("words add zantrop", {"shuddho-words.txt": _numbered("word{}s\n", 20_000)}),
    "baseline": Scenario(
        "check a.md --write-baseline b.json", {"a.md": _numbered(SLIPS, 300), "b.json": '{"format": 1, "findings": []}'}
    ),
    "learn": Scenario("learn a.txt", {"a.txt": _numbered("ami bashay jacchi {}\n\n", 2000)}),
}


def workers_of(process: subprocess.Popen) -> list[int]:
    """Those that still run in its process group."""
    members = []
    for status in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, group = status.read_text().rpartition(")")[2].split()[:3]
            members += [int(status.parent.name)] * (int(group) == process.pid and state != "Z")
    return [one for one in members if one != process.pid]


def _signal_a_worker(process: subprocess.Popen) -> None:
    while process.poll() is None and not (workers := workers_of(process)):
        time.sleep(0.005)
    if process.poll() is None:
        with suppress(ProcessLookupError):
            os.kill(workers[0], signal.SIGKILL)


STOPS: dict[str, Callable[[subprocess.Popen], None]] = {
    "SIGKILL": subprocess.Popen.kill,
    "SIGTERM": subprocess.Popen.terminate,
    "Ctrl-C": lambda process: os.killpg(process.pid, signal.SIGINT),
    "a worker's death": _signal_a_worker,
}


class Trial:
    """Each method runs the command on fresh files, asserts what must hold, and says how it ended."""

    def __init__(self, scenario: Scenario, folder: Path, chance: random.Random) -> None:
        self._scenario, self._folder, self._chance = scenario, folder, chance
        self._old = self._reset()
        started = time.monotonic()
        assert self._finish(self._start()) == 0
        self._seconds, self._new = time.monotonic() - started, self._files()
        assert self._new != self._old

    def stop(self, how: str) -> str:
        """Half of the time at any moment, and else just as a file is being written."""
        self._reset()
        process = self._start()
        if self._chance.random() < 0.5:
            time.sleep(self._chance.uniform(0, self._seconds))
        else:
            while process.poll() is None and not any(self._folder.rglob(".shuddho-*")):
                pass
        if process.poll() is None:
            STOPS[how](process)
        status = self._finish(process)
        litter = self._assert_whole()
        assert how == "SIGKILL" or not litter, litter
        assert status in (0, 2, 130, 143, -signal.SIGINT, -signal.SIGTERM, -signal.SIGKILL), status
        if litter:
            # The next run is not held up by a lock, and clears up.
            for name in litter:
                os.utime(self._folder / name, (0, 0))
            status_again = self._finish(self._start())
            assert (status_again, self._files().keys()) == (0, self._new.keys()), (litter, status_again, *self._files())
        return "finished" if status == 0 else "stopped, with litter until the next run" if litter else "stopped"

    def fill_disk(self) -> str:
        """No file, not even the cache, can grow past a size that some of those to be written exceed."""
        self._reset()
        size = self._chance.randrange(max(len(new) for name, new in self._new.items() if new != self._old.get(name)))
        process = self._start(lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))
        assert (self._finish(process), self._assert_whole()) == (2, [])
        return "refused"

    def _reset(self) -> dict[str, bytes]:
        shutil.rmtree(self._folder, ignore_errors=True)
        (self._folder / ".git").mkdir(parents=True)
        for name, text in self._scenario.files.items():
            (self._folder / name).write_bytes(text.encode())
        return self._files()

    def _start(self, prepare: Callable[[], None] = lambda: None) -> subprocess.Popen:
        def in_child() -> None:
            # A shell starts a job in the background with Ctrl-C ignored.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            prepare()

        homes = {"XDG_DATA_HOME": str(self._folder / "data"), "XDG_CACHE_HOME": str(self._folder / ".git")}
        return subprocess.Popen(
            [*SHUDDHO, *self._scenario.arguments.split()],
            cwd=self._folder,
            env=os.environ | homes,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            start_new_session=True,
            preexec_fn=in_child,
        )

    def _finish(self, process: subprocess.Popen) -> int:
        try:
            # The pipe stays open for as long as a worker lives.
            errors = process.communicate(timeout=PATIENCE)[1].decode()
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise
        # Python itself reports a signal that comes while it starts, ends or runs a finaliser.
        is_pythons = re.search("KeyboardInterrupt|SystemExit", errors) and not re.search(r"shuddho.*in main", errors)
        assert "Traceback" not in errors or is_pythons, errors
        return 130 if "KeyboardInterrupt" in errors else process.returncode

    def _assert_whole(self) -> list[str]:
        """Returns the names of the files that should not be there."""
        files = self._files()
        for name, new in self._new.items():
            assert files.get(name) in (self._old.get(name), new), name
        return sorted(files.keys() - self._new.keys())

    def _files(self) -> dict[str, bytes]:
        paths = (path for path in self._folder.rglob("*") if path.is_file())
        names = (str(path.relative_to(self._folder)) for path in paths)
        return {name: (self._folder / name).read_bytes() for name in names if not name.startswith(".git")}
