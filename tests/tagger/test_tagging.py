import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shuddho import Tagger
from spell_engine.tagger.describing import describe

PIECES = ["আমি", "বই", "পড়ি", "ডা.", "।", "?", "’", "-", "র", "১২", "the", "😀", "\u200d", " ", " ", "\n", "سلام", "("]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)


@pytest.fixture(scope="module")
def tagger():
    return Tagger()


@pytest.mark.parametrize(
    "tagged",
    [
        "আমি/PPR নতুন/JJ বই/NC পড়ি/VM ।/PU",
        "রহিম/NP কলকাতায়/NP যেতে/VM পারে/VAUX না/CX ।/PU",
        "এই/DAB ছেলেটি/NC আমার/PPR জন্য/PP দুটি/JQ আম/NC এবং/CCD কলা/NC এনেছে/VM ।/PU",
        "তিনি/PPR বললেন/VM যে/CSB বৃষ্টি/NC হলে/LC খেলা/NC বন্ধ/JJ থাকবে/VM ।/PU",
        "যে/DRL লোকটি/NC এসেছিল/VM সে/PPR চলে/VM গেছে/VAUX ।/PU",
        "আমি/PPR Python/RDF ও/CCD سلام/RDF लिखना/RDF শিখি/VM 😀/RDS",
    ],
)
def test_words_are_tagged_by_their_sentence(tagger, tagged):
    words, tags = zip(*(one.split("/") for one in tagged.split()), strict=True)
    assert tagger.tag_tokens([words]) == [list(tags)]


@pytest.mark.parametrize(
    ("text", "cut"),
    [
        ("", ""),
        ("আমি যাব।তুমি যাবে? না৷", "আমি যাব । | তুমি যাবে ? | না ৷"),
        ("সে বলল, “যাও!” আমি গেলাম", "সে বলল , “ যাও ! ” | আমি গেলাম"),
        ("ডা. এ. কে. রায় ডি.এন.এ দেখেন. ঠিক", "ডা. এ. কে. রায় ডি.এন.এ দেখেন . | ঠিক"),
        ("বাবা-মায়ের দু'জন 10,000 ৩.৫% ১৯৯০-এর (ক) ...", "বাবা-মায়ের দু'জন 10,000 ৩.৫% ১৯৯০-এর (ক) ..."),
        ("‘চুরি’র কথা (বই)-এর", "‘ চুরি ’র কথা ( বই ) -এর"),
        ("\ufeffশিরোনাম\r\n\r\nএক লাইন\r\nদুই লাইন", "শিরোনাম | এক লাইন দুই লাইন"),
        ("ভালো👨‍👩‍👧 র‍্যাব https://a.bd/x.", "ভালো 👨‍👩‍👧 র‍্যাব https://a.bd/x ."),
    ],
)
def test_text_is_cut_as_the_corpus_is(tagger, text, cut):
    assert " | ".join(" ".join(word.word for word in sentence) for sentence in tagger.tag(text)) == cut


@settings(max_examples=150)
@given(TEXTS)
def test_any_text_comes_through_unharmed(tagger, text):
    words, done = [word for sentence in tagger.tag(text) for word in sentence], 0
    for word, tag, start, end in [*words, ("", "NC", len(text), len(text))]:
        assert (text[start:end], tag in tagger.model.tags) == (word, True)
        assert all(one.isspace() or unicodedata.category(one) == "Cf" for one in text[done:start])
        done = end


@settings(max_examples=40)
@given(st.lists(st.lists(st.sampled_from(PIECES[:12]), max_size=6), max_size=5))
def test_a_sentence_is_tagged_alike_in_any_company(tagger, sentences):
    assert tagger.tag_tokens(sentences) == [tagger.tag_tokens([one])[0] for one in sentences]


def test_equivalent_forms_are_tagged_alike(tagger):
    text = "মে\u09dfেটি বা\u09dcি যা\u09df কোথা\u09df।"
    tags = [[word.tag for word in tagger.tag(one)[0]] for one in (text, unicodedata.normalize("NFD", text))]
    assert tags[0] == tags[1]


def test_an_endless_sentence_has_no_seams(tagger):
    clause = "রহিম কাজ করে বাড়ি যেতে পারে এবং "
    (sentence,) = tagger.tag(clause * 3000)
    tags = [word.tag for word in sentence]
    assert tags[7:-7] == tags[7:14] * 2998


def test_more_distinct_words_than_are_remembered(tagger):
    before = tagger.tag("আমি বই পড়ি।")
    assert set(tagger.tag_tokens([[f"w{number}x" for number in range(45_000)]])[0]) == {"RDF"}
    assert tagger.tag("আমি বই পড়ি।") == before


def test_text_is_not_taken_for_tokens(tagger):
    with pytest.raises(TypeError, match="list of tokens"):
        tagger.tag_tokens(["আমি বই পড়ি"])


@pytest.mark.parametrize(
    ("word", "stem", "ending", "meaning"),
    [
        ("আমাদের", "আমা", "দের", "personal pronoun"),
        ("দেশের", "দেশ", "ের", "common noun"),
        ("মাটি", "মাটি", "", "common noun"),
        ("ছাত্ররা", "ছাত্র", "রা", "common noun"),
        ("দেখছেন", "দেখ", "ছেন", "main verb"),
    ],
)
def test_a_word_is_described(checker, word, stem, ending, meaning):
    paragraph = "অনেক কথা। " * 100 + "😀 আমাদের দেশের মাটি ছাত্ররা দেখছেন।"
    start = paragraph.index(word)
    for offset in (start, start + len(word) - 1):
        found = describe(checker, paragraph, offset)
        assert (*found[:5], found.meaning) == (start, start + len(word), word, stem, ending, meaning)


@pytest.mark.parametrize("offset", [-1, 3, 5, 10, 13, 14, 500])
def test_what_is_no_bangla_word_is_not_described(checker, offset):
    assert describe(checker, "আমি book ১২৩ ।", offset) is None
