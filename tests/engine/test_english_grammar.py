import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shuddho import Code


def grammar(checker, text, kind="plaintext"):
    return [(one.word, one.suggestions[0].text) for one in checker.check(text, kind) if one.code is Code.GRAMMAR]


def mended(checker, text, kind="plaintext"):
    for finding in reversed(checker.check(text, kind)):
        text = text[: finding.start] + finding.suggestions[0].text + text[finding.end :]
    return text


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("She is very good teacher.", "She is a very good teacher."),
        ("This is one of most common mistakes.", "This is one of the most common mistakes."),
        ("We waited for a hour.", "We waited for an hour."),
        ("It is an useful tool.", "It is a useful tool."),
        ("This is a XML file.", "This is an XML file."),
        ("It is a 8 bit value.", "It is an 8 bit value."),
        ("It is a 18th century house.", "It is an 18th century house."),
        ("Send a HTTP request.", "Send an HTTP request."),
        ("She don't know what to do.", "She doesn't know what to do."),
        ("It is an 3 hour walk.", "It is a 3 hour walk."),
        ("A ERROR OCCURRED WHILE SAVING.", "AN ERROR OCCURRED WHILE SAVING."),
        ("They could of told us.", "They could have told us."),
        ("He have a car.", "He has a car."),
        ("It work well.", "It works well."),
        ("The children is playing.", "The children are playing."),
        ("There are several reason for this.", "There are several reasons for this."),
        ("She has wrote three books.", "She has written three books."),
        ("This option can used to hide the menu.", "This option can be used to hide the menu."),
        ("She is teacher.", "She is a teacher."),
        ("It depends of the weather.", "It depends on the weather."),
        ("Open the the door.", "Open the door."),
        ("The the door is open.", "The door is open."),
        ("You must to leave the room now.", "You must leave the room now."),
        ("I think your right about that.", "I think you're right about that."),
        ("It’s late, and I think your right about that.", "It’s late, and I think you’re right about that."),
    ],
)
def test_the_first_fix_mends_the_sentence(checker, wrong, right):
    assert mended(checker, wrong).replace("’", "'") == right.replace("’", "'")


@pytest.mark.parametrize(
    "text",
    [
        "He said that that was all he had had to eat.",
        "An heir bought a one-way ticket, a European map and an X-ray.",
        "Run a SQL query, or an SQL script.",
        "A 180 degree turn, a 110 volt line, a RAM disk and a SHOUTED word.",
        "None if the file is missing.",
        "It is never passed an UNSET value.",
        "Shuts down the sending side of the stream.",
        "Flask provides you with a special object.",
        "This is a how-to to read later.",
        "Click Save As as shown below.",
        "Divide a into two parts. Point a is above the line.",
        'He bought "new car" yesterday.',
        "Choose between a and b.",
        "The police are here, and the news is good.",
        "I demand that he leave at once.",
        "We should of course wait for them.",
        "Water boils at sea level, and children go to school by bus.",
    ],
)
def test_right_sentences_are_left_alone(checker, text):
    assert grammar(checker, text) == []


def test_a_finding_has_a_reason_and_is_never_sure(checker):
    (finding,) = checker.check("We waited for a hour.")
    assert (finding.code, finding.message) == (Code.GRAMMAR, "The first sound of “hour” calls for “an”.")
    assert not finding.is_sure


def test_a_missing_word_underlines_the_next(checker):
    assert grammar(checker, "This is one of most common mistakes.") == [("most", "the most")]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("# This is one of most common mistakes.\n", "markdown"),
        ("- This is one of most common mistakes.\n", "markdown"),
        ("This is one of most common mistakes.\n\nMore.\n", "git-commit"),
        ("# This is one of most common mistakes.\n", "python"),
        ("This is one of most common mistakes\n", "plaintext"),
    ],
)
def test_terse_text_may_leave_out_articles_but_not_misuse_them(checker, text, kind):
    assert grammar(checker, text, kind) == []
    assert grammar(checker, text.replace("one of most common mistakes", "a easy one"), kind) == [("a", "an")]


def test_a_fix_keeps_the_markup_and_the_line_breaks(checker):
    assert mended(checker, "// Open the\n// the door.\n", "c") == "// Open the\n// door.\n"
    assert grammar(checker, "Choose **Log on** on the first page.", "markdown") == []


def test_the_reason_names_a_compound_whole(checker):
    assert "“a well-known”" in checker.check("She is well-known teacher.")[0].message


def test_a_title_is_not_taken_for_another(checker):
    assert checker.check("Dear Ms. Smith,\n\nI met Ms. Jones yesterday.") == []


def test_text_about_code_needs_a_likelier_fix(checker):
    assert grammar(checker, "I bought car. It is a apple.", "markdown") == [("car", "a car"), ("a", "an")]
    assert grammar(checker, "I bought car. It is a apple.\n\n```\nx\n```\n", "markdown") == [("a", "an")]


def test_nothing_is_guessed_about_code(checker):
    assert grammar(checker, "Pass an `x` or a `int` to the `f` and `g` returns it.", "markdown") == []


def test_a_half_typed_sentence_is_not_blamed_for_what_it_lacks(checker):
    sentence = "We would like to thank all of the people who have been working on the new version of the program."
    words = sentence.split()
    assert [grammar(checker, " ".join(words[:count])) for count in range(1, len(words))] == [[]] * (len(words) - 1)


def test_grammar_is_not_judged_beside_a_misspelling(checker):
    assert [one.code for one in checker.check("We waited for a huor.")] == [Code.UNKNOWN_WORD]


def test_it_can_be_switched_off(checker):
    assert checker.configured(grammar=False).check("We waited for a hour.") == []


def test_an_endless_sentence_is_checked_to_its_end(checker):
    text = "we walked along the river and " * 3000 + "we waited for a hour."
    assert [(one.start, one.word) for one in checker.check_paragraphs([text])[0]] == [(len(text) - 7, "a")]


PIECES = "a an the the of is are go goes hour dog dogs Their to I could , . ? - \" ( 8 x_y 😀 বই کتاب Ж \n ￼ it's"
paragraphs = st.lists(st.sampled_from(PIECES.split(" ")), max_size=45).map(" ".join)


@settings(max_examples=60)
@given(paragraphs)
def test_a_fix_holds_only_the_writers_words_and_corrective_ones(checker, text):
    vocabulary = checker.speller(checker.languages[1]).pack.trie("grammar_words")
    for finding in checker.check_paragraphs([text])[0]:
        if finding.code is Code.GRAMMAR:
            assert text[finding.start : finding.end] == finding.word and finding.word.isascii()
            for fix in finding.suggestions:
                assert fix.text != finding.word
                assert all(word in vocabulary for word in fix.text.lower().split())


@settings(max_examples=30)
@given(st.lists(paragraphs, min_size=2, max_size=4))
def test_a_paragraph_is_judged_alone(checker, texts):
    def spans(found):
        return [[(one.start, one.end, one.code) for one in findings] for findings in found]

    assert spans(checker.check_paragraphs(texts)) == spans(checker.check_paragraphs([text])[0] for text in texts)
