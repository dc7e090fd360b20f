"""Messages of every kind, spoilt at random and in any order, for the tests and for `benchmarks/soak.py`."""

import json
import queue
import random
from collections import Counter

from lsp_client import LITERAL_ACTIONS, PULL, lsp_range

INTERNAL_ERROR = -32603

_TEXT = "Close teh door. 🎉 We recieve mail.\r\n\r\nআমি বিশ্ববিদ্যলায় যাব। <!-- shuddho:ignore door -->\n"
_JUNK = [
    *[None, True, False, 0, 1, 2, -1, 99, 2**31 - 1, 2**31, 2**64, 1.5, float("inf"), float("nan")],
    *[[], {}, [None], [[]], [{}], [1], ["x"], {"": None}, {"line": 0}],
    *["", " ", "x", "0", "\0", "\n", "\r", "\ud83d", "teh \udc00 ", "\ufeff", "%", "%ff%00", "a" * 300],
    *["cell:1", "cell:2", "untitled:1", "file:", "file://", "markdown", "json", "jupyter", "user", "{}", "[[[["],
]
_CAPABILITIES = {
    "general": {"positionEncodings": ["utf-8", "utf-16"]},
    "notebookDocument": {"synchronization": {}},
    "textDocument": {
        "diagnostic": {},
        "codeAction": LITERAL_ACTIONS,
        "hover": {"dynamicRegistration": True, "contentFormat": ["markdown"]},
    },
    "window": {"workDoneProgress": True},
    "workspace": {
        "applyEdit": True,
        "configuration": True,
        "diagnostics": {"refreshSupport": True},
        "didChangeConfiguration": {"dynamicRegistration": True},
        "workspaceEdit": {"documentChanges": True},
    },
}
_SETTINGS = {"hover": True, "autocorrect": True, "words": ["door"], "severity": {"grammar": "hint"}}
_BATCH = 40


