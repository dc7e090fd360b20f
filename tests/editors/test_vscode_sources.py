"""What can be tested of the VS Code extension without VS Code."""

import json
import subprocess
import sys

import pytest

from editors.vscode_driver import EXTENSION, has_node


def test_settings_and_kinds_of_file_are_in_step_with_the_package():
    done = subprocess.run([sys.executable, EXTENSION / "generate.py", "--verify"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_lock_file_names_no_registry():
    packages = json.loads((EXTENSION / "package-lock.json").read_bytes())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []


@pytest.mark.skipif(not has_node(), reason="needs npm and Node.js 26 or later on the PATH")
def test_finding_and_installing_the_server():
    done = subprocess.run(["npm", "test"], cwd=EXTENSION, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stdout + done.stderr
