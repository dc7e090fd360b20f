import shutil
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spell_engine
from shuddho import Checker, Code, PackError
from spell_engine.grammar.agreement import Agreement
from spell_engine.words.stream import Stream

CLASHES = [
    ("আমি স্কুলে যায়।", "যায়", "যাই"),
    ("আমি যায়", "যায়", "যাই"),
    ("আপনি এখন বাড়ি যাও।", "যাও", "যান"),
    ("সে প্রতিদিন কাজ করি।", "করি", "করে"),
    ("সে ভাত খাই।", "খাই", "খায়"),
    ("তুমি কী করেন?", "করেন", "করো"),
    ("তুমি ভিতরে আসুন।", "আসুন", "এসো"),
    ("তুই কোথায় যাচ্ছেন?", "যাচ্ছেন", "যাচ্ছিস"),
    ("আমরা গতকাল ৩টি বই কিনেছিল।", "কিনেছিল", "কিনেছিলাম"),
    ("তিনি কাল ঢাকায় যাবে না।", "যাবে", "যাবেন"),
    ("আমিও চিঠিটা লেখেনি।", "লেখেনি", "লিখিনি"),
    ("আমি ভাত খেয়ে ঘুমাতে চায়।", "চায়", "চাই"),
    ("আমি রোজ কাজ করে।", "করে", "করি"),
    ("আমি জানি যে তুমি ভালো আছেন।", "আছেন", "আছ"),
    ("রহিম আর আমি কাল যাবে।", "যাবে", "যাব"),
    ("আমি তাহাকে বলিয়াছেন।", "বলিয়াছেন", "বলিয়াছি"),
    ("সকল ছাত্ররা উপস্থিত ছিল।", "ছাত্ররা", "ছাত্র"),
    ("কয়েকটি বইগুলো টেবিলে আছে।", "বইগুলো", "বই"),
    ("সকল শিক্ষকদের ছুটি আছে।", "শিক্ষকদের", "শিক্ষকের"),
]
RIGHT = [
    "আমি কাজ করে বাড়ি যাই।",
    "আমি কাজ করে, খেয়ে, ঘুমাব।",
    "আমি গেলে ভালো হয়।",
    "আমি আসার পর বৃষ্টি শুরু হলো।",
    "আমি ছাড়া সবাই জানে।",
    "আমি জানি বৃষ্টি পড়ছে।",
    "আমি অসুস্থ তাই ডাক্তার এসেছেন।",
    "তিনি বললেন, “কাল যাব।”",
    "আমি আর তুমি কাল যাব।",
    "আমি, তুমি, সে একসঙ্গে যাব।",
    "সে ও তার বাবা এসেছেন।",
    "সে কথা জানি না।",
    "সে সময় ঢাকায় ছিলাম।",
    "সে যাই হোক, কাজ চলছে।",
    "আমি ইমরান খান।",
    "আমি আসার আগে সব শেষ হবে।",
    "সেই বাড়িতে থাকেন।",
    "তুমি কোথায় জানি না।",
    "তারা এ কথা বলেন।",
    "আমি ঘরে বসে।",
    "তুমি এখানে কী করে?",
    "তুমি আমার গান।",
    "আমি বাড়িতে নেই।",
    "আমি নয়, সে যাবে।",
    "তুমি তো বেশ চালাক দেখছি।",
    "ঘরে ব’সে ভাবলাম।",
    "এখানে কাজ করা যায়।",
    "সকল ছাত্র উপস্থিত ছিল।",
    "সকল শহীদের প্রতি শ্রদ্ধা।",
    "সকল জনগণ জানে।",
    "অনেক জেরা করা হলো।",
    "সব পাখিরা উড়ে গেল।",
]


@pytest.fixture(scope="module")
def grammar(checker):
    speller = checker.speller(next(one for one in checker.languages if one.code == "bn"))
    agreement = Agreement(speller)
    return lambda *paragraphs: list(agreement.findings(*speller.read(Stream(paragraphs, checker.tokenizer))))


@pytest.mark.parametrize(("text", "word", "fix"), CLASHES)
def test_a_clash_is_found_and_its_fix_ends_it(grammar, text, word, fix):
    ((_, finding),) = grammar(text)
    assert (text[finding.start : finding.end], finding.suggestions[0].text) == (word, unicodedata.normalize("NFC", fix))
    assert grammar(text[: finding.start] + fix + text[finding.end :]) == []


@pytest.mark.parametrize("text", RIGHT)
def test_what_may_be_right_is_left_alone(grammar, text):
    assert grammar(text) == []


def test_a_finding_gives_its_reason(grammar):
    ((_, finding),) = grammar("আপনি কাল কোথায় গিয়েছিলাম?")
    assert (finding.code, finding.is_sure) == (Code.GRAMMAR, False)
    assert finding.message == "“আপনি” takes the honorific form “গিয়েছিলেন”, but “গিয়েছিলাম” is first person."


WORDS = sorted({word for text, *_ in CLASHES for word in text.split()} | {"’", "-", ",", "😀", "ও", "না"})


@settings(max_examples=150)
@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join), max_size=4))
def test_findings_depend_on_their_own_paragraph_alone(grammar, paragraphs):
    alone = [(number, finding) for number, text in enumerate(paragraphs) for _, finding in grammar(text)]
    assert sorted(grammar(*paragraphs)) == sorted(alone)


def test_a_faulty_rule_file_is_named(tmp_path):
    folder = shutil.copytree(Path(spell_engine.__file__).parent / "languages/bn", tmp_path / "bn")
    rules = folder / "agreement.toml"
    rules.write_text(rules.read_text("utf-8").replace("আছি আছ/আছো ", ""), "utf-8")
    checker = Checker([folder])
    speller = checker.speller(checker.languages[0])
    with pytest.raises(PackError, match=r"agreement\.toml: each tense of defective needs a cell"):
        list(Agreement(speller).findings(*speller.read(Stream(["আমি যাই।"], checker.tokenizer))))
