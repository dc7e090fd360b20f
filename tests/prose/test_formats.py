"""Corners of each format's own specification.

In each source, “yes” is prose, “nope” is not checked, and “keep” may be underlined but is never fixed unasked.
"""

import json
import re

import pytest

from spell_engine.prose import paragraphs
from spell_engine.prose.notebooks import Notebook
from spell_engine.prose.scan import Role

CASES = [
    ("markdown", "yes <script>nope nope</script> yes <style>nope{}</style> yes"),
    ("markdown", "yes <pre>nope nope</pre> yes"),
    ("markdown", "<div>\n<pre><code>nope\n\nnope nope\n</code></pre>\n</div>\n\nyes"),
    ("markdown", "<details><pre>\nnope\n\nnope nope\n</pre></details>\n\nyes"),
    ("markdown", "<div>\n<!-- nope\n\nnope nope\n-->\n</div>\n\nyes"),
    ("markdown", "<div>\n<script>\nnope\n\nnope nope\n</script>\n</div>\n\nyes"),
    ("markdown", "$$\nnope\n- nope\n= nope\n$$\n\nyes"),
    ("markdown", "$$\nnope\n=\nnope\n$$\n\nyes"),
    ("markdown", "---\n\nnope: nope\n---\nyes"),
    ("markdown", "---\t\nnope: nope\n---\t\nyes"),
    ("markdown", "```html\n<script>\n```\n\nyes\n\n<p>Use `<pre>`</p>\n\nyes"),
    ("markdown", "$$ nope $$ yes\n\n- `$$`\n- yes `$$`\n\n\\[yes\\]"),
    ("mdx", "import nope\n  from 'nope'\n\nyes"),
    ("mdx", "+++\nnope = 1\n+++\nyes"),
    ("mdx", '{"a \\" } nope"} yes'),
    ("rst", "yes::\n\n> nope\n> nope\n\nyes"),
    ("rst", ".. note:: yes::\n\n      nope\n\n   yes"),
    ("rst", "..\n\n   yes"),
    ("rst", "- >>> nope\n  nope\n\nyes"),
    ("asciidoc", "yes pass:[nope] stem:[nope] kbd:[nope] +nope+ `+nope+` $$nope$$ yes"),
    ("asciidoc", "= yes\nNope Nope <nope@a.b>\nv1.0, 2020\n:nope: nope\n\nyes"),
    ("asciidoc", " nope nope\n\nyes"),
    ("asciidoc", "* yes\n+\n nope nope\n\nyes"),
    ("asciidoc", '[cols="1m"]\n|===\nm|nope nope\nl|nope\n|yes\n|==='),
    ("asciidoc", "[source]\n/nope nope\n\nyes"),
    ("asciidoc", "[source]\n====\nnope\n====\nyes"),
    ("asciidoc", "[source]\n.Title\nnope nope\n\nyes"),
    ("latex", "\\label {nope nope} \\cite {nope, nope} \\ref {nope} yes"),
    ("latex", "\\usepackage [nope] {nope} \\includegraphics [nope] {nope} yes"),
    ("latex", "\\usepackage[\n nope,\n nope\n]\n{nope}\nyes"),
    ("latex", "\\includegraphics[width=1cm]%\n{nope}\nyes"),
    ("latex", "\\begin{xalignat}{2}nope\\end{xalignat}\\begin{dmath*}nope\\end{dmath*} yes"),
    ("latex", "\\iffalse nope \\else yes \\fi yes"),
    ("typst", "/* nope /* nope */ nope */ yes"),
    ("typst", '$ nope "$" nope $ yes'),
    ("typst", '#"nope \\" nope" yes'),
    ("html", '<a href=\n"nope>nope">yes</a>'),
    ("html", '<p lang=de>nope</p><p LANG="de">nope</p><p lang="en-GB">yes</p>'),
    ("html", '<p lang="de">nope<p>yes'),
    ("html", '<ul><li lang="de">nope<li>yes</ul>yes'),
    (
        "html",
        '<img lang="de" alt="nope">yes<br lang="de">yes<input translate="no">yes<col lang="de">yes<embed lang="de">yes',
    ),
    ("html", '<html lang="en" translate="no"><body>yes</body></html>'),
    ("html", '<body spellcheck="false">yes</body>'),
    ("html", "<listing>nope</listing><plaintext>"),
    ("html", '<blockquote lang="de"><blockquote>nope</blockquote>nope</blockquote>yes'),
    ("html", "<!--> yes <!---> yes <!-- nope --!> yes"),
    ("html", "<code>nope<code>nope</code>nope</code> yes <svg><svg></svg><text>nope</text></svg> yes"),
    ("html", '<input ALT="yes" alt=nope>'),
    ("xml", '<!DOCTYPE a [<!ENTITY nope "nope > nope nope nope"><!-- x --><!ELEMENT nope (nope)>]><a>Yes yes</a>'),
    ("po", 'msgid ""\nmsgstr "Language: de\\n"\n\nmsgid "yes"\nmsgstr "nope"'),
    ("po", 'msgid "yes " "yes"\nmsgstr "yes"'),
    ("po", 'msgid\n"yes"\nmsgstr\n"yes"'),
    ("po", 'msgid "yes "\n\n"yes"\nmsgstr "yes"'),
    ("vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\nyes\n \nyes\n\nnope"),
    ("vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\n<lang de>nope nope</lang> yes"),
    (
        "git-commit",
        "yes\n\n; Lines starting with ';' are nope.\n;\tmodified: nope",
    ),
    ("git-commit", "yes\n\nCo-authored-by: Nope\n  Nope"),
    ("yaml", "? The nope is\n: The yes is"),
    ("yaml", "--- |\n  The text is\n  # keep\n"),
    ("yaml", "a:\n  |\n  The text is\n  # keep\n"),
    ("yaml", "a#b: |\n  # keep\n"),
    ("yaml", '"a\\"b": |\n  # keep\n'),
    ("yaml", "? a\n: |\n  # keep\n"),
    ("yaml", "a:\tThe yes is here\t# yes"),
    ("yaml", "--- |\n  # keep\n# yes"),
    (
        "toml",
        '[b."The nope is"]\n["The nope is"]\nd."The nope is" = 1\n"The nope is".e = 1',
    ),
    ("json", '{"The nope is"\n: "The yes is", "a\\\\": "The yes is"}'),
    ("json", '{"a": 1, /* c */ "The nope is": 1}'),
    ("javascript", "if (a) /'/.test(b) // yes"),
    ("javascript", "if (a) /[//] keep keep/.test(b)"),
    ("javascript", "a = b\n  / c; // yes / d"),
    ("javascript", "a = b\n\t/ c // yes"),
    ("javascript", 'a = typeof /"/; // yes\nswitch(a){case /`/.b: // yes\n}'),
    ("javascript", "a = b + /`/.source // yes"),
    ("javascript", "a = yield <p>a // keep keep</p>"),
    ("javascript", "a = b /c // yes"),
    ("rust", "/// ````\n/// ```\n/// nope\n/// ```\n/// ````\n/// yes"),
    ("rust", "/// ~~~rust,ignore\n/// nope\n/// ~~~\n/// yes"),
    ("go", "a := '\"' // yes\nb := `\\` // yes\n//go:embed nope\n//export nope\n//line nope.go:1"),
    ("sh", "cat <<'A B'\n# keep\nA B\n# yes"),
    ("sh", "cat <<EOF\n  EOF\n# keep\nEOF\n# yes"),
    ("sh", "cat <<EOF\nEOF.\n# keep\nEOF\n# yes"),
    ("sh", "cat <<!\n# keep\n!\n# yes"),
    ("sh", "cat <<  EOF\n# keep\nEOF\n# yes"),
    ("sh", "echo $((1<<a)) $(( (1<<a) + 1 )) # yes"),
    ("ruby", "a = %w(\n # keep\n)\nb = %q{\n # keep\n}\n# yes"),
    ("ruby", "a = %(it's\n # keep\n)\n# yes"),
    ("ruby", "a = <<~eos\n # keep\neos\n# yes"),
    ("ruby", "a = %q|a # keep| # yes"),
    ("ruby", "a = `b # keep`\nb.split /#keep/\n"),
    ("ruby", 'a = b<<"c" # yes\nd = e << F # yes'),
    ("perl", '$a = "b\n# keep\n";\n# yes'),
    ("perl", "$a = qq{\n# keep\n};\n@b = qw(\n# keep\n);\n# yes"),
    ("perl", 'print <<"eof";\n# keep\neof\n# yes'),
    ("perl", 'print << "EOF";\n# keep\nEOF\n# yes'),
    ("perl", "$a =~ s|a #keep||; $b =~ m! #keep!; tr/ #keep//; # yes"),
    ("php", "<p>it's # keep keep // keep keep</p>\n<?php // yes ?> <b>// keep keep</b>"),
    ("php", "<?php # yes ?> nope <?php $a = <<<'A'\n// keep\nA;\n// yes"),
    ("php", "<?php // yes ?> <a>// keep keep</a>"),
    ("csharp", 'var a = """"\n """ // keep\n""""; // yes'),
    ("dart", "var a = '${b('// keep keep')}'; // yes\nvar c = r'''\\'''; // yes"),
    ("sql", "/*!40101 nope nope */ /*+ nope nope */ -- yes"),
    ("elixir", 'a = ~S"""\n# keep\n"""\nb = ~w(\n# keep\n)\nc = ~r|# keep|'),
    ("powershell", "echo a#nope # yes\n#Requires -Nope nope"),
    ("vim", 'let a =<< trim END\n" keep keep\nEND\n" yes\npython3 << EOF\n""" keep keep """\nEOF'),
    ("terraform", "a = <<-eot\n# keep\neot\n# yes"),
]
MARKED = re.compile("(?i)yes|nope|keep")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("kind", "source"), CASES)
def test_prose_is_read_and_code_is_left_alone(kind, source, line_end):
    source = source.replace("\n", line_end)
    roles = {
        one.start + word.start(): one.role for one in paragraphs(source, kind) for word in MARKED.finditer(one.text)
    }
    allowed = {"yes": set(Role), "nope": {None}, "keep": {None, Role.LITERAL}}
    assert [word for word in MARKED.finditer(source) if roles.get(word.start()) not in allowed[word[0].lower()]] == []


def test_a_cell_magic_names_the_cells_language():
    sources = ["%%html\n<a style='color: #nope'>yes</a>", "%%writefile a\n# nope", "%%time\n# yes", "%%bash\na#nope"]
    notebook = Notebook(json.dumps({"cells": [{"cell_type": "code", "source": source} for source in sources]}))
    assert MARKED.findall(" ".join(one.text for one in notebook.outline.paragraphs)) == ["yes", "yes"]
