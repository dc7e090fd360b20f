"""The actions that follow the quick fixes, and their commands."""

import pytest

from lsp_client import URI, Client, edited, lsp_range, span

HERE, IN_FILE = "shuddho:disable-next-line teh", "shuddho:ignore teh"


@pytest.fixture(scope="module")
def client():
    with Client() as client:
        yield client.initialize(pulls=True)


def choose(client, text, word, title, uri=URI):
    (action,) = [one for one in client.menu(span(text, *[text.index(word)] * 2), uri) if title in one["title"]]
    if command := action.get("command"):
        client.result("workspace/executeCommand", {key: command[key] for key in ("command", "arguments")})
        return text
    return edited(text, action["edit"]["changes"][uri])


def test_a_word_is_fixed_throughout_in_its_own_case(client):
    text = "We recieve mail. Recieve it.\n\nPlease RECIEVE it, but not `recieve`.\n"
    client.open(text)
    fixed = choose(client, text, "recieve", "throughout")
    assert fixed == "We receive mail. Receive it.\n\nPlease RECEIVE it, but not `recieve`.\n"


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("python", "def f():\n    say('Close teh door')\n", f"def f():\n    # {HERE}\n    say('Close teh door')\n"),
        ("python", "# Close teh door.\r\n", f"# {HERE}\r\n# Close teh door.\r\n"),
        ("python", "# Please close\n# teh door.\n", "# Please close\n# teh door.  # shuddho:disable-line teh\n"),
        ("python", '"""Hello.\n\nClose teh door.\n"""', f"+\n# {IN_FILE}\n"),
        ("python", "a = 1 + \\\n  f('Close teh door')\n", f"+# {IN_FILE}\n"),
        ("c", "/* Hello.\n\n   Close teh door. */\n", f"+// {IN_FILE}\n"),
        ("rust", "/// Please close\n/// teh door.\nfn a() {}\n", f"+// {IN_FILE}\n"),
        ("typescriptreact", "a = <p>\n  Close teh door.\n</p>;\n", f"+// {IN_FILE}\n"),
        ("typescript", "// @ts-expect-error\nsay('Close teh door');\n", f"+// {IN_FILE}\n"),
        ("shellscript", "cat <<END\nClose teh door.\nEND\n", f"+# {IN_FILE}\n"),
        ("yaml", "a: |\n  Close teh door.\nb: 1\n", f"+# {IN_FILE}\n"),
        ("yaml", "b: 1\na: Close teh door.\n", f"b: 1\n# {HERE}\na: Close teh door.\n"),
        ("markdown", "Hello.\n\nClose teh door.\n", f"Hello.\n\n<!-- {HERE} -->\n\nClose teh door.\n"),
        ("markdown", "Please close\nteh door.\n", f"+\n<!-- {IN_FILE} -->\n"),
        ("markdown", "- Hello.\n\n- Close teh door.\n", f"+\n<!-- {IN_FILE} -->\n"),
        ("markdown", "| a |\n| - |\n| Close teh door. |", f"+\n\n<!-- {IN_FILE} -->\n"),
        ("rst", "Close teh door.\n", f".. {HERE}\n\nClose teh door.\n"),
        ("html", "<p>Close teh door.</p>\n", f"+\n<!-- {IN_FILE} -->\n"),
        ("latex", "Please close\nteh door.\n", f"+\n% {IN_FILE}\n"),
        ("markdown", "- Close teh door.\n\n```\nopen\n", "+"),
        ("plaintext", "Close teh door.\n", "+"),
        ("json", '{"a": "Close teh door."}\n', "+"),
    ],
)
def test_a_word_is_ignored_by_a_comment_only_where_one_is_safe(client, tmp_path, kind, text, expected):
    uri = (tmp_path / "file").as_uri()
    client.open(text, uri, kind)
    changed = choose(client, text, "teh", "Ignore", uri)
    assert changed == (text + expected[1:] if expected.startswith("+") else expected)
    client.change({"text": changed}, uri=uri)
    assert client.pull(uri) == []


@pytest.mark.parametrize("title", ["project's dictionary", "your own dictionary"])
def test_an_added_word_is_right_in_every_document(start, tmp_path, home, title):
    first, second = ((tmp_path / name).as_uri() for name in ("a.md", "b.md"))
    client = start().initialize(pulls=True, root=tmp_path)
    client.open("We recieve mail.", first)
    client.open("She recieves mail.", second)
    assert client.pull(second)
    choose(client, "We recieve mail.", "recieve", title, first)
    assert client.pull(first) == client.pull(second) == []
    words = tmp_path / "shuddho-words.txt" if "project" in title else home / "config/shuddho/words.txt"
    assert words.read_text() == "recieve\n"


def test_a_wrong_word_is_dismissed_in_its_phrase_and_a_lone_file_has_no_project(start, tmp_path, home):
    uri, text = (tmp_path / "a.md").as_uri(), "It is a peace of cake."
    client = start().initialize(pulls=True)
    client.open(text, uri)
    choose(client, text, "peace", "is right", uri)
    assert client.pull(uri) == []
    assert (home / "config/shuddho/words.txt").read_text() == "a peace of\n"
    assert "in no project" in client.command("addWord", uri, "teh", "project")["error"]["message"]


def test_bad_arguments_write_nothing(start, tmp_path, write):
    write({"one/a.md": "", "two/.git/HEAD": ""})
    uri, unopened = ((tmp_path / name).as_uri() for name in ("one/a.md", "two/a.md"))
    client = start().initialize(pulls=True, root=tmp_path / "one")
    client.open("", uri)
    for arguments in [(unopened, "teh", "project"), (uri, "a\nb", "project"), (uri, "teh", "x"), (uri, 1, "user"), ()]:
        assert "error" in client.command("addWord", *arguments)
    assert "error" in client.command("noSuch")
    assert list(tmp_path.rglob("*words*")) == []


@pytest.mark.parametrize("takes_versions", [False, True])
def test_only_sure_fixes_are_applied_and_only_when_asked_for_by_name(start, takes_versions):
    text = "We will recieve the letter. It is a peace of cake.\n"
    client = start().initialize(pulls=True, can={"workspace": {"workspaceEdit": {"documentChanges": takes_versions}}})
    client.open(text)
    everything = lsp_range(0, 0, 99)
    assert client.menu(everything, only=["source.fixAll"]) == client.menu(everything, only=["source"]) == []
    (action,) = client.menu(lsp_range(0, 0, 0), only=["source.fixAll.shuddho"])
    edits = action["edit"]["changes"][URI]
    assert edited(text, edits) == text.replace("recieve", "receive")
    client.answers["workspace/applyEdit"] = {"applied": True}
    assert client.command("fixAll", URI)["result"] == 1
    versioned = {"documentChanges": [{"textDocument": {"uri": URI, "version": 1}, "edits": edits}]}
    assert client.all_received("workspace/applyEdit")[0]["edit"] == (versioned if takes_versions else action["edit"])


def test_a_coinage_stops_being_sure_once_the_document_shows_code(client):
    text, only = "It is done automagically for you.\n", ["source.fixAll.shuddho"]
    client.open(text)
    assert len(client.menu(lsp_range(0, 0, 0), only=only)) == 1
    client.open(text + "\n```\nrun()\n```\n")
    assert len(client.pull()) == 1
    assert client.menu(lsp_range(0, 0, 0), only=only) == []


def test_a_file_is_switched_off_and_on(client):
    client.open("Close teh door.")
    assert (client.command("toggleFile", URI)["result"], client.pull()) == (False, [])
    assert (client.command("toggleFile", URI)["result"], len(client.pull())) == (True, 1)
