import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spell_engine.prose.placeholders import blank, mask_string
from spell_engine.prose.scan import ESCAPE, MARKUP, OPAQUE


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"one\ntwo\tthree", "one·two·three"),
        (r"wasn\'t \"so\"", 'wasn~\'t ·"so·"'),
        (r"caf\u00e9 au\x41 lait", "# # lait"),
        (r"\x1b[31mred\033[0m", "·red·"),
        ("%s %-5.2f %(name)s %1$s %lld %PATH% of", "# # # # # # of"),
        ("100% sure, 5 % more", "100% sure, 5 % more"),
        ("{} {a.b!r:>{c}} {{ d }} ${e} $f #{g} {% h %} :i of", "# # # # # # # # of"),
        ("Note: it is 5:30", "Note: it is 5:30"),
        ("the %dth {name}'s {n}টি %s.cfg file", "the # # # # file"),
        ("{name}. Then", "#. Then"),
        ("<b>bold</b> <file> &amp; <code>x</code>", "·bold· # # #"),
        ("a < b, this & that", "a < b, this & that"),
        ("{n, plural, one {# book} other {# books by {name}}}", "· book· books by #·"),
    ],
)
def test_escapes_and_fields_are_masked(text, expected):
    masked = re.sub(f"{MARKUP}+", "·", re.sub(f"{OPAQUE}+", "#", mask_string(text)))
    assert masked.replace(ESCAPE, "~") == expected


@given(st.text("ab ক\ud800\n\r\\'%${}()<>&#:;,1", max_size=40))
def test_masks_keep_the_length_and_the_line_breaks(text):
    assert blank(mask_string(text)) == blank(text) == re.sub(r"[^\r\n]", MARKUP, text)
