"""What holds for every kind of code, wherever the windows fall."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spell_engine.prose import FILE_KINDS, MARKUP, OPAQUE, kind_named, paragraphs
from spell_engine.prose.code import KINDS
from spell_engine.prose.scan import ESCAPE
from spell_engine.prose.sections import section_at

WORD = re.compile(rf"[^\s{OPAQUE}]+")
PIECES = [*"\"'`\\#/*{}[]()<>$-=:;|@% \t\n\rক\ud800\x02\x03", '"""', "<<A", "<a ", "a: ", "- ", "The words ", "```"]


def words_by_windows(source, kind):
    return [
        (one.start + word.start(), word[0], *one[2:])
        for one in paragraphs(source, kind)
        for word in WORD.finditer(one.text)
    ]


def words_at_once(source, kind):
    masked, passages, _ = kind_named(kind).scanner(source)
    return [(word.start(), word[0], *one[2:]) for one in passages for word in WORD.finditer(masked, *one[:2])]


@pytest.mark.parametrize(
    ("kind", "opening", "unit", "closing", "prose_per_unit"),
    [
        ("python", 'def f():\n    """Top.\n\n', "    The prose {}.\n\n", '    """', 1),
        ("python", 'def f():\n    """', "The prose\n    wraps {}. ", '"""', 1),
        ("python", '"""Top::\n\n', "    prose {}\n\n", 'Out."""', 0),
        ("python", '"""\n>>> f()\n', "prose {}\n", '"""', 0),
        ("python", 'x = """\n', "The prose {}.\n\n", '"""', 1),
        ("python", 'x = """SELECT a\n', "The prose {}.\n\n", '"""', 0),
        ("python", "f(\n", '# {}\n"""The prose""",\n', ")", 1),
        ("python", "x = 'The ", "prose isn\\'t {}. ", "'", 1),
        ("python", "x  # The ", "prose {}. ", "", 1),
        ("rust", "/// ```\n", "/// prose {}\n///\n", "/// ```", 0),
        ("rust", "/* /* ", "The prose {}.\n\n", "*/ */", 1),
        ("rust", 'r##"', 'The prose "# {}.\n', '"##', 1),
        ("go", "", "// The prose {}\n", "", 1),
        ("java", "/**\n * @example\n", " * prose {}\n", " */", 0),
        ("javascript", "`", "The prose ${{a}} is {}.\n\n", "`", 1),
        ("javascript", "`${f(() => {\n", "prose(`{}`) // prose\n", "})}`", 1),
        ("javascript", "", 'a=/"{}/;b="c\\"//prose";', "", 0),
        ("jsx", "x = <a><b c={<d>\n", "<e f='g'>\nprose {}\n</e>\n", "</d>} /></a>", 1),
        ("sh", "cat <<EOF\n", "The prose isn't {}.\n\n", "EOF", 1),
        ("ruby", "x = <<EOF\n", "# prose {}\n", "EOF", 0),
        ("lua", "--[==[\n", "The prose ]] {}.\n\n", "]==]", 1),
        ("yaml", "a:\n  - b: |\n", "      The prose {}.\n\n", "    prose: 1", 1),
        ("yaml", "a: The\n", "  prose is {}.\n", "prose: 1", 1),
        ("yaml", "- run: |\n", "    The prose {}\n    # prose\n", "  prose: 1", 1),
        ("toml", "a = '''\n", "The prose {}.\n", "'''", 1),
        ("jsonc", "{", '"The prose {}":"The prose. It is here",', "}", 1),
        ("jsonc", "{", '"prose{}":["a\\"b",1],', "}", 0),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_construct_may_be_longer_than_a_window(kind, opening, unit, closing, prose_per_unit, line_end):
    last_comment = kind_named(kind).comment.format("end")
    source = f"{opening}{''.join(map(unit.format, range(500)))}{closing}\nprose\n{last_comment}".replace("\n", line_end)
    found = words_by_windows(source, kind)
    assert found == words_at_once(source, kind)
    assert sum(word.startswith("prose") for _, word, *_ in found) == 500 * prose_per_unit
    assert found[-1][1] == "end"


def test_the_same_state_has_the_same_lead_in():
    source = 'def f():\n    """Top.\n\n' + "".join(f"    Sentence {number}.\n\n" for number in range(1000))
    start, lead_ins = 0, [""]
    while start < len(source) - 2000:
        section = section_at(source, start, lead_ins[-1], kind_named("python").scanner)
        start += section.length
        lead_ins.append(section.next_lead_in)
    assert len(set(lead_ins)) <= 3
    assert max(map(len, lead_ins)) < 30


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind.comment], ids=lambda kind: kind.ids[0])
def test_each_kind_reads_its_own_form_of_comment(kind):
    source = "\ufeff" + kind.comment.format("some words") + "\r\nname\r\n"
    assert [word for _, word, *_ in words_by_windows(source, kind.ids[0])] == ["some", "words"]


def test_no_two_kinds_share_a_name():
    for names in (
        [name for kind in FILE_KINDS for name in kind.ids],
        [glob for kind in FILE_KINDS for glob in kind.globs],
    ):
        assert len(names) == len(set(names))


@settings(max_examples=400)
@given(
    st.sampled_from([kind.ids[0] for kind in KINDS]),
    st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), max_size=3),
    st.sampled_from([1, 400]),
    st.booleans(),
)
def test_half_typed_code_yields_paragraphs_in_order(kind, pieces, times, identifiers):
    source, end = "".join(piece * times for piece in pieces), 0
    for start, text, *_ in paragraphs(source, kind, identifiers=identifiers):
        assert start >= end
        end = start + len(text)
        for kept, old in zip(text, source[start:end], strict=True):
            assert kept == old or (kept in (MARKUP, OPAQUE, ESCAPE) and old not in "\r\n")
