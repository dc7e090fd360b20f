import json

import pytest

from lsp_client import PULL, URI, Client, lsp_range, ranges
from shuddho.limits import MAX_DIAGNOSTICS, MAX_MESSAGE_BYTES
from spell_engine.project.files import MAX_CHARACTERS

PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS, NOT_INITIALIZED = -32700, -32600, -32601, -32602, -32002


@pytest.fixture(scope="module")
def survivor():
    with Client() as client:
        yield client.initialize(pulls=True)


def assert_still_checks(client):
    client.open("Please close teh door.", "file:///afterwards.md")
    assert ranges(client.pull("file:///afterwards.md")) == [lsp_range(0, 13, 16)]


@pytest.mark.parametrize(
    ("body", "answered_id", "code"),
    [
        pytest.param(b"{oops", None, PARSE_ERROR, id="not JSON"),
        pytest.param(b"", None, PARSE_ERROR, id="empty"),
        pytest.param(b"\xff\xfe", None, PARSE_ERROR, id="not UTF-8"),
        pytest.param(b"[" * 200_000, None, PARSE_ERROR, id="nested too deep"),
        pytest.param(b"[1]", None, INVALID_REQUEST, id="not an object"),
        pytest.param(b'{"id":[1],"method":"shutdown"}', None, INVALID_REQUEST, id="a list for an id"),
        pytest.param(b'{"id":"a"}', "a", INVALID_REQUEST, id="no method"),
        pytest.param(b'{"id":"a","method":7}', "a", INVALID_REQUEST, id="a number for a method"),
        pytest.param(b'{"id":"a","method":"no/such"}', "a", METHOD_NOT_FOUND, id="unknown method"),
        pytest.param(b'{"id":"a","method":"textDocument/diagnostic"}', "a", INVALID_PARAMS, id="no params"),
        pytest.param(b'{"id":"a","method":"textDocument/codeAction","params":3}', "a", INVALID_PARAMS, id="bad params"),
        pytest.param(b'{"id":"a","method":"initialized","params":{}}', "a", INVALID_REQUEST, id="notification with id"),
        pytest.param(b'{"id":"a","method":"initialize","params":{}}', "a", INVALID_REQUEST, id="second initialize"),
    ],
)
def test_a_malformed_request_is_answered(survivor, body, answered_id, code):
    survivor.send_body(body)
    assert survivor.answer(answered_id)["error"]["code"] == code
    assert_still_checks(survivor)


@pytest.mark.parametrize(
    "message",
    [
        {"method": "textDocument/didOpen", "params": {}},
        {
            "method": "textDocument/didChange",
            "params": {"textDocument": {"uri": "x:", "version": 1}, "contentChanges": []},
        },
        {"method": "textDocument/didClose", "params": {"textDocument": {"uri": "x:"}}},
        {"method": "$/cancelRequest", "params": {"id": "unknown"}},
        {"method": "$/cancelRequest"},
        {"method": "$/cancelRequest", "params": {"id": [1]}},
        {"method": "textDocument/didClose", "params": {"textDocument": {"uri": None}}},
        {
            "method": "textDocument/didOpen",
            "params": {"textDocument": {"uri": "x:", "languageId": {}, "version": 1, "text": ""}},
        },
        {"id": [], "result": None},
        {"method": "no/such"},
        {"id": "unasked", "result": None},
    ],
)
def test_a_stray_message_is_passed_over(survivor, message):
    survivor.send(message)
    assert_still_checks(survivor)
    assert survivor.unclaimed == []


def test_the_stream_recovers_from_noise_and_a_short_length(survivor):
    survivor.send_bytes(b'noise\r\n\r\ncontent-length: 3\r\n\r\n{"id": 1}')
    assert survivor.answer(None)["error"]["code"] == PARSE_ERROR
    assert_still_checks(survivor)


