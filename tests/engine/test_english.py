import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Goverment is hard. THIS IS WRNOG.", {"Goverment": "Government", "WRNOG": "WRONG"}),
        ("We flew to lodnon on Monday.", {"lodnon": "London"}),
        ("She didnt’ see the goverment’s plan.", {"didnt": "didn't", "goverment’s": "government’s"}),
        ("It shouldnn’t matter.", {"shouldnn’t": "shouldn’t"}),
        ("He answered the fone at once.", {"fone": "phone"}),
        ("She buyed food for the sheeps.", {"buyed": "bought", "sheeps": "sheep"}),
        ("She rebeled and patroled the yard.", {"rebeled": "rebelled", "patroled": "patrolled"}),
        ("It is inthe garden.", {"inthe": "in the"}),
        ("We need more infor mation about it.", {"infor mation": "information"}),
    ],
)
def test_fixes_come_as_the_writer_would_type_them(check, text, expected):
    check(text, expected, "unknown-word")


def test_the_sentence_ranks_the_fixes_of_a_non_word(check):
    check("Thank you very muct.", {"muct": "much"})
    check("You muct be joking.", {"muct": "must"})


@pytest.mark.parametrize(
    ("wrong", "right", "text", "also_right"),
    [
        ("peace", "piece", "That was a peace of cake.", "They signed a peace treaty."),
        ("loose", "lose", "I want to loose weight.", "The screw came loose again."),
        ("form", "from", "She came back form the shop.", "Please fill in the form today."),
    ],
)
def test_a_real_word_is_judged_by_its_sentence(check, wrong, right, text, also_right):
    check(text, {wrong: right}, "wrong-word")
    check(also_right, {})


@pytest.mark.parametrize(
    "text",
    [
        "Mr. Okonkwo met Siobhan Przybylski of the UNHCR in Ouagadougou.",
        "The colour of the center is grey, so we organise and organize.",
        "Use getElementByID, snake_cse, --frce, /usr/lcl, notes.mkdn and $HME here.",
        "James’s naïve café serves the students’ coffee.",
        'He said "je ne sais pas mon ami" and left. Das ist ein sehr schönes Haus.',
        "I want to go to the",
    ],
)
def test_what_is_not_a_misspelling_stays_quiet(check, text):
    check(text, {})


def test_no_fix_has_the_possessive_twice(checker):
    (finding,) = checker.check("It was the goverment's decision.")
    assert all(fix.text.count("'") == 1 for fix in finding.suggestions)


def test_a_loanword_with_no_likely_fix_is_left_alone(check):
    check("We ate bibimbap and rasgulla at the market.", {})


def test_a_misspelt_name_with_a_likely_fix_is_caught(check):
    check("We moved to Califronia last year.", {"Califronia": "California"})


def test_many_slips_do_not_pass_for_another_language(checker):
    text = "Teh quik borwn foks jumpd ovr teh lazzy dgo."
    assert [finding.word for finding in checker.check(text)] == text.rstrip(".").split()


def test_foreign_names_do_not_hide_a_slip(check):
    check("José Müller recieved Los Angeles reporters.", {"recieved": "received"})


def test_repetition_excuses_nothing(checker):
    assert len(checker.check("We recieve mail. " * 20)) == 20


@pytest.mark.parametrize(("typed", "meant"), [("bzcaxse", "because"), ("mxuntaik", "mountain")])
def test_suggest_finds_a_word_that_is_two_substitutions_away(checker, typed, meant):
    assert checker.suggest(typed, 1)[0].text == meant
