import pytest

from shuddho import ShuddhoError


def found(checker, text):
    return {one.word: one.suggestions[0].text for one in checker.check(text)}


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("mesage", "The Mesage came, and two mesages were mesaged. The mesage’s end is near."),
        ("শিক্ষাথী", "শিক্ষাথীদের বই দাও। শিক্ষাথীটি ভালো।"),
        ("دانشکاه", "به دانشکاه‌های ایران رفتم."),
    ],
)
def test_an_added_word_is_right_in_its_regular_forms(checker, word, text):
    assert found(checker, text)
    assert found(checker.configured(words=[word]), text) == {}


def test_adding_a_known_word_does_not_make_its_misspelt_forms_right(checker):
    assert found(checker.configured(words=["commit"]), "It was commited today.") == {"commited": "committed"}


def test_an_added_word_is_offered_as_written_and_an_ignored_one_is_not(checker):
    text = "We run zantrpolis and Zantropolis here."
    assert found(checker.configured(words=["Zantropolis"]), text) == {"zantrpolis": "Zantropolis"}
    assert "Zantropolis" not in found(checker.configured(ignored=["Zantropolis"]), text).values()
    assert found(checker.configured(ignored=["teh"]), "Close teh door.") == {}


def test_a_phrase_is_right_only_as_a_whole(checker):
    text = "It was a peace of cake."
    assert found(checker.configured(words=["a peace of"]), text) == {}
    assert found(checker.configured(words=["the peace of"]), text) == {"peace": "piece"}


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [("", {}), ("US", {"colour": "color", "travelled": "traveled"}), ("GB", {"center": "centre"})],
)
def test_one_spelling_can_be_kept_to_except_in_names(checker, spelling, expected):
    text = "The colour travelled to the center, and we organize it for the Labour Party at Pearl Harbor."
    assert found(checker.configured(spelling=spelling), text) == expected


def test_a_language_can_be_left_out(checker):
    assert list(found(checker.configured(languages=["fa"]), "Close teh door. به دانشکاه رفتم.")) == ["دانشکاه"]
    with pytest.raises(ShuddhoError, match="'de' is not a language"):
        checker.configured(languages=["de"])
