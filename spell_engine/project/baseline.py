"""The findings that a project has accepted for now, so that only new ones fail.

An entry has no line number. It matches the same word on a line with the same text, else anywhere in its file.
"""

import json
import os
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from spell_engine.errors import FileError
from spell_engine.findings import Finding
from spell_engine.project.checking import Result
from spell_engine.project.files import BOM, MAX_CHARACTERS, TOO_LONG, read_text, write_text
from spell_engine.prose.scan import LINE_BREAK

FORMAT = 1
_REACH = 80  # characters on either side of the word, so that an endless line costs no more than another


class Entry(NamedTuple):
    word: str
    line_hash: str


class Baseline:
    def __init__(self, path: Path, *, may_be_missing: bool = False) -> None:
        self._path = path
        self._entries: dict[str, list[Entry]] = defaultdict(list)
        if may_be_missing and not path.exists():
            return
        try:
            table = json.loads(read_text(path).removeprefix(BOM))
            if table["format"] != FORMAT:
                raise FileError(path, f"it has format {table['format']}, and this release reads {FORMAT}")
            for name, *entry in table["findings"]:
                self._entries[str(name)].append(Entry(*map(str, entry)))
        except json.JSONDecodeError as error:
            raise FileError(path, f"line {error.lineno} is not JSON: {error.msg}") from error
        except (KeyError, TypeError, ValueError, RecursionError) as error:
            raise FileError(path, "it is not a baseline") from error

    def new_findings(self, result: Result) -> list[Finding]:
        """Each accepted entry answers for one finding."""
        entries = _entries_of(result)
        unused = Counter(self._entries.get(self._name(result.job.path), ()))
        on_same_line = [_take(unused, entry) for entry in entries]
        words = Counter(entry.word for entry in unused.elements())
        rows = zip(result.findings, entries, on_same_line, strict=True)
        return [finding for finding, entry, is_matched in rows if not (is_matched or _take(words, entry.word))]

    def accept(self, result: Result) -> None:
        self._entries[self._name(result.job.path)] = _entries_of(result)

    def write(self) -> int:
        """Returns the number of entries. Those of files that were not checked stay while the files exist."""
        kept = [name for name in self._entries if name == "-" or os.path.lexists(self._path.parent / name)]
        rows = sorted([name, *entry] for name in kept for entry in self._entries[name])
        lines = ",".join(f"\n    {json.dumps(row, ensure_ascii=False)}" for row in rows)
        head = f'"@generated": "shuddho check --write-baseline",\n  "format": {FORMAT}'
        text = f'{{\n  {head},\n  "findings": [{lines}\n  ]\n}}\n'
        # A name that is not UTF-8 has surrogates, which only an escape can hold.
        text = text.encode(errors="backslashreplace").decode()
        if len(text) > MAX_CHARACTERS:
            raise FileError(self._path, f"with {len(rows):,} findings {TOO_LONG}; exclude the files that have most")
        write_text(self._path, text)
        return len(rows)

    def _name(self, file: Path) -> str:
        return Path(os.path.relpath(file, self._path.parent)).as_posix()


def _entries_of(result: Result) -> list[Entry]:
    return [_entry(finding, result.text) for finding in result.findings]


def _entry(finding: Finding, text: str) -> Entry:
    before = LINE_BREAK.split(text[max(0, finding.start - _REACH) : finding.start])[-1].removeprefix(BOM)
    after = LINE_BREAK.split(text[finding.end : finding.end + _REACH])[0]
    line = " ".join(f"{before}{finding.word}{after}".split())
    return Entry(unicodedata.normalize("NFC", finding.word), f"{crc32(line.encode(errors='replace')):08x}")


def _take(counts: Counter[Any], key: object) -> bool:
    if has_one := counts[key] > 0:
        counts[key] -= 1
    return has_one
