"""A Jupyter notebook on disk: the text of its cells, and where that text stands in the JSON."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import Any

from spell_engine.errors import ShuddhoError
from spell_engine.findings import Finding
from spell_engine.prose.kinds import cell_kind
from spell_engine.prose.scan import pattern
from spell_engine.prose.sections import Outline, outline_of

_TOKEN = r'("(?:[^"\\]++|\\.)*+")(\s*+:)?|[{}\[\]]'
_ESCAPE = r"\\(?:u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|u\w{4}|.)"
_OTHER_LANGUAGE_MAGIC = r"\s*+%%(?!time|capture|prun|debug)(\w++)"  # %%bash, %%html, %%writefile
_CELL_GAP = "\n\n"


class NotebookError(ShuddhoError):
    """The file is not a notebook."""


class Notebook:
    """`text` is the cells, one after another. Their outputs are not read."""

    def __init__(self, source: str, *, identifiers: bool = False) -> None:
        self._source = source
        self._starts: list[int] = []  # of the runs of `text` that stand letter for letter in the source
        self._source_starts: list[int] = []
        self.outline = Outline([], [], set())
        cells, language = _parsed(source)
        texts, length = [], 0
        for cell, strings in zip(cells, _source_strings(source, len(cells)), strict=True):
            start, lines = length, []
            for string in strings:
                self._note_runs(string, length)
                lines.append(json.loads(string[0]))
                length += len(lines[-1])
            texts.append("".join(lines))
            length += len(_CELL_GAP)
            if kind := cell_kind(_language_of(cell, texts[-1], language)):
                self.outline.add(outline_of(texts[-1], kind.scanner_for(identifiers=identifiers)), start)
        self.text = _CELL_GAP.join(texts)

    def in_source(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        """With the offsets of the JSON, and fixes that can be written into it."""
        for finding in findings:
            start, end = self._source_offset(finding.start), self._source_offset(finding.end - 1, is_end=True)
            written = self._source[start:end]
            # A word that is cut between two strings has no one place.
            if '"' not in written:
                is_ascii_only = written.isascii() and not finding.word.isascii()
                fixes = [
                    one._replace(text=json.dumps(one.text, ensure_ascii=is_ascii_only)[1:-1])
                    for one in finding.suggestions
                ]
                yield finding._replace(start=start, end=end, suggestions=tuple(fixes))

    def _note_runs(self, string: re.Match[str], start: int) -> None:
        source_start = string.start() + 1
        self._starts.append(start)
        self._source_starts.append(source_start)
        for escape in pattern(_ESCAPE).finditer(self._source, source_start, string.end()):
            start += escape.start() - source_start + 1
            source_start = escape.end()
            self._starts.append(start)
            self._source_starts.append(source_start)

    def _source_offset(self, offset: int, is_end: bool = False) -> int:
        """Where the letter at `offset` starts, or ends."""
        run = bisect_right(self._starts, offset) - 1
        start = self._source_starts[run] + offset - self._starts[run]
        if not is_end:
            return start
        escape = pattern(_ESCAPE).match(self._source, start)
        return escape.end() if escape else start + 1


def _language_of(cell: dict[str, Any], text: str, notebook_language: str) -> str:
    if cell.get("cell_type") != "code":
        return "markdown" if cell.get("cell_type") == "markdown" else ""
    magic = pattern(_OTHER_LANGUAGE_MAGIC).match(text)
    return magic[1] if magic else notebook_language


def _parsed(source: str) -> tuple[list[dict[str, Any]], str]:
    try:
        notebook = json.loads(source.removeprefix("\ufeff").strip() or '{"cells": []}')
        cells, metadata = notebook["cells"], notebook.get("metadata", {})
        language = metadata.get("language_info", {}).get("name") or metadata.get("kernelspec", {}).get("language")
        return [dict(cell) for cell in cells], str(language or "python").lower()
    except json.JSONDecodeError as error:
        raise NotebookError(f"line {error.lineno} is not JSON: {error.msg}") from error
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError) as error:
        raise NotebookError("it is not a notebook of format 4") from error


def _source_strings(source: str, cell_count: int) -> list[list[re.Match[str]]]:
    strings: list[list[re.Match[str]]] = [[] for _ in range(cell_count)]
    keys: list[str] = []  # the latest key of each open object, and "" for each open array
    cell = -1
    for token in pattern(_TOKEN).finditer(source):
        if token[2]:
            keys[-1] = token[1]
        elif token[1]:
            if keys[:3] == ['"cells"', "", '"source"'] and keys[3:] in ([], [""]) and 0 <= cell < cell_count:
                strings[cell].append(token)
        elif token[0] in "{[":
            cell += keys == ['"cells"', ""]
            keys.append("")
        else:
            keys.pop()
    return strings
