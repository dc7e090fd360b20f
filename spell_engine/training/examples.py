"""Text with its errors marked: what `corrupt` writes, `eval` scores on and the rankers learn from."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator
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


class Change(NamedTuple):
    """What to type in the place of a span of clean text."""

    start: int
    end: int
    typed: str
    kind: str


def with_changes(line: str, changes: Iterable[Change]) -> Example:
    text, errors, done = "", [], 0
    for start, end, typed, kind in sorted(changes):
        if start < done:
            continue  # Its word has been run into the one before.
        text += line[done:start]
        errors.append(Error(len(text), len(text) + len(typed), line[start:end], kind))
        text, done = text + typed, end
    return Example(text + line[done:], tuple(errors))


def lone_word(wrong: str, right: str) -> Example:
    return Example(wrong, (Error(0, len(wrong), right),))


def read_examples(path: Path) -> Iterator[Example]:
    """Sentences from `.jsonl` or `.csv`, pairs of wrong and right words from `.tsv`, or else clean text."""
    suffix = Path(path.name.lower().removesuffix(".xz")).suffix
    parse, expected = _FORMATS.get(suffix, (Example, ""))
    for number, line in numbered_lines(path):
        try:
            example = parse(line)
            if example and not all(0 <= error.start <= error.end <= len(example.text) for error in example.errors):
                raise ShuddhoError(f"{path}:{number}: an error's start and end lie outside its text")
        except (ValueError, KeyError, TypeError, csv.Error) as error:
            raise ShuddhoError(f"{path}:{number}: expected {expected}") from error
        if example:
            yield example


def _from_json(line: str) -> Example:
    row = json.loads(line)
    errors = [Error(one["start"], one["end"], one["right"], one.get("kind", "word")) for one in row["errors"]]
    if not isinstance(row["text"], str) or any(list(map(type, one)) != [int, int, str, str] for one in errors):
        raise TypeError
    return Example(row["text"], tuple(errors))


def _from_csv(line: str) -> Example | None:
    text, start, end, right, kind = cells = next(csv.reader([line]))
    if not any(cells) or tuple(cell.strip().lower() for cell in cells) == CSV_COLUMNS:
        return None
    errors = (Error(int(start), int(end), _from_cell(right), kind.strip()),) if any(cells[1:]) else ()
    return Example(_from_cell(text), errors)


def _from_tsv(line: str) -> Example | None:
    wrong, right, *_ = (cell.strip() for cell in next(csv.reader([line], delimiter="\t")))
    if not wrong or not right or (wrong.lower(), right.lower()) == ("right", "wrong"):
        raise ValueError
    return None if (wrong.lower(), right.lower()) == ("wrong", "right") else lone_word(wrong, right)


_JSON_LINES = (_from_json, 'an object with "text" and "errors", each with whole numbers "start" and "end", and "right"')
_FORMATS: dict[str, tuple[Callable[[str], Example | None], str]] = {
    ".jsonl": _JSON_LINES,
    ".json": _JSON_LINES,
    ".csv": (_from_csv, f"the comma-separated cells {','.join(CSV_COLUMNS)}, with whole numbers for start and end"),
    ".tsv": (_from_tsv, "a wrong word, a tab and the right word"),
}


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
        writer.writerow([to_cell(text), start, end, to_cell(right), kind])


_ESCAPED = ("=", "+", "-", "@", "\t", "'")


def to_cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking the text for a formula."""
    return "'" + text if text.startswith(_ESCAPED) else text


def _from_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_ESCAPED) else cell
