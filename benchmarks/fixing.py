"""Count what `shuddho fix` changes in clean prose, and how many real slips it mends."""

import argparse
import json
import lzma
from pathlib import Path

from shuddho import Checker
from spell_engine.project.fixing import sure_fixes


def clean_prose(checker: Checker, path: Path) -> None:
    """Published text has slips of its own, so each change is printed to be read."""
    text = "\n\n".join(lzma.decompress(path.read_bytes()).decode().splitlines())
    fixes, words = sure_fixes(checker.check(text)), len(text.split())
    print(f"{path}: {len(fixes)} changes in {words:,} words, {1000 * len(fixes) / words:.2f} per 1,000")
    print("   ", ", ".join(f"{finding.word} → {fix}" for finding, fix in fixes))


def slips(checker: Checker, path: Path) -> None:
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    mended = spoilt = total = 0
    for row, findings in zip(rows, checker.check_documents([(row["text"], "plaintext") for row in rows]), strict=True):
        made = {(finding.start, finding.end): fix for finding, fix in sure_fixes(findings)}
        for error in (error for error in row["errors"] if error["kind"] == "nonword"):
            fix = made.get((error["start"], error["end"]))
            total, mended, spoilt = (
                total + 1,
                mended + (fix == error["right"]),
                spoilt + (fix not in (None, error["right"])),
            )
    print(f"{path}: of {total} non-words, {mended / total:.1%} mended and {spoilt} changed to something else")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds LANGUAGE/dev")
    data, checker = parser.parse_args().data, Checker()
    for language in ("bn", "en", "fa"):
        clean_prose(checker, data / language / "dev/prose.txt.xz")
    slips(checker, data / "en/dev/commits.jsonl")


if __name__ == "__main__":
    main()
