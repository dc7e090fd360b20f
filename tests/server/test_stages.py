"""Grammar follows spelling, and never holds it up."""

import asyncio
import json
import os
import random
import sys

import pytest
from lsprotocol import types

from lsp_client import PUBLISH, URI, edited, lsp_range, ranges, span
from server import rule_grammar
from shuddho import Code, Finding
from shuddho.lsp.document import Document
from shuddho.lsp.positions import Units
from shuddho.lsp.scheduler import Scheduler
from shuddho.lsp.sifting import Scope
from shuddho.lsp.verdicts import Stages
from spell_engine.project.settings import Settings
from spell_engine.prose.sections import REACH

REFRESH = "workspace/diagnostic/refresh"
TEXT = "You should of closed teh door. "
GRAMMAR, SPELLING = lsp_range(0, 11, 13), lsp_range(0, 21, 24)
OTHER = "file:///other.md"


@pytest.fixture
def gate(tmp_path):
    return tmp_path / "gate"


@pytest.fixture
def journal(tmp_path):
    return tmp_path / "journal"


@pytest.fixture
def connect(start, gate, journal):
    env = os.environ | {"GATE": str(gate), "JOURNAL": str(journal)}
    return lambda **options: start(program=[sys.executable, rule_grammar.__file__], env=env).initialize(**options)


def finish(client):
    """Fixing waits for every stage."""
    client.menu(lsp_range(0, 0, 0), only=["source.fixAll.shuddho"])


def test_spelling_is_pushed_before_grammar_runs(connect, gate):
    gate.touch()
    client = connect()
    client.open(TEXT)
    assert ranges(client.pushed()) == [SPELLING]
    gate.unlink()
    assert ranges(client.pushed()) == [GRAMMAR, SPELLING]
    gate.touch()
    client.type(0, len(TEXT), "We recieve mail. ")
    assert ranges(client.pushed()) == [GRAMMAR, SPELLING, lsp_range(0, 34, 41)]


def test_a_pull_gets_spelling_and_a_refresh_brings_grammar(connect):
    client = connect(pulls=True, refreshes=True)
    client.open(TEXT)
    assert ranges(client.pull()) == [SPELLING]
    client.send({"id": client.received(REFRESH)["id"], "result": None})
    assert ranges(client.pull()) == [GRAMMAR, SPELLING]
    assert client.unclaimed == []


def test_an_editor_that_cannot_refresh_gets_grammar_in_its_first_answer(connect):
    client = connect(pulls=True)
    client.open(TEXT)
    assert ranges(client.pull()) == [GRAMMAR, SPELLING]


def test_nothing_follows_if_grammar_changes_nothing(connect):
    client = connect(pulls=True, refreshes=True)
    client.open("Close teh door.")
    client.pull()
    finish(client)
    client.open(TEXT, OTHER)
    assert len(client.pull(OTHER)) == 1
    client.received(REFRESH)
    assert len(client.pull(OTHER)) == 2
    assert client.unclaimed == []


def test_what_grammar_added_and_dropped_holds_while_its_paragraph_is_edited(connect):
    client = connect()
    client.open("You should of let them recieve (sic) it. ")
    assert ranges(client.pushed()) == [lsp_range(0, 23, 30)]
    assert ranges(client.pushed()) == [GRAMMAR]
    for line, column, keys, expected in [
        (0, 41, "Go. ", GRAMMAR),
        (0, 0, "No. ", lsp_range(0, 15, 17)),
        (0, 4, "\n\n", lsp_range(2, 11, 13)),
    ]:
        client.type(line, column, keys)
        finish(client)
        assert ranges(client.pushed()) == [expected]
        assert client.all_received(PUBLISH) == []
    client.command("ignoreWord", URI, "frobnicat")
    assert ranges(client.pushed()) == [lsp_range(2, 11, 13)]
    client.change({"range": lsp_range(2, 4, 10), "text": "talked"})
    client.until_shown({})


def test_all_spelling_comes_before_any_grammar(connect, journal):
    client = connect()
    for name in "ab":
        client.open("".join(f"Day {day}{name} was fine.\n\n" for day in range(3000)) + TEXT, f"file:///{name}.md")
    client.until_shown({"file:///a.md": 2, "file:///b.md": 2})
    calls = journal.read_text().split()
    assert calls == sorted(calls, reverse=True)
    assert calls.count("spelling") > 2


def test_no_grammar_runs_when_it_is_off(connect, journal):
    client = connect(initializationOptions={"severity": {"grammar": "off"}})
    client.open(TEXT)
    finish(client)
    assert [ranges(one["diagnostics"]) for one in client.all_received(PUBLISH)] == [[SPELLING]]
    assert journal.read_text().split() == ["spelling"]


def test_a_failure_in_grammar_is_told_and_spelling_stays(connect):
    client = connect(pulls=True, refreshes=True)
    client.open("Break the grammar of teh text.")
    assert "a bug" in client.received("window/showMessage")["params"]["message"]
    assert len(client.pull()) == 1
    client.change({"text": TEXT})
    finish(client)
    assert ranges(client.pull()) == [GRAMMAR, SPELLING]


