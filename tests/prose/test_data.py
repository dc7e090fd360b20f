import pytest

from spell_engine.prose import paragraphs
from spell_engine.prose.scan import ESCAPE, Role


def values(kind, source):
    return [" ".join(one.text.replace(ESCAPE, "").split()) for one in paragraphs(source, kind)]


@pytest.mark.parametrize(
    ("kind", "source", "expected"),
    [
        ("json", '{"The key" : "The value", "a": ["Other words", "word", "a/b c/d"]}', ["The value", "Other words"]),
        ("json", '{\n  "বই": "খাতা",\n  "b": "کتاب"\n}', ["খাতা", "کتاب"]),
        ("json", '{"author": "Some Body", "title": "Some\\nwords here"}', ["Some words here"]),
        ("jsonc", '{"a": "b//c", // Note\n}', ["Note"]),
        ("json5", "{a: 'Some words' /* Note */}", ["Some words", "Note"]),
        ("toml", '"The key" = "The value" # Note\nb = \'c\\\' # Other', ["The value", "Note", "Other"]),
        ("toml", 'a = """\nSome words\nwrap."""\nb = "#c"', ["Some words wrap."]),
        ("yaml", "The key: The value # Note\nb: word\nc: d#e", ["The value", "Note"]),
        (
            "yaml",
            "a: It's not\n  over yet\nb:\n  On the next line\nc:\n  The key: 1",
            ["It's not over yet", "On the next line"],
        ),
        (
            "yaml",
            "- Some words\n- - More words\n- a: The value\n  The key: 1",
            ["Some words", "More words", "The value"],
        ),
        ("yaml", "'The key': 'It isn''t # so'\nb: [\"Some words\"]", ["It isn't # so", "Some words"]),
        ("yaml", "a: &x >-\n  Some words\n  wrap.\n\n  Key: more\nb: 1", ["Some words wrap.", "Key: more"]),
        ("yaml", "a: |\n  Heading\n\n  Some words\nb: |\n  one\n\n  two", ["Heading", "Some words"]),
        ("yaml", "- run: |\n    # Note\n    echo Some words\n  name: The step", ["Note", "The step"]),
        ("yaml", "- script:\n  - Run the thing\n- The item\n- run: Run the thing", ["The item"]),
        ("yaml", "বই: খাতা\n", ["খাতা"]),
        ("yaml", "a: The\u00a0value", ["The value"]),
    ],
)
def test_values_and_comments_are_prose_but_keys_are_not(kind, source, expected):
    assert values(kind, source) == expected


@pytest.mark.parametrize(
    ("kind", "source", "apostrophe"),
    [
        ("json", '["Some words"]', "'"),
        ("yaml", "a: Some words", "'"),
        ("yaml", "a: 'Some words'", "''"),
        ("toml", "a = 'Some words'", ""),
    ],
)
def test_a_value_is_a_literal_with_its_own_apostrophe(kind, source, apostrophe):
    assert [(one.role, one.apostrophe) for one in paragraphs(source, kind)] == [(Role.LITERAL, apostrophe)]
