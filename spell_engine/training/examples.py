"""Text with its errors marked: what `corrupt` writes, `eval` scores on and the rankers learn from."""

import csv
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TextIO

from spell_engine.errors import ShuddhoError
from spell_engine.training.files import numbered_lines

CSV_COLUMNS = ("text", "start", "end", "right", "kind")


class Error(NamedTuple):
    start: int
    end: int
    right: str
    kind: str = "word"


class Example(NamedTuple):
    text: str
    errors: tuple[Error, ...] = ()


def lone_word(wrong: str, right: str) -> Example:
    return Example(wrong, (Error(0, len(wrong), right),))


def read_examples(path: Path) -> Iterator[Example]:
    """Sentences from `.jsonl` or `.csv`, pairs of wrong and right words from `.tsv`, or else clean text."""
    suffix = Path(path.name.lower().removesuffix(".xz")).suffix
    for number, line in numbered_lines(path):
        try:
            if suffix == ".jsonl":
                row = json.loads(line)
                errors = [(one["start"], one["end"], one["right"], one.get("kind", "word")) for one in row["errors"]]
                yield _checked(row["text"], errors)
            elif suffix == ".csv":
                text, start, end, right, kind = cells = next(csv.reader([line]))
                if tuple(cell.lower() for cell in cells) != CSV_COLUMNS:
                    yield _checked(_from_cell(text), [(int(start), int(end), _from_cell(right), kind)] if start else [])
            elif suffix == ".tsv":
                wrong, right, *_ = line.split("\t")
                yield lone_word(wrong.strip(), right.strip())
            else:
                yield Example(line)
        except (ValueError, KeyError, TypeError, csv.Error) as error:
            expected = {
                ".jsonl": 'an object with "text" and "errors", each with a "start" and "end" in it, and "right"',
                ".csv": f"the comma-separated cells {','.join(CSV_COLUMNS)}",
                ".tsv": "a wrong word, a tab and the right word",
            }
            raise ShuddhoError(f"{path}:{number}: expected {expected[suffix]}") from error


def _checked(text: str, errors: list[tuple[int, int, str, str]]) -> Example:
    if not isinstance(text, str) or not all(
        0 <= start <= end <= len(text) and isinstance(right, str) for start, end, right, _ in errors
    ):
        raise ValueError("an error lies outside its text")
    return Example(text, tuple(Error(*error) for error in errors))


def write_jsonl(examples: Iterable[Example], file: TextIO) -> None:
    for text, errors in examples:
        print(
            json.dumps({"text": text, "errors": [error._asdict() for error in errors]}, ensure_ascii=False), file=file
        )


def write_csv(examples: Iterable[Example], file: TextIO) -> None:
    """A row for each example, which has one error at most."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(CSV_COLUMNS)
    for text, errors in examples:
        start, end, right, kind = errors[0] if errors else ("", "", "", "")
        writer.writerow([_to_cell(text), start, end, _to_cell(right), kind])


_ESCAPED = ("=", "+", "-", "@", "\t", "'")


def _to_cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking the text for a formula."""
    return "'" + text if text.startswith(_ESCAPED) else text


def _from_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_ESCAPED) else cell
