"""The diagnostics of files that are not open."""

import asyncio
import os
import select
import signal
import sys
import time
from pathlib import Path

import pytest

from lsp_client import PUBLISH, lsp_range, ranges
from shuddho.limits import MAX_CLOSED_FILE_DIAGNOSTICS
from shuddho.lsp.portable_watching import PortableWatching
from shuddho.lsp.process_end import end_of_process

ONE, TWO, CLEAN = "Close teh door.\n", "Close teh door. We recieve mail.\n", "Close the door.\n"
PULL_ALL = "workspace/diagnostic"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def test_closed_files_are_pushed_and_follow_the_disk(start, write, tmp_path):
    skipped = {"node_modules/a.md": ONE, "build/a.md": ONE, "a.min.js": "// " + ONE, "binary.txt": b"teh\0"}
    write({"a.md": "\ufeff" + ONE, "src/b.py": "# " + TWO, ".gitignore": "build/\n"} | skipped)
    a, b = tmp_path / "a.md", tmp_path / "src/b.py"
    client = start()
    client.answers["window/workDoneProgress/create"] = None
    client.initialize(root=tmp_path, can={"window": {"workDoneProgress": True}}).until_shown({a: 1, b: 2})
    assert ranges(client.shown[a.as_uri()]) == [lsp_range(0, 6, 9)]
    assert [client.received("$/progress")["params"]["value"]["kind"] for _ in range(3)] == ["begin", "report", "end"]

    write({"a.md": TWO, "new/deep/c.md": ONE})
    client.until_shown({a: 2, b: 2, tmp_path / "new/deep/c.md": 1})
    (tmp_path / "new").rename(tmp_path / "old")
    b.unlink()
    client.until_shown({a: 2, tmp_path / "old/deep/c.md": 1})
    write({"old/deep/c.md": TWO})
    client.until_shown({a: 2, tmp_path / "old/deep/c.md": 2})
    write({".gitignore": "old/\n"})
    client.until_shown({a: 2, tmp_path / "build/a.md": 1})
    write({"shuddho-words.txt": "teh\n"})
    client.until_shown({a: 1})
    write({"shuddho.toml": "workspace = false"})
    client.until_shown({})
    assert client.command("checkWorkspace")["result"] is None
    assert list(client.shown) == [a.as_uri()]
    assert client.all_received("window/showMessage") == []


def test_an_open_buffer_wins_however_its_uri_is_spelt(start, write, tmp_path):
    write({"a+b.md": TWO})
    path, spelt = tmp_path / "a+b.md", f"{tmp_path.as_uri()}/a+b%2emd"
    client = start().initialize(root=tmp_path)
    client.until_shown({path: 2})
    client.open(ONE, spelt)
    client.until_shown({spelt: 1})
    write({path: 3 * ONE})
    client.command("checkWorkspace")
    assert list(client.shown) == [spelt]
    client.close(spelt)
    client.until_shown({path: 3})


@pytest.mark.parametrize("name", ["Neovim", "an editor that pulls only open documents"])
def test_pushes_are_withdrawn_when_a_pulling_editor_opens_the_file(start, write, tmp_path, name):
    write({"a.md": TWO})
    path = tmp_path / "a.md"
    client = start().initialize(pulls=True, root=tmp_path, clientInfo={"name": name})
    assert client.capabilities["diagnosticProvider"]["workspaceDiagnostics"] == (name != "Neovim")
    client.until_shown({path: 2})
    client.open(ONE, path.as_uri())
    assert (len(client.pull(path.as_uri())), client.shown) == (1, {})
    client.close(path.as_uri())
    client.until_shown({path: 2})


def test_a_workspace_pull_reports_only_what_has_changed(start, write, tmp_path):
    def pull(previous):
        ids = [{"uri": one["uri"], "value": one["resultId"]} for one in previous]
        return sorted(client.result(PULL_ALL, {"previousResultIds": ids})["items"], key=lambda one: one["uri"])

    write({"a.md": ONE, "b.md": TWO, "c.md": CLEAN})
    client = start().initialize(pulls=True, refreshes=True, root=tmp_path)
    first = pull([])
    assert [(one["kind"], len(one["items"])) for one in first] == [("full", 1), ("full", 2)]
    write({"b.md": CLEAN})
    client.received("workspace/diagnostic/refresh")
    assert [(one["kind"], one.get("items")) for one in pull(first)] == [("unchanged", None), ("full", [])]
    assert client.all_received(PUBLISH) == []


