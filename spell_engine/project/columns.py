"""Fixes one column of a CSV file of any length, and leaves every other byte as it is.

The csv module cannot do that, since it does not say how a cell was quoted or a row ended.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from spell_engine.checker import Checker
from spell_engine.errors import FileError
from spell_engine.findings import Finding
from spell_engine.project.blocks import BLOCK, Pieces
from spell_engine.project.files import BOM
from spell_engine.project.fixing import Fix, Fixed, fixed
from spell_engine.prose.scan import LINE_BREAK

_SEPARATORS = ",;\t|"
_ROWS_SEARCHED = 50
_LONGEST_ROW = 2_000_000  # characters
_MOST_CELLS = 50_000  # in a row; three times what a spreadsheet holds
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_QUOTED = re.compile(r'\s*+"((?:[^"]++|"")*+)"\s*+')


class _Row(NamedTuple):
    text: str
    cells: list[tuple[int, int]]

    @property
    def values(self) -> list[str]:
        cells = (self.text[start:end] for start, end in self.cells)
        return [(match[1].replace('""', '"') if (match := _QUOTED.fullmatch(cell)) else cell).strip() for cell in cells]


class _Layout(NamedTuple):
    separator: str  # empty in a file of one column
    header: int
    column: int


def fixed_column(
    pieces: Pieces, name: str, path: Path, checker: Checker, choose: Callable[[list[Finding]], list[Fix]]
) -> Iterator[Fixed]:
    layout = _layout(pieces, name, path)
    # A fault in the last row is better met before the first is written.
    for _ in _rows(pieces(), layout.separator, path):
        pass
    rows = _rows(pieces(), layout.separator, path)
    head = "".join(row.text for row in islice(rows, layout.header + 1))
    yield Fixed(head, [], head)
    for batch in _batches(rows):
        spans = [_text_span(row, layout.column) for row in batch]
        texts = [row.text[start:end] for row, (start, end) in zip(batch, spans, strict=True)]
        found = checker.check_documents([(text, "plaintext") for text in texts])
        for row, span, findings in zip(batch, spans, found, strict=True):
            yield _fixed_row(row, layout, span, choose(findings))


def _text_span(row: _Row, column: int) -> tuple[int, int]:
    """Inside the quotes, if there are any. It is empty for a missing cell and for a formula."""
    start, end = row.cells[column] if column < len(row.cells) else (0, 0)
    if quoted := _QUOTED.fullmatch(row.text, start, end):
        start, end = quoted.span(1)
    return (0, 0) if row.text[start:end].lstrip().startswith("=") else (start, end)


def _fixed_row(row: _Row, layout: _Layout, span: tuple[int, int], fixes: list[Fix]) -> Fixed:
    (start, end), separators = span, set(layout.separator or _SEPARATORS)
    old = row.text[start:end]
    is_bare = bool(fixes) and span == row.cells[layout.column]
    # Only a cell with no quotation mark or separator in it can be given quotes, and mean to every reader what it did.
    barred = {'"'} | (separators if is_bare and not (separators | {'"'}).isdisjoint(old) else set())
    fixes = [fix for fix in fixes if barred.isdisjoint(fix[0].word + fix[1])]
    while fixes and (new := fixed(old, fixes).lstrip()).startswith(_FORMULA_SIGNS) and new[0] != old.lstrip()[0]:
        del fixes[0]
    quote = '"' * (is_bare and any(not separators.isdisjoint(text) for _, text in fixes))
    new = f"{row.text[:start]}{quote}{fixed(old, fixes)}{quote}{row.text[end:]}"
    return Fixed(row.text, [(finding.shifted(start), text) for finding, text in fixes], new)


def _layout(pieces: Pieces, name: str, path: Path) -> _Layout:
    """The header is the first row that has the name among other cells, or else that has it alone."""
    tables: dict[str, list[list[str]]] = {separator: [] for separator in _SEPARATORS}
    faults: dict[str, FileError] = {}
    for _ in pieces():
        pass  # Text that cannot be read is not to be taken for a wrong separator.
    for separator, table in tables.items():
        try:
            table.extend(row.values for row in islice(_rows(pieces(), separator, path), _ROWS_SEARCHED))
        except FileError as error:
            faults[separator] = error
    matches = [
        (sum(map(bool, cells)) == 1, len(cells) == 1, number, -len(cells), separator)
        for separator, table in tables.items()
        for number, cells in enumerate(table)
        if name.strip() and _folded(name) in map(_folded, cells)
    ]
    if not matches:
        lines = next(iter(pieces()), "").splitlines()[:_ROWS_SEARCHED]
        for separator, fault in faults.items():
            if any(_folded(name) == _folded(cell.strip(' "')) for line in lines for cell in line.split(separator)):
                raise fault  # It hides the header.
        names = ", ".join(f"“{cell[:40]}”" for cell in _likely_header(list(tables.values())) if cell)
        raise FileError(path, f"it has no column “{name}”; " + (f"its columns are {names}" if names else "it is empty"))
    _, is_alone, header, _, separator = min(matches)
    cells = tables[separator][header]
    columns = [at for at, cell in enumerate(cells) if cell == name]
    columns = columns or [at for at, cell in enumerate(cells) if _folded(cell) == _folded(name)]
    if len(columns) > 1:
        raise FileError(path, f"it has {len(columns)} columns named “{name}”; give them different names")
    return _Layout("" if is_alone else separator, header, columns[0])


def _likely_header(tables: list[list[list[str]]]) -> list[str]:
    """The first full row of the width that most rows have."""
    widths = Counter(
        (at, len(cells)) for at, table in enumerate(tables) for cells in table if sum(map(bool, cells)) > 1
    )
    filled = [cells for cells in tables[0] if any(cells)]
    for (at, width), count in widths.most_common(1):
        if 2 * count >= len(filled):
            return next(cells for cells in tables[at] if len(cells) == width and sum(map(bool, cells)) > 1)
    return filled[0] if filled else []


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _rows(pieces: Iterable[str], separator: str, path: Path) -> Iterator[_Row]:
    # As spreadsheets read it: a quotation mark matters only at the start of a cell.
    cell = re.compile(rf' *+(?:"(?P<quoted>(?:[^"]++|"")*+)(?:"|(?P<unclosed>\Z)))?(?P<bare>[^{separator}\r\n]*+)')
    border = re.compile(rf"[{separator}\r\n]")
    text, line = "", 1
    for piece in chain(pieces, [None]):
        text, start = text + (piece or ""), 0
        while start < len(text):
            cells = [cell.match(text, start + (line == 1 and text.startswith(BOM)))]
            while cells[-1] and separator and text.startswith(separator, cells[-1].end()):
                cells.append(cell.match(text, cells[-1].end() + 1))
                if len(cells) > _MOST_CELLS:
                    raise FileError(path, f"line {line} has more than the limit of {_MOST_CELLS:,} cells")
            assert cells[-1]
            end = ending.end() if (ending := LINE_BREAK.match(text, cells[-1].end())) else len(text)
            if end == len(text) and piece is not None and end - start <= _LONGEST_ROW:
                break  # The row may go on in the next piece.
            for one in filter(None, cells):
                # A stray mark pairs up with the next one in the file, and would swallow the cells between them.
                is_stray = one["quoted"] and one["bare"].strip() and border.search(one["quoted"])
                if is_stray or one["unclosed"] is not None:
                    opening = line + len(LINE_BREAK.findall(text, start, one.start()))
                    fault = "is not closed at the cell's end" if is_stray else "is never closed"
                    raise FileError(path, f"a quotation mark that opens a cell in line {opening} {fault}")
            if end - start > _LONGEST_ROW:
                raise FileError(path, f"line {line} is longer than the limit of {_LONGEST_ROW:,} characters")
            yield _Row(text[start:end], [(one.start() - start, one.end() - start) for one in cells if one])
            line, start = line + len(LINE_BREAK.findall(text, start, end)), end
        text = text[start:]


def _batches(rows: Iterable[_Row]) -> Iterator[list[_Row]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += len(row.text) + 20
        if size >= BLOCK:
            yield batch
            batch, size = [], 0
    yield batch
