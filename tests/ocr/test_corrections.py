"""What the best reading of a scan changes, and what it leaves."""

import re
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shuddho.web.caching import CachingChecker, VerdictCache
from spell_engine.findings import Code
from spell_engine.ocr.checker import for_scans
from spell_engine.ocr.corrector import Alternative, best_reading
from spell_engine.project import blocks
from spell_engine.project.fixing import corrections, fixed, sure_fixes


@pytest.fixture(scope="module")
def scans(checker):
    return for_scans(checker)


def corrected(checker, text, kind="plaintext"):
    return fixed(text, corrections(checker.check(text, kind)))


@pytest.mark.parametrize(
    ("scanned", "true"),
    [
        ("اين کتاب را دیروز از کتابخاته گرفتم.", "این کتاب را دیروز از کتابخانه گرفتم."),
        ("او هر روز به مدرسه می رود و درس مي‌خواند,", "او هر روز به مدرسه می‌رود و درس می‌خواند."),
        ("تهران, اصفهان و شیراز ار شهرهای بزرگ ابران هستند.", "تهران، اصفهان و شیراز از شهرهای بزرگ ایران هستند."),
        ("او دربارة اين موضوع راه‌حلی پید! نکرد.", "او دربارهٔ این موضوع راه‌حلی پیدا نکرد."),
        (
            "آن‌ها به خانه برگشتند و کتاب را روی میز گذ اشتند و بعد ازآن خوابيدند.",
            "آن‌ها به خانه برگشتند و کتاب را روی میز گذاشتند و بعد از آن خوابیدند.",
        ),
        ("Tbe children were playing quietiy in the garden.", "The children were playing quietly in the garden."),
        ("Yesterday | went to the rnarket with my mother.", "Yesterday I went to the market with my mother."),
        ("Most ofthe people had aiready left the building.", "Most of the people had already left the building."),
        ("সরকার নতুন একটি পরিকল্পুনা গ্রহণ করেছে।", "সরকার নতুন একটি পরিকল্পনা গ্রহণ করেছে।"),
    ],
)
def test_misreadings_are_undone_and_the_true_text_stays(scans, scanned, true):
    assert corrected(scans, scanned) == true
    assert corrected(scans, true) == true


@pytest.mark.parametrize(
    "text",
    [
        "To-day I shall show you the connexion between colour and honour.",
        "It cost 1O5 dollars in l984, or .5 of the total.",
        "Dear Sir,",
        'She said "it\'s fine" and left.',
        "Nous avons une maison dans le sud de la France.",
        "তিনি সরকারী বিদ্যালয়ের পঞ্চম শ্রেণীতে পড়িতেন।",
        "او در پائیز به مدرسه میرفت و متاسفانه درس نمیخواند.",
        "این شهر در شمال کشور قرار دارد. جمعیت آن در سال‌های اخیر افزایش یافته است.",
    ],
)
def test_numbers_and_an_authors_spelling_stay(scans, text):
    assert corrected(scans, text) == text


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("نرخ تورم ۱۲. ۵ درصد بود.", ". "),
        ("সে ২, ৪ . ৫ কেজি চাল কিনেছে।", ", ৪ . "),
        ("It cost 3 . 5 dollars at tbe time.", " . "),
        ("It cost 1, 250. 50 dollars at tbe time.", ", 250. "),
        ("Tbe rnen walked tbe 5-rnile road.", "5-rnile"),
        ("She had a 3-year-oid son and a dog.", "3-year-oid"),
        ("They took tbe rnodel-7 with them.", "rnodel-7"),
    ],
)
def test_nothing_is_offered_for_a_part_of_a_number(scans, text, kept):
    start = text.index(kept)
    (found,) = scans.alternatives([text])
    assert [one for one in found if one.start < start + len(kept) and start < one.end] == []


def test_the_words_beside_a_number_are_corrected(scans):
    text = "In 1984, @ year of @ 5-mile race, we left."
    assert corrected(scans, text.replace("@", "tbe")) == text.replace("@", "the")


@pytest.mark.parametrize(
    "text",
    [
        "او كتاب ها را مي خواند.",
        "خيابان ها آمدند",
        "بچه ها يك خانه ي بزرگ مي سازند",
        "اين بزرگ ترين شهر است و مردم در آن زندگي مي كنند.",
    ],
)
def test_arabic_letters_are_corrected_beside_a_cut_off_affix(scans, text):
    assert corrected(scans, text).replace("\u200c", " ") == text.replace("ي", "ی").replace("ك", "ک")


