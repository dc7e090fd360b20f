import random
from contextlib import closing

import pytest

from spell_engine.project import plan, stretches
from spell_engine.project.cache import Cache
from spell_engine.project.checking import Checkers, Job
from spell_engine.project.keys import Keys
from spell_engine.project.settings import Settings

SLIPS = ["recieve", "mesage", "teh", "neccessary", "configfile", "সরকারী", "door"]
MARKUP = {
    "a.md": ["```\n", "`{}`\n", "# {}\n", "<!-- shuddho:{} -->\n"],
    "a.py": ['"""\n', "{} = 1\n", "print('We {} it today.')\n", "# shuddho:{}\n"],
}
DIRECTIVES = ["disable", "enable", "enable", "disable-next-line", "disable-line"]


@pytest.fixture
def check(checker, tmp_path, monkeypatch):
    """A file's result, and the number of characters that the engine was given."""
    monkeypatch.setattr(plan, "_LONG", 5000)
    monkeypatch.setattr(stretches, "_SHORTEST", 1)
    monkeypatch.setattr(stretches, "_ONE_IN", 2)
    checkers, keys = Checkers(checker), Keys([])

    def check(name, text):
        (tmp_path / name).write_bytes(text.encode())
        with closing(Cache(tmp_path / "cache")) as cache:
            # As far ahead of their answers as steps can get.
            steps = list(plan.Plan(cache, keys, 1000).steps([Job(tmp_path / name, Settings(), True)]))
            (result,) = [one for step in steps for one in step.finish(checkers.outcomes(step.texts))]
        return result, sum(len(one.text) for step in steps for one in step.texts)

    return check


def line(name, chance):
    if chance.random() < 0.9:
        return f"# We {chance.choice(SLIPS)} it on day {chance.randrange(99)}.\n{' ' * 300}\n"
    *plain, directive = MARKUP[name]
    return chance.choice(
        [chance.choice(plain).format(chance.choice(SLIPS)), directive.format(chance.choice(DIRECTIVES))]
    )


def described(findings):
    return [(*one[:5], [fix.text for fix in one.suggestions], one.is_sure) for one in findings]


@pytest.mark.parametrize(("name", "kind"), [("a.md", "markdown"), ("a.py", "python")])
def test_an_edited_long_document_gives_what_a_fresh_check_of_the_whole_does(check, checker, name, kind):
    chance = random.Random(1)
    lines = ["\ufeff"] + [line(name, chance) for _ in range(200)]
    for edit in range(20):
        at = chance.choice([chance.randrange(1, len(lines)), len(lines)])
        lines[at : at + chance.randrange(2)] = ["# shuddho:ignore mesage\n" if edit == 15 else line(name, chance)]
        text = "".join(lines)
        assert described(check(name, text)[0].findings) == described(checker.check(text, kind)) != []


def test_an_edit_to_a_long_document_costs_a_stretch_or_so(check, checker):
    lines = [f"We recieve letters on each of the days of week {number}.\n\n" for number in range(1500)]
    assert check("a.md", "".join(lines))[1] > 70_000
    assert check("a.md", "".join(lines))[1] == 0
    lines[500] = "Close teh door.\n\n"
    result, checked = check("a.md", "".join(lines))
    assert described(result.findings) == described(checker.check("".join(lines), "markdown"))
    assert 0 < checked < 30_000


@pytest.mark.parametrize("filler", ["", "The door is open.\n\n" * 500])
def test_a_fault_in_the_engine_is_the_trouble_of_one_file_and_is_not_kept(check, checker, tmp_path, filler):
    def fail(self, paragraphs, on_error=None):
        return [[1 / ("poison" not in text)][:0] for text in paragraphs]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(checker), "check_paragraphs", fail)
        assert "ZeroDivisionError" in check("a.md", f"{filler}Close teh poison.")[0].trouble
        jobs = [Job(tmp_path / "a.md", Settings(), text=text) for text in ("Fine.", "A poison.", "Good.")]
        assert [bool(one.trouble) for one in Checkers(checker).results(jobs)] == [False, True, False]
    assert [one.word for one in check("a.md", f"{filler}Close teh poison.")[0].findings] == ["teh"]
