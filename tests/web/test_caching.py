import pytest

from shuddho import Checker
from shuddho.web.caching import CachingChecker, VerdictCache


@pytest.fixture
def checked(monkeypatch):
    """The paragraphs that reach the engine."""
    seen = []

    def check_paragraphs(_checker, paragraphs, _on_error):
        seen.extend(paragraphs)
        return [[] for _ in paragraphs]

    monkeypatch.setattr(Checker, "check_paragraphs", check_paragraphs)
    return seen


def test_an_edit_costs_one_paragraph(checked):
    checker = CachingChecker([], VerdictCache())
    checker.check("one\n\ntwo\n\nthree")
    checked.clear()
    checker.check("one\n\ntwos\n\nthree")
    assert [one.strip() for one in checked] == ["twos"]


def test_autocorrect_leaves_the_cache_as_it_was(checked):
    checker = CachingChecker([], VerdictCache(capacity=300))
    checker.check_paragraphs(["kept"])
    checker.as_typed().check_paragraphs(["passing"])
    checker.check_paragraphs(["kept"])
    assert checked == ["kept", "passing"]


def test_a_full_cache_forgets_what_was_used_longest_ago(checked):
    checker = CachingChecker([], VerdictCache(capacity=600))
    for paragraph in "abacab":
        checker.check_paragraphs([paragraph])
    assert checked == list("abcb")
