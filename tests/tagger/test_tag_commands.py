import csv
import json
import random
import shutil
from pathlib import Path

import pytest

import spell_engine

TAGGED = 'আমি\tPPR\nযেতে\tVM\nপারি\tVA\n।\tPU\n\nআমি\tPPR\nবই\tJJ\nপড়ি\t?\n=1+1\tRDS\n"\tPU\n'


def test_tag_prints_a_line_for_each_word(shuddho, write):
    expected = "আমি\tPPR\nযাব\tVM\n।\tPU\n\nতুমি\tPPR\nযাবে\tVM\n?\tPU\n\n"
    write({"a.txt": "\ufeffআমি যাব। তুমি\r\nযাবে?\r\n"})
    assert shuddho("tag", "a.txt").stdout == expected
    assert shuddho("tag", "-", "--tokens", stdin="আমি যাব ।\n\n তুমি  যাবে ?").stdout == expected
    assert shuddho("tag", "--tokens", stdin="আমি যাব। তুমি\n").stdout.split()[::2] == ["আমি", "যাব।", "তুমি"]
    empty = shuddho("tag", "-")
    assert (empty.returncode, empty.stdout, empty.stderr) == (0, "", "")


def test_stats_describe_a_corpus_however_it_was_saved(shuddho, write, tmp_path):
    saved = "\ufeffWord\tTag\n" + TAGGED.replace('"', '""""').replace("\n\n", "\n\t\n\n").replace("VM", "vm\t")
    write({"plain.tsv": TAGGED, "saved.tsv": saved.replace("\n", "\r\n")})
    done = shuddho("tag", "--stats", "saved.tsv", "--csv", "counts.csv")
    tags = {"PPR": 2, "PU": 2, "VM": 1, "VAUX": 1, "JJ": 1, "RDS": 1}
    assert json.loads(done.stdout) == {
        "sentences": 2,
        "words": 9,
        "distinct_words": 8,
        "distinct_tags": 6,
        "tags": tags,
    }
    assert shuddho("tag", "--stats", stdin=TAGGED).stdout == done.stdout
    rows = {row["word"]: row for row in csv.DictReader((tmp_path / "counts.csv").read_text("utf-8").splitlines())}
    assert (rows["আমি"]["PPR"], rows["আমি"]["VM"], rows["'=1+1"]["RDS"], rows['"']["PU"]) == ("2", "0", "1", "1")


def test_eval_scores_each_tag_and_plots_the_confusions(shuddho, write, tmp_path):
    write({"gold.tsv": TAGGED[: TAGGED.index("=")]})
    report = json.loads(shuddho("eval", "gold.tsv").stdout)
    assert (report["words"], report["accuracy"]) == (6, 83.3)
    assert report["tags"]["VAUX"] == {"count": 1, "precision": 100, "recall": 100, "f1": 100}
    assert report["tags"]["JJ"] == {"count": 1, "precision": None, "recall": 0, "f1": 0}
    rows = [row.split() for row in shuddho("eval", "gold.tsv", "--table", "--plot", "a.png").stdout.splitlines()]
    assert ["NC", "0", "0.0", "-", "0.0"] in rows
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tag", "missing.txt"], "missing.txt: No such file"),
        (["tag", "latin.txt"], "line 1 is not UTF-8"),
        (["tag", "--stats", "bad.tsv"], "bad.tsv:11: expected a word, a tab and a tag"),
        (["tag", "--stats", "gold.tsv", "--csv", "gold.tsv"], "would overwrite the corpus"),
        (["tag", "--stats", "swapped.tsv"], "has tags in its first column"),
        (["eval", "bad.tsv"], "bad.tsv:11: expected a word, a tab and a tag"),
        (["eval", "untagged.tsv"], "untagged.tsv holds no tagged word"),
        (["eval", "empty.tsv"], "empty.tsv is empty"),
        (["eval", "empty.tsv", "--table"], "empty.tsv"),
        (["eval", "header.tsv"], "header.tsv is empty, or holds only a header"),
        (["eval", "numbers.txt"], "numbers.txt: the text holds no word"),
        (["eval", "pairs.tsv", "--table"], "which pairs.tsv does not hold"),
    ],
)
def test_bad_input_is_named(shuddho, write, arguments, message):
    write({"gold.tsv": TAGGED, "bad.tsv": TAGGED + "বই NC\n", "latin.txt": b"caf\xe9", "pairs.tsv": "teh\tthe\n"})
    write({"swapped.tsv": "NC\tবই\n", "untagged.tsv": "আমি\t?\n", "numbers.txt": "1 2\n"})
    write({"empty.tsv": "", "header.tsv": "wrong\tright\n\n"})
    done = shuddho(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_tagger_is_trained_on_ones_own_tags(shuddho, write, tmp_path):
    shutil.copytree(Path(spell_engine.__file__).parent / "languages/bn", tmp_path / "bn")
    choose = random.Random(0).choice
    # Only its neighbour tells the two kinds of thing apart.
    people, things, deeds = ["আমি", "তুমি", "সে"], ["বই", "আম", "কলম", "জামা"], {"কিনেছে": "Bought", "দেখেছে": "Seen"}
    sentences = [(choose(people), choose(things), choose(list(deeds))) for _ in range(40)]
    write(
        {
            "own.tsv": "\n".join(f"{who}\tWho\n{what}\t{deeds[did]}\n{did}\tDid\n" for who, what, did in sentences),
            "bad.tsv": "আমি\tWho\n\nবই\n",
            "text.txt": "\n".join(map(" ".join, sentences[:8])),
        }
    )
    refused = shuddho("train", "bn", "--only", "tagger", "--tagged", "bad.tsv")
    assert (refused.returncode, "bad.tsv:3: expected a word" in refused.stderr) == (2, True)
    done = shuddho("train", "bn", "--only", "tagger", "--tagged", "own.tsv", "--text", "text.txt")
    assert (done.returncode, done.stderr) == (0, "")
    tags = shuddho("tag", "--tokens", "--pack", "bn", stdin="সে বই কিনেছে\nআমি বই দেখেছে\n").stdout.split()[1::2]
    assert tags == ["Who", "Bought", "Did", "Who", "Seen", "Did"]
