"""Take the server and the page to each of their limits and just past it, with 2 GiB of address space and 120 s of CPU.

Prints a Markdown table. It fails unless the user hears of a limit past it, and only there. Linux only.
"""

import http.client
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from lsp_client import Client
from shuddho import limits
from shuddho.web.bodies import MAX_BODY_BYTES
from spell_engine.project.files import MAX_CHARACTERS
from web.page_driver import WebServer

SLIP, CLEAN = "Close teh door.\n\n", "The door of the old house was open.\n\n"
Trial = Callable[[Path, int], tuple[bool, str]]


def document(client: Client, _folder: Path, size: int) -> None:
    client.open((CLEAN * (size // len(CLEAN) + 1))[:size])
    client.pull()


def underlines(client: Client, _folder: Path, size: int) -> None:
    client.open(SLIP * size)
    client.pull()


def message(client: Client, _folder: Path, size: int) -> None:
    client.send_body(b'{"method":"$/padded"}'.ljust(size))
    client.pull()


def closed_file(client: Client, folder: Path, size: int) -> None:
    scan(client, {folder / "a.md": SLIP * size})


def closed_findings(client: Client, folder: Path, size: int) -> None:
    scan(client, {folder / f"{at}.md": SLIP * min(100, size - at) for at in range(0, size, 100)})


def files(client: Client, folder: Path, size: int) -> None:
    scan(client, {folder / str(at // 100) / f"{at}.md": CLEAN for at in range(size)})


def folders(client: Client, folder: Path, size: int) -> None:
    scan(client, {folder / str(at) / "a.bin": "" for at in range(size - 1)})


def scan(client: Client, texts: dict[Path, str]) -> None:
    for path, text in texts.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
    client.command("checkWorkspace")


def in_server(load: Callable[[Client, Path, int], None]) -> Trial:
    def trial(folder: Path, size: int) -> tuple[bool, str]:
        with Client(stderr=subprocess.DEVNULL) as client:
            client.initialize(pulls=True, root=folder, initializationOptions={"workspace": False})
            load(client, folder, size)
            is_told = any("error" in one or one.get("method") == "window/showMessage" for one in client.unclaimed)
            return is_told, cost(client.process.pid, *client.children())

    return trial


def page(_folder: Path, size: int) -> tuple[bool, str]:
    with WebServer() as server:
        connection = http.client.HTTPConnection("127.0.0.1", server.port)
        body = json.dumps({"text": CLEAN * (size // (len(CLEAN) + 3))}).ljust(size)
        connection.request("POST", "/api/check", body, {"Content-Type": "application/json"})
        return connection.getresponse().status != 200, cost(server.process.pid)


def cost(*processes: int) -> str:
    """The CPU time of them all, and the largest peak."""
    ticks = [Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13] for pid in processes]
    peaks = [re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1] for pid in processes]
    seconds = sum(int(one) for pair in ticks for one in pair) / os.sysconf("SC_CLK_TCK")
    return f"{seconds:.1f} s, {max(map(int, peaks)) // 1024} MB"


TRIALS: dict[str, tuple[int, Trial]] = {
    "characters in an open document": (MAX_CHARACTERS, in_server(document)),
    "underlines in it": (limits.MAX_DIAGNOSTICS, in_server(underlines)),
    "findings in a closed file": (limits.MAX_CLOSED_FILE_DIAGNOSTICS, in_server(closed_file)),
    "in all closed files": (limits.MAX_WORKSPACE_DIAGNOSTICS, in_server(closed_findings)),
    "files in the workspace": (limits.MAX_WORKSPACE_FILES, in_server(files)),
    "watched folders": (limits.MAX_WATCHED_FOLDERS, in_server(folders)),
    "bytes in a message": (limits.MAX_MESSAGE_BYTES, in_server(message)),
    "bytes in a request of the page's": (MAX_BODY_BYTES, page),
}


def main() -> None:
    for kind, most in ((resource.RLIMIT_AS, 2 << 30), (resource.RLIMIT_CPU, 120)):
        resource.setrlimit(kind, (most, most))
    print("| limit | value | CPU time and peak memory at it | just past it |\n| --- | --- | --- | --- |")
    for name, (limit, trial) in TRIALS.items():
        costs = []
        for size in (limit, limit + 1):
            with tempfile.TemporaryDirectory() as scratch:
                os.environ.update(XDG_CONFIG_HOME=scratch, XDG_DATA_HOME=scratch)
                (folder := Path(scratch, "workspace")).mkdir()
                is_told, spent = trial(folder, size)
            assert is_told == (size > limit), f"{size:,} {name}"
            costs.append(spent)
        print(f"| {name} | {limit:,} | {' | '.join(costs)} |", flush=True)


if __name__ == "__main__":
    main()
