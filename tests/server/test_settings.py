"""Settings reach open documents from files and from the editor, and change while they are open."""

import pytest

from lsp_client import PUBLISH, URI

TEXT = "Please close teh door. We recieve mail.\n"
ASKS = {"workspace": {"configuration": True}}
REFRESH = "workspace/diagnostic/refresh"


@pytest.fixture
def note(tmp_path):
    return (tmp_path / "docs/note.md").as_uri()


def test_each_file_has_its_own_settings(start, write, tmp_path):
    settings = """exclude = ["old/"]
        words = ["teh"]
        overrides = [{files = ["*.txt"], severity = {unknown-word = "error"}}, {files = ["*.rst"], languages = ["bn"]}]
    """
    write({"shuddho.toml": settings, ".git/HEAD": ""})
    client = start().initialize(pulls=True, root=tmp_path)
    files = {"a.md": [3], "a.txt": [1], "a.rst": [], "old/a.md": [], ".git/COMMIT_EDITMSG": [3]}
    expected = {(tmp_path / name).as_uri(): levels for name, levels in files.items()}
    expected |= {"untitled:1": [3], f"git:{tmp_path}/a.md?ref": [], "output:log": [], "file:///a%00b/c.md": [3]}
    for uri, levels in expected.items():
        client.open(TEXT, uri, "")
        assert [diagnostic["severity"] for diagnostic in client.pull(uri)] == levels, uri


@pytest.mark.parametrize("has_folder", [True, False])
def test_files_are_reloaded_with_no_help_from_the_editor(start, write, tmp_path, home, note, has_folder):
    write({"docs/other": ""})
    client = start().initialize(root=tmp_path if has_folder else None)
    client.open(TEXT, note)
    client.until_shown({note: 2})
    write({"config/shuddho/words.txt": "teh\n"}, home)
    client.until_shown({note: 1})
    write({"docs/shuddho.toml": 'words = ["recieve"]'})
    client.until_shown({})
    (tmp_path / "docs/shuddho.toml").unlink()
    client.until_shown({note: 1})


def test_a_broken_file_is_shown_once_and_its_last_good_settings_stay(start, write, tmp_path, note):
    settings = tmp_path / "shuddho.toml"
    write({settings: 'words = ["teh"]\n'})
    client = start().initialize(root=tmp_path)
    client.open(TEXT, note)
    client.until_shown({note: 1})
    write({settings: 'words = []\nspeling = "US"\n'})
    client.until_shown({note: 1, settings: 1})
    assert client.shown[settings.as_uri()][0]["range"]["start"]["line"] == 1
    write({settings: 'words = ["teh", "recieve"]\n'})
    client.until_shown({})
    (shown,) = client.all_received("window/showMessage")
    assert f"{settings}:2: " in shown["message"]


@pytest.mark.parametrize("wrap", [lambda section: section, lambda section: {"shuddho": section}])
def test_the_editors_settings_come_with_or_without_their_section(start, wrap):
    options = wrap({"words": ["teh"], "server": {"path": "x"}, "trace": {}, "enable": True})
    client = start().initialize(initializationOptions=options)
    client.open(TEXT)
    assert len(client.pushed()) == 1
    client.notify("workspace/didChangeConfiguration", {"settings": wrap({"severity": {"unknown-word": "hint"}})})
    assert [diagnostic["severity"] for diagnostic in client.pushed()] == [4]
    assert client.all_received("window/showMessage") == []


def test_the_editor_is_asked_for_its_settings_and_then_to_pull_again(start):
    client = start()
    client.answers["workspace/configuration"] = [{"words": ["teh"]}]
    client.initialize(pulls=True, refreshes=True, can=ASKS).open(TEXT)
    while len(client.pull()) != 1:
        client.received(REFRESH)
    client.answers["workspace/configuration"] = [{"words": ["teh", "recieve"]}]
    client.notify("workspace/didChangeConfiguration", {"settings": None})
    client.received(REFRESH)
    while client.pull():
        client.received(REFRESH)
    assert client.all_received(PUBLISH) == []


def test_an_editor_that_never_answers_holds_nothing_up(start):
    client = start().initialize(can=ASKS)
    client.open(TEXT)
    client.until_shown({URI: 2})
