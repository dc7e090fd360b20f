"""An editor's side of the protocol, talking to a real server over its standard streams."""

import itertools
import json
import queue
import re
import subprocess
import sys
import threading
from pathlib import Path

SHUDDHO = [sys.executable, "-m", "shuddho"]
PUBLISH = "textDocument/publishDiagnostics"
PULL = "textDocument/diagnostic"
URI = "file:///notes/draft.md"
LITERAL_ACTIONS = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}
_GIVE_UP_SECONDS = 120
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def position(text, offset, encoding="utf-16"):
    """Worked out the slow and plain way, apart from the server's."""
    lines = re.split(r"\r\n|\r|\n", text[:offset])
    codec, unit = _CODECS[encoding]
    return {"line": len(lines) - 1, "character": len(lines[-1].encode(codec, "surrogatepass")) // unit}


def span(text, start, end, encoding="utf-16"):
    return {"start": position(text, start, encoding), "end": position(text, end, encoding)}


def lsp_range(line, start, end):
    return {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}


def edited(text, edits):
    """For a text whose columns are code points."""
    starts = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", text))]
    for edit in reversed(edits):
        start, end = (
            starts[side["line"]] + side["character"] for side in (edit["range"]["start"], edit["range"]["end"])
        )
        text = text[:start] + edit["newText"] + text[end:]
    return text


def addressable(text, offset):
    """No position lies between a CR and its LF."""
    offset = min(offset, len(text))
    return offset - (offset > 0 and text[offset - 1 : offset + 1] == "\r\n")


def ranges(diagnostics):
    return [diagnostic["range"] for diagnostic in diagnostics]


class Client:
    def __init__(self, *arguments, env=None, program=SHUDDHO, **process_options):
        self.process = subprocess.Popen(
            [*program, "server", *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env, **process_options
        )
        self.unclaimed = []
        self.version = 0
        self.answers = {}
        """For each method of the server's requests, the result to give at once. Other requests go unanswered."""

        self.shown = {}
        """The diagnostics last pushed for each URI, where there are any."""

        self._inbox = queue.Queue()
        self._ids = itertools.count(1)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self._reader.join()
        self.process.__exit__(None, None, None)

    def children(self):
        """The process ids of the server's. Linux only."""
        tasks = Path(f"/proc/{self.process.pid}/task").iterdir()
        return [int(pid) for task in tasks for pid in (task / "children").read_text().split()]

    def _read(self):
        length = 0
        while header := self.process.stdout.readline():
            if header.startswith(b"Content-Length:"):
                length = int(header.split(b":")[1])
            elif header == b"\r\n":
                self._inbox.put(json.loads(self.process.stdout.read(length).decode()))
        self._inbox.put(None)

    def initialize(self, *, pulls=False, refreshes=False, encoding="utf-16", root=None, can=None, **params):
        capabilities = {
            "general": {"positionEncodings": [encoding]},
            "textDocument": {"codeAction": LITERAL_ACTIONS} | ({"diagnostic": {}} if pulls else {}),
            "workspace": {"applyEdit": True, "diagnostics": {"refreshSupport": refreshes}},
        }
        for section, more in (can or {}).items():
            capabilities[section] = capabilities.get(section, {}) | more
        params = {"processId": None, "rootUri": root.as_uri() if isinstance(root, Path) else root} | params
        result = self.result("initialize", params | {"capabilities": capabilities})
        self.capabilities = result["capabilities"]
        self.notify("initialized", {})
        return self

    def send_bytes(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send_body(self, body):
        self.send_bytes(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def send(self, message):
        self.send_body(json.dumps({"jsonrpc": "2.0"} | message).encode())

    def notify(self, method, params=None):
        self.send({"method": method, "params": params})

    def ask(self, method, params=None):
        request_id = next(self._ids)
        self.send({"id": request_id, "method": method, "params": params})
        return request_id

    def wait(self, is_wanted):
        for message in self.unclaimed:
            if is_wanted(message):
                self.unclaimed.remove(message)
                return message
        while (message := self._inbox.get(timeout=_GIVE_UP_SECONDS)) is not None:
            self._take_in(message)
            if is_wanted(message):
                return message
            self.unclaimed.append(message)
        raise EOFError("the server exited")

    def read_arrived(self):
        """Take in what has come so far, and forget what nobody has claimed."""
        self.unclaimed.clear()
        while not self._inbox.empty():
            self.wait(lambda _message: True)

    def _take_in(self, message):
        method = message.get("method")
        if method in self.answers:
            self.send({"id": message["id"], "result": self.answers[method]})
        elif method == PUBLISH:
            self.shown.pop(message["params"]["uri"], None)
            if message["params"]["diagnostics"]:
                self.shown[message["params"]["uri"]] = message["params"]["diagnostics"]

    def until_shown(self, counts):
        """Wait until just these files or URIs have pushed diagnostics, and so many each."""
        wanted = {key.as_uri() if isinstance(key, Path) else key: count for key, count in counts.items()}
        while {uri: len(diagnostics) for uri, diagnostics in self.shown.items()} != wanted:
            self.received(PUBLISH)

    def all_received(self, method):
        return [message["params"] for message in self.unclaimed if message.get("method") == method]

    def command(self, name, *arguments):
        return self.answer(self.ask("workspace/executeCommand", {"command": f"shuddho.{name}", "arguments": arguments}))

    def answer(self, request_id):
        return self.wait(lambda message: "method" not in message and message["id"] == request_id)

    def result(self, method, params=None):
        return self.answer(self.ask(method, params))["result"]

    def received(self, method):
        return self.wait(lambda message: message.get("method") == method)

    def open(self, text, uri=URI, language_id="markdown"):
        self.version += 1
        item = {"uri": uri, "languageId": language_id, "version": self.version, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def change(self, *changes, uri=URI):
        self.version += 1
        document = {"uri": uri, "version": self.version}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def type(self, line, column, text, uri=URI):
        self.change({"range": lsp_range(line, column, column), "text": text}, uri=uri)

    def close(self, uri=URI):
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def pushed(self):
        return self.received(PUBLISH)["params"]["diagnostics"]

    def pull(self, uri=URI):
        return self.result(PULL, {"textDocument": {"uri": uri}})["items"]

    def menu(self, selection, uri=URI, **context):
        params = {"textDocument": {"uri": uri}, "range": selection, "context": {"diagnostics": []} | context}
        return self.result("textDocument/codeAction", params)
