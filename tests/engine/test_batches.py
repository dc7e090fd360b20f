"""The quick ways through the engine give what the plain ones do."""

import json
import shutil
from random import Random

import pytest

from shuddho import Checker, Code, ShuddhoError

SENTENCES = [
    "We recieve a peace of cake from the librarians of Zanzibar.",
    "The undersecretaries signed teh agreement, and a wonderf ul day began.",
    "আমি বই পরি, আর বিশ্ববিদ্যলায়ের সরকারী গ্রন্থাগারগুলোতে যাই।",
    "دانشجویان دانشکاه به کتابخانه‌هایمان می روند.",
]


def plain(findings):
    return [(*one[:4], [fix.text for fix in one.suggestions[:2]]) for one in findings]


def slips(count):
    random, words = Random(0), [word for sentence in SENTENCES for word in sentence.split() if len(word) > 6]
    cuts = ((word.strip(".,।"), random.randrange(1, 5)) for word in random.choices(words, k=count))
    return sorted({word[:at] + random.choice(word[:5]) + word[at + random.randrange(2) :] for word, at in cuts})


def test_paragraphs_get_the_same_findings_alone_and_together():
    paragraphs = SENTENCES + [f"{word} {SENTENCES[at % 4]}" for at, word in enumerate(slips(60))]
    together, alone = Checker().check_paragraphs(paragraphs), Checker()
    assert sum(map(len, together)) > len(paragraphs)
    assert list(map(plain, together)) == [plain(alone.check_paragraphs([one])[0]) for one in paragraphs]


def test_words_get_the_same_suggestions_alone_and_together(checker):
    words = ["house", "সরকারী", "recieve", "recieve", *slips(60)]
    together = [[fix.text for fix in fixes] for fixes in checker.suggest_all(words, 2)]
    assert together[:3] == [["house", together[0][1]], ["সরকারি"], ["receive", together[2][1]]]
    assert together == [[fix.text for fix in checker.suggest(word, 2)] for word in words]


def test_one_bad_word_among_many_is_named(checker):
    with pytest.raises(ShuddhoError, match="“two words” is not one word"):
        checker.suggest_all(["house", "two words"])


def test_spelling_comes_first_and_context_completes_it(checker):
    paragraphs = ["We recieve mail. It was a peace of cake."]
    spelling = checker.check_spelling(paragraphs)
    assert [one.code for one in spelling[0]] == [Code.UNKNOWN_WORD]
    checker.check_spelling(["Another batch comes between."])
    assert [one.word for one in checker.add_context(paragraphs, spelling)[0]] == ["recieve", "peace"]


def test_a_word_beside_a_misspelling_is_not_judged(checker):
    assert [one.word for one in checker.check("It was a peace of cake.")] == ["peace"]
    assert [one.word for one in checker.check("It was a smalll peace of cake.")] == ["smalll"]


def test_a_pack_without_the_vectors_of_rare_words_gives_the_same(checker, languages, tmp_path):
    folder = shutil.copytree(languages["fa"].folder, tmp_path / "fa")
    manifest = json.loads((folder / "pack/manifest.json").read_bytes())
    del manifest["files"]["rare_vectors.npy"]
    (folder / "pack/rare_vectors.npy").unlink()
    (folder / "pack/manifest.json").write_text(json.dumps(manifest))
    older = Checker([folder])
    without, stored = older.speller(older.languages[0]), checker.speller(checker.tokenizer.classify("سلام"))
    for index in range(stored.lexicon.first_rare, len(stored.lexicon.flags), 101):
        key = stored.lexicon.word(index)
        assert without.reader.vector_of(key, index) == stored.reader.vector_of(key, index)
    assert older.check(SENTENCES[3]) == checker.check(SENTENCES[3]) != []
