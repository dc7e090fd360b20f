"""The language server beside cspell's, by the referee."""

import subprocess

from measuring import print_row, run_referee
from timing.bench import LONG, MEDIUM, SMALL, START_OF_LONG, Bench, Size, number, print_table_head

_COLUMNS = {
    "cold_start_ms": "cold start",
    "open_ms": "open",
    "keystroke_p50_ms": "keystroke",
    "keystroke_p95_ms": "its 95th percentile",
    "enter_p50_ms": "Enter",
    "menu_p50_ms": "menu",
    "peak_mb": "peak MB",
}
_TYPING_SHARE = {SMALL: 1 / 5, MEDIUM: 1 / 20}
_MOST_MEGABYTES = 200


def time_server(bench: Bench) -> None:
    for size in (SMALL, MEDIUM):
        print_table_head(f"The server on {size.name}, in ms", "", *_COLUMNS.values())
        # cspell underlines no Bangla and all Persian, so its English is the yardstick for every language.
        cspell = _measured(bench, "en", size, "--with", "cspell")
        print_row("cspell, en", *(number(cspell[name]) for name in _COLUMNS))
        _print_rows(bench, size, cspell)


def time_server_on_long_text(bench: Bench) -> None:
    """Without cspell, whose thirty keystrokes would take minutes."""
    for size in (LONG, START_OF_LONG):
        print_table_head(f"The server on {size.name}, in ms", "", *_COLUMNS.values())
        _print_rows(bench, size, None)


def _print_rows(bench: Bench, size: Size, cspell: dict[str, float] | None) -> None:
    for language in bench.languages:
        for mode, options in (("pushed", []), ("pulled", ["--pull"])):
            row = f"{language}, {mode}"
            try:
                ours = _measured(bench, language, size, *options)
            except subprocess.CalledProcessError:
                bench.misses.append(f"server, {row}, {size.name}: the referee failed")
                print_row(row, "MISS: the referee failed, for the reason that it printed")
                continue
            bench.times[f"open, {mode}", language, size] = ours["open_ms"]
            targets = _targets(size, mode, ours, cspell) if cspell else {}
            cells = (
                bench.judged(f"{title}, {row}, {size.name}", ours[name], targets.get(name))
                for name, title in _COLUMNS.items()
            )
            print_row(row, *cells)


def _targets(size: Size, mode: str, ours: dict[str, float], cspell: dict[str, float]) -> dict[str, float]:
    shares = {"cold_start_ms": 1 / 3, "menu_p50_ms": 1 / 10}
    shares |= dict.fromkeys(("keystroke_p50_ms", "enter_p50_ms"), _TYPING_SHARE[size])
    if size == MEDIUM:
        shares["open_ms"] = 1 / 2 if mode == "pushed" else 2
    return {name: share * cspell[name] for name, share in shares.items()} | {
        "keystroke_p95_ms": 3 * ours["keystroke_p50_ms"],
        "peak_mb": min(cspell["peak_mb"] / 3, _MOST_MEGABYTES),
    }


def _measured(bench: Bench, language: str, size: Size, *options: str) -> dict[str, float]:
    path = bench.held_out(language)
    if not size.is_held_out:
        path = bench.scratch / "paragraphs.txt"
        path.write_bytes("\n".join(bench.paragraphs(language, size)).encode())
    return run_referee(bench.referee, "speed", path, "--lang", language, "--kb", str(size.kilobytes), *options)
