import json
import os
import shutil
import subprocess
import sys
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

TALE = "The whale lost its tale there.\n"


def words(done):
    return [finding["word"] for finding in json.loads(done.stdout)]


@pytest.fixture
def hub(model, tmp_path_factory, monkeypatch):
    """A hub on this machine, with one model. Gives the paths that it has been asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            is_there = self.path.startswith("/tiny/bert/resolve/")
            body = (model / Path(self.path).name).read_bytes() if is_there else b""
            self.send_response(200 if is_there else 404)
            self.send_header("X-Repo-Commit", "a" * 40)
            self.send_header("ETag", f'"{sha256(body).hexdigest()}"')
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return body

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        # The developer's own settings, such as being offline or a timeout, are for the real hub.
        for name in [name for name in os.environ if name.startswith("HF_")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield asked
        server.shutdown()


def test_only_fetch_reaches_the_hub(shuddho, write, hub):
    write({"shuddho.toml": 'model = "tiny/bert"', "a.md": TALE + "\nClose teh door.", "b.md": TALE})
    done = shuddho("check", "--format", "json", ".")
    (line,) = done.stderr.splitlines()
    assert "shuddho fetch tiny/bert" in line
    assert (done.returncode, words(done), hub) == (2, ["teh"], [])

    assert shuddho("fetch", "tiny/bert").returncode == 0
    assert {Path(path).name for path in hub if "/resolve/" in path} == {
        "config.json",
        "tokenizer.json",
        "model.safetensors",
    }
    hub.clear()
    done = shuddho("check", "--format", "json", ".")
    assert (done.returncode, done.stderr, words(done), hub) == (1, "", ["tale", "teh", "tale"], [])


@pytest.mark.parametrize(("name", "cause"), [("tiny/absent", "cannot fetch"), ("./folder", "not a hub name")])
def test_fetch_names_its_trouble(shuddho, hub, name, cause):
    done = shuddho("fetch", name)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr.splitlines()[-1]


def test_a_folder_starts_at_the_settings_file_and_fix_heeds_the_model(shuddho, write, model, tmp_path):
    shutil.copytree(model, tmp_path / "book/models/tiny")
    text = "We recieve mail.\n\nPlease close teh door.\n"
    settings = 'model = "./models/tiny"\n[[overrides]]\nfiles = ["b.md"]\nmodel = ""'
    write({"book/shuddho.toml": settings, "book/a.md": text, "book/b.md": text})
    assert shuddho("fix", "book/a.md", "book/b.md").returncode == 0
    assert (tmp_path / "book/a.md").read_text() == text.replace("teh", "the")
    assert (tmp_path / "book/b.md").read_text() == text.replace("teh", "the").replace("recieve", "receive")


def test_a_project_cannot_name_a_folder_outside_it(shuddho, write, model):
    write({"shuddho.toml": f"model = '{model}'".encode(), "a.md": TALE})
    done = shuddho("check", "--format", "json", "a.md")
    assert (done.returncode, words(done)) == (2, [])
    assert "shuddho.toml:1" in done.stderr
    assert "outside the project" in done.stderr


def run_after(preamble, folder):
    program = f"import sys; {preamble}; from shuddho.cli import main; sys.exit(main(['check', '--format=json', '.']))"
    return subprocess.run([sys.executable, "-c", program], cwd=folder, capture_output=True, encoding="utf-8")


def test_without_the_extra_all_works_until_a_model_is_named(write, tmp_path):
    hide = "sys.modules.update(dict.fromkeys(['huggingface_hub', 'onnx', 'onnxruntime', 'safetensors', 'tokenizers']))"
    write({"a.md": "Close teh door."})
    assert run_after(hide, tmp_path).returncode == 1
    write({"shuddho.toml": 'model = "tiny/bert"'})
    done = run_after(hide, tmp_path)
    assert (done.returncode, words(done)) == (2, ["teh"])
    assert 'pip install ".[model]"' in done.stderr


def test_a_large_project_loads_the_model_once(write, model, tmp_path):
    shutil.copytree(model, tmp_path / ".git/tiny")
    write({"shuddho.toml": 'model = "./.git/tiny"'} | {f"{at}.md": TALE + "\n" * 200_000 for at in range(5)})
    note = (
        "event == 'open' and str(what[0]).endswith('tiny/config.json'.replace('/', os.sep)) and os.write(2, b'loaded ')"
    )
    done = run_after(f"import os; sys.addaudithook(lambda event, what: {note})", tmp_path)
    assert (done.stderr, words(done)) == ("loaded ", ["tale"] * 5)


def test_fix_ocr_goes_on_without_its_model(shuddho, write):
    write({"shuddho.toml": 'model = "./nowhere"'})
    done = shuddho("fix", "--ocr", stdin="او به دانشگاه تهران مي‌رود.\n")
    assert (done.returncode, done.stdout) == (2, "او به دانشگاه تهران می‌رود.\n")
    assert done.stderr.count("neither a folder nor a hub name") == 1
