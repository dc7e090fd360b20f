import os
import subprocess

import pytest

from lsp_client import SHUDDHO


@pytest.fixture
def shuddho(tmp_path):
    """Runs the command in `tmp_path`, on pipes that Python takes for a Windows code page."""

    def run(*arguments, stdin=""):
        env = os.environ | {"PYTHONIOENCODING": "cp1252"}
        command = [*SHUDDHO, *arguments]
        return subprocess.run(command, input=stdin, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")

    return run
