"""Install gensim, which training needs, for the Python that runs this.

gensim 4.4.0 has wheels only up to Python 3.13, and the C files in its source archive are too old to compile for a later
one. Where there is no wheel, this has Cython write them anew, which needs a C++ compiler.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PIP = (sys.executable, "-m", "pip", "--quiet")
VERSION = "4.4.0"


def has_installed_wheel() -> bool:
    command = (*PIP, "install", "--only-binary=gensim", f"gensim>={VERSION}")
    return subprocess.run(command, capture_output=True).returncode == 0


def fetch_source(folder: Path) -> Path:
    subprocess.run((*PIP, "download", "--no-deps", "--dest", folder, f"gensim=={VERSION}"), check=True)
    shutil.unpack_archive(folder / f"gensim-{VERSION}.tar.gz", folder)
    return folder / f"gensim-{VERSION}"


def mend(source: Path) -> None:
    for generated in [*source.glob("gensim/**/*.c"), *source.glob("gensim/**/*.cpp")]:
        generated.unlink()
    # The archive lacks the Cython source of gensim's Levenshtein index, which word2vec does not use.
    drop_lines(source / "setup.py", "gensim.similarities.fastss")
    drop_lines(source / "gensim/similarities/__init__.py", "from .levenshtein")
    with (source / "setup.cfg").open("a") as settings:
        settings.write(f"\n[build_ext]\nparallel = {os.process_cpu_count()}\n")


def drop_lines(path: Path, holding: str) -> None:
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(line for line in lines if holding.encode() not in line))


if __name__ == "__main__" and not has_installed_wheel():
    with tempfile.TemporaryDirectory() as scratch:
        source = fetch_source(Path(scratch))
        mend(source)
        subprocess.run((*PIP, "install", source), check=True)
