import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from shuddho.cli import main


class Site(ThreadingHTTPServer):
    """`pages` maps a path to HTML, to (status, headers, body), to a function of the handler, or to a list of those."""

    def __init__(self, pages):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages, self.asked, self.times, self.headers = pages, [], [], []
        self.url = f"http://127.0.0.1:{self.server_port}"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.asked.append(self.path)
        site.times.append(time.monotonic())
        site.headers.append(self.headers)
        page = site.pages.get(self.path, (404, {}, "<p>This page is not here.</p>"))
        if isinstance(page, list):
            page = page.pop(0) if len(page) > 1 else page[0]
        with suppress(ConnectionError):
            page(self) if callable(page) else self.answer(*((200, {}, page) if isinstance(page, str) else page))

    def answer(self, status, headers, body):
        self.send_response_only(status)
        for name, value in ({"Content-Type": "text/html"} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode() if isinstance(body, str) else body)


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    sites = []

    def serve(pages):
        sites.append(Site(pages))
        threading.Thread(target=sites[-1].serve_forever, args=(0.01,), daemon=True).start()
        return sites[-1]

    yield serve
    for site in sites:
        site.shutdown()
        site.server_close()


@pytest.fixture
def collect(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, and gives its status, the output's lines, and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def collect(*arguments, wanted=("--language", "en")):
        status = main(["corpus", "--output", "out.txt", "--delay", "0", *wanted, *arguments])
        output = tmp_path / "out.txt"
        return status, output.read_text("utf-8").splitlines() if output.exists() else [], "".join(capsys.readouterr())

    return collect
