"""Print each word of Bangla text with its part of speech, or describe a tagged corpus."""

import argparse
import io
import json
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from shuddho import ShuddhoError
from shuddho.cli.engine import add_pack_argument, use_one_blas_thread
from shuddho.cli.sources import STANDARD_INPUT, has_piped_input
from shuddho.cli.terminal import EXIT_CLEAN

if TYPE_CHECKING:
    from shuddho import Tagger

_LINES_AT_ONCE = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", metavar="PATH", help="a UTF-8 file, or - for standard input")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--tokens", action="store_true", help="take one sentence a line, split at spaces")
    kind.add_argument("--stats", action="store_true", help="describe PATH, which holds word<TAB>tag lines")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="with --stats, write the word-by-tag counts here")
    add_pack_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.csv and not arguments.stats:
        raise ShuddhoError("--csv goes with --stats")
    use_one_blas_thread()
    from shuddho import Tagger

    tagger = Tagger(arguments.packs)
    if arguments.stats:
        _describe_corpus(tagger, arguments.path, arguments.csv)
    elif arguments.tokens:
        _print(_tagged_lines(tagger, _text(arguments.path)))
    else:
        _print((word[:2] for word in sentence) for sentence in tagger.sentences(_text(arguments.path)))
    return EXIT_CLEAN


def _text(name: str | None) -> str:
    from spell_engine.project.files import BOM, read_stream, read_text

    if name is None and not has_piped_input():
        raise ShuddhoError("name a file to tag, or - for standard input")
    if name is None or name == STANDARD_INPUT:
        return read_stream(sys.stdin.buffer, Path(STANDARD_INPUT)).removeprefix(BOM)
    return read_text(Path(name)).removeprefix(BOM)


def _tagged_lines(tagger: Tagger, text: str) -> Iterator[Iterable[tuple[str, str]]]:
    sentences = filter(None, (line[0].split() for line in re.finditer(r"[^\r\n]+", text)))
    while batch := list(islice(sentences, _LINES_AT_ONCE)):
        yield from map(zip, batch, tagger.tag_tokens(batch), strict=True)


def _print(sentences: Iterable[Iterable[tuple[str, str]]]) -> None:
    for sentence in sentences:
        sys.stdout.write("".join([f"{word}\t{tag}\n" for word, tag in sentence]) + "\n")


def _describe_corpus(tagger: Tagger, name: str | None, table: Path | None) -> None:
    from spell_engine.project.files import write_text
    from spell_engine.training.tagger.statistics import CorpusStatistics
    from spell_engine.training.tagger.tagged_files import read_tagged, tagged_sentences

    if name is None or name == STANDARD_INPUT:
        lines = enumerate(io.StringIO(_text(name), newline=None), 1)
        sentences = tagged_sentences(lines, STANDARD_INPUT, tagger.model.rules)
    else:
        sentences = read_tagged(Path(name), tagger.model.rules)
        if table and table.exists() and table.samefile(name):
            raise ShuddhoError(f"--csv would overwrite the corpus {name}: name another file")
    statistics = CorpusStatistics(sentences)
    if table:
        write_text(table, statistics.as_csv())
    print(json.dumps(statistics.summary(), ensure_ascii=False))
