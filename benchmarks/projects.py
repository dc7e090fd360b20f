"""Check real projects beside cspell: the findings on them as they are, the time, and injected typos that are caught.

Both get the same files, those that Shuddho's walk takes, with no settings and no cache. NODE_PEERS names a folder in
which `npm install cspell` was run. Comments are found by Pygments, so text that our scanners lose counts as missed.
"""

import argparse
import json
import lzma
import random
import re
import statistics
import tempfile
from collections import Counter
from pathlib import Path

from pygments.lexers import get_lexer_for_filename
from pygments.token import Comment, String

from measuring import SHUDDHO, cspell_command, timed
from spell_engine.project.workspace import Workspace

CODE = (".py", ".js", ".ts", ".rs", ".go", ".java", ".c", ".h", ".cpp", ".sh")
DOCUMENTS = (".md", ".rst")
# The middle one of five plain words in a row is prose, whatever is around them.
PROSE_WORD = re.compile(r"(?<![\w`'\"])[A-Za-z]+ [a-z]+ ([a-z]{3,})(?= [a-z]+ [a-z]+\b)")
EXAMPLE = re.compile(r"(?ms)(```|~~~).*?\1|`[^`\n]*`|>>>[^\n]*|@example.*?\*/")
INDENTED = re.compile(r"(?m)^(?: {3}|\t).*")
KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
TYPOS_PER_PLACE = 0.02
Place = tuple[str, int, int]


def copy_of(projects: list[Path], folder: Path) -> dict[str, str]:
    """The files to check, without the projects' own word lists and settings."""
    workspace = Workspace((), projects, lambda _error: None)
    texts = {}
    for project in projects:
        for path in workspace.files(project):
            try:
                text = path.read_text(encoding="utf-8")
            except UnicodeDecodeError:
                continue
            name = f"{project.name}/{path.relative_to(project).as_posix()}"
            texts[name] = re.sub(r"\[(tool\.)?(codespell|typos)", r"[\1_\2", text)
    save(texts, folder)
    return texts


def save(texts: dict[str, str], folder: Path) -> None:
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def shuddho(folder: Path) -> tuple[float, list[Place]]:
    milliseconds, output = timed([*SHUDDHO, "check", ".", "--format", "json"], folder)
    return milliseconds, [(one["path"], one["line"], one["column"]) for one in json.loads(output)]


def cspell(folder: Path) -> tuple[float, list[Place]]:
    milliseconds, output = timed(cspell_command("**"), folder)
    places = re.findall(r"(?m)^(.+?):(\d+):(\d+)\s+- ", output)
    return milliseconds, [(name, int(line), int(at)) for name, line, at in places]


def prose_words(name: str, text: str) -> list[re.Match]:
    hidden = [match.span() for match in EXAMPLE.finditer(text)]
    if name.endswith(DOCUMENTS):
        spans = [(0, len(text))]
        hidden += [match.span() for match in INDENTED.finditer(text)]
    elif name.endswith(CODE):
        tokens = get_lexer_for_filename(name).get_tokens_unprocessed(text)
        spans = [(at, at + len(token)) for at, kind, token in tokens if kind in Comment or kind in String.Doc]
    else:
        return []
    words = [word for span in spans for word in PROSE_WORD.finditer(text, *span)]
    return [word for word in words if not any(start <= word.start(1) < end for start, end in hidden)]


def slip(word: str, chance: random.Random) -> str:
    """A swapped, lost, doubled or neighbouring letter."""
    at = chance.randrange(len(word) - 1)
    row = next(row for row in KEY_ROWS if word[at] in row)
    neighbour = chance.choice([key for key in row if abs(row.index(key) - row.index(word[at])) == 1])
    middle = chance.choice(
        [word[at + 1] + word[at], word[at + 1], word[at] + word[at : at + 2], neighbour + word[at + 1]]
    )
    return word[:at] + middle + word[at + 2 :]


def with_typos(texts: dict[str, str], real_words: set[str]) -> tuple[dict[str, str], list[Place]]:
    """At most one on a line. A slip that spells another word is not used."""
    chance, changed, places = random.Random(1), {}, []
    for name, text in sorted(texts.items()):
        lines, taken = text.split("\n"), set()
        for word in prose_words(name, text):
            if (
                chance.random() < TYPOS_PER_PLACE
                and (typo := slip(word[1], chance)) not in real_words
                and typo != word[1]
            ):
                line, column = (
                    text.count("\n", 0, word.start(1)),
                    word.start(1) - text.rfind("\n", 0, word.start(1)) - 1,
                )
                if line not in taken:
                    taken.add(line)
                    lines[line] = lines[line][:column] + typo + lines[line][column + len(word[1]) :]
                    places.append((name, line + 1, column + 1))
        changed[name] = "\n".join(lines)
    return changed, places


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path, help="scowl-words.tsv.xz")
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    with lzma.open(arguments.words, "rt", encoding="utf-8") as rows:
        real_words = {word for word, level, _ in (row.split("\t") for row in rows) if int(level) <= 70}
    with tempfile.TemporaryDirectory() as scratch:
        clean, spoilt = Path(scratch, "clean"), Path(scratch, "spoilt")
        texts = copy_of([project.absolute() for project in arguments.projects], clean)
        changed, typos = with_typos(texts, real_words)
        save(changed, spoilt)
        megabytes = sum(len(text.encode()) for text in texts.values()) / 1e6
        print(f"{len(texts):,} files, {megabytes:.1f} MB, {len(typos):,} typos")
        for checker in (shuddho, cspell):
            times, (findings, *_) = zip(*(checker(clean) for _ in range(arguments.runs)), strict=True)
            caught = len(set(checker(spoilt)[1]).intersection(typos)) / len(typos)
            median = statistics.median(times) / 1000
            print(f"{checker.__name__}: {len(findings):,} findings, {median:.1f} s, {caught:.1%} caught")
            print("   ", dict(Counter(name.partition("/")[0] for name, _, _ in findings)))


if __name__ == "__main__":
    main()
