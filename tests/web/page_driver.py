"""Start `shuddho web` and Chromium, for the tests, the benchmark and screenshots."""

import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from playwright.sync_api import Browser, Page, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


class WebServer:
    """The real command, on a free port unless the arguments name one."""

    def __init__(self, *arguments: str) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-m", "shuddho", "web", "--port", "0", *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            # A shell's background job ignores Ctrl-C, and would pass that on.
            preexec_fn=None if sys.platform == "win32" else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        assert self.process.stdout
        line = self.process.stdout.readline()
        address = re.search(r"http://127\.0\.0\.1:(\d+)/", line)
        assert address, line + self.stop()
        self.url, self.port = address[0], int(address[1])

    def stop(self, how: int = signal.SIGTERM) -> str:
        """Returns what it printed after its address."""
        self.process.send_signal(how)
        self.process.wait(timeout=30)
        assert self.process.stdout
        return self.process.stdout.read()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        self.process.kill()
        self.process.__exit__(*error)


@contextmanager
def chromium() -> Iterator[Browser]:
    if not CHROMIUM:
        raise FileNotFoundError("chromium is not on the PATH")
    # Chromium looks up its maker's hosts at every start, unless no name resolves.
    arguments = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=arguments) as one:
        yield one


def paste(page: Page, text: str) -> None:
    page.locator(".cm-content").evaluate(
        """(editor, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
        }""",
        text,
    )