class Fuzz:
    """Its requests are numbered from -1 down, apart from the client's own."""

    def __init__(self, client, folder, seed):
        self.counts = Counter()
        self._client, self._folder, self._chance = client, folder, random.Random(seed)
        self._unanswered, self._last_sent = Counter(), {}

    def run(self, messages):
        """Each request gets one answer, none shows a fault of the server's, and checking still works afterwards."""
        self._initialize()
        for number in range(1, messages + 1):
            method, params = self._chance.choice(self._calls())
            is_request = method in _REQUESTS
            self._send(
                {"method": method, "params": params} | ({"id": -self._chance.randint(1, 30)} if is_request else {})
            )
            if self._chance.random() < 0.02:
                self._send_broken_frame()
            if number % _BATCH == 0 or number == messages:
                self._catch_up()
        self._client.notify("workspace/didChangeConfiguration", {"settings": {"shuddho": {"words": []}}})
        self._client.open("Please shutt the door.", "untitled:afterwards")
        assert "“shutt”" in self._client.menu(lsp_range(0, 8, 8), "untitled:afterwards")[0]["title"]
        self._client.result("shutdown")
        self._client.notify("exit")
        assert self._client.process.wait(60) == 0

    def _initialize(self):
        folders = [{"uri": self._folder.as_uri(), "name": "fuzz"}]
        params = {"processId": None, "workspaceFolders": folders, "initializationOptions": _SETTINGS}
        params |= {"capabilities": _CAPABILITIES, "clientInfo": {"name": "fuzz"}, "trace": "off"}
        while error := self._client.answer(self._client.ask("initialize", self._spoilt(params, 3))).get("error"):
            assert error["code"] != INTERNAL_ERROR, error
        self._client.notify("initialized", {})

    def _calls(self):
        chance, folder = self._chance, self._folder.as_uri()
        uri = chance.choice([f"{folder}/a.md", f"{folder}/a%2Emd", f"{folder}/b.ipynb", "untitled:1", "cell:1"])
        document, notebook = {"uri": uri, "version": chance.randrange(9)}, {"uri": f"{folder}/b.ipynb", "version": 1}
        start, end = ({"line": chance.randrange(4), "character": chance.randrange(40)} for _ in range(2))
        about, edits = {"textDocument": document}, [{"range": {"start": start, "end": end}, "text": " teh "}]
        text = chance.choice([_TEXT, json.dumps({"cells": [{"cell_type": "markdown", "source": [_TEXT]}]})])
        uris = [f"cell:{chance.randint(1, 3)}" for _ in range(chance.randrange(4))]
        cells = [{"kind": 1, "document": one} for one in uris]
        items = [{"uri": one, "languageId": "markdown", "version": 1, "text": _TEXT} for one in uris]
        structure = {"array": {"start": chance.randrange(3), "deleteCount": chance.randrange(2), "cells": cells}}
        structure |= {"didOpen": items, "didClose": [{"uri": "cell:2"}]}
        change = {"structure": structure, "textContent": [{"document": document, "changes": edits}]}
        commands = [
            ["addWord", uri, "teh", "project"],
            ["ignoreWord", uri, "teh"],
            ["fixAll", uri],
            ["toggleFile", uri],
        ]
        name, *arguments = chance.choice([*commands, ["checkWorkspace"], ["applyEdit", "Fix", '{"changes": {}}']])
        context = {"diagnostics": [{"range": edits[0]["range"], "message": "", "severity": 1}], "triggerKind": 1}
        context |= chance.choice([{}, {"only": ["quickfix", "source.fixAll.shuddho"]}])
        folders = [{"uri": f"{folder}/inner", "name": ""}]
        return [
            *[("textDocument/didOpen", {"textDocument": document | {"languageId": "markdown", "text": text}})] * 2,
            *[("textDocument/didChange", about | {"contentChanges": chance.choice([edits, [{"text": text}]])})] * 3,
            ("textDocument/didSave", about),
            ("textDocument/didClose", about),
            (PULL, about | {"previousResultId": "1"}),
            ("textDocument/codeAction", about | {"range": edits[0]["range"], "context": context}),
            ("textDocument/hover", about | {"position": start}),
            (
                "textDocument/onTypeFormatting",
                about
                | {"position": start, "ch": chance.choice(" \n"), "options": {"tabSize": 4, "insertSpaces": True}},
            ),
            (
                "notebookDocument/didOpen",
                {"notebookDocument": notebook | {"notebookType": "", "cells": cells}, "cellTextDocuments": items},
            ),
            ("notebookDocument/didChange", {"notebookDocument": notebook, "change": {"cells": change}}),
            ("notebookDocument/didClose", {"notebookDocument": notebook, "cellTextDocuments": [document]}),
            ("workspace/diagnostic", {"previousResultIds": [{"uri": uri, "value": "1"}]}),
            ("workspace/executeCommand", {"command": f"shuddho.{name}", "arguments": arguments}),
            ("workspace/didChangeConfiguration", {"settings": chance.choice([None, {"shuddho": _SETTINGS}])}),
            ("workspace/didChangeWatchedFiles", {"changes": [{"uri": uri, "type": 2}]}),
            ("workspace/didChangeWorkspaceFolders", {"event": {"added": folders, "removed": folders[: len(uris)]}}),
            ("$/cancelRequest", {"id": -chance.randint(1, 30)}),
            ("$/setTrace", {"value": "off"}),
            ("window/workDoneProgress/cancel", {"token": "shuddho-1"}),
            (chance.choice(["initialized", "textDocument/definition", "window/showMessage", "$/noSuch"]), {}),
        ]

    def _send(self, message):
        message = self._spoilt(message, self._chance.choice([0, 0, 1, 1, 3]))
        self._client.send_body(json.dumps(message).encode())
        is_call = isinstance(message, dict) and ("method" in message or not {"result", "error"} & message.keys())
        if is_call and type(message.get("id")) in (int, str):
            self._unanswered[message["id"]] += 1
            self._last_sent[message["id"]] = message

    def _spoilt(self, value, times):
        value = json.loads(json.dumps(value))
        for _ in range(times):
            holder, key = self._chance.choice(list(_places(top := [value])))
            if self._chance.random() < 0.2 and holder is not top:
                del holder[key]
            # Such an id could be one of the client's own.
            elif (junk := json.loads(json.dumps(self._chance.choice(_JUNK)))) not in (1, 2, 99) or key != "id":
                holder[key] = junk
            (value,) = top
        return value

    def _send_broken_frame(self):
        """Blank lines follow, to feed a length that is too long."""
        body = bytearray(b'{"method":"$/noSuch","params":{}}')
        body[self._chance.randrange(len(body))] = self._chance.randrange(256)
        length = self._chance.choice([len(body), 0, 9, 60, -1, "", "x", "1e3", "9" * 30])
        header = self._chance.choice(["Content-Length: {}\r\n\r\n", "content-length:{}\n\n", "Length: {}\r\n\r\n"])
        self._client.send_bytes(header.format(length).encode() + body + b"\r\n" * 40)
        self.counts["broken frames"] += 1

    def _catch_up(self):
        while self._unanswered.total():
            try:
                message = self._client.wait(lambda _message: True)
            except queue.Empty:
                raise AssertionError(f"no answer to {[self._last_sent[one] for one in self._unanswered]}") from None
            if "method" not in message:
                code = message.get("error", {}).get("code", "result")
                assert code != INTERNAL_ERROR, message
                assert message["id"] is None or self._unanswered[message["id"]], f"nothing asked for {message}"
                self._unanswered -= Counter([message["id"]])
                self.counts[code] += 1
            elif "id" in message:
                self._answer(message)
            else:
                assert "Error in server" not in json.dumps(message), message

    def _answer(self, request):
        results = {"workspace/configuration": [_SETTINGS], "workspace/applyEdit": {"applied": True}}
        outcome = self._chance.choice(
            [{"result": results.get(request["method"])}, {"error": {"code": -32601, "message": "no"}}]
        )
        ((key, value),) = outcome.items()
        self._client.send({"id": request["id"], key: self._spoilt(value, self._chance.randrange(2))})


_REQUESTS = {
    *[f"textDocument/{name}" for name in ("diagnostic", "codeAction", "hover", "onTypeFormatting", "definition")],
    *["workspace/diagnostic", "workspace/executeCommand"],
}


def _places(holder):
    """Each member and item at any depth, as what holds it and its key."""
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])
