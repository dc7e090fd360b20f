import subprocess
import sys
from importlib.metadata import version

import pytest


def test_suggest_prints_words_and_probabilities_best_first(shuddho):
    done = shuddho("suggest", "دانشکاه", "-n", "2")
    words, probabilities = zip(*(line.split("\t") for line in done.stdout.splitlines()), strict=True)
    assert (done.returncode, words[0]) == (0, "دانشگاه")
    assert len(words) <= 2
    assert 1 >= float(probabilities[0]) >= float(probabilities[-1]) >= 0


@pytest.mark.parametrize(
    "arguments",
    [["suggest", "two words"], ["suggest", "word", "--pack", "nowhere"], ["check", "--kind", "unheard-of"]],
)
def test_trouble_is_one_line_and_exit_2(shuddho, arguments):
    done = shuddho(*arguments)
    (line,) = done.stderr.splitlines()
    assert line.startswith("shuddho: ")
    assert (done.returncode, done.stdout) == (2, "")


def test_version(shuddho):
    assert shuddho("--version").stdout == f"shuddho {version('shuddho')}\n"


def test_help_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "shuddho", "--help"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "shuddho.cli" in imported
    assert imported.isdisjoint({"numpy", "pygls", "lsprotocol", "gensim"})
