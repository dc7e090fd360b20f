"""Try each limit of the commands at its value and just past it, with a cap on memory and time. For Linux.

The exit code is 1 if one is not where docs/limits.md says. server_limits.py has the server's and the page's.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from io import BytesIO
from itertools import islice, product
from multiprocessing import get_context
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from measuring import SHUDDHO, print_header, print_row

MOST_BYTES = 2 << 30  # of address space, for each process
MOST_CPU_SECONDS = 120
SLIP = "We recieve mail.\n\n"  # shuddho:disable-line
CHAT = json.dumps({"participants": [{"name": "A"}], "messages": [{"sender_name": "A", "content": "ami bhalo achi"}]})

Files = dict[str, str | bytes]


class Limit(NamedTuple):
    value: int
    command: str
    """`{}` stands for a word of the length, and a file named `-` is standard input."""

    files: Callable[[int], Files]
    message: str
    """What is printed only past the limit."""


def filled(start: str, length: int, filler: str = " ") -> str:
    return (start + filler * (length // len(filler) + 1))[:length]


def prose(length: int) -> str:
    return filled(SLIP, length, "আমরা ঢাকায় থাকি। The door is open.\n\n")


def words(count: int) -> list[str]:
    return ["zq" + "".join(letters) for letters in islice(product(ascii_lowercase, repeat=5), count)]


def project(name: str, text: str) -> Files:
    return {name: text, "a.txt": SLIP}


def zipped(*sizes: int) -> Files:
    """A chat, and files of white space that bring them to these sizes."""
    data = BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, size in enumerate(sizes, 1):
            with archive.open(f"inbox/a/message_{number}.json", "w", force_zip64=True) as member:
                member.write(CHAT.encode())
                for start in range(len(CHAT), size, 1 << 20):
                    member.write(b" " * min(1 << 20, size - start))
    return {"a.zip": data.getvalue()}


def imports(count: int) -> Files:
    others = {f"{number}.json": "{}" for number in range(count - 1)}
    return project("cspell.json", json.dumps({"import": list(others)})) | others


TOO_LONG = "limit of 20,000,000 characters"
LIMITS = {
    "characters in a file": Limit(20_000_000, "check a.md", lambda n: {"a.md": prose(n)}, TOO_LONG),
    "in standard input": Limit(20_000_000, "fix -", lambda n: {"-": prose(n)}, TOO_LONG),
    "in a text to tag": Limit(20_000_000, "tag a.txt", lambda n: {"a.txt": filled("আমি যাব।", n, " \n")}, TOO_LONG),
    "in a word list": Limit(
        20_000_000, "check a.txt", lambda n: project("shuddho-words.txt", filled("\n".join(words(10**6)), n)), TOO_LONG
    ),
    "in a baseline": Limit(
        20_000_000,
        "check a.txt --baseline b.json",
        lambda n: project("b.json", filled(json.dumps({"format": 1, "findings": [["a", "b", "c"]] * 10**6}), n)),
        TOO_LONG,
    ),
    "in settings": Limit(
        2_000_000,
        "check a.txt",
        lambda n: project("cspell.yaml", filled("words:\n- " + "\n- ".join(words(190_000)), n)),
        "limit of 2,000,000 characters",
    ),
    "in a dictionary's entry": Limit(200, "words add {}", lambda _: {}, "is not a word"),
    "globs": Limit(
        1000,
        "check .",
        lambda n: (
            {f"{word}.txt": SLIP for word in words(1000)}
            | {"shuddho.toml": "".join(f'[[overrides]]\nfiles = ["{one}.*"]\nwords = ["{one}"]\n' for one in words(n))}
        ),
        "limit of 1,000 globs",
    ),
    "stars in a name": Limit(
        4, "check .", lambda n: {"shuddho.toml": f'exclude = ["{"*a" * n}b"]', "a" * 100 + ".txt": SLIP}, "4 stars"
    ),
    "YAML aliases": Limit(
        100,
        "check a.txt",
        lambda n: project("cspell.yaml", f"a: &a {{words: {words(10_000)}}}\noverrides: [{'*a, ' * n}]"),
        "limit of 100 aliases",
    ),
    "files behind one of settings": Limit(100, "check a.txt", imports, "limit of 100 files"),
    "characters in a CSV row": Limit(
        2_000_000, "fix a.csv --column t", lambda n: {"a.csv": f"t,u\n{filled('', n - 2, 'It is open. ')},\n"}, "limit"
    ),
    "cells in a CSV row": Limit(50_000, "fix a.csv --column t", lambda n: {"a.csv": f"t,u\n{'a,' * (n - 1)}"}, "limit"),
    "rows down to the CSV header": Limit(
        50, "fix a.csv --column t", lambda n: {"a.csv": "a,b\n" * (n - 1) + "t,u\n"}, "has no column"
    ),
    "tags in a page for a corpus": Limit(
        100_000, "corpus a.html --language en -o b.txt", lambda n: {"a.html": "<p>The door is open." * n}, "limit"
    ),
    "bytes in a chat": Limit(10**9, "learn a.zip", lambda n: zipped(n, 1000), "limit of 1,000,000,000"),
    "in a zip": Limit(4 * 10**9, "learn a.zip", lambda n: zipped(*[n // 5] * 4, n - n // 5 * 4), "limit of 4,000,"),
}


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))


def save(limit: Limit, size: int, folder: Path) -> None:
    for name, content in ({"-": ""} | limit.files(size)).items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def tried(limit: Limit, size: int) -> tuple[bool, str]:
    """Whether it went as it should, and what it cost."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, errors = Path(scratch, "project"), Path(scratch, "errors")
        (folder / ".git").mkdir(parents=True)
        # Apart, since the command's peak would count the memory of the process that started it.
        saver = get_context("fork").Process(target=save, args=(limit, size, folder))
        saver.start()
        saver.join()
        homes = dict.fromkeys(("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), scratch)
        with (folder / "-").open("rb") as stdin, errors.open("wb") as stderr:
            command = [*SHUDDHO, *limit.command.format("a" * min(size, 1000)).split()]
            streams = {"stdin": stdin, "stdout": subprocess.DEVNULL, "stderr": stderr}
            process = subprocess.Popen(command, cwd=folder, env=os.environ | homes, preexec_fn=cap, **streams)
            _, ending, usage = os.wait4(process.pid, 0)
        status, said = os.waitstatus_to_exitcode(ending), errors.read_text(encoding="utf-8")
    is_right = status in (0, 1) if size <= limit.value else status == 2 and limit.message in said
    cost = f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss // 1024} MB"
    return is_right, cost if is_right else f"WRONG: exit {status}, {cost}: {said[-200:].strip()}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=LIMITS, default=LIMITS, metavar="NAME")
    are_right = []
    print_header("limit", "value", "CPU time and peak memory at it", "just past it")
    for name in parser.parse_args().only:
        limit = LIMITS[name]
        verdicts, costs = zip(tried(limit, limit.value), tried(limit, limit.value + 1), strict=True)
        print_row(name, f"{limit.value:,}", *costs)
        are_right += verdicts
    return int(not all(are_right))


if __name__ == "__main__":
    sys.exit(main())
