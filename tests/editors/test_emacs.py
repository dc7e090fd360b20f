import json
import shutil
import subprocess
from pathlib import Path

import pytest

from editors.editor_support import BEFORE_SLIP, CLIENTS, FIX, PATIENCE, SLIP, composed, environment

BATCH = ["emacs", "--quick", "--batch"]


def has_emacs():
    is_new = "(kill-emacs (if (< emacs-major-version 29) 1 0))"
    return shutil.which("emacs") and subprocess.run([*BATCH, "--eval", is_new], capture_output=True).returncode == 0


@pytest.mark.skipif(not has_emacs(), reason="needs Emacs 29 or later on the PATH")
def test_open_fix_add_and_leave_other_modes_their_servers(home, write, tmp_path):
    write({"shuddho.toml": "", "note.txt": f"{BEFORE_SLIP}{SLIP} যাই\n\nIt is wierd.\n", "page.html": "<p>Hello</p>"})
    write({"guide.rst": "You will recieve ``seperate`` rooms.\n"})
    scripts = ["--load", CLIENTS / "emacs/shuddho-eglot.el", "--load", Path(__file__).with_name("eglot_session.el")]
    done = subprocess.run(
        [*BATCH, *scripts], cwd=tmp_path, env=environment(home), capture_output=True, timeout=4 * PATIENCE
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    assert json.loads(composed(done.stdout.decode())) == {
        "opened": [SLIP, "wierd"],
        "text": f"{BEFORE_SLIP}{FIX} যাই\n\nIt is wierd.\n",
        "markup": ["recieve"],
        "takes_html": False,
    }
    assert (tmp_path / "shuddho-words.txt").read_text("utf-8").split() == ["wierd"]
