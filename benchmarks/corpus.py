"""Measure `shuddho corpus`: its speed and memory on each kind of source, and what its language filter keeps."""

import argparse
import bz2
import os
import subprocess
import sys
import tarfile
import threading
from functools import partial
from html import escape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from spell_engine.training.corpus.sentences import is_clean, sentences_in
from spell_engine.training.corpus.sieve import Fate, Sieve, language_named
from spell_engine.training.files import lines

LINES_A_PAGE = 50


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def write_sources(text: list[str], folder: Path) -> None:
    """The same lines as plain text, a Leipzig archive, a dump and a site."""
    (folder / "plain.txt").write_text("\n".join(text), "utf-8")
    (folder / "x-sentences.txt").write_text("".join(f"{n}\t{line}\n" for n, line in enumerate(text, 1)), "utf-8")
    with tarfile.open(folder / "leipzig.tar.gz", "w:gz") as archive:
        archive.add(folder / "x-sentences.txt", "x-sentences.txt")
    with bz2.open(folder / "dump.xml.bz2", "wt", encoding="utf-8") as dump:
        dump.write("<mediawiki>")
        for start in range(0, len(text), LINES_A_PAGE):
            page = text[start : start + LINES_A_PAGE]
            article = "\n\n".join("[[{}]]{}{}<ref>{{{{cite|a=b}}}}</ref>".format(*one.partition(" ")) for one in page)
            dump.write(f"<page><ns>0</ns><revision><text>{escape(article)}</text></revision></page>")
            link = f'<nav><a href="{start + LINES_A_PAGE}.html">next</a></nav>'
            (folder / f"{start}.html").write_text(link + "".join(f"<p>{escape(one)}" for one in page), "utf-8")
        dump.write("</mediawiki>")


def measure(source: str, code: str, output: Path) -> None:
    """In a process of its own, start-up included."""
    command = ["corpus", source, "--language", code, "--output", str(output), "--delay", "0", "--max-pages", "999999"]
    with subprocess.Popen([sys.executable, "-m", "shuddho", *command], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"shuddho corpus failed on {source}")
    words, seconds = sum(len(line.split()) for line in lines(output)), usage.ru_utime + usage.ru_stime
    print(
        f"{source.rpartition('/')[2]}: {words:,} words kept, {words / seconds:,.0f} a second of processor time, "
        f"{usage.ru_maxrss / 1000:.0f} MB"
    )


def speed(path: Path, code: str, most_lines: int, others: list[str]) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_sources(list(islice(lines(path), most_lines)), folder)
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=name)) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            made = [str(folder / one) for one in ("plain.txt", "leipzig.tar.gz", "dump.xml.bz2")]
            for number, source in enumerate([*made, f"http://127.0.0.1:{server.server_port}/0.html", *others]):
                measure(source, code, folder / f"out-{number}.txt")
            server.shutdown()


def kept(path: Path, code: str, most_lines: int) -> None:
    text = [one for line in islice(lines(path), most_lines) for one in sentences_in(line) if is_clean(one)]
    fates = Sieve(language_named(code)).fates(text)
    new, other = fates.count(Fate.NEW), fates.count(Fate.OTHER_LANGUAGE)
    print(f"{path}: of {new + other:,} sentences in the script, {new / (new + other):.1%} are taken for {code}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", help="bn, en or fa")
    parser.add_argument("text", type=Path, help="a paragraph or a sentence a line, plain or .xz")
    parser.add_argument("--lines", type=int, default=50_000, help="how many of them to use")
    parser.add_argument("--also", nargs="*", default=[], metavar="FILE", help="real archives or dumps to time")
    parser.add_argument("--kept", action="store_true", help="measure the language filter, and not the speed")
    arguments = parser.parse_args()
    if arguments.kept:
        kept(arguments.text, arguments.language, arguments.lines)
    else:
        speed(arguments.text, arguments.language, arguments.lines, arguments.also)


if __name__ == "__main__":
    main()
