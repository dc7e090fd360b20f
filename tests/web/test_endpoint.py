"""The JSON endpoint and its guards, through the real command."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from select import select

import pytest

from lsp_client import SHUDDHO
from shuddho.web.bodies import MAX_BODY_BYTES
from shuddho.web.serving import listen
from web.page_driver import WebServer

ROOT = Path(__file__).parents[2]
SAMPLES = json.loads((ROOT / "editor-clients/web/src/samples.json").read_text(encoding="utf-8"))
JSON = {"Content-Type": "application/json"}
LONG_TEXT = "".join(f"Letter {number} was one that I was glad to recieve last week.\n\n" for number in range(12_000))


def connect(server):
    return closing(HTTPConnection("127.0.0.1", server.port, timeout=60))


def call(server, path, body=None, headers=(), method="POST"):
    with connect(server) as connection:
        connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, JSON | dict(headers))
        response = connection.getresponse()
        return response.status, json.load(response)


def findings(server, text):
    status, answer = call(server, "/api/check", {"text": text})
    assert status == 200
    return answer["findings"]


def words(server, text):
    return [finding["word"] for finding in findings(server, text)]


def correction(server, marked):
    """The fix. A bar stands after the character that was typed."""
    text, end = marked.replace("|", ""), marked.index("|") - 1
    status, answer = call(server, "/api/correction", {"text": text, "end": end})
    assert status == 200
    if found := answer["correction"]:
        assert text[found["start"] : end] == found["word"]
    return found and found["suggestions"][0]["text"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\n\n".join(SAMPLES.values()),
        "\ufeff😀 Cafe\u0301 to recieve\r\n\r\nand \0 seperate\rteh end",
        "I recieve a seperate one.\n\nshuddho:ignore recieve\nshuddho:disable\n\nI definately do.",
        LONG_TEXT[:30_000],
    ],
    ids=["empty", "samples", "odd characters", "directives", "several slices"],
)
def test_findings_are_the_checkers_own_whether_cached_or_not(server, checker, text):
    expected = [
        one._asdict()
        | {
            "is_sure": one.is_sure,
            "suggestions": [
                {"text": fix, "probability": pytest.approx(chance, abs=1e-4)} for fix, chance in one.suggestions
            ],
        }
        for one in checker.check(text)
    ]
    assert findings(server, text) == findings(server, text) == expected


@pytest.mark.parametrize(
    ("name", "codes"),
    [
        ("bn", {"unknown-word", "nonstandard", "wrong-word", "orthography"}),
        ("en", {"unknown-word", "wrong-word"}),
        ("fa", {"unknown-word", "orthography"}),
        ("mixed", {"unknown-word", "orthography"}),
    ],
)
def test_each_sample_has_several_kinds_of_finding_and_a_sure_fix(server, name, codes):
    found = findings(server, SAMPLES[name])
    assert {one["code"] for one in found} >= codes
    assert any(one["is_sure"] for one in found)


def test_grammar_comes_with_spelling_whether_cached_or_not(server):
    for _ in range(2):
        assert words(server, "She ate a orange.\n\nClose teh door.") == ["a", "teh"]


def test_a_word_is_added_to_the_users_dictionary_and_taken_out(server, config_folder):
    text, word = "I recieve a seperate one.", {"word": "recieve"}
    assert words(server, text) == ["recieve", "seperate"]
    assert call(server, "/api/words", word) == (200, {"changed": True})
    assert call(server, "/api/words", word) == (200, {"changed": False})
    assert (config_folder / "words.txt").read_text() == "recieve\n"
    assert words(server, text) == ["seperate"]
    assert call(server, "/api/words", word, method="DELETE") == (200, {"changed": True})
    assert words(server, text) == ["recieve", "seperate"]


def test_the_users_settings_hold_as_soon_as_they_are_saved(server, config_folder, write):
    assert words(server, "সরকারী recieve") == ["সরকারী", "recieve"]
    write({"shuddho.toml": '[severity]\nnonstandard = "off"\n'}, config_folder)
    assert words(server, "সরকারী recieve") == ["recieve"]


@pytest.mark.parametrize("filler", ["", LONG_TEXT[:9_000] + "\n\n"], ids=["short", "long"])
@pytest.mark.parametrize(
    ("marked", "fix"),
    [
        ("{}😀 I was glad to recieve |it.", "receive"),
        ("{}I was glad to recieve it |", None),
        ("{}I was glad to recieve-|", None),
        ("shuddho:disable\n\n{}I was glad to recieve |", None),
        ("I was glad to recieve |\n\n{}shuddho:ignore recieve", None),
    ],
)
def test_a_correction_is_of_the_word_just_ended_and_obeys_directives(server, filler, marked, fix):
    assert correction(server, marked.format(filler)) == fix


@pytest.mark.parametrize("files", [{"words.txt": "recieve\n"}, {"shuddho.toml": '[severity]\nunknown-word = "off"\n'}])
def test_a_correction_obeys_the_users_words_and_settings(server, config_folder, write, files):
    assert correction(server, "I was glad to recieve |") == "receive"
    write(files, config_folder)
    assert correction(server, "I was glad to recieve |") is None


def test_a_correction_obeys_the_personal_model(home, shuddho, write):
    with WebServer() as server:
        write({"notes.txt": "".join(f"{number} ami kemon achi, tumi kemon acho\n\n" for number in range(50))})
        assert correction(server, "tumi kemno |") != "kemon"
        shuddho("learn", "notes.txt")
        assert correction(server, "tumi kemno |") == "kemon"


def test_a_short_check_overtakes_a_long_one(server):
    with connect(server) as long:
        long.request("POST", "/api/check", json.dumps({"text": LONG_TEXT}), JSON)
        for _ in range(3):
            assert words(server, "I recieve it.") == ["recieve"]
        assert select([long.sock], [], [], 0)[0] == []


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("check", b"", "not JSON"),
        ("check", b'{"text": "a', "not JSON"),
        ("check", b'{"text": "\xff"}', "not UTF-8"),
        ("check", b'["text"]', "must be an object"),
        ("check", b'{"text": null}', "is a string"),
        ("check", b'{"text": "a", "kind": "markdown"}', "only member"),
        pytest.param("check", b"[" * 200_000, "nested too deeply", id="deep"),
        pytest.param("check", b"1" * 200_000, "not JSON", id="endless number"),
        ("check", rb'{"text": "ab\ud83d"}', "surrogate pair at code point 2"),
        ("correction", {"text": "a "}, "only members"),
        ("correction", {"text": "a ", "end": True}, "an integer"),
        ("correction", {"text": "a ", "end": 1.0}, "an integer"),
        ("correction", {"text": "a ", "end": 1, "kind": "markdown"}, "only members"),
        ("correction", {"text": "a ", "end": -1}, "2 code points"),
        ("correction", {"text": "a ", "end": 2}, "2 code points"),
        ("correction", {"text": "\ud83d ", "end": 1}, "surrogate pair"),
        ("words", {"word": ""}, "not a word"),
        ("words", {"word": "two\nlines"}, "not a word"),
    ],
)
def test_a_bad_body_is_explained(server, path, body, message):
    status, answer = call(server, f"/api/{path}", body)
    assert status == 400
    assert message in answer["error"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "site.example"}, 403),
        ({"Host": "127.0.0.1.site.example"}, 403),
        ({"Host": "site.example", "Origin": "http://site.example"}, 403),
        ({"Origin": "http://site.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Content-Type": "application/x-www-form-urlencoded"}, 415),
    ],
)
def test_only_the_page_itself_can_change_the_dictionary(server, config_folder, headers, status):
    assert call(server, "/api/words", {"word": "frobnix"}, headers)[0] == status
    assert (config_folder / "words.txt").exists() == (status == 200)


@pytest.mark.parametrize(("headers", "status"), [({"Origin": "null"}, 403), ({"Content-Type": "text/plain"}, 415)])
def test_corrections_are_guarded(server, headers, status):
    assert call(server, "/api/correction", {"text": "teh ", "end": 3}, headers)[0] == status


def test_the_page_is_guarded_too(server):
    assert call(server, "/", headers={"Host": "site.example"}, method="GET")[0] == 403
    with connect(server) as connection:
        connection.request("GET", "/")
        policy = connection.getresponse().headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("headers", "start"),
    [
        ({"Content-Length": str(MAX_BODY_BYTES + 1)}, b""),
        ({"Transfer-Encoding": "chunked"}, b"fffffff\r\n" + b" " * (MAX_BODY_BYTES + 1)),
    ],
    ids=["declared", "chunked"],
)
def test_a_body_past_the_limit_is_refused_before_it_ends(server, headers, start):
    assert call(server, "/api/check", start, headers) == (
        413,
        {"error": "The body is over the limit of 1,000,000 bytes."},
    )


def test_a_body_at_the_limit_is_taken(server):
    assert call(server, "/api/check", b'{"text": ""}'.ljust(MAX_BODY_BYTES))[0] == 200


def test_it_listens_on_loopback_only():
    with listen(0) as listener:
        assert (listener.family, listener.getsockname()[0]) == (socket.AF_INET, "127.0.0.1")


def test_a_taken_port_is_explained(server, shuddho):
    result = shuddho("web", "--port", str(server.port))
    assert result.returncode == 2
    assert f"port {server.port} is in use" in result.stderr


def test_a_broken_pack_is_named_and_the_rest_goes_on(broken_persian):
    with WebServer("--pack", str(broken_persian)) as server:
        for _ in range(2):
            _, answer = call(server, "/api/check", {"text": "I recieve it.\n\nدانشکاه"})
            assert [one["word"] for one in answer["findings"]] == ["recieve"]
            assert len(answer["warnings"]) == 1
        assert correction(server, "این \u0643تاب |") is None


@pytest.mark.skipif(sys.platform == "win32", reason="SIGINT cannot be sent")
def test_no_text_is_logged_and_ctrl_c_is_quiet():
    with WebServer() as server, connect(server) as long:
        long.request("POST", "/api/check", json.dumps({"text": LONG_TEXT}), JSON)
        call(server, "/api/check?private", {"text": "private"})
        call(server, "/api/words", {"word": "private\n!"})
        assert server.stop(signal.SIGINT).splitlines() == [
            "Keep this window open while you write. Press Ctrl-C to stop."
        ]
        assert server.process.returncode == 130


@pytest.mark.skipif(sys.platform == "win32", reason="there are no pseudo-terminals")
def test_on_a_terminal_it_opens_the_browser(monkeypatch):
    monkeypatch.setenv("BROWSER", "echo opened %s")
    ours, theirs = os.openpty()
    with os.fdopen(ours) as terminal, subprocess.Popen([*SHUDDHO, "web", "--port", "0"], stdout=theirs) as process:
        os.close(theirs)
        try:
            address, _, opened = (terminal.readline().split() for _ in range(3))
        finally:
            process.kill()
    assert opened == ["opened", address[-1]]


def test_other_commands_do_not_import_the_web_stack():
    program = "import sys, shuddho.cli; sys.exit(bool({'starlette', 'uvicorn'} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", program], check=True)
