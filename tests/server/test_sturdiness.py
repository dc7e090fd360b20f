"""Short forms of `benchmarks/soak.py`, and what becomes of a user's files when the disk is full."""

import sys

import pytest

from server.fuzzing import Fuzz
from server.soaking import EDITORS, Soak
from server.stopping import VICTIMS, WORDS, kill_at_random

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's handles on processes")


@pytest.fixture
def log(tmp_path_factory):
    with (tmp_path_factory.mktemp("log") / "log").open("w+", errors="replace") as file:
        yield file


def logged(log):
    log.seek(0)
    return log.read()


@pytest.mark.parametrize("editor", EDITORS)
def test_a_random_session_ends_in_what_a_fresh_check_finds(start, checker, tmp_path, log, editor):
    soak = Soak(start(stderr=log), tmp_path, editor, documents=6, seed=editor)
    soak.run(500)
    soak.verify(checker)
    assert soak.counts["verified diagnostics"] > 0
    assert logged(log) == ""


def test_spoilt_messages_are_answered_and_break_nothing(start, home, tmp_path, log):
    Fuzz(start(stderr=log), tmp_path, seed=0).run(1000)
    assert "Traceback" not in logged(log)


@on_linux
@pytest.mark.parametrize("victim", VICTIMS)
def test_a_kill_loses_no_word_and_leaves_no_process(start, tmp_path, victim):
    kill_at_random(start(), tmp_path, victim, seed=victim)


@on_linux
@pytest.mark.parametrize("attempt", range(3))
def test_the_server_ends_even_while_its_worker_is_being_started(start, write, tmp_path, attempt):
    write({"a.md": "Close teh door."})
    client = start().initialize(root=tmp_path)
    while not client.children():
        assert client.process.poll() is None
    client.process.stdin.close()
    assert client.process.wait(60) == 1


@on_linux
def test_a_word_that_cannot_be_written_is_refused_and_the_dictionary_stays(start, write, tmp_path):
    import resource

    write({"shuddho-words.txt": WORDS})
    client, uri = start().initialize(pulls=True, root=tmp_path), (tmp_path / "a.md").as_uri()
    client.open("Close teh door.", uri)
    for room in (0, len(WORDS) // 2):
        resource.prlimit(client.process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
        assert "shuddho-words.txt" in client.command("addWord", uri, "teh", "project")["error"]["message"]
        assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"shuddho-words.txt": WORDS}
        assert len(client.pull(uri)) == 1
    resource.prlimit(client.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    assert client.command("addWord", uri, "teh", "project")["result"] is None
    assert client.pull(uri) == []
