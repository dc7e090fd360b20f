"""Our 8-bit encoder and its branches, against what the transformers library gave."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shuddho import MaskedChecker, ShuddhoError
from spell_engine.masked.checker import load_model
from spell_engine.masked.encoder import Encoder
from spell_engine.masked.gaps import Gap
from spell_engine.masked.layout import laid_out, steps_of
from spell_engine.masked.weights import Weights, read_config

CHECKPOINTS = Path(__file__).parent / "checkpoints"


@pytest.mark.parametrize("kind", ["bert", "distilbert", "xlm-roberta"])
def test_the_encoder_gives_the_library_s_logits(kind):
    folder = CHECKPOINTS / kind
    pieces, asked, expected = json.loads((folder / "expected.json").read_text()).values()
    weights = Weights(folder / "model.safetensors")
    encoder = Encoder(weights, read_config(folder / "config.json"))
    states = encoder.states(pieces, range(6), np.ones((6, 6), bool), np.array(asked))
    logits = states @ weights["output.weight"].T + weights["output.bias"]
    assert np.abs(logits - expected).max() < 0.1 * np.std(expected)


def test_a_word_of_two_pieces_is_scored_by_the_chain_rule(model):
    expected = json.loads((model / "expected.json").read_text())
    (filling,) = load_model(model).fillings([Gap("the ", ("floor", "door"), ".")], "A-Za-z")
    assert filling.pieces == [2, 1]
    assert filling.scores == pytest.approx([expected["floor"], expected["door"]], abs=0.5)


def test_pieces_that_all_options_share_still_belong_to_the_word(model):
    (filling,) = load_model(model).fillings([Gap("the ", ("floor", "floors"), " door.")], "A-Za-z")
    assert filling.pieces == [2, 3]


PIECES = st.lists(st.integers(1, 4), min_size=1, max_size=5).map(tuple)


@given(PIECES, st.lists(PIECES, max_size=4), PIECES)
def test_each_step_sees_its_context_and_nothing_of_another_word(left, words, right):
    layout = laid_out(left, words, right, 0)
    for step in (step for word in words for step in steps_of(word)):
        asked = layout.asked[layout.steps.index(step)]
        seen = [layout.pieces[at] for at in np.flatnonzero(layout.sees[asked])]
        assert sorted(seen) == sorted([*left, *step.known, *[0] * (step.length - len(step.known)), *right])
        assert (layout.pieces[asked], layout.positions[asked]) == (0, len(left) + len(step.known))


def with_config(**changes):
    return lambda path: path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def cut_short(path):
    path.write_bytes(path.read_bytes()[:300])


@pytest.mark.parametrize(
    ("file", "spoil", "cause"),
    [
        ("model.safetensors", lambda path: path.rename(path.with_name("pytorch_model.bin")), "no model.safetensors"),
        ("model.safetensors", cut_short, "cannot be used"),
        ("tokenizer.json", cut_short, "cannot be used"),
        ("config.json", cut_short, "not a model's configuration"),
        ("config.json", with_config(model_type="gpt2"), "is a gpt2"),
        ("config.json", with_config(hidden_act="relu"), "hidden_act"),
        ("config.json", with_config(num_hidden_layers=10**9), "has no layer.1"),
        ("config.json", with_config(num_attention_heads=7), "cannot be used"),
    ],
)
def test_a_model_that_cannot_be_used_says_why(model, tmp_path, file, spoil, cause):
    spoil(shutil.copytree(model, tmp_path / "copy") / file)
    with pytest.raises(ShuddhoError, match=cause):
        MaskedChecker(tmp_path / "copy")
