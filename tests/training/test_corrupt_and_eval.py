import csv
import json

import pytest

LINES = [
    "The committee will announce their decision about the new library tomorrow morning.",
    "=Several students wanted more information before they signed the contract.",
    'She said, "Nothing important happened while you were away from home."',
] * 10


@pytest.fixture
def clean(tmp_path):
    (tmp_path / "clean.txt").write_text("\n".join(LINES), "utf-8")
    return "clean.txt"


def reports(done):
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("kind", ["nonword", "realword", "missing-space", "extra-space"])
def test_each_marked_error_leads_back_to_the_clean_line(shuddho, clean, kind):
    examples = reports(shuddho("corrupt", clean, "--kind", kind))
    assert sum(len(example["errors"]) for example in examples) > 20
    for line, example in zip(LINES, examples, strict=True):
        text = example["text"]
        for error in example["errors"]:
            assert (text != line, error["kind"]) == (True, kind)
            text = text[: error["start"]] + error["right"] + text[error["end"] :]
        assert text == line


def test_the_seed_decides_the_errors(shuddho, clean):
    first, again, other = (shuddho("corrupt", clean, "--seed", seed).stdout for seed in "556")
    assert first == again != other


def test_csv_holds_no_formula_and_scores_as_json_lines_do(shuddho, clean, tmp_path):
    for suffix in ("csv", "jsonl"):
        (tmp_path / f"errors.{suffix}").write_text(shuddho("corrupt", clean, "--format", suffix).stdout, "utf-8")
    rows = list(csv.reader((tmp_path / "errors.csv").read_text("utf-8").splitlines()))
    assert rows[2][0].startswith("'=")
    from_csv, from_json = reports(shuddho("eval", "errors.csv", "errors.jsonl"))
    assert from_csv | {"file": ""} == from_json | {"file": ""}
    assert from_json["errors"]["nonword"]["caught"] > 80


def test_eval_counts_catches_fixes_and_false_alarms(shuddho, tmp_path):
    (tmp_path / "pairs.tsv").write_text(
        "Wrong\tRight\nrecieve\treceive\nhosue\tgarden\nhouse\thorse\nteh\tthe\n", "utf-8"
    )
    (tmp_path / "prose.txt").write_text("We recieve mail here.\n", "utf-8")
    pairs, prose = reports(shuddho("eval", "pairs.tsv", "prose.txt"))
    assert pairs["errors"] == {"word": {"count": 4, "caught": 75, "first": 50, "top5": 50}}
    assert prose["false_alarms_per_1000"] == {"unknown-word": 250}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("bad.jsonl", '{"text": "ok", "errors": []}\n{"text": "ok", "errors": [{"start": 0, "end": 9, "right": ""}]}'),
        ("bad.json", '{"text": "ok", "errors": []}\n{"text": "ok", "errors": [{"start": 0.0, "end": 1, "right": ""}]}'),
        ("bad.csv", "text,start,end,right,kind\nWe recieve it.,,10,receive,nonword"),
        ("bad.tsv", "teh\tthe\nteh the"),
        ("swapped.tsv", "\nright\twrong\nthe\tteh"),
    ],
)
def test_a_malformed_line_is_named(shuddho, tmp_path, name, content):
    (tmp_path / name).write_text(content, "utf-8")
    done = shuddho("eval", name)
    assert (done.returncode, f"{name}:2: " in done.stderr) == (2, True)


def test_a_script_with_no_pack_is_not_scored(trained, run_in):
    done = run_in(trained, "eval", "text.txt")
    assert (done.returncode, "--pack" in done.stderr) == (2, True)


def test_the_reference_rule_is_scored_in_both_readings(trained, run_in):
    done = run_in(trained, "eval", "text.txt", "--pack", "ru", "--reference", "text.txt")
    ours, as_written, as_meant = (report["false_alarms_per_1000"].get("wrong-word", 0) for report in reports(done))
    assert ours == 0 <= as_meant < as_written
