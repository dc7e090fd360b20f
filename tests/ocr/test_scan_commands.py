"""Scans through the command line and the server, and the training of a pack's model of them."""

import csv
import json
import shutil
from pathlib import Path

import pytest

import spell_engine
from lsp_client import Client
from spell_engine.training.ocr.made_scans import write_made_scans

OLD = "\ufeffYesterday | went to the rnarket\r\nwith my mother.\r\n\r\n\fاين کتاب, دفتر و قلم را خریدم."
NEW = "\ufeffYesterday I went to the market\r\nwith my mother.\r\n\r\n\fاین کتاب، دفتر و قلم را خریدم."
CHANGES = ["a.txt:1:11: | → I", "a.txt:1:25: rnarket → market", "a.txt:4:2: اين → این", "a.txt:4:10: , → ،"]
ENGLISH = Path(spell_engine.__file__).parent / "languages/en"


def test_the_original_is_kept_unless_it_is_to_be_replaced(shuddho, write, tmp_path):
    write({"a.txt": OLD})
    done = shuddho("fix", "--ocr", "a.txt", "--output", "b.txt")
    assert (done.returncode, done.stdout.splitlines()) == (0, CHANGES)
    assert [(tmp_path / name).read_bytes().decode() for name in ("a.txt", "b.txt")] == [OLD, NEW]
    done = shuddho("fix", "--ocr", "a.txt", "--in-place", "--changes", "changes.txt")
    assert (done.stdout, (tmp_path / "changes.txt").read_text("utf-8").splitlines()) == ("", CHANGES)
    assert (tmp_path / "a.txt").read_bytes().decode() == NEW


def test_a_patch_and_answers(shuddho, write, tmp_path):
    write({"a.txt": "It was tbe end of tbe day.\n"})
    assert shuddho("fix", "--ocr", "--diff", "a.txt").stdout.endswith("+It was the end of the day.\n")
    shuddho("fix", "--ocr", "--interactive", "a.txt", "-o", "b.txt", stdin="\n1\n")
    assert (tmp_path / "b.txt").read_text() == "It was tbe end of the day.\n"


def test_a_column_from_standard_input(shuddho):
    table = "ID;Text\nIt was tbe end.;It was {} end.\n"
    done = shuddho("fix", "--ocr", "--column", "text", stdin=table.format("tbe"))
    assert (done.returncode, done.stdout, done.stderr) == (0, table.format("the"), "")


