import pytest

CSPELL = """{
  // Ours.
  "words": ["one", "!banned"], "url": "http://x", "ignoreWords": ["two",], "flagWords": ["flagged"],
  "import": ["./more.json", "cspell.json", "@scope/package", "../outside.json"],
  "dictionaryDefinitions": [{"name": "a", "path": "./list.txt"}, {"path": "node_modules/gone.txt"}, 7],
}"""


@pytest.mark.parametrize(
    ("files", "words", "ignored"),
    [
        (
            {"cspell.json": CSPELL, "more.json": '{"words": ["three"]}', "list.txt": "# no\n*four*"},
            "one three four",
            "two",
        ),
        ({".config/cspell.config.yaml": "words:\n  - no\n  - one"}, "no one", ""),
        ({"cspell.config.toml": 'words = ["one"]\nimport = ["b.toml"]', "b.toml": 'words = ["two"]'}, "one two", ""),
        (
            {"cspell.json": r'{"words": ["=one", "*two", "\"three\"", "four->4", "!five:5", ":six:6"]}'},
            "one two three four",
            "",
        ),
        (
            {
                ".vscode/cspell.json": """{"dictionaryDefinitions": [
                    {"path": "${workspaceFolder:x}/lists", "file": "a", "type": "W"},
                    {"path": "${cwd}/b", "noSuggest": true}]}""",
                "lists/a": "one two # no",
                "b": "three",
            },
            "one two",
            "three",
        ),
        ({".vscode/settings.json": '{"cSpell.dictionaryDefinitions": [{"path": "a"}]}', "a": "one"}, "one", ""),
        ({".aspell.en.pws": "personal_ws-1.1 en 1\ncafé".encode("latin-1")}, "café", ""),
        ({".aspell.en.pws": "personal_ws-1.1 en 1 utf-8\ncafé"}, "café", ""),
        ({"cspell.json": f'{{"words": ["one"], "number": {"9" * 5000}}}'}, "one", ""),
        ({"package.json": '{"cspell": {"words": ["one"]}}'}, "one", ""),
        ({".vscode/settings.json": '{"cSpell.words": ["one"],}'}, "one", ""),
        (
            {"_typos.toml": '[default.extend-words]\nteh = "teh"\nfo = "of"\n[type.py.extend-identifiers]\nBa = "ba"'},
            "",
            "teh Ba",
        ),
        ({"Cargo.toml": '[package.metadata.typos.default.extend-words]\nteh = "teh"'}, "", "teh"),
        (
            {".codespellrc": "[codespell]\ncount =\nignore-words-list = teh, nd,\n  fo\nignore-words = x", "x": "ba"},
            "",
            "teh nd fo ba",
        ),
        ({"setup.cfg": "[codespell]\nignore-words-list = teh"}, "", "teh"),
        ({"pyproject.toml": '[tool.codespell]\nignore-words-list = ["teh", "nd,fo"]'}, "", "teh nd fo"),
        ({".hunspell_en_US": "one/two\n*banned\nthree"}, "one three", ""),
        ({".aspell.en.pws": "personal_ws-1.1 en 1 utf-8\none"}, "one", ""),
        (
            {"shuddho.toml": 'dictionaries = ["a.dic"]', "a.dic": "\ufeff2\r\none/SM\tpo:noun\r\n\r\nbad/!\r\ntwo"},
            "one two",
            "",
        ),
        ({"pyproject.toml": "broken [", "package.json": b"\xff", "setup.cfg": "broken"}, "", ""),
    ],
)
def test_a_team_keeps_its_words(workspace, write, tmp_path, troubles, files, words, ignored):
    write({"outside.json": '{"words": ["outside"]}', "project/.git": ""})
    write(files, tmp_path / "project")
    settings = workspace.settings_for(tmp_path / "project/docs/a.md")
    assert (settings.words, settings.ignored, troubles) == (set(words.split()), set(ignored.split()), [])


def test_word_lists_are_not_checked_themselves(workspace, write, tmp_path):
    write({"cspell.json": CSPELL, "list.txt": "four", "a.txt": ""})
    assert list(workspace.files(tmp_path)) == [tmp_path / "a.txt"]


def test_a_new_file_beside_the_settings_does_not_change_them(workspace, write, tmp_path):
    write({"cspell.json": '{"words": ["one"]}'})
    workspace.settings_for(tmp_path / "a.md")
    write({"a.md": ""})
    assert not workspace.refresh()


def test_a_personal_list_in_the_home_folder_counts(workspace, write, home):
    write({".hunspell_bn_BD": "শুদ্ধলিপি"}, home)
    assert workspace.settings_for(None).words == {"শুদ্ধলিপি"}