def test_a_notebook_that_is_open_as_json_has_stages_too(connect):
    client = connect()
    text = json.dumps({"cells": [{"cell_type": "markdown", "source": [TEXT]}]})
    client.open(text, "file:///a.ipynb", "json")
    assert [len(client.pushed()) for _ in range(2)] == [1, 2]
    client.type(0, text.index("You"), "No. ", "file:///a.ipynb")
    assert len(client.pushed()) == 2


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("She is teacher here.", "She is a teacher here."),
        ("Open the the door.", "Open the door."),
        ("Open the\r\nthe door.", "Open the door."),
    ],
)
def test_the_menu_of_a_grammar_finding_has_its_fix_and_a_way_to_ignore_it(connect, text, fixed):
    client = connect(pulls=True)
    client.open(text)
    (diagnostic,) = client.pull()
    fix, ignore = client.menu(diagnostic["range"])
    assert fix["diagnostics"] == [diagnostic]
    assert edited(text, fix["edit"]["changes"][URI]) == fixed
    client.change({"text": edited(text, ignore["edit"]["changes"][URI])})
    assert client.pull() == []


@pytest.mark.parametrize("kind", ["markdown", "plaintext"])
def test_edits_end_in_what_check_gives(connect, kind):
    client, checker, chance = connect(pulls=True, refreshes=True), rule_grammar.RuleChecker(), random.Random(kind)
    pieces = [TEXT, "She is teacher. ", "the ", "the\n", "teh", " (sic)", "\n\n", "\n- ", "\n```\n", "should ", "of "]
    pieces += ["<!-- shuddho:disable-line -->", *["The door of the old house was open. "] * 4]
    text = "".join(chance.choices(pieces, k=600)) + "\n\n."
    client.open(text, language_id=kind)
    for _ in range(30):
        start = chance.randrange(len(text) - 3)
        end = min(start + chance.choice([0, 0, 1, 4, 300]), len(text) - 3)
        new_text = "".join(chance.choices(pieces, k=chance.choice([0, 1, 1, 30])))
        client.change({"range": span(text, start, end), "text": new_text})
        text = text[:start] + new_text + text[end:]
        client.pull()
        if chance.random() < 0.3:
            client.change({"range": lsp_range(10**6, 0, 0), "text": ""})  # No word is being typed there.
            finish(client)
            assert ranges(client.pull()) == [span(text, one.start, one.end) for one in checker.check(text, kind)]


class Bench:
    """A document and a scheduler, with stages that find nothing and note what they are given."""

    def __init__(self, text, *later):
        self.calls, self.shown = [], []
        self.document = Document(types.TextDocumentItem("untitled:1", "markdown", 1, text), Units("utf-16"))
        self.document.start(Settings(), Stages(self.check, [self.revise, *later]), Scope())
        self.scheduler = Scheduler(lambda document: self.shown.append(document.diagnostics()), pytest.fail)
        self.scheduler.start()
        self.scheduler.schedule(self.document)

    def check(self, paragraphs):
        self.calls.append(("check", paragraphs))
        return [[] for _ in paragraphs]

    async def revise(self, paragraphs, findings):
        self.calls.append(("revise", paragraphs))
        return findings

    def type(self, line, keys):
        caret = types.Position(line, 0)
        self.calls.clear()
        self.document.apply(types.TextDocumentContentChangePartial(types.Range(caret, caret), keys))
        self.scheduler.note_edit(self.document)

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0)


def test_an_edit_preempts_a_long_revision_and_costs_only_its_paragraph():
    async def run():
        bench = Bench("".join(map("Day {} was fine.\n\n".format, range(5000))))
        await bench.until(lambda: bench.calls and bench.calls[-1][0] == "revise")
        bench.type(8000, "So. ")
        await bench.until(lambda: bench.scheduler.is_revised(bench.document))
        assert bench.calls[0] == ("check", ["So. Day 4000 was fine."])
        revised = "".join(text for _, paragraphs in bench.calls[1:] for text in paragraphs)
        assert revised.index("So.") < len("".join(bench.calls[1][1])) < REACH < len(revised)
        bench.type(8000, "No. ")
        await bench.until(lambda: bench.scheduler.is_revised(bench.document))
        assert bench.calls == [(stage, ["No. So. Day 4000 was fine."]) for stage in ("check", "revise")]

    asyncio.run(run())


def test_a_stage_that_answers_late_holds_up_no_other_and_underlines_the_newest_text():
    async def run():
        asked, may_answer = asyncio.Event(), asyncio.Event()

        async def slow(paragraphs, _findings):
            asked.set()
            await may_answer.wait()
            return [[Finding(at := text.index("day"), at + 3, Code.WRONG_WORD, "day", "", ())] for text in paragraphs]

        bench = Bench("A day.", slow)
        await asked.wait()
        bench.type(0, "No. ")
        await bench.until(lambda: len(bench.calls) == 2)
        may_answer.set()
        await bench.until(lambda: bench.scheduler.is_revised(bench.document))
        assert [json.loads(one[:-1])["range"] for one in bench.shown if one] == [lsp_range(0, 6, 9)]

    asyncio.run(run())