@pytest.mark.parametrize(
    "text",
    [
        "در ساعت ده به مدرسه میرفت و با دوستانش صحبت کرد.",
        "او در پائیز به مدرسه میرفت و درس نمیخواند.",
        "তিনি সরকারী বিদ্যালয়ের পঞ্চম শ্রেণীতে পড়িতেন।",
    ],
)
def test_an_older_spelling_is_not_doubted(scans, text):
    assert scans.check(text) == []


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \n  ", "\n\f"])
@pytest.mark.parametrize(
    ("scanned", "true"),
    [
        ("We need more infor-|mation about the matter.", "We need more infor-|mation about the matter."),
        ("We need more infor-|matlon about the matter.", "We need more infor-|mation about the matter."),
        ("We need more lnfor-|mation about the matter.", "We need more infor-|mation about the matter."),
        ("She is a well-|known writer of tbe period.", "She is a well-|known writer of the period."),
        ("او هر روز به مدرسه مي|رود و درس می‌خواند.", "او هر روز به مدرسه می|رود و درس می‌خواند."),
    ],
)
def test_a_word_is_read_across_a_break_and_the_break_stays(scans, scanned, true, ending):
    assert corrected(scans, scanned.replace("|", ending)) == true.replace("|", ending)


def test_a_word_that_a_page_cuts_off_stays(scans):
    assert corrected(scans, "It was tbe end of the governm-\n\n\f") == "It was the end of the governm-\n\n\f"


def test_markup_is_not_corrected(scans):
    assert corrected(scans, "This is `tbe code` of tbe day.", "markdown") == "This is `tbe code` of the day."


def test_added_words_stay_and_are_restored(checker, scans):
    text = "We met Mr Zorbelin and then Mrs Zorbeiin in tbe garden."
    assert corrected(scans, text) == text.replace("tbe", "the")
    own = for_scans(checker.configured(words=["Zorbelin", "tbe"]))
    assert corrected(own, text) == text.replace("Zorbeiin", "Zorbelin")


def test_only_the_chosen_languages_are_corrected(checker):
    text = "It was tbe day.\n\nاين کتاب است."
    assert corrected(for_scans(checker.configured(languages=["fa"])), text) == text.replace("ي", "ی")


def test_a_mark_is_corrected_but_is_never_a_sure_fix(scans):
    findings = scans.check("اين کتاب, دفتر و قلم را خریدم.")
    assert [text for _, text in corrections(findings)] == ["این", "،"]
    assert [text for _, text in sure_fixes(findings)] == ["این"]


def test_the_page_keeps_its_cache():
    checker = for_scans(CachingChecker([], VerdictCache()))
    assert isinstance(checker, CachingChecker)
    assert corrected(checker, "Yesterday | went to tbe market.") == "Yesterday I went to the market."


def test_alternatives_are_probabilities(scans):
    (found,) = scans.alternatives(["It was tbe end of the day."])
    own = [one for one in found if (one.start, one.end) == (7, 10)]
    assert max(own, key=lambda one: one.probability).text == "the"
    assert own[0].as_scanned + sum(one.probability for one in own) == pytest.approx(1, abs=0.03)


def test_the_best_reading_weighs_a_join_against_its_parts():
    def reading(join):
        rows = [
            (0, 2, "a", 0.5, 0.1, 1),
            (3, 5, "b", 0.5, 0.1, 1),
            (0, 5, "ab", join, 0.1, 2),
            (6, 8, "c", 0.3, 0.6, 1),
        ]
        return [one.text for one in best_reading(Alternative(*row[:5], Code.UNKNOWN_WORD, row[5]) for row in rows)]

    assert (reading(0.4), reading(0.6)) == (["a", "b"], ["ab"])


def test_blocks_find_what_a_check_of_the_whole_does(scans, monkeypatch):
    lines = [f"On day {day} we saw tbe rnarket and tbe\nchurch of the viliage, quietiy.\n\n" for day in range(400)]
    lines[100], lines[300] = "shuddho:disable\n\n", "shuddho:enable\n\n"
    text = "".join([*lines, "shuddho:ignore quietiy\n"])
    monkeypatch.setattr(blocks, "BLOCK", 100)
    found = list(blocks.checked_blocks(lambda: re.findall("(?s).{1,777}", text), scans, "plaintext"))
    assert len(found) > 3
    assert "".join(fixed(part, corrections(findings)) for part, findings in found) == corrected(scans, text) != text


PIECES = ["tbe", "the", "infor", "mation", "اين", "می", "رود", "کتابخاته", "পরিকল্পুনা", "করেছে", "া", "12", "۱۲", "l"]
PIECES += [*" \n\r\f\t-.,|!«»؛।\u200c\u00ad\u0654\ufeff\ufffc\x1f", " ", " ", "-\n", "\r\n"]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_keeps_its_breaks_and_digits(scans, text):
    findings = scans.check(text)
    assert all(one.word == text[one.start : one.end] != "" for one in findings)
    assert all(one.end <= other.start for one, other in pairwise(findings))
    kept = re.compile(r"[\d\r\n\f]")
    assert kept.findall(fixed(text, corrections(findings))) == kept.findall(text)


def test_either_unicode_form_gives_the_same_words(scans):
    text = "آن‌ها اين کتاب را از کتابخاته آوردند. সরকার কোনো বড় পরিকল্পুনা নেয়নি।"
    results = {
        unicodedata.normalize("NFC", corrected(scans, unicodedata.normalize(form, text))) for form in ("NFC", "NFD")
    }
    assert len(results) == 1
