"""After any edits, the diagnostics are those of `Checker.check`."""

import random

import pytest
from lsprotocol import types

from lsp_client import Client, addressable, lsp_range, ranges, span
from server.random_text import KINDS, run_of_text, snippet
from shuddho.lsp.document import Document
from shuddho.lsp.positions import Units
from shuddho.lsp.sifting import Scope
from shuddho.lsp.verdicts import Stages
from spell_engine.project.settings import Settings
from spell_engine.prose.sections import REACH


@pytest.fixture(scope="module", params=["utf-8", "utf-16", "utf-32"])
def client(request):
    with Client() as client:
        yield client.initialize(pulls=True, encoding=request.param)


def settled(client):
    """Moving the caret off any word saves waiting for the pause. An edit at the very end leaves the rest as it is."""
    client.change({"range": lsp_range(10**6, 0, 0), "text": ""})
    return client.pull()


@pytest.mark.parametrize("kind", KINDS)
def test_edits_end_in_what_check_gives(client, checker, kind, seed=0):
    encoding = client.capabilities["positionEncoding"]
    chance = random.Random(f"{kind} {encoding} {seed}")
    text = "".join(run_of_text(chance, kind) for _ in range(8)) + "\n\n."
    client.open(text, language_id=kind)
    for _ in range(25):
        # Half of the edits fall on a directive or a name, which speak for text elsewhere.
        anywhere = chance.randrange(len(text))
        start = max(anywhere, text.find(chance.choice(["shuddho:", "frobnicat", "", ""]), anywhere))
        start = addressable(text, min(start + chance.choice([0, 0, 12, 25]), len(text) - 3))
        end = addressable(text, min(start + chance.choice([0, 0, 1, 3, 40, 6000]), len(text) - 3))
        new_text = run_of_text(chance, kind) if chance.random() < 0.15 else snippet(chance, kind)
        client.change({"range": span(text, start, end, encoding), "text": new_text})
        text = text[:start] + new_text + text[end:]
        if chance.random() < 0.6:  # Otherwise the next edit follows with no check between them.
            expected = [span(text, found.start, found.end, encoding) for found in checker.check(text, kind)]
            assert ranges(settled(client)) == expected


@pytest.mark.parametrize("kind", ["markdown", "plaintext"])
@pytest.mark.parametrize("keys", ["x", "x\n"])
@pytest.mark.parametrize(
    "unit",
    [
        "Day {} was fine.\n\n",
        "Day {} was fine.\n",
        "Day {} was fine. ",
        "day {} ",
        "    - day {}\n",
        "|day|{}|\n",
        "> {}\n",
    ],
)
def test_a_keystroke_scans_and_checks_only_its_surroundings(kind, keys, unit):
    scanned, checked = [], []

    def scan(source):
        scanned.append(source)
        return scanner(source)

    def check(paragraphs):
        checked.extend(paragraphs)
        return [[] for _ in paragraphs]

    def finish():
        scanned.clear()
        checked.clear()
        while not document.analysis.is_checked:
            document.advance()

    text = {"|": "|a|b|\n|-|-|\n", " ": "- days\n"}.get(unit[0], "") + "".join(map(unit.format, range(8000)))
    document = Document(types.TextDocumentItem("untitled:1", kind, 1, text), Units("utf-16"))
    scanner, document.kind = document.kind.scanner, document.kind._replace(scanner=scan)
    document.start(Settings(), Stages(check), Scope())
    finish()
    caret = types.Position(**span(text, 0, text.index("4000"))["end"])
    document.apply(types.TextDocumentContentChangePartial(types.Range(caret, caret), keys))
    finish()
    assert 0 < len(scanned) < 12
    assert 0 < sum(map(len, checked)) < 3 * REACH
