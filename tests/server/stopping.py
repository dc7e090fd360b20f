"""Kill the server, its worker or its editor while words are being added, for the tests and `benchmarks/soak.py`."""

import os
import random
import select
import signal
import subprocess
import sys
import time

from shuddho.lsp.process_end import end_of_process

VICTIMS = ("server", "worker", "editor", "editor's pipe")
WORDS = "".join(f"word{number}s\n" for number in range(3000))

_FILES = 30
_PATIENCE = 60  # seconds


def kill_at_random(client, folder, victim, seed):
    """Afterwards the dictionary is whole, and no process is left. Returns how many words were acknowledged."""
    chance, words = random.Random(seed), folder / "shuddho-words.txt"
    words.write_text(WORDS)
    files = [folder / f"{number}.md" for number in range(_FILES)]
    for path in files:
        path.write_text("Close teh door.\n")
    # It stands for an editor that has left the server's input open in another of its children.
    with subprocess.Popen(
        [sys.executable, "-c", "input()"], stdin=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as editor:
        client.initialize(root=folder, processId=editor.pid).open("", uri := (folder / "open.md").as_uri())
        while not (workers := client.children()):
            time.sleep(0.01)
        processes = [end_of_process(pid) for pid in (client.process.pid, *workers)]
        added = [f"zantrop{letter}" for letter in "abcdefgh"]
        acknowledged = added[: chance.randrange(len(added))]
        for word in acknowledged:
            assert client.command("addWord", uri, word, "project")["result"] is None
        for word in added[len(acknowledged) :]:
            client.ask("workspace/executeCommand", {"command": "shuddho.addWord", "arguments": [uri, word, "project"]})
        time.sleep(chance.random() ** 3 / 2)
        if victim == "worker":
            os.kill(workers[0], signal.SIGKILL)
            client.until_shown(dict.fromkeys(files, 1))
            processes += map(end_of_process, client.children())
        {"server": client.process.kill, "editor": editor.kill}.get(victim, client.process.stdin.close)()
        for process in processes:
            assert select.select([process], [], [], _PATIENCE)[0], "a process outlives the editor"
            os.close(process)
    lines = words.read_text().splitlines(keepends=True)
    assert "".join(line for line in lines if line.removesuffix("\n") not in added) == WORDS
    assert {f"{word}\n" for word in acknowledged} <= set(lines)
    return len(acknowledged)
