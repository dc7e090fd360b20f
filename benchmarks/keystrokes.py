"""Time opening a file and a keystroke through the real server, in each kind of file. Prints a Markdown table.

Each document is made of the files of its kind in the folders given, repeated as needed. A repeated paragraph is judged
only once, so the table says how much is distinct. The shortest document stands in the middle of the longer ones, and
all get the same edits there. Diagnostics are pulled, as VS Code and Neovim do.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from fuzz_scanners import files_by_kind
from spell_engine.prose import FILE_KINDS, kind_named, paragraphs

SIZES = {"10 kB": 10_000, "1 MB": 1_000_000, "10 MB": 10_000_000}
COMMON_KINDS = ["plaintext", "markdown", "restructuredtext", "html", "python", "javascript"]
LARGEST_FILE = 200_000
KEYSTROKES = 20
LINES_PER_DIRECTIVE = 20


class Editor:
    def __init__(self, home: str, is_complete: bool) -> None:
        env = os.environ | {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
        command = [sys.executable, "-m", "shuddho", "server"]
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env)
        self.version, self.uri = 0, ""
        capabilities = {
            "textDocument": {"diagnostic": {}},
            "workspace": {"diagnostics": {"refreshSupport": not is_complete}},
            "general": {"positionEncodings": ["utf-32"]},
        }
        self.send(method="initialize", params={"processId": None, "capabilities": capabilities}, id=0)
        self.receive()
        self.send(method="initialized", params={})

    def send(self, **message: object) -> None:
        body = json.dumps({"jsonrpc": "2.0"} | message).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.sent = time.perf_counter()
        self.server.stdin.flush()

    def receive(self) -> bytes:
        while (header := self.server.stdout.readline()).strip():
            if header.startswith(b"Content-Length"):
                length = int(header.split(b":")[1])
        return self.server.stdout.read(length)

    def time_to_diagnostics(self) -> float:
        """Milliseconds from the last message. The answer is left unparsed, since that time is the editor's."""
        started = self.sent
        self.send(method="textDocument/diagnostic", params={"textDocument": {"uri": self.uri}}, id=self.version)
        while b'"method"' in (message := self.receive())[:100]:
            if "id" in (request := json.loads(message)):
                self.send(id=request["id"], result=None)
        if b'"result"' not in message[:100]:
            raise SystemExit(message[:500].decode(errors="replace"))
        return 1000 * (time.perf_counter() - started)

    def open(self, text: str, kind: str) -> float:
        self.version += 1
        self.uri = f"untitled:{self.version}"
        item = {"uri": self.uri, "languageId": kind, "version": self.version, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": item})
        return self.time_to_diagnostics()

    def type(self, line: int, column: int, keys: str) -> float:
        self.version += 1
        document = {"uri": self.uri, "version": self.version}
        changes = [{"range": point(line, column), "text": keys}]
        self.send(method="textDocument/didChange", params={"textDocument": document, "contentChanges": changes})
        return self.time_to_diagnostics()


def point(line: int, column: int) -> dict:
    return {side: {"line": line, "character": column} for side in ("start", "end")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="folders of real documents and source code")
    parser.add_argument("--kind", nargs="+", default=[kind.ids[0] for kind in FILE_KINDS], help="language ids")
    parser.add_argument("--largest", nargs="*", default=COMMON_KINDS, help="the kinds to try at 10 MB as well")
    parser.add_argument("--complete", action="store_true", help="wait for grammar too")
    parser.add_argument("--directives", action="store_true", help=f"add one every {LINES_PER_DIRECTIVE} lines")
    parser.add_argument("--typos", action="store_true", help="misspell every “the”, for thousands of underlines")
    arguments = parser.parse_args()
    files = files_by_kind(arguments.folders, LARGEST_FILE)
    print("| kind | distinct MB |", *(f"{what} {size}, ms |" for what in ("open", "key") for size in SIZES))
    print("| --- |" + " ---: |" * (1 + 2 * len(SIZES)))
    with tempfile.TemporaryDirectory() as home:
        for kind in filter(files.__contains__, arguments.kind):
            sizes = list(SIZES.values())[: None if kind in arguments.largest else -1]
            if texts := list(texts_of(files[kind], kind, sizes[-1], arguments.directives)):
                texts = [text.replace(" the ", " teh ") for text in texts] if arguments.typos else texts
                times = [timed(kind, texts, size, Editor(home, arguments.complete)) for size in sizes]
                padding = [""] * (len(SIZES) - len(sizes))
                opens, keys = [f"{one:,.0f}" for one, _ in times], [f"{one:.1f}" for _, one in times]
                distinct = f"{sum(len(text.encode()) for text in texts) / 1e6:.2f}"
                print(f"| {' | '.join([kind, distinct, *opens, *padding, *keys, *padding])} |", flush=True)
    print("\nNo files of:", ", ".join(kind for kind in arguments.kind if kind not in files) or "none")


def texts_of(paths: list[Path], kind: str, size: int, with_directives: bool) -> Iterator[str]:
    """Enough of the files that have prose, and leave nothing open at their end that would hide the next one."""
    comment = kind_named(kind).comment or "{}"
    directives = cycle(
        comment.replace("{}", f"shuddho:{one} zorg") for one in ("disable-next-line", "ignore", "enable")
    )
    for path in random.Random(0).sample(paths, len(paths)):
        if size <= 0:
            return
        lines = path.read_text(encoding="utf-8", errors="replace").split("\n")
        for at in range(len(lines) - 1, 0, -LINES_PER_DIRECTIVE) if with_directives else ():
            lines.insert(at, next(directives))
        text = "\n".join(lines) + "\n"
        if any(paragraph.start >= len(text) for paragraph in paragraphs(2 * text, kind)):
            size -= len(text.encode())
            yield text


def repeated(texts: list[str], size: int) -> str:
    """Whole files, to at least the size in bytes."""
    chosen = []
    for text in cycle(texts):
        chosen.append(text)
        if (size := size - len(text.encode())) <= 0:
            break
    return "".join(chosen)


def timed(kind: str, texts: list[str], size: int, editor: Editor) -> tuple[float, float]:
    """The time to open a document of the size, and the median time of a keystroke in it."""
    shortest = min(SIZES.values())
    before = repeated(texts[::-1], size // 2) if size > shortest else ""
    text = (before + repeated(texts, size)).encode()[:size].decode(errors="ignore")
    short = text[len(before) :].encode()[:shortest].decode(errors="ignore")
    gaps = [one.start + at for one in paragraphs(short, kind) for at, letter in enumerate(one.text) if letter == " "]
    editor.open(kind_named(kind).comment.replace("{}", "We recieve it.") or "We recieve it.", kind)
    editor.open("We recieve it.", "plaintext")
    opening, keystrokes, first_line = editor.open(text, kind), [], before.count("\n")
    # From the bottom up, so that no edit moves the place of the next.
    for place in sorted(random.Random(0).choices(gaps or [0], k=KEYSTROKES), reverse=True):
        time.sleep(0.01)
        line, column = short.count("\n", 0, place), place - short.rfind("\n", 0, place) - 1
        keystrokes.append(editor.type(first_line + line, column, " recieve "))
    editor.server.communicate()
    return opening, statistics.median(keystrokes)


if __name__ == "__main__":
    main()
