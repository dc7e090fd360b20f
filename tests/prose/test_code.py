"""In each source, the words that hold “yes” are prose, and those that hold “nope” are not."""

import re

import pytest

from spell_engine.prose import MARKUP, OPAQUE, kind_of_file, paragraphs
from spell_engine.prose.scan import ESCAPE, Role


def check(kind, source):
    expected = [word.start() for word in re.finditer("(?i)yes", source)]
    found = [
        one.start + word.start() for one in paragraphs(source, kind) for word in re.finditer("(?i)yes|nope", one.text)
    ]
    assert found == expected, [one.text for one in paragraphs(source, kind)]


def shown(kind, source, **options):
    """Each paragraph's words, with # for what is opaque."""
    texts = (one.text.replace(MARKUP, " ").replace(ESCAPE, "") for one in paragraphs(source, kind, **options))
    return [" ".join(re.sub(f"{OPAQUE}+", "#", text).split()) for text in texts]


@pytest.mark.parametrize(
    ("kind", "source"),
    [
        ("python", "nope = '#nope' # yes\nnope = 'nope\\'#nope'"),
        ("python", 'def nope():\n    r"""Yes."""\n    return """nope"""'),
        ("python", 'f"{nope["nope"]} is the yes" # yes'),
        ("python", "x = 'half typed\n# yes"),
        ("javascript", "x = /[/'\"]nope\\/*/; // yes\ny = a / b; /* yes */ z = c / d"),
        ("javascript", "`The yes ${a.map(b => { /* yes */ return `the yes ${nope}` })} and yes` // yes"),
        ("javascript", "`Send the ${f({ a })}nope and yes`"),
        ("jsx", 'x = <p className="nope to nope" title="The yes">Yes, it\'s {nope} <b>yes</b></p>; nope // yes'),
        ("jsx", "x = (\n<>\n{a && <A b={() => nope > 1} />}\n{/* yes */}\n// not a comment, yes\n</>\n); nope"),
        ("jsx", "if (a <nope) { nope } // yes"),
        ("jsx", "x = <p>Run <code>nope</code> yes</p>"),
        ("tsx", "f = <T,>(nope: T) => nope; g = <A<B> c='d'>Yes</A>; nope"),
        ("typescript", "x = <Nope>nope; // yes"),
        ("rust", "fn f<'a>(x: &'a str) { g('\"'); // yes\n}"),
        ("rust", 'r#"nope"//nope"#; r#nope; /* yes /* yes */ yes */ nope'),
        ("rust", 'panic!("The yes \\\n    and yes");'),
        ("go", "x := `nope\\` // yes\ny := '\"' // yes\nz := `The yes\nand yes`"),
        ("java", 's = """\n  The yes "and" yes\n  """; // yes'),
        ("cpp", '#include <a//nope>\nR"x(nope)"//nope)x"; 1\'000; // yes'),
        ("sh", "a=${nope##nope} b=$#nope c=\\#nope # yes"),
        ("sh", "cat <<-'EOF' | nope\n\tThe yes isn't\n\tEOF\nnope # yes"),
        ("sh", "cat <<EOF\nnope=1\n#nope\nEOF\necho $((1<<nope)) <<<nope\n# yes"),
        ("sh", "echo \"The $(nope \"a\" ')') is the yes\" 'nope\\' # yes"),
        ("csharp", 's = @"nope\\" + """ " // nope """; /// <summary>Yes <c>nope</c></summary>'),
        ("kotlin", 's = """ // nope \\""" /* /* yes */ yes */'),
        ("swift", 's = #"nope"//nope"# // yes'),
        ("dart", "s = r'\\' + '//nope' // yes"),
        ("zig", "s =\n  \\\\ // nope\n; // yes"),
        ("php", "<?php\n#[Nope]\n$a = <<<X\n# nope\nX;\n# yes\n?> // nope <?php // yes"),
        ("ruby", '=begin\nyes\n=end\nx = "#{a "b"} # nope" + %w[# nope] + ?# # yes\ny = <<~SQL\n# nope\nSQL'),
        ("perl", "$#nope; s/ #nope/'/; # yes\n=pod\n# nope\n=cut\n# yes"),
        ("lua", "-- yes\n--[=[ yes ]]\nyes ]=] x = [[ -- nope ]] -- yes"),
        ("r", "#' @param nope yes\nx <- '# nope'"),
        ("julia", "# yes\n#= yes\nyes =# x' # yes"),
        ("haskell", "{-# NOPE #-}\nx' = a --> nope -- | yes\n{- {- yes -} yes -}"),
        ("ocaml", "let x = {|(* nope *)|} (* yes (* yes *) *) nope"),
        ("elixir", 'x = ?# <> "# nope" <> ~r/# nope/ # yes'),
        ("erlang", 'X = $%, "% nope" %% yes'),
        ("clojure", '(f \\; "; nope\n; nope") ; yes'),
        ("sql", "select 'it''s -- nope\\' -- yes"),
        ("css", "a { b: url(/*nope) } // nope\n/* yes */"),
        ("scss", "a { b: url(http://nope) } // yes"),
        ("nix", "x = ''\n# nope ''' # nope\n''; # yes"),
        ("vim", '" yes\necho "a nope" \'" nope\' " yes'),
        ("powershell", '<# yes #> "`" # nope" @\'\n# nope\n\'@ # yes'),
        ("cmake", '# yes\n#[[ yes\nyes ]] set(a "# nope")'),
        ("terraform", "a = <<EOT\n# nope\nEOT\n// yes"),
        ("graphql", '"""\n# nope\n"""\n# yes'),
        ("makefile", "a: # yes\n\techo '# nope' nope#nope"),
        ("dockerfile", "# syntax=nope\n# yes\nRUN a # nope"),
        ("ini", "; yes\na = b ; nope\n# yes"),
        ("requirements", "a @ git+x#nope  # yes"),
    ],
)
def test_comments_are_told_from_code_and_strings(kind, source):
    check(kind, source)


