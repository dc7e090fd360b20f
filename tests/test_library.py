import doctest
from pathlib import Path

import pytest

import shuddho


def test_the_documented_examples_hold():
    page = doctest.testfile(str(Path(__file__).parents[1] / "docs/library.md"), module_relative=False, encoding="utf-8")
    for results in (page, doctest.testmod(shuddho)):
        assert results.attempted > 0
        assert results.failed == 0


def test_one_string_is_not_taken_for_a_list(checker):
    with pytest.raises(TypeError, match="list of strings"):
        checker.check_paragraphs("We recieve mail.")
