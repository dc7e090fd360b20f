import pytest


def half(text):
    """With a half-space for each underscore."""
    return text.replace("_", "\u200c")


@pytest.mark.parametrize(
    "text",
    [
        "کانگوروهایشان را به باغ_وحش_های بزرگ_تر نمی_بردند.",
        "کتابها و کتاب_ها را آنها و آن_ها خوانده_اند.",
        "خانهٔ ما کنار خانه_ی شما و خانۀ اوست.",
        "میز و میوه در میدان است.",
        "او در ۵ می سال گذشته به ایران آمد.",
        "او در ماه می رفت.",
    ],
)
def test_affixes_and_accepted_spacings_are_right(check, text):
    check(half(text), {})


@pytest.mark.parametrize(
    ("text", "typed", "right"),
    [
        ("او به خانه میرود.", "میرود", "می_رود"),
        ("او به خانه نمی رود.", "نمی رود", "نمی_رود"),
        ("این کتاب ها خوب است.", "کتاب ها", "کتاب_ها"),
        ("آنها به سفر رفته اند.", "رفته اند", "رفته_اند"),
        ("من به سفر رفته ام.", "رفته ام", "رفته_ام"),
        ("خانه ی ما بزرگ است.", "خانه ی", "خانه_ی"),
        ("اين خانه بزرگ است.", "اين", "این"),
        ("ﺳﻼم دوست من", "ﺳﻼم", "سلام"),
    ],
)
def test_spacing_and_encoding_have_one_fix(check, text, typed, right):
    (finding,) = check(text, {typed: half(right)}, "orthography")
    assert len(finding.suggestions) == 1


def test_a_misspelling_in_arabic_letters_is_mended_at_once(check):
    check("او در بيمارصتان كار", {"بيمارصتان": "بیمارستان", "كار": "کار"})


def test_same_sound_letters_and_a_kept_ezafe(check):
    check("او به مدرصهٔ ما آمد.", {"مدرصهٔ": "مدرسهٔ"}, "unknown-word")
    check("وضعیت اقتساد کشور بهتر شد.", {"اقتساد": "اقتصاد"}, "unknown-word")


def test_words_that_arabic_shares_do_not_hide_a_slip(check):
    check("حتی علی هم کل دانشکاه", {"دانشکاه": "دانشگاه"})


def test_words_that_ran_together_are_split(check):
    check("او دیروز بهتهران رفت.", {"بهتهران": "به تهران"})


def test_a_homophone_is_judged_by_its_sentence(check):
    check("او از این کار صرف نذر کرد.", {"نذر": "نظر"}, "wrong-word")
    check("مادرم برای سلامتی او نذر کرد.", {})


@pytest.mark.parametrize(
    "text", ["یہ ایک بہت اچھی کتاب ہے اور میں اسے پڑھتا ہوں۔", "او گفت «إنا لله وإنا إليه راجعون» و رفت."]
)
def test_urdu_and_arabic_are_left_alone(check, text):
    check(text, {})
