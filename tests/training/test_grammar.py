import json
import random
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import torch

import spell_engine
from shuddho import Checker
from spell_engine.grammar.network import REACH, WINDOW, Network
from spell_engine.grammar.vocabulary import LOOKS
from spell_engine.packs import Pack
from spell_engine.training.grammar.model import Model
from spell_engine.training.grammar.trainer import write_weights
from spell_engine.training.pack_writer import PackWriter

ENGLISH = Path(spell_engine.__file__).parent / "languages/en"
LINE = "The dogs could have seen their owner, and then an old man walked into the garden with his children."


def corrupt(shuddho, *options):
    done = shuddho("corrupt", "--grammar", "clean.txt", *options)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_errors_come_at_their_rates_and_their_marks_undo_them(shuddho, write):
    write({"clean.txt": f"{LINE}\n" * 2000 + "😀 আমি বই পড়ি।\n"})
    *rows, foreign = corrupt(shuddho)
    assert foreign == {"text": "😀 আমি বই পড়ি।", "errors": []}
    for row in rows:
        text = row["text"]
        for error in reversed(row["errors"]):
            text = text[: error["start"]] + error["right"] + text[error["end"] :]
        assert text == LINE
    errors = [(error["kind"], error["right"]) for row in rows for error in row["errors"]]
    assert Counter(errors)["article", "the "] / len(rows) == pytest.approx(0.25, abs=0.03)
    assert Counter(errors)["homophone", "then"] / len(rows) == pytest.approx(0.25, abs=0.03)
    kinds = {"a-an", "needless-article", "agreement", "verb-form", "noun-number", "doubled", "preposition", "modal-of"}
    assert kinds <= {kind for kind, _ in errors}


def test_kinds_can_be_chosen_and_a_wrong_one_lists_them(shuddho, write):
    write({"clean.txt": f"{LINE}\n" * 50})
    assert {error["kind"] for row in corrupt(shuddho, "--kind", "article") for error in row["errors"]} == {"article"}
    done = shuddho("corrupt", "--grammar", "clean.txt", "--kind", "tense")
    assert done.returncode == 2 and "'tense'" in done.stderr and "verb-form" in done.stderr


def test_a_language_with_no_network_is_named(shuddho, write):
    write({"clean.txt": "من کتاب را خواندم.\n"})
    done = shuddho("corrupt", "--grammar", "clean.txt")
    assert done.returncode == 2 and "Persian pack has no grammar network" in done.stderr


@pytest.mark.parametrize(("hidden", "further"), [((24, 40), 0), ((32, 32, 32, 32), 16)])
def test_numpy_runs_the_network_as_torch_does(tmp_path, hidden, further):
    """Some packs were trained on wider windows, and so have weights for `further` distances."""
    generator, windows = np.random.default_rng(1), 2 * WINDOW
    torch.manual_seed(1)
    model = Model(generator.normal(size=(50, 12)).astype(np.float32), 16, hidden, 9)
    rows, looks = (generator.integers(size, size=windows * WINDOW + 2 * REACH) for size in (50, LOOKS))
    is_gap = np.arange(windows * WINDOW) % (2 * WINDOW) >= 2 * WINDOW - 5
    with torch.no_grad():
        gate, *verdicts = model(*map(torch.from_numpy, (rows, looks, -is_gap.astype(int).reshape(-1, WINDOW))))
    for block in model.blocks:
        block.distances.data = torch.nn.functional.pad(block.distances.data, (further, further))
    writer = PackWriter(tmp_path)
    write_weights(writer, "grammar", model)
    writer.manifest("", [])
    network = Network(Pack(tmp_path, "en"))
    np.testing.assert_allclose(network.odds_of_all(rows, looks), gate, atol=0.03)
    np.testing.assert_allclose(network.odds_at(rows, looks, np.arange(REACH, 99, 7)), gate[:96:7], atol=0.03)
    columns = np.arange(windows) * 3 % WINDOW
    last = network.attend(network.read(rows[None], looks[None]), is_gap.reshape(-1, WINDOW), columns)
    asked = np.arange(windows) * WINDOW + columns
    for ours, theirs in zip(network.judge(last), verdicts, strict=True):
        np.testing.assert_allclose(ours[~is_gap[asked]], theirs[asked[~is_gap[asked]]], atol=0.03)


def test_a_pack_with_no_sieve_is_read_by_the_network_alone(tmp_path):
    pack = shutil.copytree(ENGLISH, tmp_path / "en") / "pack"
    manifest = json.loads((pack / "manifest.json").read_bytes())
    sieve = list(pack.glob("grammar_sieve_*"))
    assert sieve
    for path in sieve:
        path.unlink()
        del manifest["files"][path.name]
    (pack / "manifest.json").write_text(json.dumps(manifest))
    found = Checker([tmp_path / "en"]).check("We waited for a hour. He have a car.")
    assert [one.suggestions[0].text for one in found] == ["an", "has"]


def test_train_adds_a_network_that_runs_without_torch(shuddho, write, tmp_path):
    shutil.copytree(ENGLISH, tmp_path / "en")
    choose = random.Random(1).choice
    things = ["an apple", "an egg", "an onion", "a pear", "a cake", "a melon"]
    people = ["He wants", "She likes", "They want", "We like"]
    write(
        {
            "text.txt": "".join(f"{choose(people)} {choose(things)} for lunch.\n" for _ in range(3000)),
            "en/recipe.toml": '[settings]\ngrammar_tokens = 130000\n[[grammar]]\nfiles = "text.txt"\nhold_out = 0.1\n',
        }
    )
    done = shuddho("train", "en", "--only", "grammar", "--data", ".")
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "en/pack/ngrams.npy").read_bytes() == (ENGLISH / "pack/ngrams.npy").read_bytes()
    assert len(Pack(tmp_path / "en/pack", "en").trie("grammar_words")) < 100
    found = Checker([tmp_path / "en"]).check("He wants a pear for lunch. They want apple for lunch.")
    assert [(one.word, one.suggestions[0].text) for one in found] == [("apple", "an apple")]
    program = "import sys, shuddho; print(len(shuddho.Checker().check('It is a apple.')), 'torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["1", "False"]


def test_a_part_with_no_sources_is_refused_and_the_pack_stays(shuddho, tmp_path):
    shutil.copytree(ENGLISH, tmp_path / "en")
    done = shuddho("train", "en", "--only", "grammar")
    assert done.returncode == 2 and "nothing to train the grammar part on" in done.stderr
    assert Checker([tmp_path / "en"]).check("It is a apple.")
