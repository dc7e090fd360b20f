"""`check` beside cspell's command, and `fix`."""

import statistics
import tempfile
from pathlib import Path

from measuring import SHUDDHO, cspell_command, print_row, timed
from projects import copy_of
from timing.bench import LONG, MEDIUM, SIZES, SMALL, Bench, Size, number, print_table_head

_COLUMNS = ("cspell", "first run", "again, one paragraph changed", "again, nothing changed")
_SHARE_OF_CSPELL = {SMALL: 1 / 4, LONG: 1 / 2}
_SHARE_OF_FIRST_RUN = 1 / 10
_CHANGES = ("We recieve it.", "Close teh door.", "It is neccessary.")  # shuddho:disable-line


def time_check(bench: Bench) -> None:
    print_table_head("`check`, in ms. cspell reads the English text.", "", *_COLUMNS)
    for size in SIZES:
        runs = 3 if size == SMALL else 1
        name = bench.file("en", size).name
        cspell = statistics.median(timed(cspell_command(name), bench.scratch)[0] for _ in range(runs))
        for language in bench.languages:
            path, share = bench.file(language, size), _SHARE_OF_CSPELL.get(size)
            row = f"{language}, {size.name}"
            first = _print_check(bench, row, path.name, bench.scratch, [path], cspell, share, runs, size == LONG)
            bench.times["check", language, size] = first
    tree = bench.scratch / "tree"
    texts = copy_of(bench.trees, tree)
    documents = sorted(name for name in texts if name.endswith((".md", ".rst")))
    changed = [tree / documents[len(documents) * part // 4] for part in (1, 2, 3)]
    row = f"{len(texts):,} files of source, {sum(len(text.encode()) for text in texts.values()) / 1e6:.1f} MB"
    _print_check(bench, row, ".", tree, changed, timed(cspell_command("**"), tree)[0], 1 / 2, 1, True)


def _print_check(
    bench: Bench,
    row: str,
    name: str,
    folder: Path,
    to_change: list[Path],
    cspell: float,
    share: float | None,
    runs: int,
    judges_again: bool,
) -> float:
    """Returns the time of a first run. Each of the files `to_change` gets a new slip in turn."""
    command = [*SHUDDHO, "check", name]
    firsts, changed = [timed(command, folder)[0] for _ in range(runs - 1)], []
    with tempfile.TemporaryDirectory() as home:
        elapsed, output = timed(command, folder, Path(home))
        first = statistics.median([*firsts, elapsed])
        unchanged, same_output = timed(command, folder, Path(home))
        assert same_output == output
        for path, slip in zip(to_change, _CHANGES, strict=False):
            text = path.read_bytes()
            middle = text.find(b"\n\n", len(text) // 2) + 1
            path.write_bytes(text[:middle] + f"\n{slip}\n".encode() + text[middle:])
            changed.append(timed(command, folder, Path(home))[0])
    again = first * _SHARE_OF_FIRST_RUN if judges_again else None
    print_row(
        row,
        number(cspell),
        bench.judged(f"check, {row}", first, share and share * cspell),
        bench.judged(f"check again, {row}", statistics.median(changed), again),
        number(unchanged),
    )
    return first


def time_fix(bench: Bench, sizes: tuple[Size, ...] = (SMALL, MEDIUM)) -> None:
    print_table_head("`fix` in place, with an empty cache, in ms", "", *(size.name for size in sizes))
    for language in bench.languages:
        for size in sizes:
            bench.times["fix", language, size] = timed([*SHUDDHO, "fix", bench.file(language, size)], bench.scratch)[0]
        print_row(language, *(number(bench.times["fix", language, size]) for size in sizes))
