import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shuddho import Code
from spell_engine.project.schema import InvalidSetting, validated
from spell_engine.project.settings import Settings, combined


def test_the_project_wins_over_the_editor_and_the_editor_over_the_user(workspace, write, tmp_path, home, troubles):
    user = 'spelling = "GB"\nidentifiers = true\nworkspace = false\nwords = ["a"]\nseverity.grammar = "off"'
    write({"config/shuddho/shuddho.toml": user, "config/shuddho/words.txt": "b"}, home)
    workspace.set_editor_settings({"spelling": "any", "identifiers": False, "words": ["c"], "languages": None})
    write({"pyproject.toml": '[tool.shuddho]\nspelling = "us"\nwords = ["d"]\nseverity.wrong-word = "Hint"'})
    write({"docs/shuddho.toml": 'languages = ["BN"]', "docs/shuddho-words.txt": "e"})
    severities = frozenset({(Code.GRAMMAR, "off"), (Code.WRONG_WORD, "hint")})
    outer = Settings(None, "US", False, False, frozenset("abcd"), frozenset(), severities)
    assert workspace.settings_for(tmp_path / "a.md") == outer
    assert workspace.settings_for(tmp_path / "docs/x/a.md") == outer._replace(languages={"bn"}, words=set("abcde"))
    assert workspace.settings_for(None).words == set("abc")
    assert [workspace.root_of(tmp_path / name) for name in ("x/a.md", "docs/x/a.md")] == [tmp_path, tmp_path / "docs"]
    assert troubles == []


def test_overrides_hold_by_glob_from_their_own_folder(workspace, write, tmp_path):
    rows = [
        'files = ["*.po", "/top.md"]\nseverity.unknown-word = "off"',
        'files = ["fa/"]\nseverity.unknown-word = "error"',
    ]
    write({"site/shuddho.toml": "".join(f"[[overrides]]\n{row}\n" for row in rows)})
    expected = {"x/a.po": "off", "top.md": "off", "x/top.md": None, "fa/x/a.po": "error"}
    severities = {
        name: workspace.settings_for(tmp_path / "site" / name).severity(Code.UNKNOWN_WORD) for name in expected
    }
    assert severities == expected


@pytest.mark.parametrize(
    ("globs", "checked"),
    [
        (["*", "!*/", "!a.md"], ["a.md", "docs/a.md", "docs/old/a.md"]),
        (["docs/", "!docs/a.md"], ["a.md", "b.md"]),
        (["docs/*", "!docs/a.md", "/b.md"], ["a.md", "docs/a.md"]),
        (["docs/**", "!*.md", "a.md/"], ["a.md", "b.md", "docs/a.md", "docs/b.md"]),
    ],
)
def test_excludes_are_read_as_git_reads_them_for_a_walk_and_for_one_file(workspace, write, tmp_path, globs, checked):
    names = ["a.md", "b.md", "docs/a.md", "docs/b.md", "docs/old/a.md"]
    write(dict.fromkeys(names, "") | {"shuddho.toml": f"exclude = {globs}"})
    assert sorted(workspace.files(tmp_path)) == [tmp_path / name for name in checked]
    assert [name for name in names if not workspace.is_excluded(tmp_path / name)] == checked


