import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA, Hamming

from shuddho import Checker, PackError
from spell_engine.suggest.index import Index
from spell_engine.suggest.slips import edits
from spell_engine.tables import look_up
from spell_engine.training.index_builder import build_index
from spell_engine.training.table_builder import build_table
from spell_engine.words.rules import all_rewritten, rewrites

words = st.text("abcde", min_size=1, max_size=7)


@pytest.mark.parametrize("count", [0, 1, 7, 1000, 100_000])
def test_a_table_gives_back_every_value_and_seldom_invents_one(count):
    random = np.random.default_rng(count)
    keys = random.permutation(count + 100_000).astype(np.uint64)
    values = random.integers(1, 32, count)
    table = build_table(keys[:count], values)
    assert (look_up(table, keys[:count]) == values).all()
    assert np.count_nonzero(look_up(table, keys[count:])) < 100


@given(st.lists(words, min_size=1, max_size=30, unique=True), words)
def test_the_index_finds_every_word_within_an_edit_and_a_delete(languages, listed, query):
    index = Index(languages["en"], "abcde", *build_index(listed, np.arange(len(listed)), languages["en"], len(listed)))
    found = index.search([query], np.zeros(len(listed), np.float32), len(listed), far=True).word.tolist()
    for number, word in enumerate(listed):
        distance = OSA.distance(word, query)
        if distance <= 1 or (distance == 2 and abs(len(word) - len(query)) == 2 and len(word) > 1):
            assert number in found


@given(st.lists(words, min_size=1, max_size=30, unique=True), words)
def test_the_index_finds_every_word_with_two_letters_changed(languages, listed, query):
    index = Index(languages["en"], "abcde", *build_index(listed, np.arange(len(listed)), languages["en"], len(listed)))
    owners, found = index.twice_changed(["cab", query])
    for number, word in enumerate(listed):
        if len(word) == len(query) and Hamming.distance(word, query) == 2:
            assert number in found[owners == 1]


@given(words, words)
def test_edits_account_for_the_whole_difference(meant, typed):
    found = edits(meant, typed)
    assert bool(found) == (meant != typed)
    assert sum(len(target) - len(source) for _, source, target, _ in found) == len(typed) - len(meant)
    assert all(before + source + after in f"^{meant}$" for before, source, _, after in found)


def test_a_swap_is_one_edit():
    assert edits("receive", "recieve") == [("c", "ei", "ie", "v")]


def test_a_rule_cannot_run_two_words_together():
    assert all_rewritten(["ba", "ab"], rewrites([["a[^b]", "x"]], {})) == ["ba", "ab"]


@pytest.fixture
def persian(languages, tmp_path):
    return shutil.copytree(languages["fa"].folder, tmp_path / "fa")


def test_one_changed_byte_in_a_pack_is_named(persian):
    table = bytearray((persian / "pack/ngrams.npy").read_bytes())
    table[len(table) // 2] ^= 1
    (persian / "pack/ngrams.npy").write_bytes(table)
    with pytest.raises(PackError, match=r"ngrams\.npy is damaged"):
        Checker([persian]).check("سلام")


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("language.toml", "['ك', 'ک',", "['(ك', 'ک',", r"language\.toml: bad pattern '\(ك'"),
        ("language.toml", "['ك', 'ک',", "['ك', '\\2',", r"language\.toml: bad replacement"),
        ("language.toml", "letters =", "leters =", "'letters' is missing"),
        ("language.toml", "by_ear =", "by_eer =", "unknown key 'by_eer'"),
        ("morphology.toml", "{C} + ات", "{C} + + + ات", r"morphology\.toml: cannot read the ending"),
        ("pack/manifest.json", '"format": 1', '"format": 99', "it has format 99"),
    ],
)
def test_a_fault_in_a_rule_file_is_named(persian, name, old, new, cause):
    (persian / name).write_text((persian / name).read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(PackError, match=cause):
        Checker([persian]).check("سلام")


def test_a_new_ending_needs_no_training(checker, lexicon_of, persian):
    rules = (persian / "morphology.toml").read_text("utf-8").replace("degree = [", 'degree = ["قظق", ')
    (persian / "morphology.toml").write_text(rules, "utf-8")
    assert lexicon_of(checker, "fa").analysis("کتابقظق") is None
    assert lexicon_of(Checker([persian]), "fa").analysis("کتابقظق").stem == "کتاب"


def test_no_sign_of_another_language_is_a_common_word_of_this_one(checker, lexicon_of):
    for language in checker.languages:
        lexicon = lexicon_of(checker, language.code)
        two_hundredth = np.sort(lexicon.counts)[-200]
        assert [word for word in language.foreign_words if lexicon.counts[lexicon.id(word)] > two_hundredth] == []
