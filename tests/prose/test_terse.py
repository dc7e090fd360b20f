"""Where a missing article is not reported. In a source, each “Terse” is in such a place, and no “Full” is."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shuddho import Code, Finding
from spell_engine.findings import Trait
from spell_engine.placing import placed
from spell_engine.prose import paragraphs

RUNNING = "Full is the first of them. The second is a Full one."
CASES = {
    "markdown": [
        "# Terse\nFull\n\nTerse\n===\n\nFull",
        "Full:\n- Terse\n  Terse\n  1. Terse\n- [x] Terse\n\nFull",
        "- Terse\n\n  Full\n\n- Terse\n\n> Full\n> - Terse",
        "|Terse|Terse|\n|-|-|\n|Terse|**Terse**|\n\nFull",
        "![Terse](a.png)\n\nFull [Full](a)",
        "Terse\n:   Terse\n\nFull[^1]\n\n[^1]: Full",
        '!!! note "Terse"\n    Full\n\n<h2>Terse</h2>\n<p>Full</p>',
    ],
    "mdx": [
        "- Terse\n# Terse\nFull\n\nTerse\n---\nFull",
        "Terse | Terse\n-|-\nTerse | Terse\n\nFull\n\n![Terse](a.png)\n\n> Full\n> - Terse",
    ],
    "html": [
        "<title>Terse</title><H1 class='a'>Terse <b>Terse</b></H1>Full<p>Full</p>",
        "<ul><li>Terse<li><p>Terse</p></ul><p>Full <img alt='Terse'> Full",
        "<table><caption>Terse</caption><tr><th>Terse<td title='Terse'><div>Terse</div></table>Full",
        "<dl><dt>Terse<dd>Terse <img alt='Terse'> Terse</dl><figcaption>Terse</figcaption><div>Full</div>",
    ],
    "xml": ["<!-- Terse one\n\nTerse two --><a>Terse</a>"],
    "latex": [
        "\\section{Terse {\\em Terse}\\\\ Terse} Full\\footnote{Full} Full\\\\ Full",
        "\\begin{itemize}\n\\item[Terse] Terse\\label{a} Terse\n\\end{itemize} Full \\caption{Terse} Full",
        "\\begin{tabular}{ll}Terse & Terse\\\\\\hline Terse\\\\ Terse & Terse\\end{tabular} Full",
    ],
    "rst": [
        "=====\nTerse\n=====\nFull\n\n- Terse\n  Terse\n\nFull\n\n-----\n\nFull",
        "Terse\n   Full\n\n:param a: Terse one\n\n.. note:: Full\n\n.. rubric:: Terse\n\nFull",
        ".. figure:: a.png\n   :width: 1\n\n   Terse\n\n   Full\n\n.. figure:: b.png\n\nFull",
        "== =====\nab Terse\n== =====\n\nFull",
    ],
    "asciidoc": [
        "= Terse\nFull\n\nTerse\n-----\n\n.Terse\nFull\n\n* Terse\n. Terse\n\nNOTE: Full",
        "Terse:: Terse\n\n|===\n|Terse |Terse\n|===\nFull",
    ],
    "typst": [
        "= Terse\nFull\n- Terse\n+ Terse #emph[Terse]\n/ Terse: Terse\n\nFull #footnote[Full]",
        "#figure(table([Terse], [Terse]), caption: [Terse]) Full #heading(level: 2)[Terse] Full",
    ],
    "plaintext": [
        "Terse\n=====\nFull one\nFull two\n\nFull:\n- Terse\nTerse on.\n  Terse.\n2) Terse one.\nFull on.",
        "• Terse one\n\nFull in\n1984. Full - Full\n\n১. Terse one",
    ],
    "gitcommit": ["Terse\n\nFull\n- Terse\n  Terse\n\nFull", "fix(a): Terse\n# comment\n\nFull"],
    "po": ['msgid "Terse"\nmsgstr "Terse"'],
    "srt": ["1\n00:01,0 --> 00:02,0\n- Full\n- Full"],
    "yaml": [f"# Terse\na: {RUNNING.replace('Full', 'Terse')}"],
    "python": [
        f"# Terse is the one, e.g. The other.\nx = 'The Terse one'\n# {RUNNING}",
        "# Terse opens file. Terse reads header. Terse closes the file.",
        f'def f():\n    """Terse is the one. It is a Terse.\n\n    {RUNNING}\n\n    :param a: Terse is the one.\n'
        '        It is a Terse.\n    """',
    ],
    "java": [f"/**\n * Terse is the one. It is a Terse.\n *\n * {RUNNING}\n * @param a The Terse. It is a Terse.\n */"],
    "rust": [f"/// Terse is the one. It is a Terse.\n///\n/// {RUNNING}\nfn f() {{}}\n// {RUNNING}\n"],
}


def reported(source, kind, traits=Trait.OMISSION):
    """The words that keep a finding, when each “Terse” and “Full” has one."""
    return [
        finding.word
        for paragraph in paragraphs(source, kind)
        for word in re.finditer("Terse|Full", paragraph.text)
        for finding in placed([Finding(*word.span(), Code.GRAMMAR, word[0], "", ()).having(traits)], paragraph)
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("kind", "source"), [(kind, source) for kind, some in CASES.items() for source in some])
def test_omissions_alone_are_dropped_and_only_in_terse_passages(kind, source, line_end):
    source = source.replace("\n", line_end)
    assert reported(source, kind) == re.findall("Full", source)
    assert reported(source, kind, Trait.NONE) == re.findall("Terse|Full", source)


@pytest.mark.parametrize(
    ("kind", "opening", "closing"),
    [
        ("markdown", "- ", "\n\nFull"),
        ("mdx", "- ", "\n\nFull"),
        ("html", "<li>", "</li>Full"),
        ("latex", "\\item ", "\n\nFull"),
        ("rst", ".. figure:: a\n\n   ", "\n\nFull"),
        ("typst", "#table[", "] Full"),
        ("plaintext", "1. ", "\n\nFull"),
        ("python", "# :param a: ", f"\n#\n# {RUNNING.replace('Full', 'It', 1)}"),
    ],
)
def test_a_terse_passage_may_be_longer_than_a_window(kind, opening, closing):
    assert reported(opening + "".join(map("The Terse {}. ".format, range(1000))) + closing, kind) == ["Full"]


@settings(max_examples=25)
@given(st.sampled_from(sorted(CASES.keys() - {"gitcommit"})), st.randoms(use_true_random=True))
def test_it_does_not_matter_where_the_windows_fall(kind, random):
    gap = "\nx = 1\n" if kind == "python" else "\n\n"
    source = gap.join(random.choices(CASES[kind], k=100))
    assert reported(source, kind) == re.findall("Full", source)
