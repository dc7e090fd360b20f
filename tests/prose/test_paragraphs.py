import pytest
from hypothesis import given
from hypothesis import strategies as st

from shuddho import ShuddhoError
from spell_engine.prose import MARKUP, OPAQUE, kind_of_file, paragraphs


def shown(text, kind="markdown"):
    """Each paragraph, with · for markup and # for what is opaque."""
    return [paragraph.text.replace(MARKUP, "·").replace(OPAQUE, "#") for paragraph in paragraphs(text, kind)]


def words(text, kind="markdown"):
    return [word for paragraph in paragraphs(text, kind) for word in paragraph.text.split()]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("One line\nwraps.\n\nTwo.", ["One line\nwraps.", "Two."]),
        ("# Title {#id}\ntext\n\nOther\n=====\n", ["Title", "text", "Other"]),
        ("- one\n- two\n  1. three\n- [x] four", ["one", "two", "three", "····four"]),
        ("> [!NOTE]\n> one\r\n> two\r> three", ["one\r\n··two\r··three"]),
        ("|নাম|x|\n|-|-|\n|**নদী** বড়|`a`|", ["নাম", "x", "··নদী·· বড়"]),
        ("Run `mkdr` or $x^2$ now", ["Run ###### or ##### now"]),
        ("From $5 up to $20", ["From $5 up to $20"]),
        ("a\n\n```sh\ngrpe\n```\n\n    indnted\n\n$$\nxx\n$$\n\nb", ["a", "b"]),
        ("a\n\n```\nnever closed\n\nat all", ["a"]),
        ("[the guide](dcs/gde 'ttl') ![a map](mp.png)", ["·the guide················ ··a map·········"]),
        ("[notes][lbl] here\n\n[lbl]: /ntes", ["·notes······ here"]),
        ("[notes][undefined]", ["·notes············"]),
        ("See <https://a.example> now", ["See ################### now"]),
        ("Yes[^nte]. No[^udf].\n\n[^nte]: A note.", ["Yes······. No······.", "A note."]),
        ("---\nkey: vlue\n\nmore: x\n---\nBody\n\n---\nnot: keys\n---\n", ["Body", "not: keys"]),
        ("\ufeff+++\r\nkey = 1\r\n+++\r\nBody", ["Body"]),
        ("---\n\nAfter a rule\n\n---\n", ["After a rule"]),
        ("<!-- nte -->\n\nA <b>bold</b> <kbd>Ctl</kbd> one<br>two", ["A ···bold···· ·····###······ one····two"]),
        ("salt &amp; caf&eacute; don&rsquo;t AT&T", ["salt ##### ########### ########### AT&T"]),
        ("un**believ**able `int`s **দেশ**ের '*quoted*'", ["################ ###### ··####### '·quoted·'"]),
        ("«_کتاب_» 🎉 \ud800 *x*", ["«·کتاب·» 🎉 \ud800 ·x·"]),
    ],
)
def test_markdown_keeps_the_prose_and_masks_the_rest(source, expected):
    assert shown(source) == expected


def test_plain_text_is_split_at_blank_lines_only():
    assert shown("\ufeff# `a`\r\nb\r\n \t\r\n  c\fd\r\re\n", "plaintext") == ["# `a`\r\nb", "c\fd", "e"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("opening", "line", "closing", "prose_per_line"),
    [
        ("````\n", "```\n\ncode {}\n", "````\n", 0),
        ("- ```\n", "  code {}\n\n", "  ```\n", 0),
        ("> ~~~\n", "> code {}\n", "", 0),
        ("", "    code {}\n", "", 0),
        ("<!--\n", "comment {}\n\n", "-->\n", 0),
        ("---\n", "key{}: code\n", "---\n", 0),
        ("", "[code{}]: /code\n", "", 0),
        ("|||\n|-|-|\n", "|prose|`code {}`|\n", "", 1),
        ("1. \n", "    - prose `{}`\n\n      prose\n\n", "", 2),
        ("[^code]:\n", "    prose `{}`\n\n", "", 1),
        ("> - ", "prose `code. code {}` ", "\n>\n>     `code`\n", 1),
    ],
)
def test_a_block_may_be_longer_than_a_section(opening, line, closing, prose_per_line, line_end):
    source = opening + "".join(map(line.format, range(1000))) + closing + "\nend\n"
    found = [word for word in words(source.replace("\n", line_end)) if word.strip(OPAQUE)]
    assert found == ["prose"] * prose_per_line * 1000 + ["end"]


@pytest.mark.parametrize("kind", ["markdown", "plaintext"])
@pytest.mark.parametrize(
    ("unit", "ending"), [("Day {} was\nfine. ", "."), ("দিন {} ভালো। ", "।"), ("روز {} چیست؟ ", "؟"), ("day{}z ", "z")]
)
def test_a_long_paragraph_is_cut_at_sentence_ends_or_else_at_spaces(kind, unit, ending):
    source = "".join(map(unit.format, range(2000))).strip()
    assert all(len(text) < 4100 and text.endswith(ending) for text in shown(source, kind))
    assert words(source, kind) == source.split()


@given(
    st.lists(st.text("ab ক🎉\ud800\0\t\n\r`*_[]()<>!#-+|:$&;^~=\\1.{}", max_size=30), max_size=4),
    st.sampled_from([1, 300]),
    st.sampled_from(["markdown", "plaintext"]),
)
def test_paragraphs_lie_in_order_over_their_source(pieces, times, kind):
    source = "".join(piece * times for piece in pieces)
    end = 0
    for start, text, *_ in paragraphs(source, kind):
        assert start >= end
        end = start + len(text)
        assert all(kept in (old, MARKUP, OPAQUE, " ") for kept, old in zip(text, source[start:end], strict=True))


@pytest.mark.parametrize(
    ("name", "language_id", "expected"),
    [("a/B.MD", "", "markdown"), ("a.md", "text", "plaintext"), ("a", "gfm", "markdown"), ("a.x", "x", "plaintext")],
)
def test_the_editors_id_wins_over_the_name(name, language_id, expected):
    assert kind_of_file(name, language_id).ids[0] == expected


def test_an_unknown_kind_is_refused():
    with pytest.raises(ShuddhoError, match="'cuneiform' is not a kind of file"):
        paragraphs("", "cuneiform")
