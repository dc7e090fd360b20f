import json
import subprocess

import pytest

from lsp_client import SHUDDHO
from spell_engine.errors import FileError
from spell_engine.project.files import replacing
from spell_engine.project.fixing import rewrite

OLD = "\ufeffIt is neccessary.\r\n\r\n`neccessary`\t \rIt was a peace of cake, Mr Neccessary.\n\nاين کتاب است."
NEW = OLD.replace("is neccessary", "is necessary").replace("اين", "این")


def test_only_sure_fixes_are_applied_and_every_other_byte_stays(shuddho, write, tmp_path):
    write({"real/a.md": OLD, "clean.md": "All is well."})
    (tmp_path / "real/a.md").chmod(0o750)
    (tmp_path / "link.md").symlink_to("real/a.md")
    before = (tmp_path / "clean.md").stat()
    done = shuddho("fix", "link.md", "clean.md")
    assert done.stdout.splitlines() == ["link.md:1:7: neccessary → necessary", "link.md:6:1: اين → این"]
    assert (tmp_path / "real/a.md").read_bytes() == NEW.encode()
    assert (tmp_path / "link.md").is_symlink()
    assert (tmp_path / "real/a.md").stat().st_mode & 0o777 == 0o750
    assert (tmp_path / "clean.md").stat().st_mtime_ns == before.st_mtime_ns
    assert [path.name for path in (tmp_path / "real").iterdir()] == ["a.md"]


@pytest.mark.parametrize(("old", "new"), [(OLD, NEW), ("All is well.\r\n", "All is well.\r\n"), ("", "")])
def test_standard_input_goes_to_standard_output(tmp_path, old, new):
    done = subprocess.run(
        [*SHUDDHO, "fix", "--kind", "markdown"], input=old.encode(), cwd=tmp_path, capture_output=True
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, new.encode(), b"")


def test_strings_and_values_are_never_fixed_unasked(shuddho, write, tmp_path):
    code, data = 'print("It is neccessary to wait.")  # It is {} to wait.\n', '{"a": "اين کتاب است."}'
    write({"a.py": code.format("neccessary"), "a.json": data})
    shuddho("fix", ".")
    assert (tmp_path / "a.py").read_text() == code.format("necessary")
    assert (tmp_path / "a.json").read_text(encoding="utf-8") == data


def test_a_notebook_stays_a_notebook(shuddho, write, tmp_path):
    def notebook(text):
        return json.dumps({"cells": [{"cell_type": "markdown", "source": text.splitlines(keepends=True)}]})

    write({"a.ipynb": notebook(OLD)})
    shuddho("fix", ".")
    assert (tmp_path / "a.ipynb").read_text() == notebook(NEW)


def test_a_diff_changes_nothing_until_git_applies_it(write, tmp_path):
    filler = "All is well.\n\n" * 9
    write({"my notes.md": OLD, "docs/b.md": f"It is neccessary.\n\n{filler}" * 2})
    patch = subprocess.run([*SHUDDHO, "fix", tmp_path, "--diff"], cwd=tmp_path, capture_output=True).stdout
    assert (tmp_path / "my notes.md").read_bytes() == OLD.encode()
    subprocess.run(["git", "apply", "--whitespace=nowarn"], input=patch, cwd=tmp_path, check=True)
    assert (tmp_path / "my notes.md").read_bytes() == NEW.encode()
    assert (tmp_path / "docs/b.md").read_text() == f"It is necessary.\n\n{filler}" * 2


def test_interactive_answers(shuddho, write, tmp_path, home):
    lines = ["Close teh door.", "We recieve mail.", "Send a mesage.", "Open teh window.", "It is seperate."]
    lines += ["A mesage came.", "It was a peace of cake.", "We are begining.", "It is neccessary.", "It is untill."]
    write({"a.txt": "\n\n".join(lines)})
    done = shuddho("fix", "a.txt", "--interactive", stdin="১!\nwhat\nt\nget\na\n\n1\nu\nq\n")
    lines[0:2], lines[3], lines[6] = ["Close the door.", "We get mail."], "Open the window.", "It was a piece of cake."
    assert (tmp_path / "a.txt").read_text() == "\n\n".join(lines)
    assert (tmp_path / "shuddho-words.txt").read_text() == "mesage\n"
    assert (home / "config/shuddho/words.txt").read_text() == "begining\n"
    assert done.returncode == 0


def test_broken_settings_stop_it_before_any_change(shuddho, write, tmp_path):
    write({"a.md": OLD, "z/shuddho.toml": "words = [", "z/b.md": OLD})
    done = shuddho("fix", ".")
    assert (done.returncode, (tmp_path / "a.md").read_bytes()) == (2, OLD.encode())


def test_a_file_that_cannot_be_fixed_is_named_and_the_rest_are_fixed(shuddho, write, tmp_path):
    write({"a.md": OLD, "b.md": b"neccessary \xff", "c.md": OLD})
    (tmp_path / "a.md").chmod(0o444)
    done = shuddho("fix", ".")
    assert [(tmp_path / f"{name}.md").read_bytes() for name in "abc"] == [
        OLD.encode(),
        b"neccessary \xff",
        NEW.encode(),
    ]
    assert "cannot fix a.md: it is read-only" in done.stderr
    assert done.returncode == 2


def test_a_write_that_fails_halfway_leaves_the_old_file(write, tmp_path):
    text = "It is neccessary.\n\n" * 1000
    write({"a.md": text})
    done = subprocess.run(
        ["sh", "-c", 'ulimit -f 4; exec "$@" fix a.md', "sh", *SHUDDHO], cwd=tmp_path, capture_output=True
    )
    assert (done.returncode, [path.read_text() for path in tmp_path.iterdir()]) == (2, [text])


def test_a_file_that_was_saved_meanwhile_is_not_overwritten(write, tmp_path):
    write({"a.md": "newer"})
    with pytest.raises(FileError, match="changed after it was read"):
        rewrite(tmp_path / "a.md", "older", "fixed")
    assert (tmp_path / "a.md").read_text() == "newer"
    with pytest.raises(FileError, match="changed after it was read"), replacing(tmp_path / "a.md") as file:
        file.write(b"fixed")
        write({"a.md": "the newest"})
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the newest"]


def test_the_list_of_changes_has_none_that_was_not_made(shuddho, write, tmp_path):
    write({"a.csv": "text\nIt is neccessary.\n", "log": "old"})
    (tmp_path / "out").mkdir()
    assert shuddho("fix", "a.csv", "--column", "text", "--output", "out", "--changes", "log").returncode == 2
    assert (tmp_path / "log").read_text() == "old"


def test_an_empty_path_is_not_the_current_folder(shuddho, write, tmp_path):
    write({"a.md": "We will recieve it tomorrow.\n"})
    done = shuddho("fix", "")
    assert (done.returncode, "a path is empty" in done.stderr) == (2, True)
    assert "recieve" in (tmp_path / "a.md").read_text()
