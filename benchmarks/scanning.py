"""Time the scanners alone, in CPU time, on the files in the folders given. Prints a Markdown table."""

import argparse
import random
import statistics
import time
from pathlib import Path

from fuzz_scanners import files_by_kind
from spell_engine.prose import kind_named
from spell_engine.prose.documents import scanned_document
from spell_engine.prose.kinds import NOTEBOOK
from spell_engine.prose.sections import REACH, section_at

LARGEST_FILE = 2_000_000
SAMPLE, LEAST = 2_000_000, 50_000  # bytes of each kind


def rescan_time(text: str, kind: str, chance: random.Random) -> float:
    """Of the sections that a keystroke at a random place reaches."""
    scanner, place = kind_named(kind).scanner, chance.randrange(len(text))
    edited, start, lead_in, spent = f"{text[:place]}x{text[place:]}", 0, "", 0.0
    while start <= place:
        started = time.process_time()
        section = section_at(edited, start, lead_in, scanner)
        spent += (time.process_time() - started) * (start + REACH > place)
        start, lead_in = start + section.length, section.next_lead_in
    return spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="folders of real documents and source code")
    print("| kind | MB | ms for 1 MB | ms for a keystroke |\n| --- | ---: | ---: | ---: |")
    for kind, paths in sorted(files_by_kind(parser.parse_args().folders, LARGEST_FILE).items()):
        chance, texts, size = random.Random(0), [], 0
        for path in chance.sample(paths, len(paths)):
            if size < SAMPLE:
                texts.append(path.read_text(encoding="utf-8", errors="replace"))
                size += path.stat().st_size
        if size >= LEAST and kind != NOTEBOOK:
            started = time.process_time()
            for text in texts:
                scanned_document(text, kind)
            spent = time.process_time() - started
            typed_in = chance.choices(texts, map(len, texts), k=30)
            key = statistics.median(rescan_time(text[:30_000], kind, chance) for text in typed_in)
            print(f"| {kind} | {size / 1e6:.1f} | {1e9 * spent / size:.0f} | {1000 * key:.1f} |", flush=True)


if __name__ == "__main__":
    main()
