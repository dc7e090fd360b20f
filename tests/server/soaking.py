"""An editor that does everything at random, for the tests and for `benchmarks/soak.py`."""

import queue
import random
from collections import Counter
from dataclasses import dataclass

from lsp_client import PULL, addressable, lsp_range, span
from server.random_text import KINDS, run_of_text, snippet

EDITORS = {"pushed": {}, "pulled": {"pulls": True}, "refreshed": {"pulls": True, "refreshes": True}}
REFRESH = "workspace/diagnostic/refresh"
CANCELLED = -32800

_SIZES = [6000, *[600] * 4]  # characters, by turns. The first is two sections.
_STEPS_AHEAD = 25
_CHOICES = {
    "words": [[], ["recieve"], ["teh", "frobnicat"]],
    "languages": [["bn", "en", "fa"], ["en"]],
    "identifiers": [False, True],
    "autocorrect": [False, True],
    "severity": [{}, {"grammar": "off"}, {"wrong-word": "off", "unknown-word": "error"}],
}


@dataclass
class Buffer:
    kind: str
    size: int
    text: str
    is_open: bool = False
    is_pulled: bool = False
    """Since its last change, and the last request to refresh."""

    result_id: str | None = None
    pulled: list | None = None


class Soak:
    """Half of the documents are files of the workspace, which the server checks while they are closed."""

    def __init__(self, client, folder, editor, documents, seed):
        self.counts = Counter()
        self._client, self._chance, self._pulls = client, random.Random(seed), "pulls" in EDITORS[editor]
        self._is_refreshed = "refreshes" in EDITORS[editor]
        self._settings, self._buffers, self._waiting, self._cancelled = {}, {}, [], set()
        for number in range(documents):
            kind, path = self._chance.choice(list(KINDS)), folder / f"{number}.txt"
            uri = path.as_uri() if number % 2 else f"untitled:{number}"
            size = _SIZES[number % len(_SIZES)]
            self._buffers[uri] = Buffer(kind, size, run_of_text(self._chance, kind)[:size])
            path.write_text("Close teh door.\n")
        client.answers[REFRESH] = None
        client.initialize(root=folder, **EDITORS[editor])

    def run(self, steps):
        actions = {self._edit: 700, self._request: 150, self._cancel: 70, self._close: 76, self._configure: 4}
        for step in range(1, steps + 1):
            uri = self._chance.choice(list(self._buffers))
            (action,) = self._chance.choices(list(actions), actions.values())
            action = action if self._buffers[uri].is_open else self._open
            action(uri, self._buffers[uri])
            self.counts[action.__name__[1:]] += 1
            if step % _STEPS_AHEAD == 0 or step == steps:
                self._catch_up()

    def verify(self, checker):
        """Wait, as the editor would, until it shows what a fresh check finds. A mismatch ends in a time-out."""
        settings = self._settings
        off = [code for code, level in settings.get("severity", {}).items() if level == "off"]
        fresh = checker.configured(
            words=settings.get("words", ()), languages=settings.get("languages"), grammar="grammar" not in off
        )
        for uri, buffer in self._buffers.items():
            if buffer.is_open:
                findings = fresh.check(buffer.text, buffer.kind, identifiers=settings.get("identifiers", False))
                wanted = [
                    (span(buffer.text, *one[:2]), one.code, one.message) for one in findings if one.code not in off
                ]
                while (shown := self._shown(uri, buffer)) != wanted:
                    try:
                        self._client.unclaimed.append(self._client.wait(lambda _message: True))
                    except queue.Empty:
                        raise AssertionError(f"{buffer} shows {shown}, and not {wanted}") from None
                self.counts["verified diagnostics"] += len(wanted)

    def _shown(self, uri, buffer):
        self._catch_up()
        while self._pulls and not buffer.is_pulled:
            known = {"previousResultId": buffer.result_id} if buffer.result_id else {}
            buffer.is_pulled, report = True, self._client.result(PULL, {"textDocument": {"uri": uri}} | known)
            buffer.result_id, buffer.pulled = report["resultId"], report.get("items", buffer.pulled)
            self._catch_up()
        diagnostics = buffer.pulled if self._pulls else self._client.shown.get(uri, [])
        return [(one["range"], one["code"], one["message"]) for one in diagnostics]

    def _catch_up(self):
        """Every request is answered, once, and with an error only if it was cancelled."""
        self._waiting.append(self._client.ask("textDocument/codeAction", _menu("untitled:none", lsp_range(0, 0, 0))))
        for request in self._waiting:
            error = self._client.answer(request).get("error")
            assert not error or (request in self._cancelled and error["code"] == CANCELLED), error
            self.counts["cancelled in time" if error else "answered"] += 1
        self._waiting, self._cancelled = [], set()
        for message in self._client.unclaimed:
            assert message.get("method") not in (None, "window/showMessage", "window/logMessage"), message
            if message["method"] == REFRESH:
                for buffer in self._buffers.values():
                    buffer.is_pulled = False
        self._client.unclaimed.clear()

    def _open(self, uri, buffer):
        buffer.is_open, buffer.is_pulled = True, False
        self._client.open(buffer.text, uri, buffer.kind)

    def _close(self, uri, buffer):
        buffer.is_open = False
        self._client.close(uri)

    def _edit(self, uri, buffer):
        chance, changes = self._chance, []
        for _ in range(chance.choice([1, 1, 1, 3])):
            start, end = self._stretch(buffer, len(buffer.text) // 2 if len(buffer.text) > buffer.size else 40)
            new = chance.choices([snippet(chance, buffer.kind), chance.choice("abeio "), ""], [4, 2, 1])[0]
            new = run_of_text(chance, buffer.kind) if chance.random() < 0.005 else new
            changes.append({"range": span(buffer.text, start, end), "text": new})
            buffer.text = buffer.text[:start] + new + buffer.text[end:]
        self._client.change(*([{"text": buffer.text}] if chance.random() < 0.02 else changes), uri=uri)
        buffer.is_pulled = False

    def _request(self, uri, buffer):
        place, document = span(buffer.text, *self._stretch(buffer, 200)), {"textDocument": {"uri": uri}}
        typed = {"position": place["end"], "ch": " ", "options": {"tabSize": 4, "insertSpaces": True}}
        requests = [
            ("textDocument/codeAction", _menu(uri, place)),
            ("textDocument/codeAction", _menu(uri, place, only=["source.fixAll.shuddho"])),
            ("textDocument/onTypeFormatting", document | typed),
            ("textDocument/hover", document | {"position": place["start"]}),
            *[(PULL, document)] * self._pulls,
        ]
        self._waiting.append(self._client.ask(*self._chance.choice(requests)))

    def _cancel(self, uri, buffer):
        self._edit(uri, buffer)
        self._request(uri, buffer)
        self._cancelled.add(self._waiting[-1])
        self._client.notify("$/cancelRequest", {"id": self._waiting[-1]})

    def _configure(self, _uri, _buffer):
        key = self._chance.choice(list(_CHOICES))
        self._settings[key] = self._chance.choice(_CHOICES[key])
        self._client.notify("workspace/didChangeConfiguration", {"settings": {"shuddho": self._settings}})
        # An editor that cannot be told to pull again does so only when it has a reason of its own.
        for buffer in self._buffers.values():
            buffer.is_pulled &= self._is_refreshed

    def _stretch(self, buffer, longest):
        start = self._chance.randint(0, len(buffer.text))
        length = self._chance.choice([0, 0, 1, 3, longest])
        return addressable(buffer.text, start), addressable(buffer.text, start + length)


def _menu(uri, selection, **context):
    return {"textDocument": {"uri": uri}, "range": selection, "context": {"diagnostics": []} | context}
