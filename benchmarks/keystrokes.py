"""Time a keystroke through the real server at 10 kB and at 1 MB, in each kind of file. Prints a Markdown table.

Each document is made of the files of its kind in the folders given, repeated as needed. The short one stands in the
middle of the long one, and both get the same edits there, so that only their length differs.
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

from spell_engine.prose import FILE_KINDS, kind_named, paragraphs
from spell_engine.prose.kinds import known_kind_id

SHORT, LONG = 10_000, 1_000_000
LARGEST_FILE = 200_000
KEYSTROKES = 30
LINES_PER_DIRECTIVE = 20


class Editor:
    def __init__(self, home: str, pulls: bool) -> None:
        env = os.environ | {"XDG_CONFIG_HOME": home}
        command = [sys.executable, "-m", "shuddho", "server"]
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env)
        self.pulls, self.version, self.uri = pulls, 0, "untitled:benchmark"
        capabilities = {"textDocument": {"diagnostic": {}} if pulls else {}}
        capabilities |= {"general": {"positionEncodings": ["utf-32"]}}
        self.send("initialize", {"processId": None, "capabilities": capabilities}, id=0)
        self.receive()
        self.send("initialized", {})

    def send(self, method: str, params: dict, **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params} | more).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> bytes:
        while (header := self.server.stdout.readline()).strip():
            if header.startswith(b"Content-Length"):
                length = int(header.split(b":")[1])
        return self.server.stdout.read(length)

    def diagnostics(self) -> bytes:
        """Left unparsed, since the editor's time is not the server's."""
        if self.pulls:
            self.send("textDocument/diagnostic", {"textDocument": {"uri": self.uri}}, id=self.version)
        wanted = (b'"id":%d,"result"' if self.pulls else b'"version":%d,') % self.version
        while wanted not in (message := self.receive())[:200]:
            pass
        return message

    def open(self, text: str, kind: str) -> None:
        self.version += 1
        item = {"uri": self.uri, "languageId": kind, "version": self.version, "text": text}
        self.send("textDocument/didOpen", {"textDocument": item})
        # This one is answered only when the whole document has been checked.
        context = {"diagnostics": [], "only": ["source.fixAll.shuddho"]}
        self.send("textDocument/codeAction", {"textDocument": item, "range": point(0, 0), "context": context}, id=-1)
        while b'"id":-1,' not in self.receive()[:200]:
            pass

    def type(self, line: int, column: int, keys: str) -> bytes:
        self.version += 1
        change = {"range": point(line, column), "text": keys}
        document = {"uri": self.uri, "version": self.version}
        self.send("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})
        return self.diagnostics()


def point(line: int, column: int) -> dict:
    return {side: {"line": line, "character": column} for side in ("start", "end")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="folders of real documents and source code")
    parser.add_argument("--kind", nargs="+", default=[kind.ids[0] for kind in FILE_KINDS], help="language ids")
    parser.add_argument("--pull", action="store_true", help="pull the diagnostics, as VS Code and Neovim do")
    parser.add_argument("--directives", action="store_true", help=f"add one every {LINES_PER_DIRECTIVE} lines")
    parser.add_argument("--typos", action="store_true", help="misspell every “the”, for thousands of underlines")
    arguments = parser.parse_args()
    files = files_by_kind(arguments.folders)
    print("| kind | underlines at 1 MB | key at 10 kB, ms | at 1 MB | ratio | Enter at 10 kB, ms | at 1 MB | ratio |")
    print("| --- |" + " ---: |" * 7)
    with tempfile.TemporaryDirectory() as home:
        for kind in filter(files.__contains__, arguments.kind):
            if texts := list(texts_of(files[kind], kind, arguments.directives)):
                texts = [text.replace(" the ", " teh ") for text in texts] if arguments.typos else texts
                print(row(kind, texts, home, arguments.pull), flush=True)
    print("\nNo files of:", ", ".join(kind for kind in arguments.kind if kind not in files) or "none")


def files_by_kind(folders: list[Path]) -> dict[str, list[Path]]:
    files: dict[str, list[Path]] = {}
    for path in sorted(Path(place, name) for one in folders for place, _, names in os.walk(one) for name in names):
        files.setdefault(known_kind_id(str(path)), []).append(path)
    return files


def texts_of(paths: list[Path], kind: str, with_directives: bool) -> Iterator[str]:
    """Enough of the files that have prose, and leave nothing open at their end that would hide the next one."""
    size, comment = 0, kind_named(kind).comment or "{}"
    directives = cycle(
        comment.replace("{}", f"shuddho:{one} zorg") for one in ("disable-next-line", "ignore", "enable")
    )
    for path in random.Random(0).sample(paths, len(paths)):
        if size >= LONG:
            return
        if path.is_file() and path.stat().st_size <= LARGEST_FILE:
            lines = path.read_text(encoding="utf-8", errors="replace").split("\n")
            for at in range(len(lines) - 1, 0, -LINES_PER_DIRECTIVE) if with_directives else ():
                lines.insert(at, next(directives))
            text = "\n".join(lines) + "\n"
            if any(paragraph.start >= len(text) for paragraph in paragraphs(2 * text, kind)):
                size += len(text.encode())
                yield text


def repeated(texts: list[str], size: int) -> str:
    """Whole files, to at least the size in bytes."""
    chosen = []
    for text in cycle(texts):
        chosen.append(text)
        if (size := size - len(text.encode())) <= 0:
            break
    return "".join(chosen)


def row(kind: str, texts: list[str], home: str, pulls: bool) -> str:
    middle = repeated(texts, LONG // 2)
    short = middle.encode()[:SHORT].decode(errors="ignore")
    before = repeated(texts[::-1], LONG // 2)
    gaps = [one.start + at for one in paragraphs(short, kind) for at, letter in enumerate(one.text) if letter == " "]
    # From the bottom up, so that no edit moves the place of the next.
    places = sorted(random.Random(0).choices(gaps or [0], k=2 * KEYSTROKES), reverse=True)
    editors = {0: Editor(home, pulls), before.count("\n"): Editor(home, pulls)}
    for editor, text in zip(editors.values(), (short, before + middle), strict=True):
        editor.open(text, kind)
    times: dict[tuple[bool, bool], list[float]] = {}
    for number, place in enumerate(places):
        is_enter = number % 2 == 1
        line, column = short.count("\n", 0, place), place - short.rfind("\n", 0, place) - 1
        # By turns, so that a busy spell of the machine falls on both.
        for first_line, editor in editors.items():
            time.sleep(0.01)
            started = time.perf_counter()
            answer = editor.type(first_line + line, column, " recieve\n" if is_enter else " recieve ")
            times.setdefault((is_enter, first_line > 0), []).append(1000 * (time.perf_counter() - started))
    for editor in editors.values():
        editor.server.communicate()
    cells = [kind, f"{answer.count(b'severity'):,}"]
    for is_enter in (False, True):
        at_short, at_long = (statistics.median(times[is_enter, is_long]) for is_long in (False, True))
        cells += [f"{at_short:.1f}", f"{at_long:.1f}", f"{at_long / at_short:.2f}"]
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    main()
