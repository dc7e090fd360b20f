import shutil
from pathlib import Path

import numpy as np
import pytest

from shuddho import Checker
from spell_engine.training import statistics
from spell_engine.training.ngram_counts import count_ngrams
from spell_engine.training.recipe import Recipe, Settings, Source
from spell_engine.training.survey import Surveyor, pack_ids
from spell_engine.words.language import Language


def fixes(folder, text):
    return [(one.code, one.word, one.suggestions[0].text) for one in Checker([folder]).check(text)]


def files_of(folder):
    return {path.name: path.read_bytes() for path in (folder / "pack").iterdir()}


def test_a_fourth_language_is_checked_beside_the_others(trained):
    assert fixes(trained / "ru", "Кошка утром пьёт малоко. We recieve mail.") == [
        ("unknown-word", "малоко", "молоко"),
        ("unknown-word", "recieve", "receive"),
    ]


def test_it_reads_the_sentence(trained):
    assert fixes(trained / "ru", "Учитель быстро строит том.") == [("wrong-word", "том", "дом")]
    assert fixes(trained / "ru", "Учитель быстро читает том.") == []


def test_the_same_text_gives_the_same_pack_however_it_was_saved(trained, shuddho, tmp_path):
    text = (trained / "text.txt").read_text("utf-8")
    (tmp_path / "text.txt").write_bytes(("\ufeff" + text.replace("\n", "\r\n\r\n")).encode())
    assert shuddho("train", "ru", "--text", "text.txt").returncode == 0
    assert files_of(tmp_path / "ru") == files_of(trained / "ru")


def test_a_saved_model_and_a_rule_file_give_regular_forms(trained, shuddho, tmp_path):
    (tmp_path / "ru").mkdir()
    rules = '[endings]\ncase = ["ом"]\n[classes.noun]\nmembers = "all"\nforms = ["STEM case"]'
    (tmp_path / "ru/morphology.toml").write_text(rules, "utf-8")
    assert shuddho("train", "ru", "--continue-from", trained / "model").returncode == 0
    assert fixes(trained / "ru", "студентом") == [("unknown-word", "студентом", "студент")]
    assert fixes(tmp_path / "ru", "студентом") == []


def test_word2vec_options(trained, shuddho, tmp_path):
    (tmp_path / "stop.txt").write_text("Утром\n", "utf-8")
    options = [
        "--vector-size",
        "20",
        "--window",
        "2",
        "--epochs",
        "40",
        "--hierarchical-softmax",
        "--stop-words",
        "stop.txt",
    ]
    assert shuddho("train", "ru", "--text", trained / "text.txt", "--save-model", "model", *options).returncode == 0
    model = statistics.load(tmp_path / "model")
    inputs, outputs = model.word_vectors
    row = {word: model.families.row[index] for word, index in model.survey.ids.items()}
    assert inputs.shape[1] == 20
    assert not inputs[row["утром"]].any()
    assert inputs[row["пьёт"]] @ outputs[row["молоко"]] > inputs[row["пьёт"]] @ outputs[row["мост"]]


def test_continuing_adds_words_and_keeps_the_old_ones(trained, shuddho, russian, tmp_path):
    (tmp_path / "more.txt").write_text(russian(200, {"рисует": ["картину", "портрет"]}), "utf-8")
    shutil.copytree(trained / "ru", tmp_path / "ru")
    assert shuddho("train", "ru", "--continue-from", trained / "model", "--text", "more.txt").returncode == 0
    found = fixes(tmp_path / "ru", "Девочка утром рисует кортину. Кошка утром пьёт малоко. Учитель быстро строит том.")
    assert [fix for _, _, fix in found] == ["картину", "молоко", "дом"]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("Кошка пьёт молоко.\n".encode(), [], "too little text"),
        ("Кошка пьёт молоко.\n".encode("cp1251"), [], "text.txt is not UTF-8"),
        (b"", ["--continue-from", "text.txt"], "text.txt is not a model"),
        ("The cat drinks молоко, and so does the dog.\n".encode(), [], "mostly not in the letters"),
        ("кот\n".encode(), ["--words", "latin.txt"], "latin.txt holds no word in the letters"),
        ("кот\n".encode(), ["--stop-words", "latin.txt"], "stop words holds no word in the letters"),
        (b"", ["--data", "."], "recipe.toml"),
        (b"", ["--text", "absent.txt"], "cannot read absent.txt"),
    ],
)
def test_bad_input_is_named_and_the_earlier_pack_stays(trained, shuddho, tmp_path, content, options, cause):
    shutil.copytree(trained / "ru", tmp_path / "ru")
    (tmp_path / "text.txt").write_bytes(content)
    (tmp_path / "latin.txt").write_text("cat dog\n")
    done = shuddho("train", "ru", "--text", "text.txt", *options)
    assert done.returncode == 2
    assert cause in done.stderr
    assert files_of(tmp_path / "ru") == files_of(trained / "ru")


def test_counting_forgets_the_rarest_pairs_to_stay_within_its_room(trained, tmp_path):
    recipe = Recipe(Settings(), [Source(trained / "text.txt")] * 3)
    survey = Surveyor(Language(trained / "ru"), tmp_path, []).survey(recipe)
    keys, counts = count_ngrams(survey, 10_000, {})[2]
    few_keys, few_counts = count_ngrams(survey, 4, {})[2]
    assert len(few_keys) <= 20 < len(keys)
    assert keys[counts.argmax()] == few_keys[few_counts.argmax()]
    pair = pack_ids([np.array([survey.ids[word]]) for word in ("пьёт", "сок")])
    assert counts[keys == pair] == 3 * (trained / "text.txt").read_text("utf-8").count("пьёт сок")


def test_a_pack_that_a_user_trained_in_format_1_still_works():
    found = fixes(Path(__file__).parent / "format-1/ru", "Кошка утром пьёт малоко. Учитель быстро строит том.")
    assert found == [("unknown-word", "малоко", "молоко"), ("wrong-word", "том", "дом")]
