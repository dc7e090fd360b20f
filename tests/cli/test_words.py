import os
import subprocess
import sys

import pytest

from lsp_client import SHUDDHO


def test_words_are_added_listed_and_removed_at_the_projects_root(run_in, found, write, tmp_path):
    write({".git/HEAD": "", "docs/a.md": "We recieve a mesage."})
    docs = tmp_path / "docs"
    assert run_in(docs, "words", "add", "recieve", "mesage", "recieve").returncode == 0
    assert (tmp_path / "shuddho-words.txt").read_text() == "mesage\nrecieve\n"
    assert found() == []
    assert run_in(docs, "words", "remove", "Mesage").returncode == 0
    assert run_in(docs, "words", "list").stdout == "recieve\n"
    assert found() == [("docs/a.md", "mesage")]
    assert run_in(docs, "words", "remove", "mesage").returncode == 2


def test_the_users_words_hold_everywhere(shuddho, found, write, home):
    write({"a.md": "We recieve mail."})
    shuddho("words", "--user", "add", "recieve")
    assert (shuddho("words", "list", "--user").stdout, shuddho("words", "list").stdout) == ("recieve\n", "")
    assert found() == []


def test_the_home_folder_is_no_project(run_in, home):
    done = run_in(home, "words", "add", "zantrop")
    assert (done.returncode, list(home.iterdir())) == (2, [])
    assert "--user" in done.stderr


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\ufeff# Ours\r\nalpha\r\nZulu # a name", "\ufeff# Ours\r\nalpha\r\nmike\r\nZulu # a name\r\n"),
        ("zulu\n\n# Tools\nalpha", "zulu\n\n# Tools\nalpha\nmike\n"),
        ("  mike  \r\n", "  mike  \r\n"),
    ],
)
def test_the_rest_of_the_list_stays_as_it_is(shuddho, write, tmp_path, old, new):
    write({"shuddho-words.txt": old})
    shuddho("words", "add", "mike")
    assert (tmp_path / "shuddho-words.txt").read_bytes() == new.encode()


@pytest.mark.parametrize("entry", ["", "two\nlines", "#tag", "123", "x" * 300])
def test_what_would_not_be_read_back_is_refused(shuddho, tmp_path, entry):
    done = shuddho("words", "add", "zantrop", entry)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])


def test_adding_at_once_loses_no_word(tmp_path):
    words = [f"zantrop{letter}" for letter in "abcdefgh"]
    adders = [subprocess.Popen([*SHUDDHO, "words", "add", word], cwd=tmp_path) for word in words]
    assert [adder.wait() for adder in adders] == [0] * len(words)
    assert [path.read_text().split() for path in tmp_path.iterdir()] == [words]


def test_a_kill_in_mid_write_leaves_the_list_whole_and_unlocked(shuddho, write, tmp_path):
    write({"shuddho-words.txt": "alpha\n"})
    dying = "import os, shuddho.cli; os.fsync = lambda _: os._exit(9); shuddho.cli.main(['words', 'add', 'lost'])"
    assert subprocess.run([sys.executable, "-c", dying], cwd=tmp_path).returncode == 9
    assert shuddho("words", "add", "mike").returncode == 0
    assert (tmp_path / "shuddho-words.txt").read_text() == "alpha\nmike\n"


def test_what_a_killed_run_left_is_cleared_away(shuddho, write, tmp_path):
    write({".shuddho-words.txt.lock": "", ".shuddho-0123456789ab.tmp": "old", ".shuddho-ba9876543210.tmp": "in use"})
    os.utime(tmp_path / ".shuddho-0123456789ab.tmp", (0, 0))
    assert shuddho("words", "add", "mike").returncode == 0
    assert sorted(path.read_text() for path in tmp_path.iterdir()) == ["in use", "mike\n"]


def test_a_project_cannot_send_a_word_outside_itself(shuddho, write, tmp_path, home):
    write({".profile": "true\n"}, home)
    (tmp_path / "shuddho-words.txt").symlink_to(home / ".profile")
    done = shuddho("words", "add", "reboot")
    assert (done.returncode, (home / ".profile").read_text()) == (2, "true\n")
