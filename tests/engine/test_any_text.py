import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shuddho import ShuddhoError

PIECES = [
    *"the teh peace of cake hou se Its আমি বই পরি বাড়ি সরকারী বিশ্ববিদ্যলায় می ها روم كتاب دانشکاه".split(),  # noqa: SIM905
    *"  .,’'-/_\n\ufeff\u200c\u200d\u0654\u09cd\u09bc\u0301\ud800🎉5İßﷲ",
]
texts = st.lists(st.sampled_from(PIECES) | st.sampled_from(PIECES).map(" {} ".format), max_size=25).map("".join)


def summary(findings):
    return [(one.start, one.end, one.code, [fix.text for fix in one.suggestions[:1]]) for one in findings]


@settings(max_examples=300)
@given(texts | st.text())
def test_findings_are_well_formed(checker, text):
    (findings,) = checker.check_paragraphs([text])
    assert all(first.end <= second.start for first, second in pairwise(findings))
    for finding in findings:
        assert text[finding.start : finding.end] == finding.word != ""
        assert not {"\n", "\ufeff"} & set(finding.word)
        chances = [fix.probability for fix in finding.suggestions]
        assert chances == sorted(chances, reverse=True)
        assert sum(chances) <= 1.0001
        assert finding.word not in [fix.text for fix in finding.suggestions]


@given(st.lists(texts, max_size=5))
def test_a_verdict_depends_on_its_own_paragraph_alone(checker, paragraphs):
    alone = [summary(checker.check_paragraphs([paragraph])[0]) for paragraph in paragraphs]
    assert list(map(summary, checker.check_paragraphs(paragraphs))) == alone


def test_equivalent_unicode_forms_get_the_same_verdict(checker):
    text = "The naïve café is clsed. ছোট বাড়িতে যাওয়ার সময় কোথাও পরিবেস ভালো। آب و مسئلهٔ دانشکاه"
    forms = [unicodedata.normalize(form, text) for form in ("NFC", "NFD")]
    forms.append(forms[0].replace("য\u09bc", "\u09df").replace("ড\u09bc", "\u09dc"))
    for form in forms:
        assert [finding.suggestions[0].text for finding in checker.check(form)] == ["closed", "পরিবেশ", "دانشگاه"]


@pytest.mark.parametrize("gibberish", ["sdfkjsd", "Qzxwvkj", "aaaaaaa", "কখগঘঙচ", "ঝ্ঞটঠ্ড", "কাাে্ল", "ضصثقفغ", "ظطزذژظ"])
def test_gibberish_is_underlined(checker, gibberish):
    assert [finding.word for finding in checker.check(gibberish)] == [gibberish]


@pytest.mark.parametrize("unit", ["x", "কা", "a-", "می ", "\u09cd", "a'"])
def test_an_endless_word_is_passed_over_and_the_next_is_checked(checker, unit):
    assert checker.check_paragraphs([unit * 20_000 + ". We recieve mail."])[0][-1].word == "recieve"


def test_suggest_leads_with_the_word_only_if_it_is_right(checker):
    assert checker.suggest("house")[0].text == "house"
    assert [fix.text for fix in checker.suggest("Hosue", 1)] == ["House"]
    assert checker.suggest("সরকারী")[0].text == "সরকারি"


@pytest.mark.parametrize("text", ["", "two words", "123", "привет"])
def test_suggest_refuses_what_is_not_one_word(checker, text):
    with pytest.raises(ShuddhoError, match="not one word"):
        checker.suggest(text)


@pytest.mark.parametrize(
    ("typed", "offensive"), [("niger", "nigger"), ("shiit", "shit"), ("খানকু", "খানকি"), ("جندهه", "جنده")]
)
def test_an_offensive_word_is_right_but_never_offered(checker, typed, offensive):
    offered = [*checker.suggest(typed, 20), *(fix for finding in checker.check(typed) for fix in finding.suggestions)]
    assert offered
    assert offensive not in [fix.text for fix in offered]
    assert checker.check(offensive) == []
