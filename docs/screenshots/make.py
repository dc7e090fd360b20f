"""Take the README's pictures of VS Code, Neovim and the web page.

    python docs/screenshots/make.py [vscode] [neovim] [web]

It needs what their tests need (code-server, npm, Neovim and Chromium), and the Noto fonts for Bangla and Arabic script.
"""

import os
import sys
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests"))

from editors.editor_support import SLIP  # noqa: E402
from editors.neovim_driver import WITH_MAPPINGS, Neovim  # noqa: E402
from editors.neovim_screen import draw  # noqa: E402
from editors.vscode_driver import PATIENCE_MS, CodeServer, Window, build_vsix  # noqa: E402
from web.page_driver import WebServer, chromium, paste  # noqa: E402

WIDTH, MAX_BYTES = 1000, 150_000
# The Bangla line is last, so that its menu hides no other.
LINES = [
    "Every member will recieve a card, and signing up is a peace of cake.",
    "کتابخانهٔ مرکزی دانشکاه از روز شنبه دوباره باز می‌شود",
    f"রাজধানীর একটি {SLIP} প্রাঙ্গণে গতকাল শুরু হয়েছে সাত দিনের বইমেলা।",
]
MARKDOWN = "\n\n".join(["# The new library", *LINES]) + "\n"
UNDERLINED = ["recieve", "peace", "دانشکاه", SLIP]
VSCODE_SETTINGS = {
    "breadcrumbs.enabled": False,
    "editor.fontFamily": "'Liberation Mono', 'Noto Sans Bengali', 'Noto Naskh Arabic'",
    "editor.fontSize": 18,
    "editor.lineHeight": 30,
    "editor.occurrencesHighlight": "off",
    "editor.renderLineHighlight": "none",
}


def vscode(picture: Path) -> None:
    with TemporaryDirectory() as name:
        scratch = Path(name)
        (folder := scratch / "library").mkdir()
        with CodeServer(scratch, build_vsix(scratch), VSCODE_SETTINGS) as server, chromium() as browser:
            window = Window(browser, server, folder, is_trusted=True, viewport={"width": WIDTH, "height": 540})
            window.open("news.md", MARKDOWN)
            window.command("View: Close Primary Side Bar")
            window.expect_underlined(*UNDERLINED)
            window.page.keyboard.press("Shift+Alt+F7")
            window.page.locator(".monaco-hover", has_text="is not a known word").wait_for()
            window.page.keyboard.press("Escape")
            # The pointer was left over the tab, whose tooltip is the file's whole path.
            window.page.mouse.move(900, 480)
            expect(window.quick_fixes().first).to_be_visible()
            expect(window.page.locator(".monaco-hover:visible")).to_have_count(0)
            window.page.screenshot(path=picture)


def neovim(picture: Path) -> None:
    with TemporaryDirectory() as name:
        home = Path(name)
        (home / "library").mkdir()
        (home / "library/shuddho.toml").touch()
        (home / "library/news.md").write_text(MARKDOWN, encoding="utf-8")
        # With termbidi, whatever draws the grid joins and orders the Persian letters.
        with Neovim(home, "library/news.md", init=WITH_MAPPINGS + "vim.o.termbidi = true", size=(90, 20)) as editor:
            editor.wait_for_undercurls(*UNDERLINED)
            editor.type("[sz=")
            editor.wait_to_see("Type number")
            draw(editor.grid, large := home / "large.png")
        with chromium() as browser:
            page = browser.new_page(viewport={"width": WIDTH, "height": WIDTH})
            source = f"data:image/png;base64,{b64encode(large.read_bytes()).decode()}"
            page.set_content(f'<body style="margin: 0"><img src="{source}" width="{WIDTH}">')
            page.locator("img").screenshot(path=picture)


def web(picture: Path) -> None:
    with WebServer() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": WIDTH, "height": 710}, locale="en-GB", reduced_motion="reduce")
        page.goto(server.url)
        paste(page, "\n".join(LINES))
        expect(page.locator(".finding")).to_have_text(UNDERLINED, timeout=PATIENCE_MS)
        page.locator(".finding").last.click()
        expect(page.get_by_role("menuitem").first).to_be_visible()
        page.screenshot(path=picture)


TAKERS = {"vscode": vscode, "neovim": neovim, "web": web}


def main(names: list[str]) -> None:
    if set(names) - set(TAKERS):
        sys.exit(__doc__)
    with TemporaryDirectory() as empty:
        # Nobody's own words or settings may change what is underlined.
        os.environ.update(XDG_CONFIG_HOME=empty, XDG_DATA_HOME=empty)
        for name in names or TAKERS:
            TAKERS[name](picture := HERE / f"{name}.png")
            print(f"{picture.name}: {(size := picture.stat().st_size):,} bytes")
            if size > MAX_BYTES:
                sys.exit(f"{picture.name} is over {MAX_BYTES:,} bytes")


if __name__ == "__main__":
    main(sys.argv[1:])