@pytest.mark.parametrize(("charset", "answered_id"), [(b"utf-8", "a"), (b'"UTF8"', "a"), (b"utf-16", None)])
def test_only_utf8_is_read(survivor, charset, answered_id):
    kind = b"Content-Type: application/vscode-jsonrpc; charset=%s\r\n" % charset
    survivor.send_bytes(b'Content-Length: 10\r\n%s\r\n{"id":"a"}' % kind)
    assert survivor.answer(answered_id)["error"]["code"] == (INVALID_REQUEST if answered_id else PARSE_ERROR)


def test_a_message_over_the_limit_is_refused(survivor):
    survivor.send_body(bytes(MAX_MESSAGE_BYTES + 1))
    assert "limit" in survivor.answer(None)["error"]["message"]
    assert_still_checks(survivor)


def test_an_edit_outside_the_document_lands_at_its_nearest_end(survivor):
    survivor.open("We will\nsoon.")
    survivor.type(0, 99, " recieve it ")
    survivor.type(99, 99, " Close teh door.")
    survivor.change({"range": lsp_range(0, 2, 0), "text": "They"})
    assert ranges(survivor.pull()) == [lsp_range(0, 10, 17), lsp_range(1, 12, 15)]


def test_a_lone_surrogate_is_one_unit(survivor):
    survivor.open("\ud83d Close teh door.")
    assert ranges(survivor.pull()) == [lsp_range(0, 8, 11)]


def test_a_stray_byte_is_one_unit(start):
    client = start().initialize(pulls=True, encoding="utf-8")
    item = {"uri": URI, "languageId": "text", "version": 1, "text": "@ Close teh door."}
    message = {"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument": item}}
    client.send_body(json.dumps(message).encode().replace(b"@", b"\xff"))
    assert ranges(client.pull()) == [lsp_range(0, 8, 11)]


@pytest.mark.parametrize("language_id", ["markdown", "plaintext"])
@pytest.mark.parametrize(("filler", "times"), [("a", 100_000), ("The door is open. ", 280_000)], ids=["word", "line"])
def test_a_huge_word_or_line_is_no_obstacle(survivor, language_id, filler, times):
    text = filler * times + " Close teh door."
    survivor.open(text, language_id=language_id)
    assert ranges(survivor.pull()) == [lsp_range(0, len(text) - 9, len(text) - 6)]


def test_a_document_over_the_limit_is_refused_until_it_shrinks(pulling):
    pulling.open("Close teh door.\n" + " " * MAX_CHARACTERS)
    assert pulling.pull() == []
    assert "draft.md: it is longer than the limit" in pulling.received("window/showMessage")["params"]["message"]
    pulling.change({"range": lsp_range(1, 0, MAX_CHARACTERS), "text": ""})
    assert ranges(pulling.pull()) == [lsp_range(0, 6, 9)]


def test_a_flood_of_findings_is_cut_short_and_the_user_is_told(pulling):
    pulling.open("Close teh door.\n\n" * (MAX_DIAGNOSTICS + 1))
    assert 0.99 * MAX_DIAGNOSTICS < len(pulling.pull()) <= MAX_DIAGNOSTICS
    assert "not underlined" in pulling.received("window/showMessage")["params"]["message"]


def test_requests_out_of_turn_are_answered_and_exit_is_clean(start):
    client = start("--stdio")
    pull = {"textDocument": {"uri": URI}}
    assert client.answer(client.ask(PULL, pull))["error"]["code"] == NOT_INITIALIZED
    assert client.initialize(pulls=True).result("shutdown") is None
    assert client.answer(client.ask(PULL, pull))["error"]["code"] == INVALID_REQUEST
    client.notify("exit")
    assert client.process.wait(60) == 0


def test_exit_without_shutdown_is_a_failure(pulling):
    pulling.notify("exit")
    assert pulling.process.wait(60) == 1


def test_the_server_ends_with_its_editor(pulling):
    pulling.process.stdin.close()
    assert pulling.process.wait(60) == 1