@pytest.mark.parametrize(
    "comment",
    [
        "noqa: nope\nYes  # type: ignore[nope]",
        "type: List[nope]\ntype: the yes of it",
        "eslint-disable-line nope\nSPDX-License-Identifier: Nope\nvim: set nope:\n@ts-ignore yes",
        "Copyright 2020 Nope Nope\nCopyright notices are yes\nAuthor: Nope\nTODO(nope): yes",
        "Yes `nope` ``nope ` nope`` `nope\nnope` yes",
        "A word broken as nope-\nnope is not yes -\nyes",
        "A stray ` yes\n\nand ` yes",
        "Yes :py:nope:`nope` {@link Nope nope} <code>nope</code> \\c nope $nope + 1$ yes",
        "Call nope() or a.nope(nope), nope::nope, nope->nope, nope[nope], -nope, 'nope'; yes(s) (yes) 'yes too'",
        "See [yes](nope) and [Nope], [yes too][nope]",
        "@param {Map<{nope: 1}>} [nope=1] - yes\n@returns {Nope} yes\n@throws {Nope} Yes\n@see nope",
        "@param nope yes\n\\param[in] nope yes\n@param nope $nope yes\n@throws Nope yes\n@brief Yes",
        ":param int nope: yes\n:type nope: nope\n:raises Nope: yes",
        "Args:\n\n    nope (nope): yes\n        yes\n    *nope: yes",
        "Yes\n---\nnope : nope, optional\n    Yes",
        "Yes\n```nope\nnope\n\nnope\n```\nYes\n~~~~~\nYes",
        ">>> nope\nnope\n\nYes",
        "Yes::\n\n  nope\n\n    nope\n\nYes",
        "Yes\n\n    nope\n\nYes\n\n    This is a quoted yes of some length",
        ".. code-block:: nope\n\n  nope\n\n.. note::\n\n  Yes\n\n.. [1] Nope\n   Nope",
        "@example\nnope nope\n\nThe yes comes after it too\nnope\n@returns yes",
        "@code\nnope\n@endcode\nYes\n<pre>\nnope\n</pre>\nYes",
        "nope = nope + 1\nlimit = the yes that we allow",
        "nope.go(nope)\nsend() is the yes",
        "if nope == 1:\nif it is yes:",
        "free nope;\nthis yes goes on and on;",
        "from nope import nope\nfrom the yes import what you need",
        "$ nope nope\n} else { nope\n$5 is yes",
    ],
)
@pytest.mark.parametrize(
    ("kind", "opening", "margin", "closing"),
    [
        ("python", 'r"""\n', "    ", '\n"""'),
        ("python", "", "# ", ""),
        ("java", "/**\n", " * ", "\n */"),
        ("rust", "", "/// ", ""),
    ],
)
def test_code_and_tags_in_a_comment_are_skipped(comment, kind, opening, margin, closing):
    check(kind, opening + "\n".join(margin + line for line in comment.split("\n")) + closing)


