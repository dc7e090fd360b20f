"""The library, the page's endpoint, and suggestions beside symspellpy. Each runs in a fresh process."""

import json
import sys
import time
import unicodedata
from http.client import HTTPConnection
from itertools import chain
from pathlib import Path

from measuring import print_row, timed
from timing.bench import MEDIUM, SMALL, Bench, Size, number, print_table_head

_PROBE = [sys.executable, Path(__file__).with_name("probe.py")]
_MISSPELLINGS = {"bn": ["typed.tsv"], "en": ["toefl.tsv", "commits.jsonl"], "fa": ["faspell.tsv"]}
_WORDS = 1000
_SHARE_THAT_FITS = 0.97  # of 1 MB, which is the most that a request may hold
_SHARE_OF_SYMSPELL = 1 / 2
_SUGGESTING = {"total_ms": "with loading", "work_ms": "without", "peak_mb": "peak MB"}


def time_library(bench: Bench, sizes: tuple[Size, ...] = (SMALL, MEDIUM)) -> None:
    print_table_head("`Checker().check` on one core, with the import, in ms", "", *(size.name for size in sizes))
    for language in bench.languages:
        for size in sizes:
            bench.times["library", language, size] = _probe(bench, "check", bench.file(language, size))["total_ms"]
        print_row(language, *(number(bench.times["library", language, size]) for size in sizes))


def time_page(bench: Bench) -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))
    from web.page_driver import WebServer

    def post(text: str) -> float:
        connection, body = HTTPConnection("127.0.0.1", server.port), json.dumps({"text": text}, ensure_ascii=False)
        started = time.perf_counter()
        connection.request("POST", "/api/check", body.encode(), {"Content-Type": "application/json"})
        answer = connection.getresponse().read()
        elapsed = time.perf_counter() - started
        assert "findings" in json.loads(answer), answer
        return 1000 * elapsed

    print_table_head("The page's endpoint, in ms", "", "10 kB, the first request", "970 kB", "again, one word added")
    for language in bench.languages:
        with WebServer() as server:
            text = bench.text(language, MEDIUM)
            text = text[: text.rindex("\n", 0, int(len(text) * _SHARE_THAT_FITS))]
            times = [post(one) for one in (bench.text(language, SMALL), text, f"teh {text}")]
        bench.times["the page's endpoint", language, MEDIUM] = times[1]
        print_row(language, *map(number, times))


def time_suggestions(bench: Bench) -> None:
    print_table_head(f"Five suggestions for each of {_WORDS:,} misspellings, in ms", "", *_SUGGESTING.values())
    path = bench.scratch / "misspellings.txt"
    for language in bench.languages:
        path.write_bytes("\n".join(_misspellings(bench.data, language)).encode())
        peer = _probe(bench, "symspell", path, language)
        print_row(f"{language}, symspellpy", *(number(peer[name]) for name in _SUGGESTING))
        for way in ("suggest", "suggest_all"):
            ours, row = _probe(bench, way, path, language), f"{language}, `{way}`"
            cells = (
                bench.judged(f"{row}, {title}", ours[name], _SHARE_OF_SYMSPELL * peer[name])
                for name, title in _SUGGESTING.items()
            )
            print_row(row, *cells)


def _misspellings(data: Path, language: str) -> list[str]:
    def is_one_word(word: str) -> bool:
        return all(unicodedata.category(one)[0] in "LM" and one.isascii() == (language == "en") for one in word)

    listed = chain.from_iterable(_wrong_words(data / language / "dev" / name) for name in _MISSPELLINGS[language])
    words = list(dict.fromkeys(filter(is_one_word, listed)))
    assert len(words) >= _WORDS
    return [words[at * len(words) // _WORDS] for at in range(_WORDS)]


def _wrong_words(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    if path.suffix == ".tsv":
        return [line.partition("\t")[0] for line in lines]
    rows = map(json.loads, lines)
    return [row["text"][one["start"] : one["end"]] for row in rows for one in row["errors"] if one["kind"] == "nonword"]


def _probe(bench: Bench, *arguments: object) -> dict[str, float]:
    return json.loads(timed([*_PROBE, *arguments], bench.scratch)[1])
