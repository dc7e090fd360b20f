import json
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
    ("সকল শিক্ষকদের ধন্যবাদ জানাই।", "শিক্ষকদের", "শিক্ষককে"),
    ("সকল ছাত্রদের ডাকো।", "ছাত্রদের", "ছাত্রকে"),
    ("সকল কর্মীদের জানিয়ে দাও।", "কর্মীদের", "কর্মীকে"),
    ("অনেক ছাত্রদের মধ্যে সে সেরা।", "ছাত্রদের", "ছাত্রের"),
    ("সকল শ্রমিকদের বেতন বাড়বে।", "শ্রমিকদের", "শ্রমিকের"),
    ("অনেক ছাত্রদের চিনি।", "ছাত্রদের", "ছাত্রকে"),
    ("আপনি দয়া করে এদিকে এসো।", "এসো", "আসুন"),
    ("আপনি আমাকে বইটা দাও।", "দাও", "দিন"),
    ("আপনি এখানে বসো।", "বসো", "বসুন"),
    ("আপনি এখানে বসো?", "বসো", "বসেন"),
    ("আপনি কোথায় থাকো", "থাকো", "থাকেন"),
    ("আপনি রোজ এখানে বসো।", "বসো", "বসেন"),
    ("আপনি আমাকে চেনো।", "চেনো", "চেনেন"),
    ("তিনি এখানে বসো।", "বসো", "বসেন"),
    ("তুমি খবরটা শুনে খুশি হলাম।", "হলাম", "হলে"),
    ("তিনি আমাকে দেখেছি।", "দেখেছি", "দেখেছেন"),
    ("আমি ছবি দেখছেন।", "দেখছেন", "দেখছি"),
    ("আমি বাবাকে ডেকেছেন।", "ডেকেছেন", "ডেকেছি"),
    ("কেমন আছ\nআমি ভালো আছেন", "আছেন", "আছি"),
    ("আপনি সাবধান হও।", "হও", "হোন"),
    ("আমি রহিমের সঙ্গে কথা বলতে চান।", "চান", "চাই"),
]
RIGHT = [
    "তুমি মোটা দেখে অবাক হলাম।",
    "সে অসুস্থ খবরটা শুনে এলাম।",
    "আপনি সুস্থ জেনে খুশি হলাম।",
    "তুমি অসুস্থ শুনে দুঃখ পেলাম।",
    "তুমি ব্যস্ত ভেবে ফোন করিনি।",
    "সে অসুস্থ দেখে চলে এলাম।",
    "সে ভালো ছেলে জানি।",
    "তুমি ব্যস্ত জেনেও ফোন করলাম।",
    "তুমি ব্যস্ত মনে করে ফোন করিনি।",
    "তুমি অসুস্থ বলে চলে এলাম।",
    "আপনি ক্লান্ত বুঝতে পারছি।",
    "তিনি ডাক্তার শুনেছি।",
    "তুমি বাড়িতে জেনে চলে এলাম।",
    "আমি অসুস্থ শুনে ছুটে এসেছেন।",
    "তুমি অসুস্থ খবর পেয়ে ছুটে এলাম।",
    "সে কাজ করি।",
    "আমি ভালো\nবাবা এসেছেন",
    "আমি ভালো\r\nবৃষ্টি পড়ছে",
    "আমি ভালো বাবা এসেছেন",
    "আমি ব্যস্ত ছাত্ররা এসেছে",
    "কয়েকটি ছোটদের বই কিনলাম।",
    "অনেক ছোটদের গল্প লিখেছেন।",
    "কয়েকটি ছেলেদের স্কুল বন্ধ।",
    "বহু মেয়েদের নতুন কলেজ হয়েছে।",
    "সকল ছোটদের ডাকো।",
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


def test_a_line_break_parts_a_pronoun_from_a_verb_in_a_file(shuddho, write):
    write({"two.txt": "আমি ভালো\nবৃষ্টি পড়ছে\n", "two.md": "আমি ভালো\r\nবৃষ্টি পড়ছে\r\n", "one.txt": "আমি বই পড়ছে\n"})
    found = json.loads(shuddho("check", "two.txt", "two.md", "one.txt", "--format", "json").stdout)
    assert [one["path"] for one in found if one["code"] == "grammar"] == ["one.txt"]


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
