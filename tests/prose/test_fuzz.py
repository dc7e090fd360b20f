"""A short run of benchmarks/fuzz_scanners.py, and the faults that longer ones found."""

import runpy
from itertools import islice
from pathlib import Path

import pytest

from spell_engine.prose import kind_named, paragraphs
from spell_engine.prose.sections import section_at

FUZZER = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "fuzz_scanners.py"))
fault_in = FUZZER["fault_in"]


@pytest.mark.parametrize("kind", FUZZER["KINDS"])
def test_grown_and_mutated_sources_break_no_invariant(kind):
    for source in islice(FUZZER["sources"](kind, seed=0), 15):
        assert not fault_in(source, kind), source


@pytest.mark.parametrize(
    ("kind", "source"),
    [("markdown", "\\\ni"), ("rst", "\\\n"), ("asciidoc", ".\n"), ("typst", "=\n"), ("git-commit", "y:\n")],
)
def test_a_carriage_return_is_not_taken_for_a_space(kind, source):
    assert not fault_in(source, kind)


def test_a_window_may_end_anywhere_in_a_string():
    source = 'f("The first part", """\n  import pytest\n\n  @name""")'
    for end in range(len(source)):
        assert not fault_in(source[:end], "python")


@pytest.mark.parametrize("unit", [">", "> - ", "1. "])
def test_nesting_without_end_leaves_a_short_lead_in(unit):
    source = "".join(f"{unit * depth} word\n" for depth in range(1, 200))
    assert len(section_at(source, 0, "", kind_named("markdown").scanner).next_lead_in) < 2000


def test_a_paragraph_after_an_item_that_ends_in_a_link_is_not_terse():
    assert [one.is_terse for one in paragraphs("- See <https://a.example>\n\nIt is here.", "markdown")] == [True, False]
