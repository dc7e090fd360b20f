"""Run the tests, first installing what they need into `.tools/venv`. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".tools/venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# A file's tests stay together, as they share an editor or a trained pack.
IN_PARALLEL = ("--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile")


def pinned_python() -> list[str]:
    version = (ROOT / ".python-version").read_text().strip()
    if sys.version.startswith(f"{version}."):
        return [sys.executable]
    command = ["py", f"-{version}"] if os.name == "nt" else [f"python{version}"]
    if not shutil.which(command[0]):
        sys.exit(f"The tests need Python {version} on the PATH: onnxruntime has no build for a later one.")
    return command


def install() -> None:
    project, installed = (ROOT / "pyproject.toml").read_bytes(), VENV / "installed-pyproject.toml"
    if installed.exists() and installed.read_bytes() == project:
        return
    subprocess.run([*pinned_python(), "-m", "venv", "--clear", VENV], cwd=ROOT, check=True)
    subprocess.run([PYTHON, "scripts/install_gensim.py"], cwd=ROOT, check=True)
    options = ("--quiet", "--no-compile", "--editable", ".[test]")
    subprocess.run([PYTHON, "-m", "pip", "install", *options], cwd=ROOT, check=True)
    installed.write_bytes(project)


if __name__ == "__main__":
    # The tests start hundreds of processes, each of which would compile all that it imports.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    install()
    sys.exit(subprocess.run([PYTHON, "-m", "pytest", *IN_PARALLEL, *sys.argv[1:]], cwd=ROOT).returncode)
