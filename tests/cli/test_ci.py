import json

import pytest

TEXT = "🎉 We recieve mail.\n\nIt was a peace of cake.\n"


def test_sarif_places_each_finding_and_its_fixes(shuddho, write):
    write({"my notes/চিঠি.md": TEXT, "shuddho.toml": 'severity.nonstandard = "warning"', "z.md": "সরকারী অফিস"})
    log = json.loads(shuddho("check", ".", "--format", "sarif").stdout)
    (run,) = log["runs"]
    assert (log["version"], run["columnKind"]) == ("2.1.0", "unicodeCodePoints")
    levels = [(one["ruleId"], one["level"]) for one in run["results"]]
    assert levels == [("unknown-word", "error"), ("wrong-word", "note"), ("nonstandard", "warning")]
    assert {rule["id"] for rule in run["tool"]["driver"]["rules"]} >= dict(levels).keys()
    first = run["results"][0]
    region = {"startLine": 1, "startColumn": 6, "endLine": 1, "endColumn": 13}
    file = {"uri": "my%20notes/%E0%A6%9A%E0%A6%BF%E0%A6%A0%E0%A6%BF.md"}
    assert first["locations"] == [{"physicalLocation": {"artifactLocation": file, "region": region}}]
    replacement = {"deletedRegion": region, "insertedContent": {"text": "receive"}}
    assert first["fixes"][0] == {"artifactChanges": [{"artifactLocation": file, "replacements": [replacement]}]}


def test_sarif_says_when_it_is_incomplete_and_has_no_dots_in_a_path(run_in, write, tmp_path):
    write({"a.md": TEXT, "docs/b.md": TEXT})
    done = run_in(tmp_path / "docs", "check", "../a.md", "../docs/b.md", "{0}[x](1).md", "--format", "sarif")
    (run,) = json.loads(done.stdout)["runs"]
    files = {one["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for one in run["results"]}
    assert files == {(tmp_path / "a.md").as_uri(), "b.md"}
    (invocation,) = run["invocations"]
    (note,) = invocation["toolExecutionNotifications"]
    assert not invocation["executionSuccessful"]
    assert note["message"]["text"].startswith(r"cannot check {{0}}\[x\](1).md: ")
    assert all(rule["fullDescription"]["text"] and rule["help"]["text"] for rule in run["tool"]["driver"]["rules"])


def test_a_file_name_cannot_start_a_github_command(shuddho, write, tmp_path):
    write({"a,b%\n::error::.md": TEXT})
    error, notice = shuddho("check", tmp_path, "--format", "github").stdout.splitlines()
    place = "file=a%2Cb%25%0A%3A%3Aerror%3A%3A.md,line=1,endLine=1,col=6,endColumn=12"
    assert error.startswith(f"::error {place},title=Shuddho unknown-word::“recieve”")
    assert notice.startswith("::notice ")


def test_a_baseline_survives_moved_and_rewritten_lines_but_not_a_new_slip(shuddho, found, write, run_in, tmp_path):
    write({"docs/a.md": "We recieve mail.\n\nClose teh door.\n", "b.md": "It is neccessary.\n"})
    assert shuddho("check", ".", "--write-baseline", "old.json").returncode == 0
    write({"docs/a.md": "\ufeff# New\r\n\r\nOpen teh window now.\r\n\r\nWe recieve mail.\r\n"})
    assert found(".", "--baseline", "old.json") == []
    assert run_in(tmp_path / "docs", "check", ".", "--baseline", "../old.json").returncode == 0

    write({"docs/a.md": "They recieve gifts.\n\nWe recieve mail.\n\nIt is neccessary.\n"})
    done = shuddho("check", ".", "--baseline", "old.json", "--format", "json")
    assert [(one["line"], one["word"]) for one in json.loads(done.stdout)] == [(1, "recieve"), (5, "neccessary")]
    assert done.returncode == 1

    shuddho("check", "docs", "--write-baseline", "old.json")
    assert found(".", "--baseline", "old.json") == []


@pytest.mark.parametrize("option", ["--baseline", "--write-baseline"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [("We recieve mail.", "line 1 is not JSON"), ("[]", "it is not a baseline"), ('{"format": 9}', "it has format 9")],
)
def test_a_file_that_is_no_baseline_is_refused_and_kept(shuddho, write, tmp_path, option, content, cause):
    write({"a.md": content})
    done = shuddho("check", ".", option, "a.md")
    assert (done.returncode, done.stdout, (tmp_path / "a.md").read_text()) == (2, "", content)
    assert done.stderr.startswith(f"shuddho: a.md: {cause}")


def test_a_baseline_of_format_1_opens(found, write):
    write({"a.md": TEXT, "old.json": '{"format": 1, "findings": [["a.md", "recieve", "00000000"]]}'})
    assert found("a.md", "--baseline", "old.json") == [("a.md", "peace")]
