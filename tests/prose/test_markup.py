"""What each kind of document yields. In a source, a word without its vowels is one that must not be checked."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spell_engine.prose import MARKUP, OPAQUE, kind_named, paragraphs
from spell_engine.prose.kinds import kind_of_file, known_kind_id
from spell_engine.prose.scan import Role


def read(source, kind):
    """The passages, parted by |, with single spaces, and with one # for each run that is opaque."""
    texts = [" ".join(re.sub(f"{OPAQUE}+", "#", paragraph.text).split()) for paragraph in paragraphs(source, kind)]
    return " | ".join(texts)


CASES = {
    "markdown": [
        ('<div align="cntr">\n<h1>A <b>big</b>\ntitle</h1><img alt="A map">\n</div>', "A big title | A map"),
        ("<details>\n<summary>More</summary>\n\nBody\n\n</details>", "More | Body"),
        ("> <p>Quoted</p>\n\n<pre>\ncd\n\ncd\n</pre>\n\nAfter", "Quoted | After"),
        ("Hi {{ usr.nm }}, {% if nw %}welcome{% endif %} {{< rf xy >}} {set}", "Hi #, welcome # {set}"),
        ("See [it]({{ bs }}/dcs) now", "See it (#) now"),
        ("{% highlight rb %}\ncd\n\ncd\n{% endhighlight %}\nAfter", "After"),
        ("Before\n\\begin{align}\nxy\n\nxy\n\\end{align}\nAfter \\ref{sc}", "Before | After #"),
        ('!!! nt "Take care"\n    First\n\n    Second\n\n        cd\n\nAfter', 'Take care" | First | Second | After'),
        ('=== "Tb"\n\n    Body\n\n??? tp\n    More', "Body | More"),
        ("Wow\n!!!\n\n    cd", "Wow !!!"),
        (":::tp Hint\nBody\n:::\n\n::: {.clt}\n    Indented\n:::", "Hint | Body | Indented"),
        ("::: pkg.mdl\n    options:\n      shw: trw\n\nAfter", "After"),
        ('--8<-- "snppt.md"\n\n/// nt | Title\nBody\n///', "Title | Body"),
        ("Term\n:   Meaning\n\n    More", "Term | Meaning | More"),
        ('A [link](x){ .btn trgt="x" } and {: #nchr } {a, b}', "A link and {a, b}"),
        ("Press ++ctrl+c++ :smly: at 10:30:15 in C++ or C++", "Press # # at 10:30:15 in C++ or C++"),
        ("As {rf}`x` says\n\n```{r chnk}\ncd\n```", "As # says"),
        ("So $$\\begin{align}\nxy\n\\end{align}$$ holds", "So # # # holds"),
        ("\\begin{align}\nxy \\end{align}\n\nAfter", "After"),
    ],
    "mdx": [
        ("import {Tbs} from 'x'\nexport const a = {\n\n  b: 1}\n\nimport taxes rose", "import taxes rose"),
        ('<Nt knd="x" ttl={{a: "}"}}\n\n  on={() => a > b}>\n    Deep *text*\n</Nt>', "Deep text"),
        ("Sum {a + b} of\n`cd` [links](trgt) {/* nt */}", "Sum # of # links #"),
        ("---\nky: vl\n---\n# Title {#id}\nText\n- one\n- two", "Title | Text | one | two"),
        ("```js\ncd {\n```\n\n> one\n> two\n\n| a | b |\n|-|-|\n\n[lbl]: /trgt", "one two | a | b"),
        ("From $5 to $9, or $xy$ at https://a.example/b_c", "From $5 to $9, or # at #"),
    ],
    "rst": [
        ("=====\nTitle\n=====\nOne *line*\nwraps.", "Title | One line wraps."),
        ("Call :py:func:`fn` or ``a\nb`` on `x`, |sbst| [1]_.", "Call # or # # on #, # #."),
        ("See :ref:`the guide <lbl>`, :ref:`lbl`, :term:`term`.", "See the guide , #, term ."),
        ("A `long\nlink <https://x.example>`_ and `name`_.", "A # | long link | # and # | name | # ."),
        ("Like so::\n\n  cd\n\n  cd\n\nAfter:: it", "Like so | After:: it"),
        ("- Item::\n\n    cd\n\n  More\n- Next", "Item | More | Next"),
        (">>> cd\nrslt\n\nAfter", "After"),
        (".. _trgt: x\n.. cmmnt\n   cmmnt\n.. |s| image:: x\n.. [1] A note", "A note"),
        (".. warning:: Take\n   care\n\n   .. code:: py\n\n      cd\n\n   Body", "Take care | Body"),
        (
            ".. py:function:: fn(a)\n   :nndx:\n\n   Does it.\n\n   :param a: A value\n   :type a: nt or x",
            "Does it. | A value",
        ),
        (".. versionadded:: 2.0 The flag\n.. unknwn::\n\n   cd", "The flag"),
        (".. list-table:: Sizes\n   :widths: 1 2\n\n   * - One\n     - Two", "Sizes | One | Two"),
        ("+-----+-----+\n| One | Two |\n+=====+=====+\n\nAfter", "One | Two | After"),
        ("===  ===\nOne  Two\n===  ===\n\nAfter  this", "One | Two | After this"),
        ("term\n   Meaning\n   wraps", "term | Meaning wraps"),
        ("``int``\\ s and H\\ :sub:`2`\\ O", "# and #"),
    ],
    "asciidoc": [
        ("= Title\n:tc: lft\n\n== Part\nOne *line*\n// nt\n_wraps_ a_b.", "Title | Part | One line wraps a_b."),
        ("[source,py]\n----\ncd\n\n....\n----\n.Caption\n====\nBody\n====", "Caption | Body"),
        ("Title\n-----\nBody\n\n----\ncd\n----", "Title | Body"),
        ("[source]\ncd\n\nText\n\n  cd\n\n  * item", "Text | item"),
        ("term::\n\n  Meaning\n+\nMore", "term | Meaning | More"),
        ("Use `cd`, +cd+, {attr}, kbd:[Ctl] and 1 + 2", "Use #, #, #, # and 1 + 2"),
        ("See link:pth[the guide], <<id,that>>, <<id>>.", "See the guide , that , #."),
        ("NOTE: Mind it.footnote:[A note]\n\nimage::pc.png[]\ninclude::x[]", "Mind it. | A note"),
        ('[cols="1,1"]\n|===\n|One |Two\na|Three\n|===', "One | Two | Three"),
        ('A [.rl]#marked# "`quote`" in C#', "A marked quote in C"),
    ],
    "latex": [
        ("One \\emph{short\nline} % nt\n% nt\nwraps 5\\%.\n\nTwo", "One short line wraps 5#. | Two"),
        ("\\section*[Shrt]{On {\\it this}}\\label{sc}Body\\footnote{Note} ends", "On this | Body | Note | ends"),
        ("As~\\citep[p.~2]{ky} and \\cref{fg} show", "As # and # show"),
        ("\\usepackage[opt]{pkg}\\newcommand{\\x}[1]{cd\n\n{cd}}\\def\\y#1{cd}Text", "Text"),
        ("If $a\\$b$, \\(xy\\) or \\[xy\\] then \\$5 and $n$th", "If #, # or # then #5 and #"),
        ("Half $typed\n\nNext \\cite{ky\n\nLast", "Half # | Next # | Last"),
        ("So \\begin{align*}xy\\end{align*} holds", "So # holds"),
        ("\\begin{lstlisting}\n$ cd {\n\\end{lstlisting}\nUse \\verb|$x| or \\url{a%b} now", "Use # or # now"),
        ("\\begin{tabular}{lcr}One & Two\\\\ \\hline\\end{tabular}", "One | Two"),
        ("\\begin{frame}[frgl]{Title}\\begin{itemize}\\item One\\item Two", "Title | One | Two"),
        ('Schr\\"odinger, G{\\"o}del, fa\\c{c}ade, Stra\\ss e, hy\\-phen, plain', "#, #, #, #, #, plain"),
        ("\\href{trgt}{A link} in \\textcolor{rd}{red}", "A link in red"),
        ("\\mine{two words} \\mine{pkg} \\mine{a b=c} \\mine{নদী}", "two words # # নদী"),
    ],
    "typst": [
        ("= Title <lbl>\nOne *line* // nt\n_wraps_ @rf.\n- one\n+ two", "Title | One line wraps #. | one | two"),
        ('#import "pkg": fn\n#set text(\n  font: "Fnt",\n)\nBody', "Body"),
        ('#show: tmpl.with(ttl: [A title], nm: "]")\nBody', "A title | Body"),
        ('A #emph[fine] #link("https://x.example")[link] to #nm.', "A fine link to #."),
        ('#figure(image("pc"), caption: [A [small] map])', "A [small] map"),
        ("#let f(x) = {\n  cd\n\n  [Inner #x]\n}\nAfter", "Inner # | After"),
        ("Use `cd`, $xy$, \\$5 /* nt */ and\n```py\ncd\n```", "Use #, #, #5 and # # #"),
        ("At https://a.example/b today", "At # today"),
    ],
    "html": [
        ("<p>One <em class='x'>short</em>\nline<br>wraps</p><p>Two", "One short line wraps | Two"),
        ("un<b>believ</b>able <a href=x>Home</a><a href=y>About</a>", "# Home | About"),
        ('<input nm="vl" placeholder="Your name" data-title="vl"><p title=\'Hint\'>', "Your name | Hint"),
        ("tea&nbsp;time &amp; caf&eacute; ends&hellip; AT&T", "tea time # # ends# AT&T"),
        ("<SCRIPT>a<b</SCRIPT><style>p{}</style><pre>cd</pre>Run <code>cd</code> <!-- nt --> now", "Run # now"),
        ("<p>Half <code>typed</p><p clss<p>Next, as 1 < 2", "Half # | Next, as 1 < 2"),
        ('<p lang="de">Wrt</p><p lang="en-GB">A <i lang="fr">mt</i> here<link lang="de">.', "A # here ."),
        ("{% if a > b %}Hi {{ nm|fltr }}{% else %}Bye{% endif %}{# nt #}", "Hi # | Bye"),
        ('<a href="{% url "hm" %}" {% if x %}dsbld{% endif %}>Go</a>', "Go"),
        ("{% comment %}nt{% endcomment %}{% translate 'Log in' %}", "Log in"),
        ("{{#each xs}}Item {{{rw}}}{{/each}}<% cd %>By <%= nm %> <?php cd ?>", "Item # | By # #"),
        ("Half {{ typed\n\nNext {set}", "Half # Next {set}"),
    ],
    "vue": [('<Btn :title="xpr" @click="a > b" title="Hint">Save {{ nm }}</Btn>', "Hint | Save #")],
    "svelte": [("{#if a}<p on:x={() => a > b}>Hi {nm}</p>{:else}Bye{/if}", "Hi # | Bye")],
    "astro": [("---\nconst a = <b>cd</b>\n---\n<p>Hi {f({a: '}'})} there</p>", "Hi # there")],
    "xml": [
        ('<?xml vrsn?><!DOCTYPE x><a ky="vl vl"><b1>Two words</b1><c1>Word</c1></a>', "Two words | Word"),
        ("<v>lwr</v><v>a.b.C</v><v>fn(x) = y;</v><v>নদী</v>", "নদী"),
        ("<!-- A remark --><!-- <x>ld cd</x> --><v><![CDATA[Raw text]]></v>", "A remark | Raw text"),
        ("<para>Run <command>cd</command> <emphasis>now</emphasis></para><screen>cd cd</screen>", "Run # now"),
        ("<s>Found %1$s\\nfiles</s><s xml:lang='de'>Zw Wrt</s>", "Found # files"),
    ],
    "po": [
        ('msgid ""\nmsgstr ""\n"Hdr: vl\\n"\n\n# nt\n#: src\nmsgctxt "ctx"\nmsgid "One"\nmsgstr "Two"', "One | Two"),
        (
            'msgid ""\n"One line "\n"wraps\\n"\n"and spl"\n"its"\nmsgstr[0] "A \\"b\\""',
            'One line wraps and # # | A "b "',
        ),
        ('msgid "_Open Sa&ve %(nm)s {x} R & D (_O)"', "Open # # # R & D"),
        ('#~ msgid "ld"\nmsgid "Half\nmsgstr "Next"', "Half | Next"),
        ('msgid ""\nmsgstr ""\n"Language: de_DE\\n"\n\nmsgid "One"\nmsgstr "Ns"', "One"),
        ('msgid ""\nmsgstr ""\n"Language: fa_IR\\n"\n\nmsgid "One"\nmsgstr "یک"', "One | یک"),
    ],
    "srt": [
        (
            "1\n00:01,0 --> 00:02,0\n<i>One line</i>\nwraps\n\n2\n00:03,0 --> 00:04,0\n{\\an2}Two",
            "One line wraps | Two",
        ),
        ("1\n00:01,0 --> 00:02,0 X1:4\n- Yes\n- No --> way", "Yes | No --> way"),
    ],
    "vtt": [("WEBVTT\n\nNOTE nt\n\nnm\n00:01.0 --> 00:02.0 algn:x\n<v Nm>Hi <c.lg>you</c> <00:01.5>all", "Hi you all")],
    "gitcommit": [
        ("fix(prsr): mend `fn`\n\nOne line\n# nt\nwraps, see #4.", "mend # | One line wraps, see #4."),
        ("Subject\n\nNote: this stays\n\nFixes: bg\nSigned-off-by: Nm", "Subject | Note: this stays"),
        ("Subject\n\n    cd\n\n    - item\n- next", "Subject | item | next"),
        ("Subject\n; ---- >8 ----\ndff\n\ndff", "Subject"),
        ("Merge branch 'brnch'\n\nMerge branch names", "Merge branch names"),
    ],
    "jjdescription": [("Subject\nJJ: nt\nJJ: ignore-rest\ndff", "Subject")],
}
EXAMPLES = [(kind, source, expected) for kind, cases in CASES.items() for source, expected in cases]


