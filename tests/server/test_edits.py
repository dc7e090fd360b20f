"""After any edits, the diagnostics are those of a fresh open."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lsp_client import Client, ranges, span
from shuddho.lsp.analysis import Analysis
from spell_engine.prose import kind_named

FRAGMENTS = st.sampled_from(
    [
        *["\n", "\r\n", "\r", "\n\n", "\r\n\r\n", " ", "    ", "\t", "\ufeff", "🎉", "e", ". "],
        *["```\n", "\n```\n", "~~~", "`", "$", "**", "[", "](teh)", "<!--", "-->", "<div>\n", "&amp;"],
        *[
            "---\n",
            "key: teh\n",
            "\n# ",
            "\n- ",
            "\n  - ",
            "\n1. ",
            "\n> ",
            "\n|a|teh|\n|-|-|\n",
            "|",
            "\n[teh]: teh\n",
        ],
        *["teh ", "We recieve mail. ", "It is a peace of cake. ", "আমি বিশ্ববিদ্যলায় যাব। ", "به دانشکاه رفتم. "],
    ]
)
OPENERS = st.sampled_from(["\n```\n", "\n<!--\n", "\n-->\n", "`", "\n\n- ", "\n\n"])
SNIPPETS = OPENERS | st.lists(FRAGMENTS, max_size=6).map("".join)
# A run is a few sections' worth of lines, paragraphs or one long line.
RUNS = st.builds(
    lambda opening, gap, times: opening + "".join(f"Close teh door {number}.{gap}" for number in range(times)),
    SNIPPETS,
    st.sampled_from([" ", " 🎉 ", "\n", "\r\n", "\r", "\n\n", "\n\n    "]),
    st.sampled_from([100, 30, 2]),
)
DOCUMENTS = st.lists(RUNS, min_size=3, max_size=5).map("".join)
PLACES = st.sampled_from(range(101))
EDITS = st.lists(st.tuples(PLACES, st.sampled_from([0, 1, 3, 40, 2000]), SNIPPETS), min_size=4, max_size=8)


@pytest.fixture(scope="module", params=["utf-8", "utf-16", "utf-32"])
def client(request):
    with Client() as client:
        yield client.initialize(pulls=True, encoding=request.param)


def addressable(text, offset):
    """No position lies between a CR and its LF."""
    offset = min(offset, len(text))
    return offset - (offset > 0 and text[offset - 1 : offset + 1] == "\r\n")


def settled(client, uri):
    """Moving the caret off any word saves waiting for the pause."""
    client.type(0, 0, "", uri)
    return client.pull(uri)


@settings(max_examples=25)
@given(text=DOCUMENTS, edits=EDITS, kind=st.sampled_from(["markdown", "markdown", "plaintext"]))
def test_edits_end_in_the_diagnostics_of_a_fresh_open(client, checker, text, edits, kind):
    encoding = client.capabilities["positionEncoding"]
    client.open(text, "file:///edited", kind)
    for percent, length, new_text in edits:
        if length != 1:  # Otherwise this edit follows the last one with no check between them.
            expected = [span(text, found.start, found.end, encoding) for found in checker.check(text, kind)]
            assert ranges(settled(client, "file:///edited")) == expected
        start = addressable(text, len(text) * percent // 100)
        end = addressable(text, start + length)
        client.change({"range": span(text, start, end, encoding), "text": new_text}, uri="file:///edited")
        text = text[:start] + new_text + text[end:]

    client.open(text, "file:///fresh", kind)
    assert settled(client, "file:///edited") == client.pull("file:///fresh")


@pytest.mark.parametrize("kind", ["markdown", "plaintext"])
@pytest.mark.parametrize("keys", ["x", "x\n"])
@pytest.mark.parametrize(
    "unit",
    [
        "Day {} was fine.\n\n",
        "Day {} was fine.\n",
        "Day {} was fine. ",
        "day {} ",
        "    - day {}\n",
        "|day|{}|\n",
        "> {}\n",
    ],
)
def test_a_keystroke_scans_and_checks_only_its_surroundings(checker, kind, keys, unit):
    scanned, checked = [], []

    def scan(source):
        scanned.append(source)
        return kind_named(kind).scanner(source)

    def check(paragraphs):
        checked.extend(paragraphs)
        return checker.check_paragraphs(paragraphs)

    def finish(text):
        scanned.clear()
        checked.clear()
        while not analysis.is_complete:
            analysis.advance(text, check)

    text = {"|": "|a|b|\n|-|-|\n", " ": "- days\n"}.get(unit[0], "") + "".join(map(unit.format, range(4000)))
    analysis = Analysis(scan)
    finish(text)
    caret = text.index("2000")
    analysis.note_edit(caret, caret, len(keys))
    finish(text[:caret] + keys + text[caret:])
    assert 0 < len(scanned) < 12
    assert 0 < sum(map(len, checked)) < 5000
