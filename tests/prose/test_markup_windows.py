"""A document is scanned a window at a time, and that must not show."""

import re

import pytest

from spell_engine.prose import kind_named, paragraphs
from spell_engine.prose.sections import section_at

LONG_CONSTRUCTS = [
    ("markdown", "<div>\n<script>\n", "code {}\n", "</script>\n", 0),
    ("markdown", "- <table>\n", "  <tr><td>prose</td><td><code>{}</code></td></tr>\n", "", 1),
    ("markdown", "<script>\n", "code {}\n\n", "</script>\n", 0),
    ("markdown", "{% highlight c %}\n", "code {}\n\n", "{% endhighlight %}\n", 0),
    ("markdown", "!!! note\n", "    prose `{}`\n\n", "", 1),
    ("mdx", "````js\n", "```\n\ncode {}\n", "````\n", 0),
    ("mdx", "---\n", "code: {}\n", "---\n", 0),
    ("mdx", "export const a = {\n", "code: {},\n\n", "}\n", 0),
    ("mdx", "<Table rows={[\n", "{{code: 'code {}'}},\n", "]} />\n", 0),
    ("rst", "- 1::\n\n", "    code {}\n\n", "", 0),
    ("rst", ".. note::\n\n   .. code::\n\n", "      code {}\n", "", 0),
    ("rst", "", ">>> code {}\ncode\n", "", 0),
    ("rst", "+--+--+\n", "| prose | ``{}`` |\n+--+--+\n", "", 1),
    ("rst", "== ==\n", "prose  ``{}``\n", "== ==\n", 1),
    ("asciidoc", "-----\n", "code {}\n\n----\n", "-----\n", 0),
    ("asciidoc", "[source]\n", "code {}\n", "", 0),
    ("asciidoc", "", "prose\n-----\n\n`{}`\n\n", "", 1),
    ("asciidoc", "// ", "code {} ", "\n", 0),
    ("latex", "\\begin{verbatim}\n", "code {}\n\n", "\\end{verbatim}\n", 0),
    ("latex", "\\begin{align}\n", "code {}\n", "\\end{align}\n", 0),
    ("latex", "\\[\n", "code {}\n", "\\]\n", 0),
    ("latex", "\\newcommand{\\x}{{\n", "{{code}} {}\n\n", "}}\n", 0),
    ("latex", "\\footnote{", "\\emph{{prose {}.}} ", "}\n", 1),
    ("latex", "% ", "code {} ", "\n", 0),
    ("typst", "#table(\n", '  code("code"), [prose {}],\n', ")\n", 1),
    ("typst", "#let f = {\n", "code({})\n\n", "}\n", 0),
    ("typst", "````\n", "code ``` {}\n", "````\n", 0),
    ("typst", "/*", "code {}\n\n", "*/\n", 0),
    ("html", "<script>", "code<b>{};", "</script>", 0),
    ("html", "<!--", "code {}\n\n", "-->", 0),
    ("html", '<img src="', "code{}", '">', 0),
    ("html", "<p ", 'code="code {}"\n', ">", 0),
    ("html", '<div lang="de">', "<p>code {}</p>\n", "</div>", 0),
    ("html", "", '<img\nalt="prose {}"\ncode>', "", 1),
    ("astro", "---\n", "code {}\n", "---\n", 0),
    ("xml", "<!--", "prose {}.\n", "-->", 1),
    ("po", 'msgid ""\nmsgstr ""\n', '"code: {}\\n"\n', "\n", 0),
    ("po", 'msgid ""\n', '"prose {}. "\n', "\n", 1),
    ("vtt", "NOTE\n", "code {}\n", "\n", 0),
    ("srt", "", "{}\n00:01,0 --> 00:02,0 code\nprose\n\n", "", 1),
    ("gitcommit", "", "# code {}\n", "", 0),
]
LAST_WORD = {"xml": "<p>end 1</p>", "po": 'msgid "end"', "vtt": "0 --> 1\nend", "srt": "0 --> 1\nend"}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("kind", "opening", "line", "closing", "prose_per_line"), LONG_CONSTRUCTS)
def test_a_construct_may_be_longer_than_a_window(kind, opening, line, closing, prose_per_line, line_end):
    source = opening + "".join(map(line.format, range(1000))) + closing + f"\n{LAST_WORD.get(kind, 'end')}\n"
    texts = [paragraph.text for paragraph in paragraphs(source.replace("\n", line_end), kind)]
    assert re.findall("[a-z]+", " ".join(texts)) == ["prose"] * prose_per_line * 1000 + ["end"]


@pytest.mark.parametrize(("kind", "unit"), [("typst", "#f(["), ("mdx", "{ "), ("latex", "\\section{"), ("latex", "%")])
def test_a_lead_in_stays_short_when_nothing_is_closed(kind, unit):
    source, start, lead_in = unit * 20_000, 0, ""
    while start < len(source):
        section = section_at(source, start, lead_in, kind_named(kind).scanner)
        start, lead_in = start + section.length, section.next_lead_in
        assert len(lead_in) < 1500