def test_nothing_above_a_repository_counts(workspace, write, tmp_path):
    write({"shuddho.toml": 'words = ["outer"]', "clone/.git": "gitdir: elsewhere"})
    assert workspace.settings_for(tmp_path / "clone/a.md").words == set()
    assert workspace.root_of(tmp_path / "clone/x/a.md") == tmp_path / "clone"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("shuddho.toml", "identifiers = true\nwords = [1,,]", "2: Invalid value"),
        (
            "shuddho.toml",
            '\ufeff# excludes = 1\r\n\r\nexcludes = ["a"]',
            "3: unknown key “excludes”; did you mean “exclude”?",
        ),
        ("shuddho.toml", '\nspelling = "AU"', "2: spelling must be one of any, US, GB, not “AU”"),
        ("shuddho.toml", 'languages = ["de"]', "1: each item of languages must be one of bn, en, fa, not “de”"),
        ("shuddho.toml", 'words = "zantrop"', "1: words must be a list"),
        ("shuddho.toml", "[severity]\ntypo = 1", "2: unknown key “typo”; the keys here are unknown-word, "),
        (
            "shuddho.toml",
            "[[overrides]]\nfiles = []\nwords = []\n[[overrides]]\nfiles = []\nwords = 1",
            "6: overrides.words",
        ),
        ("shuddho.toml", "\n[[overrides]]\nwords = []", "2: each item of overrides needs “files”"),
        ("shuddho.toml", '\ndictionaries = ["gone.txt"]', "2: {}/gone.txt: No such file"),
        ("shuddho.toml", 'dictionaries = ["/etc/passwd"]', "1: /etc/passwd: it lies outside the project"),
        ("shuddho.toml", 'exclude = ["!"]', "1: “!” is not a glob"),
        ("shuddho.toml", 'exclude = ["[b-a]"]', "1: “[b-a]” is not a glob"),
        ("shuddho.toml", 'exclude = ["[[:digit:]]"]', "1: “[[:digit:]]” has a class"),
        ("shuddho.toml", 'exclude = ["*a*a*a*a*b"]', "1: “*a*a*a*a*b” has more than the limit of 4 stars"),
        pytest.param("shuddho.toml", f"exclude = {['a'] * 1001}", "1: exclude and overrides have more", id="globs"),
        pytest.param("shuddho.toml", "words = " + "9" * 5000, "1: Exceeds the limit", id="digits"),
        ("cspell.yaml", "a: &a []\nb: [" + "*a, " * 101 + "]", " it has more than the limit of 100 aliases"),
        pytest.param("cspell.json", "{}" + " " * 2_000_000, " it is longer than the limit", id="long"),
        ("shuddho.toml", "words = " + "[" * 5000, " it is nested too deeply"),
        ("pyproject.toml", "[tool.other]\npack = 1\n[tool.shuddho]\npack = 1", "4: unknown key “pack”"),
        ("cspell.json", '{\n/* a\nnote */\n"words": [oops]}', "4: Expecting value"),
    ],
)
def test_a_fault_is_named_by_path_line_and_cause(workspace, write, tmp_path, troubles, name, text, message):
    write({name: text})
    assert workspace.settings_for(tmp_path / "a.md") == workspace.settings_for(tmp_path / "x/a.md") == Settings()
    (trouble,) = troubles
    assert trouble.startswith(f"{tmp_path / name}:{message.format(tmp_path)}")


def test_the_last_good_settings_stay_until_the_file_is_mended_or_gone(workspace, write, tmp_path, troubles):
    def words_after(files):
        write(files)
        assert workspace.refresh([tmp_path / "a.md"])
        words = workspace.settings_for(tmp_path / "a.md").words
        assert not workspace.refresh()
        return words

    workspace.settings_for(tmp_path / "a.md")
    assert words_after({"shuddho.toml": 'dictionaries = ["x/list"]', "x/list": "one"}) == {"one"}
    assert words_after({"x/list": "one\ntwo"}) == {"one", "two"}
    assert words_after({"shuddho.toml": "words = ["}) == {"one", "two"}
    assert words_after({"shuddho.toml": 'words = ["three"]'}) == {"three"}
    (tmp_path / "shuddho.toml").unlink()
    assert words_after({}) == set()
    assert len(troubles) == 1


def test_bad_settings_from_the_editor_leave_its_last_good_ones(workspace, tmp_path, troubles):
    for settings in ({"words": ["one"], "severity": []}, {"words": 1}):
        workspace.set_editor_settings(settings)
        assert workspace.settings_for(tmp_path / "a.md").words == {"one"}
    assert troubles == ["the editor's shuddho settings: words must be a list"]


KEYS = st.sampled_from(["languages", "spelling", "words", "exclude", "severity", "overrides", "files", "grammar"])
SCALARS = (
    st.none() | st.booleans() | st.integers() | st.sampled_from(["off", "en", "GB"]) | st.text("*![]\\/a-", max_size=6)
)


@given(st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3)))
def test_any_table_is_either_refused_or_usable(table):
    with suppress(InvalidSetting):
        values = validated(json.loads(json.dumps(table)), ["en"])
        assert isinstance(hash(combined([values, *values.get("overrides", ())])), int)