@pytest.mark.parametrize(("kind", "source", "expected"), EXAMPLES)
def test_the_prose_is_kept_and_the_rest_masked(kind, source, expected):
    assert read(source, kind) == expected


@pytest.mark.parametrize(("kind", "source", "expected"), EXAMPLES)
def test_line_ends_and_a_bom_change_nothing(kind, source, expected):
    assert read("\ufeff" + source.replace("\n", "\r\n"), kind) == read(source.replace("\n", "\r"), kind) == expected


@pytest.mark.parametrize(
    ("kind", "source", "expected"),
    [
        ("po", 'msgid "One"\nmsgstr "Two"', [(Role.LITERAL, "'"), (Role.PROSE, "'")]),
        (
            "xml",
            "<!-- One --><a title='Two'>Three</a>",
            [(Role.PROSE, "'"), (Role.LITERAL, "&#39;"), (Role.LITERAL, "'")],
        ),
        ("xml", "<resources><string>One</string></resources>", [(Role.LITERAL, r"\'")]),
        (
            "html",
            "<p title='One'>Two {% trans 'Three' %}",
            [(Role.PROSE, "&#39;"), (Role.PROSE, "'"), (Role.LITERAL, "")],
        ),
    ],
)
def test_a_passage_says_how_it_may_be_fixed(kind, source, expected):
    assert [(paragraph.role, paragraph.apostrophe) for paragraph in paragraphs(source, kind)] == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("README", "plaintext"),
        ("LICENSE", ""),
        ("requirements/docs.txt", "pip-requirements"),
        ("docs/requirements.md", "markdown"),
        ("Dockerfile.dev", "dockerfile"),
        ("index.rst.txt", "restructuredtext"),
        ("page.html.j2", "html"),
        ("paper.Rmd", "markdown"),
        (".git/COMMIT_EDITMSG", "git-commit"),
        ("editor-1.jjdescription", "jjdescription"),
    ],
)
def test_a_name_shows_the_kind(name, expected):
    assert known_kind_id(name) == expected


