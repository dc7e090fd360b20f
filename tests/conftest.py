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
