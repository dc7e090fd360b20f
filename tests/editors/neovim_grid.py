"""Neovim's screen, as it tells it to an attached UI. See `:help ui-linegrid`."""

from itertools import groupby
from typing import Any

Style = dict[str, Any]
_BLANK = (" ", 0)


class Grid:
    def __init__(self) -> None:
        self.default_colors: Style = {}
        self.width = 0
        self._rows: list[list[tuple[str, int]]] = []
        self._styles: dict[int, Style] = {0: {}}

    def redraw(self, events: list[list[Any]]) -> None:
        for name, *calls in events:
            if handler := getattr(self, f"_on_{name}", None):
                for arguments in calls:
                    handler(*arguments)

    def runs(self) -> list[list[tuple[str, Style]]]:
        """Each row, as stretches of text in one style."""
        return [
            [("".join(text for text, _ in cells), self._styles[style]) for style, cells in groupby(row, lambda c: c[1])]
            for row in self._rows
        ]

    def styled(self, attribute: str) -> list[str]:
        return [text for row in self.runs() for text, style in row if style.get(attribute)]

    def text(self) -> str:
        return "\n".join("".join(text for text, _ in row).rstrip() for row in self._rows)

    def _on_default_colors_set(self, foreground: int, background: int, *_: int) -> None:
        self.default_colors = {"foreground": foreground, "background": background}

    def _on_hl_attr_define(self, number: int, style: Style, *_: Any) -> None:
        self._styles[number] = style or {}

    def _on_grid_resize(self, _grid: int, width: int, height: int) -> None:
        self.width = width
        self._rows = [[_BLANK] * width for _ in range(height)]

    def _on_grid_clear(self, _grid: int) -> None:
        self._rows = [[_BLANK] * self.width for _ in self._rows]

    def _on_grid_line(self, _grid: int, row: int, column: int, cells: list[list[Any]], *_: bool) -> None:
        style = 0
        for text, *rest in cells:
            style, repeat = rest[0] if rest else style, rest[1] if len(rest) > 1 else 1
            self._rows[row][column : column + repeat] = [(text, style)] * repeat
            column += repeat

    def _on_grid_scroll(self, _grid: int, top: int, bottom: int, left: int, right: int, rows: int, _: int) -> None:
        before = [row[left:right] for row in self._rows]
        for row in range(max(top, top - rows), min(bottom, bottom - rows)):
            self._rows[row][left:right] = before[row + rows]
