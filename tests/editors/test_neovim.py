import json
import os
import shutil
import subprocess
import sysconfig
import unicodedata
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
HAS_LSP_ENABLE = "if !has('nvim-0.11') | cquit | endif"


@pytest.fixture
def neovim(tmp_path):
    """Runs Neovim with nothing of the user's, and with this environment's `shuddho` first on the PATH."""
    env = os.environ | {f"XDG_{folder}_HOME": str(tmp_path) for folder in ("CONFIG", "DATA", "STATE", "CACHE")}
    env["PATH"] = sysconfig.get_path("scripts") + os.pathsep + env["PATH"]

    def run(*arguments):
        command = ["nvim", "--headless", "--clean", "-n", *arguments]
        return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=240)

    if not shutil.which("nvim") or run("-c", HAS_LSP_ENABLE, "-c", "quit").returncode:
        pytest.skip("needs Neovim 0.11 or later on the PATH")
    return run


def test_open_type_underline_fix(neovim, tmp_path):
    article = shutil.copy(ROOT / "samples/bangla-news.md", tmp_path / "আজকের খবর.md")
    script = Path(__file__).with_name("fix_a_word.lua")
    done = neovim("-l", script, ROOT / "editor-clients/neovim", article, "🎉 আমি পড়ি ঢাকা বিশ্ববিদ্যলায়")
    assert done.returncode == 0, done.stderr
    seen = json.loads(unicodedata.normalize("NFC", done.stdout))
    assert "বিশ্ববিদ্যলায়" in seen["opened"]
    assert seen["typed"] == [*seen["opened"], "বিশ্ববিদ্যলায়"]
    assert seen["fixed_line"] == "🎉 আমি পড়ি ঢাকা বিশ্ববিদ্যালয়"
