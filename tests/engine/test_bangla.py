import unicodedata

import pytest

from spell_engine.words.rules import composed


@pytest.mark.parametrize(
    ("word", "stem"),
    [("কাজটি", "কাজ"), ("বইগুলোতেও", "বই"), ("জগতের", "জগৎ"), ("ছাত্রদেরকে", "ছাত্র"), ("লিখছিলাম", "লিখ"), ("চড়ুইটির", "চড়ুই")],
)
def test_the_stemmer_finds_the_stem(checker, lexicon_of, languages, word, stem):
    classes_of = lexicon_of(checker, "bn").classes_of
    assert composed(stem) in [cut.stem for cut in languages["bn"].morphology.analyses(composed(word), classes_of)]


@pytest.mark.parametrize("word", ["টেবিলছিলাম", "ঢাকাের", "দেশকেগুলো", "কলমতাম"])
def test_a_stem_takes_only_the_endings_of_its_class_and_shape(checker, lexicon_of, word):
    assert lexicon_of(checker, "bn").analysis(word) is None


@pytest.mark.parametrize(
    ("word", "key"),
    [
        ("ক্ষমা", "kma"),
        ("রক্ষা", "rkka"),
        ("ব্যথা", "beta"),
        ("বাক্য", "bakk"),
        ("স্বাদ", "sad"),
        ("জ্ঞান", "gen"),
        ("দুঃখ", "dukk"),
    ],
)
def test_double_metaphone(languages, word, key):
    assert languages["bn"].sound.keys([word]) == [key]


def test_a_second_key_doubles_the_consonant_before_ra(languages):
    sound, words = languages["bn"].sound, ["বিপ্রদাস", "প্রথম"]
    assert sound.second_keys(words, sound.keys(words)) == ["bipprdas", ""]


def test_forms_that_no_list_holds_are_right(check):
    check("আমরা ক্যাঙারুগুলোকেও দেখলাম। পেঙ্গুইনটিরও খিদে পেয়েছিল।", {})


def test_slips_of_the_ear_and_of_the_keyboard(check):
    check("তিনি আগামীকাল একটি গুরুত্তপূর্ণ সভায় যোগ দেবেন।", {"গুরুত্তপূর্ণ": "গুরুত্বপূর্ণ"})
    check("নতুন তেলিভিশনটি কিনতে অনেক টাকা লেগেছে।", {"তেলিভিশনটি": "টেলিভিশনটি"}, "unknown-word")
    check("আমি বিশ্ববিদ্যলায় যাব।", {"বিশ্ববিদ্যলায়": "বিশ্ববিদ্যালয়"}, "unknown-word")


def test_the_negative_is_written_apart(check):
    check("আমি তাকে চিনিনা।", {"চিনিনা": "চিনি না"})


def test_a_stem_is_mended_under_its_endings(check):
    check("শহরের হাসপাতলগুলোতেও ভিড় ছিল।", {"হাসপাতলগুলোতেও": "হাসপাতালগুলোতেও"})


@pytest.mark.parametrize(
    ("old", "standard", "reason"),
    [
        ("সরকারী", "সরকারি", "ি, not ী"),
        ("শ্রেণী", "শ্রেণি", "ি, not ী"),
        ("সরকারীভাবে", "সরকারিভাবে", "ি, not ী"),
        ("শ্রেণীগুলোতেও", "শ্রেণিগুলোতেও", "ি, not ী"),
        ("ধর্ম্ম", "ধর্ম", "not doubled after a reph"),
        ("ষ্টেশন", "স্টেশন", "ষ belongs only"),
        ("ধরণের", "ধরনের", "ণ belongs only"),
        ("কারন", "কারণ", "ণ after র"),
    ],
)
def test_the_standard_spelling_comes_with_its_rule(check, old, standard, reason):
    (finding,) = check(old, {old: standard}, "nonstandard")
    assert reason in finding.message


@pytest.mark.parametrize(
    "text",
    [
        "কাজটা শেষ হল। কাজটা শেষ হলো।",
        "আওয়ামী লীগের নেতা আলী চৌধুরী নদীর তীরে গেলেন।",
        "তিনি স্নান করিয়া তাহার ঘরে যাইতেছিলেন।",
        "আমরা তাঁকে সম্মান করি। তিনি দীন দরিদ্র মানুষের পাশে থাকেন।",
        "বাংলাদেশি লেখকের কাহিনি আমাদের ভালো লাগল।",
        "শীতে গরম জামা পরতে হয়।",
        "‘গীতাঞ্জলি’র অনুবাদ আর PDF-টি পাঠালাম। নামঃ রহিম",
    ],
)
def test_variants_names_and_sadhu_forms_stay_quiet(check, text):
    check(text, {})


def test_a_homophone_is_judged_by_its_sentence(check):
    (finding,) = check("আমি রোজ বই পরি।", {"পরি": "পড়ি"}, "wrong-word")
    assert unicodedata.normalize("NFC", "বই পড়ি") in finding.message
    check("আমি রোজ জামা পরি।", {})


@pytest.mark.parametrize(
    ("typed", "right"),
    [("অাকাশ", "আকাশ"), ("বিদ্যুত্\u200d", "বিদ্যুৎ"), ("চঁাদ", "চাঁদ"), ("দেশেের", "দেশের"), ("দু:খিত", "দুঃখিত")],
)
def test_a_wrong_encoding_has_one_fix(check, typed, right):
    (finding,) = check(typed, {typed: right}, "orthography")
    assert [fix.probability for fix in finding.suggestions] == [1]


def test_assamese_is_left_alone(check):
    check("মই আজি স্কুললৈ নাযাওঁ আৰু ঘৰতে থাকিম।", {})
