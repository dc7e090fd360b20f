"""Start real VS Code (code-server) with the packaged extension, and work its window, for tests and screenshots."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from playwright.sync_api import Browser, Locator, Page, expect
from playwright.sync_api import TimeoutError as PlaywrightTimeout

EXTENSION = Path(__file__).resolve().parents[2] / "editor-clients/vscode"
CODE_SERVER = shutil.which("code-server")
PATIENCE_MS = 60_000
_RETRY_MS = 3_000

# The others are slow to start, and some look up their makers' hosts even with telemetry off.
_BUILT_IN = ["git", "git-base", "ipynb", "latex", "log", "markdown-basics", "python", "theme-defaults", "theme-seti"]
_SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.autoCheckUpdates": False,
    "files.autoSave": "off",
    "git.openRepositoryInParentFolders": "never",
    "security.workspace.trust.startupPrompt": "always",
    "telemetry.telemetryLevel": "off",
    "workbench.editor.languageDetection": False,
    "workbench.enableExperiments": False,
    "workbench.reduceMotion": "on",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
# An underline is a box in a layer of its own, so its word is whatever is drawn under that box.
_UNDERLINED = """() => [...document.querySelectorAll(".monaco-editor .cdr[class*=squiggly]")].map((underline) => {
    const box = underline.getBoundingClientRect();
    const walker = document.createTreeWalker(
        underline.closest(".monaco-editor").querySelector(".lines-content > .view-lines"), NodeFilter.SHOW_TEXT);
    let word = "";
    while (walker.nextNode()) {
        for (const { segment, index } of new Intl.Segmenter().segment(walker.currentNode.data)) {
            const range = new Range();
            range.setStart(walker.currentNode, index);
            range.setEnd(walker.currentNode, index + segment.length);
            const { left, right, top, bottom } = range.getBoundingClientRect();
            const [x, y] = [(left + right) / 2, (top + bottom) / 2];
            if (box.left <= x && x <= box.right && box.top < y && y < box.bottom) word += segment;
        }
    }
    return { word: word.replaceAll("\\u00a0", " ").normalize(), top: box.top };
}).filter(({ word }) => word).sort((a, b) => a.top - b.top).map(({ word }) => word)"""
_LINES = """() => [...document.querySelectorAll(".editor-instance .view-line")]
    .sort((a, b) => a.offsetTop - b.offsetTop).map((line) => line.textContent.replaceAll("\\u00a0", " "))"""


def has_node() -> bool:
    is_new_enough = ["node", "-e", "process.exit(parseInt(process.versions.node) >= 26 ? 0 : 1)"]
    return bool(shutil.which("node") and shutil.which("npm")) and not subprocess.run(is_new_enough).returncode


def build_vsix(folder: Path) -> Path:
    """SHUDDHO_VSIX may name one that is built already."""
    if built := os.environ.get("SHUDDHO_VSIX"):
        return Path(built).resolve()
    subprocess.run([sys.executable, EXTENSION / "build.py", folder / "shuddho.vsix"], check=True)
    return folder / "shuddho.vsix"


def write_script(path: Path, *lines: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(["#!/bin/sh", *lines, ""]))
    path.chmod(0o755)
    return path


def _write_settings(folder: Path, settings: dict[str, Any]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "settings.json").write_text(json.dumps(settings))


class CodeServer:
    """On loopback, with no gallery, and with all its files and its user's home in one folder with no space in its path.

    This Python's Shuddho stands where pipx would put it, and not on the PATH, which starts with `tools` and `.`.
    """

    def __init__(self, folder: Path, vsix: Path, settings: dict[str, Any] | None = None) -> None:
        self.home, self.tools, self._folder = folder / "home", folder / "tools", folder
        _write_settings(folder / "data/User", _SETTINGS | (settings or {}))
        self.program = write_script(
            self.home / ".local/bin/shuddho",
            f'echo $$ > "{folder}/server.pid"',
            f'exec {shlex.quote(sys.executable)} -m shuddho "$@"',
        )
        command = [CODE_SERVER, "--user-data-dir", folder / "data", "--extensions-dir", folder / "extensions"]
        env = self._environment()
        subprocess.run([*command, "--install-extension", vsix], env=env, check=True, capture_output=True)
        command += ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--builtin-extensions-dir", self._built_in()]
        command += ["--disable-telemetry", "--disable-update-check", "--disable-proxy"]
        self._process = subprocess.Popen(
            command, env=env, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True
        )
        self.url = self._address()

    def language_server_id(self) -> str:
        """Of the process that started last. It is empty for a moment as one starts."""
        return (self._folder / "server.pid").read_text()

    def kill_language_server(self) -> None:
        os.kill(int(self.language_server_id()), signal.SIGKILL)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def _environment(self) -> dict[str, str]:
        # code-server's folder comes first, for the Node.js that it was built with.
        folders = [str(Path(CODE_SERVER).parent), *os.get_exec_path()]
        path = [one for one in folders if not shutil.which("shuddho", path=one)]
        inherited = {
            name: value for name, value in os.environ.items() if not re.match("XDG_|PIPX_|UV_TOOL|VSCODE_", name)
        }
        return inherited | {
            "HOME": str(self.home),
            "PATH": os.pathsep.join([str(self.tools), ".", *path]),
            "EXTENSIONS_GALLERY": "{}",
            # Otherwise extensions get the PATH of a login shell.
            "VSCODE_CLI": "1",
        }

    def _built_in(self) -> Path:
        prefix = Path(CODE_SERVER).resolve().parents[1]
        places = [
            prefix / place / "lib/vscode/extensions" for place in ("", "..", "share/code-server", "lib/code-server")
        ]
        source, chosen = next(filter(Path.is_dir, places)), self._folder / "built-in"
        for name in _BUILT_IN:
            shutil.copytree(source / name, chosen / name)
        return chosen

    def _address(self) -> str:
        said = b""
        for line in self._process.stdout:
            said += line
            if address := re.search(rb"http://127\.0\.0\.1:\d+/", line):
                # Nobody reads on, and a full pipe would block it.
                threading.Thread(target=self._process.stdout.read, daemon=True).start()
                return address[0].decode()
        raise RuntimeError(said.decode(errors="replace"))


class Window:
    """VS Code in a browser of its own, with one folder open."""

    def __init__(self, browser: Browser, server: CodeServer, folder: Path, *, is_trusted: bool, **options: Any) -> None:
        expect.set_options(timeout=PATIENCE_MS)
        self.folder = folder
        self.page: Page = browser.new_page(**{"viewport": {"width": 1200, "height": 720}} | options)
        self.page.set_default_timeout(PATIENCE_MS)
        self.status = self.page.locator('[id="shuddho.shuddho.status"]')
        self.page.goto(f"{server.url}?folder={quote(str(folder))}")
        self.page.get_by_role("button", name="Yes, I trust" if is_trusted else "No, I don't trust").click()
        expect(self.status).to_be_visible()

    def set_settings(self, settings: dict[str, Any]) -> None:
        """The workspace's."""
        _write_settings(self.folder / ".vscode", settings)

    def command(self, title: str) -> None:
        self._search(f">{title}")
        self.pick(title)

    def pick(self, label: str) -> None:
        """From the list at the top of the window."""
        name = self.page.locator(".quick-input-list .label-name")
        name.filter(has_text=re.compile(rf"^\s*{re.escape(label)}$")).first.click()

    def menu(self, label: str) -> None:
        """From the status-bar item's."""
        self.status.click()
        self.pick(label)

    def open(self, name: str, text: str | None = None) -> None:
        """Saves the file first, if there is a text."""
        if text is not None:
            (self.folder / name).write_text(text, encoding="utf-8")
        self._search(str(self.folder / name))
        self.pick(Path(name).name)
        expect(self.page.locator(".tab.active")).to_contain_text(Path(name).name)
        expect(self.page.locator(".editor-instance :focus, .notebookOverlay :focus")).to_be_attached()

    def type(self, text: str) -> None:
        self.page.keyboard.insert_text(text)

    def quick_fixes(self) -> Locator:
        """Opens the menu at the cursor."""
        rows = self.page.locator(".action-widget .monaco-list-row.action")
        # VS Code drops the request if its own for the light bulb follows before the answer comes.
        for _ in range(PATIENCE_MS // _RETRY_MS):
            self.page.keyboard.press("Control+.")
            with suppress(PlaywrightTimeout):
                rows.first.wait_for(timeout=_RETRY_MS)
                break
        return rows

    def quick_fix(self, title: str) -> None:
        row = self.quick_fixes().filter(has_text=title).first
        expect(row).to_be_visible()
        # A shield lies over the menu until the pointer moves.
        row.hover(force=True)
        row.click()

    def notification(self, text: str) -> Locator:
        return self.page.locator(".notification-toast", has_text=text)

    def answer(self, notification: str, button: str) -> None:
        self.notification(notification).get_by_role("button", name=button, exact=True).click()

    def tidy(self) -> None:
        self.page.keyboard.press("Escape")
        while tabs := self.page.locator(".tab").count():
            self.command("View: Revert and Close Editor")
            expect(self.page.locator(".tab")).to_have_count(tabs - 1)
        self.command("Notifications: Clear All Notifications")

    def expect_cursor(self, place: str) -> None:
        expect(self.page.locator('[id="status.editor.selection"]')).to_have_text(place)

    def expect_underlined(self, *words: str) -> None:
        """In all the editors on the screen."""
        expected = [unicodedata.normalize("NFC", word) for word in words]
        with suppress(PlaywrightTimeout):
            is_so = f"(words) => JSON.stringify(({_UNDERLINED})()) === JSON.stringify(words)"
            self.page.wait_for_function(is_so, arg=expected, polling=100)
            return
        raise AssertionError(f"{self.page.evaluate(_UNDERLINED)} are underlined, not {expected}")

    def expect_text(self, text: str) -> None:
        """A line of any editor. The spelling of য় and its like is left open."""
        forms = "|".join(re.escape(form) for form in (text, unicodedata.normalize("NFC", text)))
        expect(self.page.locator(".view-line", has_text=re.compile(forms.replace("\\ ", r"\s")))).to_be_visible()

    def expect_lines(self, *lines: str) -> None:
        """All of the only editor's, with their spaces."""
        with suppress(PlaywrightTimeout):
            is_so = f"(lines) => JSON.stringify(({_LINES})()) === JSON.stringify(lines)"
            self.page.wait_for_function(is_so, arg=list(lines), polling=100)
            return
        raise AssertionError(f"The lines are {self.page.evaluate(_LINES)}, not {lines}")

    def _search(self, query: str) -> None:
        self.page.locator(".command-center-quick-pick").click()
        self.page.locator(".quick-input-box input").fill(query)
