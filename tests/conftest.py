import os
import shutil
import subprocess
from functools import partial
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import spell_engine
from lsp_client import SHUDDHO
from shuddho import Checker

# The same examples on every run, and no verdict that depends on the machine's speed.
settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test is skipped")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def _move_home(monkeypatch, home):
    for name, folder in {"HOME": home, "USERPROFILE": home, "XDG_CONFIG_HOME": home / "config"}.items():
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(home / "cache"))


@pytest.fixture(scope="session", autouse=True)
def empty_home(tmp_path_factory):
    """The developer's own settings, words and cache stay out of every test."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        _move_home(monkeypatch, tmp_path_factory.mktemp("home"))
        yield


@pytest.fixture
def home(tmp_path_factory, monkeypatch):
    """A home folder that the test may write to. Shuddho's own files go in config/shuddho."""
    folder = tmp_path_factory.mktemp("home")
    _move_home(monkeypatch, folder)
    return folder


@pytest.fixture
def write(tmp_path):
    """Saves files from a dict of names and contents, byte for byte."""

    def write(files, folder=tmp_path):
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    return write


@pytest.fixture(scope="session")
def checker():
    return Checker()


@pytest.fixture(scope="session", params=["missing", "damaged"])
def broken_persian(request, tmp_path_factory):
    """A copy of the Persian language folder whose pack cannot be used."""
    folder = tmp_path_factory.mktemp(request.param) / "فارسی"
    shutil.copytree(Path(spell_engine.__file__).parent / "languages/fa", folder)
    if request.param == "missing":
        shutil.rmtree(folder / "pack")
    else:
        for table in (folder / "pack").glob("*.npy"):
            table.write_bytes(b"damaged")
    return folder


@pytest.fixture(scope="session")
def run_in():
    """Runs the command in a folder, on pipes that Python takes for a Windows code page."""

    def run(folder, *arguments, stdin=""):
        env = os.environ | {"PYTHONIOENCODING": "cp1252"}
        command = [*SHUDDHO, *arguments]
        return subprocess.run(command, input=stdin, cwd=folder, env=env, capture_output=True, encoding="utf-8")

    return run


@pytest.fixture
def shuddho(run_in, tmp_path):
    return partial(run_in, tmp_path)
