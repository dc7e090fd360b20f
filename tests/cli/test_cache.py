import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import spell_engine
from lsp_client import SHUDDHO
from spell_engine.project import cache as caching
from spell_engine.project.cache import Cache, cache_folder

ENGINE = Path(spell_engine.__file__).parent
TEXT = "We recieve mail in colour.\n\nIt is `neccessary` and neccessary.\n"


@pytest.fixture(autouse=True)
def own_cache(home):
    return cache_folder() / "findings.sqlite"


@pytest.fixture
def traced(tmp_path):
    """What a command prints, and whether it needed the engine."""

    def traced(*arguments, **environment):
        command = [sys.executable, "-X", "importtime", "-m", "shuddho", *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=os.environ | environment, capture_output=True, text=True)
        imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
        return done.stdout, not imported.isdisjoint({"numpy", "multiprocessing"})

    return traced


def test_a_second_check_says_the_same_without_the_engine(traced, write, tmp_path, own_cache):
    write({"a.md": TEXT, "b.py": "# সরকারী teh\n", "empty.md": "", "clean.txt": "All is well."})
    first, second = traced("check", "."), traced("check", ".")
    assert ("recieve" in first[0], first[1], second) == (True, True, (first[0], False))
    assert traced("check", ".", "--no-cache") == first
    assert own_cache.parent.stat().st_mode & 0o777 == 0o700
    assert len(list(tmp_path.iterdir())) == 4
    assert traced("fix", "a.md") == ("a.md:3:24: neccessary → necessary\n", False)


def test_nothing_is_kept_of_standard_input_or_with_no_cache(shuddho, write, own_cache):
    write({"a.md": TEXT})
    assert shuddho("check", "-", stdin=TEXT).returncode == shuddho("check", "a.md", "--no-cache").returncode == 1
    assert not own_cache.parent.exists()
    shuddho("check", "-", "a.md", stdin="A secret mesage.")
    assert (b"recieve" in own_cache.read_bytes(), b"mesage" in own_cache.read_bytes()) == (True, False)


def test_the_text_its_kind_and_its_settings_all_count(found, write, tmp_path, home):
    def words(*arguments):
        return [word for _, word in found(*arguments or ["a.md"])]

    write({"a.md": TEXT})
    assert words() == ["recieve", "neccessary"]
    assert words("a.md", "--kind", "python") == []
    saved = (tmp_path / "a.md").stat()
    write({"a.md": TEXT.replace("recieve", "receive")})
    os.utime(tmp_path / "a.md", ns=(saved.st_atime_ns, saved.st_mtime_ns))
    assert words() == ["neccessary"]
    write({"shuddho.toml": 'spelling = "US"'})
    assert words() == ["colour", "neccessary"]
    write({"config/shuddho/words.txt": "neccessary"}, home)
    assert words() == ["colour"]


def test_the_personal_model_counts_and_is_forgotten(found, shuddho, write, own_cache):
    write({"a.txt": "tumi kemno acho", "own/b.txt": "ami bashay jacchi\n\ntumi kemon acho\n\n" * 30})
    before = found("a.txt", "--personal")
    shuddho("learn", "own")
    assert before != found("a.txt", "--personal") == [("a.txt", "kemno")]
    shuddho("learn", "--forget")
    assert not own_cache.exists()


def test_a_change_to_the_code_or_a_rule_file_counts(traced, write, tmp_path_factory):
    copy = tmp_path_factory.mktemp("installed") / ENGINE.name
    shutil.copytree(ENGINE, copy, ignore=shutil.ignore_patterns("bn", "fa", "training"))
    for code in ("bn", "fa"):
        (copy / "languages" / code).symlink_to(ENGINE / "languages" / code)
    write({"a.md": TEXT})

    def check():
        return traced("check", "a.md", PYTHONPATH=str(copy.parent))

    # Code that was saved a moment ago is not trusted to be the code that runs.
    assert any(not check()[1] for _ in range(20))
    with (copy / "languages/en/language.toml").open("a") as rules:
        rules.write("\n")
    assert (check()[1], check()[1]) == (True, False)
    with (copy / "placing.py").open("a") as code:
        code.write("\ndef placed(*_):\n    return []\n")
    assert check() == ("", True)


def test_findings_without_a_language_are_not_kept(shuddho, write, broken_persian):
    write({"a.md": "به دانشکاه رفتم."})
    assert [shuddho("check", ".", "--pack", broken_persian).returncode for _ in range(2)] == [2, 2]


def test_checks_at_once_agree(write, tmp_path):
    write({f"{number}.md": f"{TEXT}\n{number}" for number in range(20)})
    runs = [subprocess.Popen([*SHUDDHO, "check", "."], cwd=tmp_path, stdout=-1, stderr=-1) for _ in range(3)]
    ((output, errors),) = {run.communicate() for run in runs}
    assert (output.count(b">>recieve<<"), errors) == (20, b"")


def test_a_cache_that_cannot_be_used_costs_only_time(shuddho, write, tmp_path, own_cache):
    write({"a.md": TEXT})
    right = shuddho("check", "a.md").stdout
    with closing(sqlite3.connect(own_cache)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        assert (shuddho("check", "a.md").stdout, own_cache.exists()) == (right, True)
    own_cache.unlink()
    full = subprocess.run(["sh", "-c", 'ulimit -f 0; exec "$@" check a.md', "sh", *SHUDDHO], cwd=tmp_path, stdout=-1)
    assert (full.returncode, full.stdout.decode()) == (1, right)
    shutil.rmtree(own_cache.parent)
    own_cache.parent.touch()
    assert shuddho("check", "a.md").stdout == right


def stored(folder, entries):
    with closing(Cache(folder)) as cache:
        for key, value in entries.items():
            cache.put(key, value)


def kept(folder, keys):
    with closing(Cache(folder)) as cache:
        return {key: value for key in keys if (value := cache.get(key)) is not None}


def test_a_folder_that_others_can_write_to_is_not_trusted(own_cache):
    stored(own_cache.parent, {b"key": "value"})
    own_cache.parent.chmod(0o777)
    assert kept(own_cache.parent, [b"key"]) == {}


def test_damage_never_gives_a_wrong_value_and_mends_itself(own_cache):
    chance, entries = random.Random(1), {b"key %d" % number: ["word", number] * 9 for number in range(200)}
    stored(own_cache.parent, entries)
    whole = own_cache.read_bytes()
    for _ in range(150):
        data = bytearray(whole[: chance.choice([len(whole), chance.randrange(1, len(whole))])])
        for _ in range(chance.choice([1, 10, 300])):
            data[chance.randrange(min(len(data), chance.choice([4200, len(data)])))] = chance.randrange(256)
        own_cache.write_bytes(data)
        assert all(entries[key] == value for key, value in kept(own_cache.parent, entries).items())
    own_cache.write_bytes(b"no database" * 1000)
    for _ in range(2):
        stored(own_cache.parent, entries)
    assert kept(own_cache.parent, entries) == entries


def test_the_oldest_entries_make_room(own_cache, monkeypatch):
    monkeypatch.setattr(caching, "MOST_BYTES", 200_000)
    keys = [b"key %d" % number for number in range(100)]
    for key in keys:
        stored(own_cache.parent, {key: "x" * 10_000})
    left = list(kept(own_cache.parent, keys))
    assert (left, len(left) > 5) == (keys[-len(left) :], True)
    assert own_cache.stat().st_size < 220_000