def test_a_column_of_typed_text_gets_the_sure_fixes(shuddho, write, tmp_path):
    table = "a,b\nIt is neccessary.,It is {}.\n"
    write({"a.csv": table.format("neccessary")})
    assert shuddho("fix", "a.csv", "--column", "b").stdout == "a.csv:2:25: neccessary → necessary\n"
    assert (tmp_path / "a.csv").read_text() == table.format("necessary")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--ocr a.txt", "needs --output FILE"),
        ("--ocr a.txt -o ./a.txt", "use --in-place"),
        ("--ocr a.txt -o b.txt --changes a.txt", "a file of its own"),
        ("--ocr a.txt a.csv -o b.txt", "one file"),
        ("--ocr a.csv --in-place", "--column"),
        ("--ocr a.csv --column text --interactive", "--interactive does not go with --column"),
        ("--ocr . --in-place", "not their folder"),
        ("a.txt -o b.txt", "go with --ocr"),
        ("--ocr a.csv --column body -o b.txt", "its columns are “id”, “text”"),
        ("--ocr missing.txt -o b.txt", "No such file"),
        ("--ocr late.txt --in-place", "line 20001 is not UTF-8"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(shuddho, write, tmp_path, arguments, message):
    files = {"a.txt": OLD.encode(), "a.csv": b"id,text\n1,tbe end\n", "late.txt": b"At tbe end.\n" * 20_000 + b"\xff"}
    write(files)
    done = shuddho("fix", *arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files


def test_the_option_and_the_setting_give_the_same_corrections(shuddho, write, tmp_path):
    write({"a.txt": OLD})
    found = json.loads(shuddho("check", "--ocr", "a.txt", "--format", "json").stdout)
    assert [f"a.txt:{one['line']}:{one['column']}: {one['word']} → {one['suggestions'][0]}" for one in found] == CHANGES
    write({"shuddho.toml": 'overrides = [{files = ["*.txt"], ocr = true}]'})
    with Client() as client:
        client.initialize(pulls=True, root=tmp_path).open(OLD, uri := (tmp_path / "a.txt").as_uri(), "plaintext")
        assert [one["message"] for one in client.pull(uri)] == [one["message"] for one in found]


def test_made_scans_are_seeded_and_share_no_line(checker, tmp_path):
    lines = [
        f"On day {day % 150}, the little children walked quietly to the market in the morning." for day in range(300)
    ]
    tables = []
    for folder in ("a", "b"):
        written = write_made_scans(checker, [*lines, "= 12"], tmp_path / folder, 0.25, 1, 7)
        tables.append([list(csv.DictReader(path.read_text("utf-8").splitlines())) for path in written])
    train, test = tables[0]
    assert tables[0] == tables[1]
    assert sorted(row["true"] for row in train + test) == sorted(lines)
    assert 40 < len(test) < 110
    assert {row["true"] for row in train}.isdisjoint(row["true"] for row in test)
    assert 100 < sum(row["scanned"] != row["true"] for row in train + test) < 280


@pytest.mark.parametrize(("output", "message"), [("a.txt", "takes a folder"), ("a.txt/data", "cannot be made")])
def test_made_scans_need_a_folder(shuddho, write, output, message):
    write({"a.txt": "It was the end of the day.\n"})
    done = shuddho("corrupt", "--ocr", "a.txt", "-o", output)
    assert done.returncode == 2
    assert message in done.stderr


def test_a_pack_learns_the_misreadings_of_its_own_pairs(shuddho, write, tmp_path):
    shutil.copytree(ENGLISH, tmp_path / "en", ignore=shutil.ignore_patterns("ocr*"))
    manifest = json.loads((ENGLISH / "pack/manifest.json").read_bytes())
    manifest["files"] = {name: value for name, value in manifest["files"].items() if not name.startswith("ocr_")}
    people, things = ["mother", "brother", "teacher", "doctor"], ["window", "water", "money", "book", "flower", "road"]
    truths = [
        f"My {one} {verb} the {thing}." for one in people for verb in ("saw", "found", "took") for thing in things
    ]
    pairs = "".join(f"{true.replace('o', 'qz', 1)}\t{true}\n{true}\t{true}\n" for true in truths)
    write(
        {
            "en/pack/manifest.json": json.dumps(manifest),
            "pairs.tsv": pairs,
            "en/recipe.toml": '[[ocr]]\nfiles = "pairs.tsv"',
        }
    )
    scanned = "My father saw the hqzrse."
    done = shuddho("fix", "--ocr", "--pack", "en", stdin=scanned)
    assert (done.returncode, done.stdout) == (2, "")
    assert "--only ocr" in done.stderr
    done = shuddho("train", "en", "--data", ".", "--only", "ocr")
    assert done.returncode == 0, done.stderr
    assert shuddho("fix", "--ocr", "--pack", "en", stdin=scanned).stdout == "My father saw the horse."


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract and the Liberation fonts")
def test_printed_lines_come_back_in_order(write, tmp_path):
    from spell_engine.training.ocr.scanner import Scanner

    write({"ocr.toml": 'tesseract = "eng"\nfonts = ["LiberationSans-Regular.ttf"]\nsizes = [36, 40]'})
    lines = ["The first line is here.", "And this one follows it."]
    assert list(Scanner(tmp_path, 1).scanned(lines)) == lines
