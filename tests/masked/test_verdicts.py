import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shuddho import MaskedChecker


def first_fixes(checker, text):
    return {finding.word: finding.suggestions[0].text for finding in checker.check(text)}


@pytest.mark.parametrize(
    ("text", "without", "with_model"),
    [
        ("The whale lost its tale there.", {}, {"tale": "tail"}),
        ("The whale lost\r\nits tale there.", {}, {"tale": "tail"}),
        ("The whale lost its tail there.", {}, {}),
        ("He swept the flour again.", {}, {"flour": "floor"}),
        ("The plain landed at noon.", {"plain": "plane"}, {}),
        ("The farmer fed his gost today.", {"gost": "ghost"}, {"gost": "goat"}),
    ],
)
def test_the_model_adds_withdraws_and_reorders(checker, masked, text, without, with_model):
    assert first_fixes(checker, text) == without
    assert first_fixes(masked, text) == with_model


def test_the_model_s_own_guess_becomes_a_fix(checker, masked):
    text = "She bought a new cot for winter."
    assert "cat" not in [fix.text for fix in checker.check(text)[0].suggestions[:3]]
    assert first_fixes(masked, text) == {"cot": "cat"}


def test_a_fix_stays_sure_only_if_the_model_agrees(checker, masked):
    text = "We recieve mail.\n\nPlease close teh door."
    assert [finding.is_sure for finding in checker.check(text)] == [True, True]
    assert [finding.is_sure for finding in masked.check(text)] == [False, True]


def test_words_that_the_model_cannot_spell_keep_their_verdicts(checker, masked):
    text = "هوای شهر امروز سرد اسب."
    assert first_fixes(masked, text) == {"اسب": "است"}
    assert masked.check(text)[0].suggestions[0] == pytest.approx(checker.check(text)[0].suggestions[0], abs=1e-3)


def test_it_does_not_vote_on_the_user_s_words(masked):
    assert first_fixes(masked.configured(words=["tale"]), "The whale lost its tale there.") == {}
    assert first_fixes(masked.configured(words=["Zantropolis"]), "We left Zantropolsi.") == {
        "Zantropolsi": "Zantropolis"
    }


def test_only_doubtful_words_reach_the_model_and_none_while_typing(checker):
    class Listener:
        def fillings(self, gaps, _letters):
            asked.extend(gap.options[-1] for gap in gaps)
            return [None] * len(gaps)

    asked, text = [], "Please close the door. The whale lost its tale there."
    listening = MaskedChecker.with_model(checker, Listener())
    listening.as_typed().check(text)
    listening.suggest("tale")
    assert asked == []
    listening.check(text)
    assert asked == ["tale"]


WORDS = ["The", "whale", "lost", "its", "tale", "plain", "gost", "teh", "to day", ".", "[MASK]", "\ud800", "\0", "পরি"]
PARAGRAPHS = st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join)


@settings(max_examples=30)
@given(st.lists(PARAGRAPHS, max_size=4))
def test_a_paragraph_s_findings_are_its_own_and_their_probabilities_add_up(masked, paragraphs):
    for paragraph, findings in zip(paragraphs, masked.check_paragraphs(paragraphs), strict=True):
        (alone,) = masked.check_paragraphs([paragraph])
        assert [finding[:5] for finding in alone] == [finding[:5] for finding in findings]
        for finding, same in zip(findings, alone, strict=True):
            chances = [fix.probability for fix in finding.suggestions]
            assert chances == pytest.approx([fix.probability for fix in same.suggestions], abs=1e-3)
            assert sum(chances) <= 1.001
