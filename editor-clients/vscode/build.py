"""Build the wheel, and the .vsix that carries it. Needs pip, and Node.js 26 or later with npm."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
COPIED = [
    *(HERE / name for name in ("package.json", "README.md", "icon.png")),
    *(ROOT / name for name in ("LICENSE", "NOTICE", "spell_engine/project/settings.schema.json")),
]


def run(program: str, *arguments: str | Path, cwd: Path = HERE) -> None:
    # On Windows npm is npm.cmd, which only `which` finds.
    if not (path := shutil.which(program)):
        sys.exit(f"{program} is not on the PATH")
    if status := subprocess.run([path, *arguments], cwd=cwd).returncode:
        sys.exit(status)


def install_node_modules() -> None:
    installed = HERE / "node_modules/.package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (HERE / "package-lock.json").stat().st_mtime:
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")


def build(vsix: Path) -> None:
    install_node_modules()
    with tempfile.TemporaryDirectory() as name:
        contents = Path(name)
        for file in COPIED:
            shutil.copy(file, contents)
        (contents / ".vscodeignore").touch()
        run("npm", "run", "--silent", "bundle", "--", contents)
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", contents / "wheel", ROOT)
        vsix.parent.mkdir(parents=True, exist_ok=True)
        vsce = HERE / "node_modules/@vscode/vsce/vsce"
        run("node", vsce, "package", "--no-dependencies", "--allow-missing-repository", "--out", vsix, cwd=contents)


if __name__ == "__main__":
    version = json.loads((HERE / "package.json").read_bytes())["version"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vsix", nargs="?", type=Path, default=ROOT / f"dist/shuddho-{version}.vsix")
    build(parser.parse_args().vsix.resolve())
