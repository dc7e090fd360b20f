import pytest


@pytest.mark.parametrize(
    "text",
    [
        *("docs/كتاب/a.md", "فایل كتاب.pdf را ببین", "ali@كتاب.ir", "@علي", "#كتاب_خوب", "অাম.pdf"),
        *("We keep the informa-\r\ntion here.", "Use the librar(y|ies) here.", "It is the [g]overnment that pays."),
        *("السلام عليكم", "دليل التثبيت", "العربية", "قال النبي: إنما الأعمال بالنيات."),
    ],
)
def test_an_address_a_part_of_a_word_and_a_little_arabic_are_left_alone(checker, text):
    assert checker.check(text) == []


@pytest.mark.parametrize(
    ("text", "word", "is_sure"),
    [
        ("دفتر/كتاب را ببین.", "كتاب", True),
        ("از پست الكترونيك به ما", "الكترونيك", True),
        ("It is the enviroment-\n\nNothing else.", "enviroment", True),
        ('We keep "the enviroment" clean.', "enviroment", True),
        ('The word "enviroment" is wrong.', "enviroment", False),
        ("Replace the Arabic ي here.", "ي", False),
    ],
)
def test_a_word_beside_them_is_checked_but_a_mention_is_not_fixed_unasked(checker, text, word, is_sure):
    assert [(one.word, one.is_sure) for one in checker.check(text)] == [(word, is_sure)]
