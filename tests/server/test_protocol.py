"""What the LSP specification asks of a server."""

import json

import pytest

from lsp_client import PULL, URI, edited, lsp_range, ranges

ABOUT = {"textDocument": {"uri": URI}}
TEXT, SLIP = "Close teh door. ", lsp_range(0, 6, 9)


def framed(*messages):
    bodies = [json.dumps({"jsonrpc": "2.0"} | message).encode() for message in messages]
    return b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)


def test_values_of_a_later_protocol_and_other_servers_diagnostics_spoil_nothing(start):
    later = {"hover": {"contentFormat": ["html"]}, "documentSymbol": {"symbolKind": {"valueSet": [99]}}, "rename": []}
    client = start().initialize(pulls=True, trace="compact", can={"textDocument": later})
    client.open(TEXT)
    foreign = {"range": lsp_range(0, -1, 2**53), "message": {"kind": "markdown", "value": ""}, "severity": 0}
    assert "“the”" in client.menu(SLIP, diagnostics=[foreign], triggerKind=3)[0]["title"]
    assert client.result("shutdown", {}) is None


def test_a_request_is_about_the_text_before_the_edits_that_follow_it(pulling):
    pulling.open(TEXT)
    pulling.pull()
    menu = ABOUT | {"range": SLIP, "context": {"diagnostics": []}}
    change = {"textDocument": {"uri": URI, "version": 2}, "contentChanges": [{"text": "Close hte door. "}]}
    asking = {"id": "menu", "method": "textDocument/codeAction", "params": menu}
    pulling.send_bytes(framed(asking, {"method": "textDocument/didChange", "params": change}))
    assert "“teh”" in pulling.answer("menu")["result"][0]["title"]


def test_a_pull_is_unchanged_only_while_nothing_has_happened(pulling):
    def pull(report):
        return pulling.result(PULL, ABOUT | {"previousResultId": report["resultId"]})

    pulling.open(TEXT)
    report = pulling.result(PULL, ABOUT)
    assert pull(report) == {"kind": "unchanged", "resultId": report["resultId"]}
    pulling.close()
    pulling.version = 0
    pulling.open(TEXT)
    assert ranges((report := pull(report))["items"]) == [SLIP]
    pulling.command("ignoreWord", URI, "teh")
    assert pull(report)["items"] == []


def test_an_editor_without_action_literals_gets_commands(start):
    client = start().initialize(can={"textDocument": {"codeAction": {}}})
    client.answers["workspace/applyEdit"] = {"applied": True}
    client.open(TEXT)
    menu = client.menu(SLIP)
    assert all(one.keys() == {"title", "command", "arguments"} for one in menu)
    assert {one["command"] for one in menu} <= set(client.capabilities["executeCommandProvider"]["commands"])
    assert client.result("workspace/executeCommand", menu[0]) is None
    assert edited(TEXT, client.all_received("workspace/applyEdit")[0]["edit"]["changes"][URI]) == "Close the door. "


def test_an_editor_that_applies_no_edits_is_not_asked_to(start):
    client = start().initialize(can={"workspace": {"applyEdit": False}})
    client.open("We will recieve the letter.")
    assert "shuddho.fixAll" not in json.dumps(client.menu(lsp_range(0, 9, 9)))
    assert "error" in client.command("fixAll", URI)


@pytest.mark.parametrize("answer", [{"result": 7}, {"result": None}, {"error": "no"}, {"error": {"code": 1}}])
def test_a_senseless_answer_counts_as_a_refusal(pushed_to, answer):
    pushed_to.open("We will recieve the letter.")
    fixing = pushed_to.ask("workspace/executeCommand", {"command": "shuddho.fixAll", "arguments": [URI]})
    pushed_to.send({"id": pushed_to.received("workspace/applyEdit")["id"]} | answer)
    assert pushed_to.answer(fixing)["result"] == 0


def test_changes_of_settings_are_registered_for_if_the_editor_wants_that(start):
    client = start().initialize(can={"workspace": {"didChangeConfiguration": {"dynamicRegistration": True}}})
    (registration,) = client.received("client/registerCapability")["params"]["registrations"]
    assert (registration["method"], registration["registerOptions"]) == ("workspace/didChangeConfiguration", {})