def test_an_editor_that_polls_gets_partial_results_and_is_kept_waiting_for_news(start, write, tmp_path):
    def ask(token, previous=()):
        ids = [{"uri": one["uri"], "value": one["resultId"]} for one in previous]
        return client.ask(PULL_ALL, {"previousResultIds": ids, "partialResultToken": token})

    def reports(token, request):
        assert client.answer(request)["result"] == {"items": []}
        values = [one["value"] for one in client.all_received("$/progress") if one["token"] == token]
        return [report for value in values for report in value["items"]]

    write({"a.md": ONE})
    uri = (tmp_path / "a.md").as_uri()
    client = start().initialize(pulls=True, refreshes=True, root=tmp_path)
    first = reports(1, ask(1))
    assert [one["kind"] for one in reports(2, ask(2, first))] == ["unchanged"]
    waiting = ask(3, first)
    client.open(TWO, uri)
    assert len(client.pull(uri)) == 2
    assert not any(message.get("id") == waiting for message in client.unclaimed)
    client.close(uri)
    assert reports(3, waiting) == first


def test_folders_come_and_go_and_a_home_folder_is_left_alone(start, write, tmp_path, home):
    write({"one/a.md": ONE, "two/a.md": TWO, home / "a.md": ONE})
    one, two, wide = ({"uri": path.as_uri(), "name": ""} for path in (tmp_path / "one", tmp_path / "two", home))
    client = start().initialize(workspaceFolders=[one, wide])
    client.until_shown({tmp_path / "one/a.md": 1})
    client.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": [two], "removed": [one]}})
    client.command("checkWorkspace")
    assert list(client.shown) == [(tmp_path / "two/a.md").as_uri()]


def test_files_that_cannot_be_checked_or_shown_whole_are_named(start, write, tmp_path):
    write({"a.txt": b"caf\xe9", "b.ipynb": "{", "c.md": f"{ONE}\n" * (MAX_CLOSED_FILE_DIAGNOSTICS + 1)})
    client = start().initialize(root=tmp_path)
    client.command("checkWorkspace")
    assert len(client.shown[(tmp_path / "c.md").as_uri()]) == MAX_CLOSED_FILE_DIAGNOSTICS
    logged = sorted(one["message"] for one in client.all_received("window/logMessage"))
    assert [Path(message.split()[0]).name for message in logged] == ["a.txt", "b.ipynb", "c.md"]
    assert len(client.all_received("window/showMessage")) == 1


@on_linux
def test_the_worker_is_meek_is_replaced_if_it_dies_and_ends_with_the_server(start, write, tmp_path):
    write({"a.md": ONE})
    client = start().initialize(root=tmp_path)
    client.until_shown({tmp_path / "a.md": 1})
    (worker,) = client.children()
    assert os.getpriority(os.PRIO_PROCESS, worker) == 19
    os.kill(worker, signal.SIGKILL)
    write({"a.md": TWO})
    client.until_shown({tmp_path / "a.md": 2})
    assert len(client.all_received("window/showMessage")) == 1
    ended = end_of_process(client.children()[0])
    client.process.kill()
    assert select.select([ended], [], [], 60)[0]
    os.close(ended)


def test_the_watcher_of_other_systems_tells_only_of_the_folders_that_it_was_given(write, tmp_path):
    async def watch():
        watcher = PortableWatching(changed.update, pytest.fail, is_tree=True)
        watcher.add(tmp_path)
        watcher.add(tmp_path / "in")
        give_up = time.monotonic() + 60
        while not changed and time.monotonic() < give_up:
            write(files)
            await asyncio.sleep(0.6)

    changed, files = set(), {"out/a.md": "", "in/a.md": ""}
    write(files)
    asyncio.run(watch())
    assert changed == {tmp_path / "in/a.md"}
