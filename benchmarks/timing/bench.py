"""The texts that are timed, the times so far, and the misses."""

import lzma
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from measuring import print_header


class Size(NamedTuple):
    name: str
    kilobytes: int
    is_held_out: bool


SMALL, MEDIUM = Size("10 kB", 10, True), Size("1 MB", 1000, True)
# The held-out prose is 1.2 to 1.4 MB long. Growth is measured from the start of the long text, which is like the rest.
LONG, START_OF_LONG = Size("10 MB", 10_000, False), Size("its first 1 MB", 1000, False)
SIZES = (SMALL, MEDIUM, LONG, START_OF_LONG)

# Of LANGUAGE/corpus, which the packs were trained on: modern running prose.
_LONG_SOURCES = {
    "bn": ("modern-wikipedia-*", "modern-news-*", "modern-tico19*"),
    "en": ("nonfiction-oanc-*", "textbook-*", "fiction-*", "encyclopaedic-wikipedia-1*"),
    "fa": ("encyclopedia-*", "news-*", "law-*", "debates-*", "mixed-*", "blog-*"),
}
_RUN = 20  # paragraphs from each source in turn


class Bench:
    def __init__(self, referee: Path, data: Path, languages: list[str], trees: list[Path], scratch: Path) -> None:
        self.referee, self.data, self.languages, self.trees, self.scratch = referee, data, languages, trees, scratch
        self.times: dict[tuple[str, str, Size], float] = {}
        """By interface, language and size, for the tables of ratios."""

        self.misses: list[str] = []
        self.paragraphs = cache(self._paragraphs)

    def held_out(self, language: str) -> Path:
        return self.data / language / "dev/prose.txt.xz"

    def text(self, language: str, size: Size) -> str:
        return "".join(f"{paragraph}\n\n" for paragraph in self.paragraphs(language, size))

    def file(self, language: str, size: Size) -> Path:
        """Written afresh."""
        path = self.scratch / f"{language}.md"
        path.write_bytes(self.text(language, size).encode())
        return path

    def judged(self, what: str, value: float, target: float | None) -> str:
        """As a cell of a table, with the target that it misses."""
        if target is None or value <= target:
            return number(value)
        self.misses.append(f"{what}: {number(value)}, against {number(target)}")
        return f"{number(value)} MISS ({number(target)})"

    def _paragraphs(self, language: str, size: Size) -> list[str]:
        paragraphs: dict[str, None] = {}
        length = 0
        for line in _lines(self.held_out(language)) if size.is_held_out else self._mixed(language):
            if line not in paragraphs:
                paragraphs[line] = None
                length += len(line.encode()) + 2
                if length >= 1000 * size.kilobytes:
                    return list(paragraphs)
        raise SystemExit(f"{self.data / language} has less than {size.name} of prose")

    def _mixed(self, language: str) -> Iterator[str]:
        corpus = self.data / language / "corpus"
        runs = [_runs(_lines(file)) for name in _LONG_SOURCES[language] for file in sorted(corpus.glob(name))]
        lines = chain.from_iterable(chain.from_iterable(zip_longest(*runs, fillvalue=[])))
        # Another start might open a block of Markdown, and hide what follows.
        return (line for line in lines if line[:1].isalpha())


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 2 else f"{value:.2f}"


def print_table_head(title: str, *names: str) -> None:
    print(f"\n{title}\n")
    print_header(*names)


def _runs(lines: Iterator[str]) -> Iterator[list[str]]:
    return iter(lambda: list(islice(lines, _RUN)), [])


def _lines(path: Path) -> Iterator[str]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        yield from (line.rstrip("\n") for line in lines)