@pytest.mark.parametrize(
    ("kind", "source"),
    [
        ("python", "#!/bin/nope -x nope\n# yes"),
        ("go", "//go:generate nope to nope\n// Yes:\n//\n//\tnope nope\n//\n// Yes"),
        ("python", 'f("nope", "nope nope", "not yes", "Yes indeed", "malformed nope-less input", "yesterday morning")'),
        ("python", 'a["the nope"] = {"the nope": "the yes", 1: ["the yes"]}'),
        ("python", 're.compile(r"the nope"), b"the nope", print(r"the yes")'),
        ("python", '"SELECT nope FROM the nope", "Select the yes from the list"'),
        ("python", '"<div id=a>the nope</div>", "<b>The yes</b> <nope> here"'),
        ("python", '"git push nope --all", "git is not yes", "a = nope && b || nope of"'),
        ("python", '"Sint nope in ut aut odit ea nope", "Blue yes birds sing loudly today"'),
        (
            "python",
            'x = """To see yes, run:\n\n$ nope a=b c=d e=f g=h"""; y = "Describe a yesteryear pool provider key"',
        ),
        ("javascript", 'import a from "the nope"; x = css`the nope`; y = a ? "the yes" : "the yes"'),
        ("sh", "sed 's/the nope/to nope/'; compgen -W 'nope all'; echo 'all yes here'"),
    ],
)
def test_what_is_written_for_a_program_is_skipped(kind, source):
    check(kind, source)


@pytest.mark.parametrize(
    ("kind", "source", "expected"),
    [
        ("python", "# One line\n  # wraps.\n#\n# Two `x`\n# - three", ["One line wraps.", "Two #", "three"]),
        ("python", "a  # One\n# Two\nb  # Three\nc  # Four", ["One", "Two", "Three", "Four"]),
        ("c", "/* One\n * wraps. */ /* Two */", ["One wraps.", "Two"]),
        ("c", 'f("This is "\n  "not over", "and this is")', ["This is not over", "and this is"]),
        ("python", "'It wasn\\'t\\nthe %dth {a}'", ["It wasn't the # #"]),
        ("python", "'বই', 'کتاب', 'book', '[ক-হ]+কি'", ["বই", "کتاب"]),
    ],
)
def test_a_sentence_stays_in_one_paragraph(kind, source, expected):
    assert shown(kind, source) == expected


@pytest.mark.parametrize(
    ("kind", "source", "role", "apostrophe"),
    [
        ("python", "# Some words", Role.COMMENT, "'"),
        ("python", 'def f():  # noqa\n    """Some words"""', Role.COMMENT, "'"),
        ("python", 'f(  # noqa\n    """Some words"""\n)', Role.LITERAL, "'"),
        ("python", "'Some words'", Role.LITERAL, "\\'"),
        ("python", "r'Some words'", Role.LITERAL, ""),
        ("sh", "echo 'Some words'", Role.LITERAL, ""),
        ("jsx", "<p>Words</p>", Role.LITERAL, "'"),
    ],
)
def test_a_paragraph_says_how_it_may_be_fixed(kind, source, role, apostrophe):
    assert [(one.role, one.apostrophe) for one in paragraphs(source, kind)] == [(role, apostrophe)]


def test_identifiers_are_split_on_request():
    source = 'const readHTMLFile = MAX_WIDTH + 0xbeef + f("some_key") // Note'
    assert shown("javascript", source) == ["Note"]
    assert shown("javascript", source, identifiers=True) == ["read", "HTML", "File", "WIDTH", "Note"]
    assert paragraphs(source, "javascript", identifiers=True)[0].role is Role.IDENTIFIER


@pytest.mark.parametrize(
    ("name", "expected"),
    [("CMakeLists.txt", "cmake"), ("notes.txt", "plaintext"), ("a/Makefile", "makefile"), ("a.d.ts", "typescript")],
)
def test_a_file_is_known_by_its_name(name, expected):
    assert kind_of_file(name).ids[0] == expected
