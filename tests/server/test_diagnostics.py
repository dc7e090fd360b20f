import os

import pytest

from lsp_client import PUBLISH, PULL, URI, lsp_range, ranges, span

BANGLA_TYPO = "বিশ্ববিদ্যলায়"


def long_document(paragraphs):
    return "".join(f"On day {day} we will recieve the letter from the old school.\n\n" for day in range(paragraphs))


def test_a_pushed_diagnostic_is_complete(pushed_to):
    pushed_to.open("Please close teh door.\n")
    params = pushed_to.received(PUBLISH)["params"]
    (diagnostic,) = params["diagnostics"]
    assert (params["uri"], params["version"]) == (URI, 1)
    assert diagnostic.pop("message")
    assert diagnostic == {"range": lsp_range(0, 13, 16), "severity": 3, "code": "unknown-word", "source": "shuddho"}
    assert "diagnosticProvider" not in pushed_to.capabilities


def test_a_pulling_editor_gets_no_push(pulling):
    pulling.open("Please close teh door.\n")
    assert ranges(pulling.pull()) == [lsp_range(0, 13, 16)]
    pulling.close()
    assert pulling.pull() == []
    assert pulling.unclaimed == []


def test_closing_clears_the_underlines(pushed_to):
    pushed_to.open("Please close teh door.\n")
    assert pushed_to.pushed()
    pushed_to.close()
    assert pushed_to.pushed() == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_columns_are_in_the_editors_units_after_any_line_end(start, encoding):
    client = start().initialize(pulls=True, encoding=encoding)
    text = f"\ufeffWe recieve mail.\r\n\r\n🎉 ঢাকা {BANGLA_TYPO} খোলা।\r\rOne page.\fTwo\u2028pages. 🎉 Close teh door.\n"
    client.open(text)
    words = ["recieve", BANGLA_TYPO, "teh"]
    assert client.capabilities["positionEncoding"] == encoding
    assert ranges(client.pull()) == [span(text, text.index(w), text.index(w) + len(w), encoding) for w in words]


@pytest.mark.parametrize(
    ("uri", "language_id", "is_markdown"),
    [
        ("file:///c%3A/Users/%E0%A6%B2%E0%A7%87%E0%A6%96%E0%A6%BE/a%20b.md", "markdown", True),
        ("file:///C:/نوشته/README.MD", "", True),
        ("untitled:Untitled-1", "markdown", True),
        ("vscode-vfs://host/notes.md?ref=main", "unheard-of", True),
        ("file:///notes.md", "text", False),
        ("file:///notes", "unheard-of", False),
    ],
)
def test_any_uri_comes_back_as_it_was_sent(pushed_to, uri, language_id, is_markdown):
    pushed_to.open("We recieve mail. `We recieve it.`", uri, language_id)
    params = pushed_to.received(PUBLISH)["params"]
    assert params["uri"] == uri
    assert len(params["diagnostics"]) == (1 if is_markdown else 2)


@pytest.mark.parametrize("root", ["file:///c%3A/Users/me", "vscode-vfs://host/project"])
def test_any_root_will_do(start, root):
    client = start().initialize(pulls=True, root=root)
    client.open("Please close teh door.")
    assert len(client.pull()) == 1


def test_the_pipes_are_utf8_whatever_the_locale(start):
    client = start(env=os.environ | {"PYTHONIOENCODING": "cp1252", "LC_ALL": "C"}).initialize(pulls=True)
    client.open(BANGLA_TYPO)
    (diagnostic,) = client.pull()
    assert BANGLA_TYPO in client.menu(diagnostic["range"])[0]["title"]


def test_a_change_without_a_range_replaces_the_text(pulling):
    pulling.open("Please close teh door.")
    pulling.change({"text": "We recieve mail."})
    assert ranges(pulling.pull()) == [lsp_range(0, 3, 10)]


def test_a_push_fits_the_version_that_it_names(pushed_to):
    pushed_to.open(long_document(300))
    for _ in range(20):
        pushed_to.type(0, 0, "\n")
    version = count = 0
    while (version, count) != (pushed_to.version, 300):
        params = pushed_to.received(PUBLISH)["params"]
        assert params["version"] >= version
        version, count = params["version"], len(params["diagnostics"])
        assert params["diagnostics"][0]["range"]["start"]["line"] == version - 1


def test_a_short_document_does_not_wait_for_a_long_one(pulling):
    pulling.open(long_document(20_000), "file:///long.md")
    slow = pulling.ask(PULL, {"textDocument": {"uri": "file:///long.md"}})
    pulling.open("Please close teh door.")
    assert len(pulling.pull()) == 1
    pulling.notify("$/cancelRequest", {"id": slow})
    assert pulling.answer(slow)["error"]["code"] == -32800


def test_a_pull_is_complete_however_long_the_document(pulling):
    pulling.open(long_document(2000))
    lines = [one["range"]["start"]["line"] for one in pulling.pull() if one["code"] == "unknown-word"]
    assert lines == list(range(0, 4000, 2))


def test_closing_answers_a_waiting_pull(pulling):
    pulling.open(long_document(20_000))
    waiting = pulling.ask(PULL, {"textDocument": {"uri": URI}})
    pulling.close()
    assert pulling.answer(waiting)["result"]["items"] == []
