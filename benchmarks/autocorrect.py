"""Type the test sentences a word at a time, and count what autocorrect mends and spoils, and how long it takes."""

import argparse
import json
import lzma
import re
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from keystrokes import Editor, point
from shuddho import Checker, Finding
from spell_engine.autocorrect import WORD_ENDS, correction
from spell_engine.prose.sections import Paragraph

SLIPS = {"bn": ["comments"], "en": ["commits", "web", "cweb"], "fa": ["nevise", "nevise-dense"]}
TYPED_PARAGRAPHS = 20
WORD_END = re.compile(rf"(?<=\S)[{re.escape(''.join(WORD_ENDS))}]")


def corrections(checker: Checker, text: str, milliseconds: list[float]) -> Iterator[Finding]:
    """Each word is judged as the text stood when it was finished, with the earlier slips still in it."""
    for end in WORD_END.finditer(text + " "):
        started = time.perf_counter()
        found = correction(checker, Paragraph(0, text[: end.end()]), end.start(), end[0])
        milliseconds.append(1000 * (time.perf_counter() - started))
        if found:
            yield found


def with_slips(checker: Checker, path: Path, milliseconds: list[float]) -> None:
    slips = mended = right = 0
    others = []
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        text, errors = row["text"], row["errors"]
        slips += sum(error["kind"] == "nonword" for error in errors)
        meant = {text[: one["start"]] + one["right"] + text[one["end"] :]: one["kind"] for one in errors}
        for found in corrections(checker, text, milliseconds):
            kind = meant.get(text[: found.start] + found.suggestions[0].text + text[found.end :])
            is_marked = any(one["start"] < found.end and found.start < one["end"] for one in errors)
            mended, right = mended + (kind == "nonword"), right + bool(kind)
            others += [] if kind else [(is_marked, found)]
    wrong = sum(is_marked for is_marked, _ in others)
    unmarked = [found for is_marked, found in others if not is_marked and found.code != "orthography"]
    print(f"{path}: {mended / slips:.1%} of {slips} non-words mended; {right} marked errors put right and {wrong} not")
    print(f"    {len(unmarked)} unmarked words changed, orthography aside: {listed(unmarked)}")


def clean(checker: Checker, path: Path, most_words: int, milliseconds: list[float]) -> None:
    words, changes = 0, []
    for line in lzma.decompress(path.read_bytes()).decode().splitlines():
        if words < most_words:
            words += len(line.split())
            changes += corrections(checker, line, milliseconds)
    spelling = [found for found in changes if found.code != "orthography"]
    print(f"{path}: {words:,} words; {1000 * len(changes) / words:.2f} changes per 1,000, ", end="")
    print(f"{1000 * len(spelling) / words:.2f} without orthography: {listed(spelling)}")


def through_the_server(path: Path) -> list[float]:
    """The milliseconds from each word's last key to the answer, as the first paragraphs are typed one by one."""
    milliseconds = []
    with tempfile.TemporaryDirectory() as home:
        editor = Editor(home, is_complete=False)
        editor.send(method="workspace/didChangeConfiguration", params={"settings": {"shuddho": {"autocorrect": True}}})
        editor.open("\n" * 2 * TYPED_PARAGRAPHS, "markdown")
        for number, text in enumerate(lzma.decompress(path.read_bytes()).decode().splitlines()[:TYPED_PARAGRAPHS]):
            for word in re.finditer(r"\S+ ", text):
                editor.type(line := 2 * number, word.start(), word[0][:-1])
                editor.version += 1
                document = {"uri": editor.uri, "version": editor.version}
                change = {"range": point(line, word.end() - 1), "text": " "}
                place = {"position": point(line, word.end())["start"], "options": {"tabSize": 4, "insertSpaces": True}}
                started = time.perf_counter()
                editor.send(
                    method="textDocument/didChange", params={"textDocument": document, "contentChanges": [change]}
                )
                editor.send(
                    method="textDocument/onTypeFormatting", params={"textDocument": document, "ch": " "} | place, id=-2
                )
                while b'"id":-2,"result"' not in editor.receive()[:200]:
                    pass
                milliseconds.append(1000 * (time.perf_counter() - started))
        editor.server.kill()
    return milliseconds


def listed(findings: list[Finding]) -> str:
    return ", ".join(f"{found.word} → {found.suggestions[0].text}" for found in findings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds LANGUAGE/dev")
    parser.add_argument("--lang", nargs="+", choices=SLIPS, default=list(SLIPS))
    parser.add_argument("--words", type=int, default=70_000, help="of clean prose (default: %(default)s)")
    arguments, checker = parser.parse_args(), Checker()
    for language in arguments.lang:
        dev, milliseconds = arguments.data / language / "dev", []
        for name in SLIPS[language]:
            with_slips(checker, dev / f"{name}.jsonl", milliseconds)
        clean(checker, dev / "prose.txt.xz", arguments.words, milliseconds)
        for way, times in (("library", milliseconds), ("server", through_the_server(dev / "prose.txt.xz"))):
            median, *_, slow = statistics.quantiles(times, n=20)[9:]
            print(f"{language}, {way}: {median:.2f} ms at the median, {slow:.2f} ms at the 95th percentile")


if __name__ == "__main__":
    main()
