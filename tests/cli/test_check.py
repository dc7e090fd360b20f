import json

import pytest

from spell_engine.project.files import MAX_CHARACTERS

BANGLA = "🎉 আমি ঢাকা বিশ্ববিদ্যলায় যাব।"


def test_text_shows_the_place_the_marked_word_and_the_fixes(shuddho):
    done = shuddho("check", "-", stdin=f"Fine.\n\n{BANGLA}\n")
    place, line, fixes = done.stdout.splitlines()
    assert place.startswith("-:3:12: unknown-word: ")
    assert line == "    🎉 আমি ঢাকা >>বিশ্ববিদ্যলায়<< যাব।"
    assert fixes.startswith("    fixes: বিশ্ববিদ্যালয়")
    assert (done.returncode, done.stderr) == (1, "")


def test_a_long_line_is_shortened_and_control_characters_are_disarmed(shuddho):
    done = shuddho("check", stdin="It is open. " * 500 + "\x1b \u202e Close\tteh door. " + "It is open. " * 500)
    assert done.stdout.splitlines()[1] == (
        "    …open. It is open. It is open. � � Close >>teh<< door. It is open. It is open. It is…"
    )


def test_json_follows_the_contract(shuddho, tmp_path):
    (tmp_path / "চিঠি.md").write_text("# Notes\n\n🎉 We recieve `teh` mail.\n", encoding="utf-8")
    (finding,) = json.loads(shuddho("check", "চিঠি.md", "--format", "json").stdout)
    assert finding.pop("message")
    assert finding.pop("suggestions")[0] == "receive"
    place = {"path": "চিঠি.md", "line": 3, "column": 6, "end_line": 3, "end_column": 13}
    assert finding == place | {"code": "unknown-word", "word": "recieve"}


def test_a_bom_or_other_line_ends_change_nothing(shuddho, tmp_path):
    text = "We recieve mail.\n\n```\nteh\n```\n\nClose\nteh door.\n"
    saved = {"lf.md": text, "windows.md": "\ufeff" + text.replace("\n", "\r\n"), "cr.md": text.replace("\n", "\r")}
    for name, content in saved.items():
        (tmp_path / name).write_bytes(content.encode())
    findings = json.loads(shuddho("check", *saved, "--format", "json").stdout)
    places = [(finding["path"], finding["line"], finding["column"]) for finding in findings]
    assert places == [(name, *place) for name in saved for place in [(1, 4), (8, 1)]]


@pytest.mark.parametrize(
    ("text", "options", "status", "shown"),
    [
        ("", [], 0, 0),
        ("Please close the door.", [], 0, 0),
        ("Please close teh door.", [], 1, 1),
        ("Please close teh door.", ["--fail-on", "grammar", "orthography"], 0, 1),
        ("It was a peace of cake.", [], 0, 1),
        ("It was a peace of cake.", ["--fail-on", "wrong-word"], 1, 1),
        ("Please close ` teh ` door.", ["--kind", "markdown"], 0, 0),
    ],
)
def test_the_exit_code_depends_on_the_codes_found(shuddho, text, options, status, shown):
    done = shuddho("check", "--format", "json", *options, stdin=text)
    assert (done.returncode, len(json.loads(done.stdout))) == (status, shown)


def test_files_that_cannot_be_read_are_named_and_the_rest_are_checked(shuddho, tmp_path):
    (tmp_path / "latin.txt").write_bytes("Fine.\nA café.".encode("cp1252"))
    (tmp_path / "wide.txt").write_bytes("Close teh door.".encode("utf-16-le"))
    (tmp_path / "huge.txt").write_bytes(b" " * (MAX_CHARACTERS + 1))
    (tmp_path / "good.txt").write_bytes(b"Close teh door.")
    causes = {
        "missing.txt": "",
        "latin.txt": "line 2 is not UTF-8",
        "wide.txt": "it holds NUL bytes",
        "huge.txt": "it is longer than the limit",
    }
    done = shuddho("check", *causes, "good.txt", "--format", "json")
    for line, (name, cause) in zip(done.stderr.splitlines(), causes.items(), strict=True):
        assert line.startswith(f"shuddho: cannot check {name}: {cause}")
    assert [finding["path"] for finding in json.loads(done.stdout)] == ["good.txt"]
    assert done.returncode == 2


def test_a_broken_pack_is_named_once_and_the_other_languages_are_checked(shuddho, tmp_path, broken_persian):
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text("به دانشکاه رفتم.\n\nClose teh door.", encoding="utf-8")
    done = shuddho("check", "a.txt", "b.txt", "--format", "json", "--pack", broken_persian)
    (line,) = done.stderr.splitlines()
    assert str(broken_persian) in line
    assert [finding["word"] for finding in json.loads(done.stdout)] == ["teh", "teh"]
    assert done.returncode == 2
