"""Time a keystroke on the web page, from the key press to the frame that shows its squiggle, in real Chromium.

The key is a space that parts a misspelt word from a digit. The word is no finding before that, so its squiggle cannot
come without a round trip to the server, on a paragraph that the server has not seen.
"""

import argparse
import lzma
import statistics
import sys
import time
from pathlib import Path

from playwright.sync_api import Page, expect

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from web.page_driver import WebServer, chromium, paste

TARGET_MS = 50
MISSPELT = "recieve"
SETTLE_MS = 150

# The timer in the frame's callback fires once that frame has been painted.
START_WATCH = """word => {
    const editor = document.querySelector(".cm-content");
    const isUnderlined = () => [...editor.querySelectorAll(".finding")].some(
        (one) => one.textContent === word && one.nextSibling?.textContent.startsWith(" 9"));
    window.answered = new Promise((resolve, reject) => {
        if (isUnderlined()) reject(new Error("the squiggle is there before the key"));
        setTimeout(() => reject(new Error("no squiggle came")), 10000);
        addEventListener("keydown", ({ timeStamp }) => {
            new MutationObserver((_, observer) => {
                if (!isUnderlined()) return;
                observer.disconnect();
                requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
            }).observe(editor, { childList: true, subtree: true });
        }, { once: true, capture: true });
    });
}"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", type=Path, metavar="TEXT", help="a UTF-8 file, or an .xz of one")
    parser.add_argument("--bytes", type=int, default=100_000, help="how much of each to use (default: %(default)s)")
    parser.add_argument("--keys", type=int, default=40, help="how many keystrokes to time (default: %(default)s)")
    arguments = parser.parse_args()
    medians = []
    print("| text | paste, ms | keystroke, median | keystroke, 95th percentile |\n| --- | --- | --- | --- |")
    with WebServer() as server, chromium() as browser:
        for path in arguments.texts:
            with browser.new_page(locale="en") as page:
                page.goto(server.url)
                pasting = time_paste(page, start_of(path, arguments.bytes))
                page.keyboard.press("ControlOrMeta+Home")
                times = [time_keystroke(page) for _ in range(arguments.keys)]
            medians.append(statistics.median(times))
            print(f"| {path} | {pasting:,.0f} | {medians[-1]:.0f} | {statistics.quantiles(times, n=20)[-1]:.0f} |")
    return int(max(medians) > TARGET_MS)


def start_of(path: Path, size: int) -> str:
    with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as file:
        return file.read(size).decode(errors="ignore")


def time_paste(page: Page, text: str) -> float:
    start = time.perf_counter()
    with page.expect_response(lambda response: len(response.request.post_data or "") > len(text) // 2):
        paste(page, text)
    elapsed = time.perf_counter() - start
    expect(page.locator("#count")).not_to_have_text("Checking…")
    return 1000 * elapsed


def time_keystroke(page: Page) -> float:
    """A page further down each time."""
    page.keyboard.press("PageDown")
    page.keyboard.press("End")
    page.keyboard.insert_text(f" {MISSPELT}9 ")
    # An arrow key would go the other way in Persian.
    page.evaluate("getSelection().collapse(getSelection().anchorNode, getSelection().anchorOffset - 2)")
    page.wait_for_timeout(SETTLE_MS)
    page.evaluate(START_WATCH, MISSPELT)
    page.keyboard.press("Space")
    elapsed: float = page.evaluate("answered")
    page.keyboard.press("Delete")
    return elapsed


if __name__ == "__main__":
    sys.exit(main())
