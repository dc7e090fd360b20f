import os
import select
import shutil
import signal
import sys
from pathlib import Path

import pytest

from lsp_client import Client, lsp_range, ranges
from shuddho.lsp.process_end import end_of_process

TEXT = "Please close teh door.\n\nThe whale lost its tale there.\n\n"
SLIP, TALE = lsp_range(0, 13, 16), lsp_range(2, 19, 23)
SHOW = "window/showMessage"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.fixture
def client():
    with Client() as client:
        yield client


def open_with(client, model, **options):
    client.initialize(initializationOptions={"model": str(model)}, **options)
    client.open(TEXT)


def children(client):
    tasks = Path(f"/proc/{client.process.pid}/task").iterdir()
    return [int(pid) for task in tasks for pid in (task / "children").read_text().split()]


@on_linux
def test_the_model_follows_delays_no_keystroke_is_replaced_and_ends_with_the_server(client, model):
    open_with(client, model)
    assert ranges(client.pushed()) == [SLIP]
    assert ranges(client.pushed()) == [SLIP, TALE]
    assert "onnxruntime" not in Path(f"/proc/{client.process.pid}/maps").read_text()

    (child,) = children(client)
    os.kill(child, signal.SIGSTOP)
    client.type(4, 0, "He swept the flour again. A smal dog. ")
    small = lsp_range(4, 28, 32)
    assert ranges(client.pushed()) == [SLIP, TALE, small]

    os.kill(child, signal.SIGKILL)
    assert "died" in client.received(SHOW)["params"]["message"]
    assert lsp_range(4, 13, 18) in ranges(client.pushed())

    ended = end_of_process(children(client)[0])
    client.process.kill()
    assert select.select([ended], [], [], 60)[0]
    os.close(ended)


def test_an_editor_that_cannot_refresh_gets_the_model_s_verdicts_in_its_pull(client, model):
    open_with(client, model, pulls=True)
    assert ranges(client.pull()) == [SLIP, TALE]


def test_a_broken_model_is_told_once_and_the_rest_goes_on(client, model, tmp_path):
    (shutil.copytree(model, tmp_path / "copy") / "model.safetensors").unlink()
    open_with(client, tmp_path / "copy", pulls=True)
    assert ranges(client.pull()) == [SLIP]
    client.type(4, 0, "A smal dog. ")
    assert ranges(client.pull()) == [SLIP, lsp_range(4, 2, 6)]
    (shown,) = client.all_received(SHOW)
    assert "has no model.safetensors" in shown["message"]
