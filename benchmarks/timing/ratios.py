"""What the other sections' times say of each language's cost, and of growth."""

from measuring import print_row
from timing.bench import LONG, MEDIUM, START_OF_LONG, Bench, print_table_head

_MOST_PER_WORD = 1.5  # times English
_MOST_GROWTH = 12  # for ten times the text


def print_ratios(bench: Bench) -> None:
    times = bench.times
    others = [language for language in bench.languages if language != "en"]
    rows = [(what, size) for what, language, size in times if language == "en" and size in (MEDIUM, LONG)]
    if rows and others:
        print_table_head("The cost of a word, against English", "", *others)
    for what, size in rows if others else ():
        timed = [language for language in bench.languages if (what, language, size) in times]
        costs = {one: times[what, one, size] / len(bench.text(one, size).split()) for one in timed}
        row = f"{what}, {size.name}"
        cells = (
            bench.judged(f"a word, {one}, {row}", costs[one] / costs["en"], _MOST_PER_WORD) if one in costs else ""
            for one in others
        )
        print_row(row, *cells)

    growth = {
        (what, language): time / times[what, language, START_OF_LONG]
        for (what, language, size), time in times.items()
        if size == LONG and (what, language, START_OF_LONG) in times
    }
    if growth:
        print_table_head("The time for 10 MB, against that for its first 1 MB", "", *bench.languages)
    for what in dict.fromkeys(what for what, _ in growth):
        cells = (
            bench.judged(f"growth, {one}, {what}", growth[what, one], _MOST_GROWTH) if (what, one) in growth else ""
            for one in bench.languages
        )
        print_row(what, *cells)
