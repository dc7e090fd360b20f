"""Run the tests, first installing what they need into `.venv`. Arguments go to pytest."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# A file's tests stay together, as they share an editor or a trained pack.
IN_PARALLEL = ("--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile")


def install() -> None:
    project, installed = (ROOT / "pyproject.toml").read_bytes(), VENV / "installed-pyproject.toml"
    if installed.exists() and installed.read_bytes() == project:
        return
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[test]"], cwd=ROOT, check=True)
    installed.write_bytes(project)


if __name__ == "__main__":
    install()
    sys.exit(subprocess.run([PYTHON, "-m", "pytest", *IN_PARALLEL, *sys.argv[1:]], cwd=ROOT).returncode)
