"""Type while the real server scans a large workspace, and again once it is idle. Then count what an idle server does.

The files are the paragraphs of the text given, one each, and some get a misspelling. Linux only, since it reads /proc.
"""

import argparse
import lzma
import os
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from itertools import count, cycle
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from lsp_client import PUBLISH, Client

FILES_PER_FOLDER = 25
LINES = 20  # paragraphs in the open document
SECONDS_BETWEEN_KEYS = 0.08
IDLE_KEYS = 100
IDLE_SECONDS = 5
URI = "untitled:benchmark"


class Editor(Client):
    """It notes when each message came."""

    def __init__(self, paragraphs: list[str], folder: Path, pulls: bool) -> None:
        self.arrivals: list[tuple[int, str]] = []
        self.has_scanned = False
        super().__init__(env=os.environ | dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder.parent)))
        self.answers = dict.fromkeys(["window/workDoneProgress/create", "workspace/diagnostic/refresh"])
        self.initialize(root=folder, pulls=pulls, refreshes=pulls, can={"window": {"workDoneProgress": True}})
        if pulls:
            self.ask("workspace/diagnostic", {"previousResultIds": [], "partialResultToken": "closed"})
        self._pulls, self._text, self._keys = pulls, "\n\n".join(paragraphs[:LINES]), count()
        self.keystroke()

    def keystroke(self) -> float:
        """Milliseconds from a new word to the diagnostics that follow it."""
        if (number := next(self._keys)) % LINES == 0:
            self.open(self._text, URI)
            self._diagnostics()
        time.sleep(SECONDS_BETWEEN_KEYS)
        self.read_arrived()
        started = time.perf_counter()
        self.type(2 * (number % LINES), 10_000, " recieve ", URI)
        self._diagnostics()
        return 1000 * (time.perf_counter() - started)

    def _diagnostics(self) -> None:
        if self._pulls:
            self.pull(URI)
        else:
            self.wait(lambda one: one.get("method") == PUBLISH and one["params"].get("version") == self.version)

    def _take_in(self, message: dict) -> None:
        super()._take_in(message)
        params = message.get("params") or {}
        if "method" in message and params.get("uri") != URI:
            self.arrivals.append((int(time.monotonic()), message["method"]))
        self.has_scanned |= params.get("value") == {"kind": "end"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="an .xz file of English paragraphs, one a line")
    parser.add_argument("--files", type=int, default=20_000)
    parser.add_argument("--misspelt", type=int, default=10, metavar="PERCENT", help="of the files")
    parser.add_argument("--pull", action="store_true", help="pull all diagnostics, as VS Code does")
    arguments = parser.parse_args()
    paragraphs = lzma.decompress(arguments.text.read_bytes()).decode().splitlines()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "workspace")
        for number, paragraph in zip(range(arguments.files), cycle(paragraphs)):
            path = folder / str(number // FILES_PER_FOLDER**2) / str(number // FILES_PER_FOLDER) / f"{number}.md"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(paragraph + "\n\nClose teh door.\n" * (number % 100 < arguments.misspelt), encoding="utf-8")
        with Editor(paragraphs, folder, arguments.pull) as editor:
            measure(editor)


def measure(editor: Editor) -> None:
    started, scanning = time.perf_counter(), []
    while not editor.has_scanned:
        scanning.append(editor.keystroke())
    print(f"the scan took {time.perf_counter() - started:.0f} s")
    for name, times in (("during it", scanning), ("idle", [editor.keystroke() for _ in range(IDLE_KEYS)])):
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{len(times)} keystrokes {name}: median {median:.1f} ms, p95 {p95:.1f}, longest {max(times):.1f}")
    print("messages:", dict(Counter(method for _, method in editor.arrivals)))
    print("most in one second:", max(Counter(second for second, _ in editor.arrivals).values()))
    processes = [editor.process.pid, *editor.children()]
    print("peak MB of each process:", [total("VmHWM", Path(f"/proc/{pid}/status")) // 1024 for pid in processes])
    time.sleep(1)
    threads = [path for pid in processes for path in Path(f"/proc/{pid}/task").glob("*/status")]
    before = total("ctxt_switches", *threads)
    time.sleep(IDLE_SECONDS)
    print(f"wake-ups of {len(threads)} threads in {IDLE_SECONDS} idle s:", total("ctxt_switches", *threads) - before)


def total(field: str, *statuses: Path) -> int:
    return sum(int(value) for path in statuses for value in re.findall(rf"{field}:\s*(\d+)", path.read_text()))


if __name__ == "__main__":
    main()