@pytest.mark.parametrize(("language_id", "expected"), [("markdown", "markdown"), ("plaintext", "toml"), ("", "toml")])
def test_the_editor_names_the_kind_unless_it_says_plain_text(language_id, expected):
    assert kind_of_file("a.toml", language_id).ids[0] == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [("#!/usr/bin/env python3", "python"), ("#!/bin/bash -e", "shellscript"), ("#!/bin/other", ""), ("# bash", "")],
)
def test_a_first_line_shows_the_kind_of_a_script(line, expected):
    assert known_kind_id("bin/run", line) == expected


@pytest.mark.parametrize("kind", [kind for kind in CASES if kind_named(kind).comment])
def test_a_kinds_comment_silences_the_next_line(kind, checker):
    line = {"po": 'msgid "We recieve it"', "xml": "<p>We recieve it</p>"}.get(kind, "We recieve it")
    comment = kind_named(kind).comment.replace("{}", "shuddho:disable-next-line recieve")
    assert [finding.word for finding in checker.check(f"{comment}\n{line}\n{line}\n", kind)] == ["recieve"]


def examples(kind):
    return [source for source, _ in CASES[kind]]


@pytest.mark.parametrize("kind", CASES)
@settings(max_examples=15)
@given(random=st.randoms(use_true_random=False))
def test_windows_give_the_words_of_a_whole_scan(kind, random):
    source = "\n\n".join(random.choice(examples(kind)) for _ in range(120))
    scan = kind_named(kind).scanner(source)
    whole = " ".join(scan.masked[passage.start : passage.end] for passage in scan.paragraphs)
    assert re.findall(r"\w+", read(source, kind)) == re.findall(r"\w+", whole)


@pytest.mark.parametrize("kind", CASES)
@settings(max_examples=30)
@given(data=st.data())
def test_half_typed_markup_yields_paragraphs_in_order_over_their_source(kind, data):
    scraps = sorted({scrap for source in examples(kind) for scrap in re.findall(r"\w+|\W{1,2}", source)})
    pieces = st.lists(st.sampled_from([*scraps, "\r", "\0", "\ud800", "🎉", "ক", "\n\n"]), max_size=25).map("".join)
    source = data.draw(pieces) + data.draw(pieces) * data.draw(st.sampled_from([1, 150]))
    end = 0
    for start, text, *_ in paragraphs(source, kind):
        assert start >= end
        end = start + len(text)
        assert all(kept in (old, MARKUP, OPAQUE) for kept, old in zip(text, source[start:end], strict=True))
        assert re.findall(r"[\r\n]", text) == re.findall(r"[\r\n]", source[start:end])
