"""A picture of real Neovim with its underlines and the open menu.

    PYTHONPATH=tests python -m editors.neovim_screen neovim.png

The text, colours and undercurls are those of Neovim's grid. Chromium draws it, and shapes Bangla and Persian better
than most terminals do.
"""

import sys
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from editors.editor_support import SLIP
from editors.neovim_driver import WITH_MAPPINGS, Neovim
from editors.neovim_grid import Grid, Style
from web.page_driver import chromium

_TEXT = f"""\
# The new library

Every member will recieve a card, and signing up is a peace of cake.

রাজধানীর একটি {SLIP} প্রাঙ্গণে গতকাল শুরু হয়েছে সাত দিনের বইমেলা।

کتابخانهٔ مرکزی دانشکاه از روز شنبه دوباره باز می‌شود
"""
_UNDERLINED = 4
# The terminal is left to join and order Persian letters.
_INIT = WITH_MAPPINGS + "vim.o.termbidi = true"
_PAGE = """<meta charset="utf-8"><style>
  main {{ width: {columns}ch; padding: 12px; font: 16px/26px "DejaVu Sans Mono", "Noto Sans Bengali",
          "Noto Naskh Arabic", monospace; {colors} }}
  div {{ height: 26px; white-space: pre; overflow: clip visible }}
  span {{ padding: 3.5px 0; text-underline-offset: 4px; text-decoration-skip-ink: none }}
</style><main>{rows}</main>"""


def take_screenshot(path: Path) -> None:
    with TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "library").mkdir()
        (home / "library/shuddho.toml").touch()
        (home / "library/news.md").write_text(_TEXT, encoding="utf-8")
        with Neovim(home, "library/news.md", init=_INIT, size=(90, 20)) as neovim:
            neovim.wait(lambda: len(neovim.grid.styled("undercurl")) == _UNDERLINED)
            neovim.type("]sz=")
            neovim.wait_to_see("Type number")
            draw(neovim.grid, path)


def draw(grid: Grid, path: Path) -> None:
    runs = grid.runs()
    rows = "".join(
        "<div>" + "".join(f'<span style="{_css(grid, style)}">{escape(text)}</span>' for text, style in row) + "</div>"
        for row in runs
    )
    with chromium() as browser:
        page = browser.new_page(device_scale_factor=2)
        page.set_content(_PAGE.format(columns=grid.width, colors=_css(grid, grid.default_colors), rows=rows))
        page.locator("main").screenshot(path=path)


def _css(grid: Grid, style: Style) -> str:
    colors = grid.default_colors | style
    ink, paper = colors["foreground"], colors["background"]
    if style.get("reverse"):
        ink, paper = paper, ink
    line = f"underline #{colors.get('special', ink):06x}"
    rules = {
        f"color: #{ink:06x}": True,
        f"background: #{paper:06x}": "background" in style or style.get("reverse"),
        "font-weight: bold": style.get("bold"),
        "font-style: italic": style.get("italic"),
        f"text-decoration: {line}": style.get("underline"),
        f"text-decoration: {line} wavy": style.get("undercurl"),
    }
    return ";".join(rule for rule, applies in rules.items() if applies)


if __name__ == "__main__":
    take_screenshot(Path(sys.argv[1]))
