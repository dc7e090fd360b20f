import pickle

import pytest

CODE = "\n\n```\nrun()\n```\n"


def words(checker, text, kind, **options):
    return [one.word for one in checker.check(text, kind, **options)]


@pytest.mark.parametrize(
    "sentence", ["Read the configfile first.", "Mark the test as xfail here.", "Check the opening paren of the call."]
)
def test_a_doubtful_finding_is_dropped_only_where_the_text_is_about_code(checker, sentence):
    (finding,) = checker.check(sentence, "markdown")
    assert not finding.is_sure
    assert words(checker, sentence + CODE, "markdown") == words(checker, f"# {sentence}", "python") == []


@pytest.mark.parametrize(
    ("sentence", "word"),
    [
        ("Read the begining of the file.", "begining"),
        ("Read the end ofthe file.", "ofthe"),
        ("Check weather the file exists.", "weather"),
        ("আমি বই পরি", "পরি"),
    ],
)
def test_a_plain_slip_is_caught_there_too_even_if_the_code_has_it(checker, sentence, word):
    assert words(checker, sentence + CODE, "markdown") == [word]
    assert words(checker, f"begining = 1  # {sentence}", "python") == [word]


def sure(checker, text, kind):
    return [one.word for one in checker.check(text, kind) if one.is_sure]


@pytest.mark.parametrize(
    "sentence",
    ["Read the end ofthe file.", "It is done automagically for you.", "We cannot xreceive the letter today."],
)
def test_what_a_programmer_may_have_coined_is_a_sure_slip_only_in_other_text(checker, sentence):
    assert len(sure(checker, sentence, "markdown")) == 1
    assert sure(checker, sentence + CODE, "markdown") == sure(checker, f"# {sentence}", "python") == []


def test_nor_is_it_sure_where_one_span_of_code_has_it(checker):
    assert sure(checker, "It is done automagically for you, by `automagically`.", "markdown") == []


@pytest.mark.parametrize("word", ["begining", "begniinng", "beginnimg"])
def test_a_plain_slip_is_sure_there_too(checker, word):
    assert sure(checker, f"# Read from the {word} of the file.\n", "python") == [word]


@pytest.mark.parametrize("sentence", ["This is true iff the list is empty.", "A waitable object is good."])
def test_a_term_is_never_changed_unasked(checker, sentence):
    assert sure(checker, sentence, "plaintext") == []


def test_traits_survive_a_move_and_another_process(checker):
    (finding,) = checker.check("We will recieve it.")
    moved = pickle.loads(pickle.dumps(finding.shifted(3)))
    assert (moved.is_sure, moved.unsure().is_sure, len(moved), moved.start) == (True, False, 6, finding.start + 3)


def test_a_name_in_the_files_code_is_right_in_its_comments(checker):
    comment = "# Wait for the waker to finish.\n"
    assert words(checker, comment, "python") == ["waker"]
    assert words(checker, f"{comment}waker = None", "python") == []


def test_identifiers_are_checked_only_when_asked(checker):
    source = "def calcualteTotal(item_lenght, cfg_ptr): ..."
    assert words(checker, source, "python") == []
    assert words(checker, source, "python", identifiers=True) == ["calcualte", "lenght"]
    assert not any(one.is_sure for one in checker.check(source, "python", identifiers=True))


@pytest.mark.parametrize("text", ["Create an `index.ts` file.", "It came out on Jul 14, 2019."])
def test_what_cannot_be_judged_is_left_alone(checker, text):
    assert words(checker, text, "markdown") == []


def test_a_slip_that_spells_a_listed_name_is_sure_unless_it_is_written_as_one(checker):
    assert [one.word for one in checker.check("I went to teh shop of Teh people.") if one.is_sure] == ["teh"]


def test_a_compound_is_not_split_unasked(checker):
    sure = {one.word: one.is_sure for one in checker.check("Read the end ofthe sourcecode first.")}
    assert sure == {"ofthe": True, "sourcecode": False}
