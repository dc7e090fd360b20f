"""What may be fixed unasked. In a source, “fixed” may be, “kept” is only underlined, and “nope” is not checked."""

import re

import pytest

from spell_engine.prose import kind_named, paragraphs
from spell_engine.prose.scan import Role

MARK = re.compile("fixed|kept|nope")
GRID = "+----------+\n| The kept |\n+----------+\n"
SIMPLE = "===== =====\nA     B\n===== =====\nkept  kept\n\nkept  kept\n===== =====\n"


def marks(pieces):
    return [
        (start + mark.start(), "kept" if role is Role.LITERAL else "fixed")
        for start, text, role in pieces
        for mark in MARK.finditer(text)
    ]


def check(kind, source):
    expected = [(mark.start(), mark[0]) for mark in MARK.finditer(source) if mark[0] != "nope"]
    masked, passages, _ = kind_named(kind).scanner(source)
    assert marks((one.start, masked[one.start : one.end], one.role) for one in passages) == expected
    assert marks(one[:3] for one in paragraphs(source, kind)) == expected


CASES = [
    ("python", 'D = {\n  "a":\n    """The kept""",\n  "b":\n    """The kept"""\n}\n"""The fixed"""'),
    ("python", 'f(lambda:\n  """The kept"""\n)\na[1:\n  """The kept"""\n]'),
    ("python", 'if x:\n  """The kept"""\ndef f(\n  a,\n):\n  """The fixed"""  # fixed'),
    ("python", 'x = (\n  "a"\n  """The kept"""\n)\n"""The kept""".split()'),
    ("python", 'f(\nclass A:\n  """The fixed"""\n  x = "("\n  """The fixed"""\n'),
    ("python", 'f"{a:#x} {"#"} we need the kept for this"; rf"It {"#"} is not the kept"; f"{{" # fixed "}"'),
    ("go", "// fixed\n// Output:\n// kept\n//\n// kept\n}\n// The output is fixed\nf()\n// Unordered output: kept"),
    ("go", '// fixed\npackage a\n\n// kept\nimport "C"\n\n/* kept */\nimport "C"\n\n// fixed\nimport "os"'),
    ("python", '"""Top.\n\nOutput:\n    The fixed\n"""'),
    ("c", "// CHECK: kept\n// CHECK-NEXT: kept\n// NOTE: fixed\nf(); // expected-error kept"),
    ("rust", "f(); //~ ERROR kept\n//~^ kept\n// ~5 fixed"),
    ("ruby", "f # => kept\n#=> kept\n# The fixed => fixed"),
    ("r", "#> kept\n# fixed"),
    ("markdown", "fixed [the kept], [the *kept*][], ![kept] and [[the kept|kept]] fixed"),
    ("markdown", "[fixed](a) [fixed][nope] [fixed]({{ a }})\n\n# fixed [kept]"),
    ("mdx", "fixed [the kept] [kept][] [[kept]] [fixed](a) [fixed][nope]"),
    ("rst", "fixed `the kept`_, kept_ and `kept <a>`_, fixed `fixed <a>`__ :ref:`fixed <a>`"),
    ("rust", "/// fixed [the kept] and [the\n/// kept][], [the fixed](a) or [the fixed][a b]"),
    ("python", '"""The fixed kept_ fixed."""'),
    ("rst", f"fixed\n\n{GRID}\nfixed\n\n{SIMPLE}\nfixed\n=====\n"),
    ("python", f'"""fixed\n\n{GRID}\nfixed\n\n{SIMPLE}\nfixed\n=====\nfixed | a\n"""'),
    ("yaml", "- run: |\n    # fixed\n    cat <<'EOF' >a\n    # nope\n    EOF\n    # fixed\n"),
    ("yaml", 'run: |\n  echo "a<<EOF" $((1<<b))\n  # fixed\n'),
    ("dockerfile", "COPY <<EOF /a\n# nope\nEOF\n# fixed\nRUN <<-A\n# nope\nA\n# fixed"),
    ("makefile", "define A\ndefine B\nendef\n# kept\nendef\n# fixed\ndefine = 1\n# fixed"),
    ("sql", "SELECT $$ -- nope $$, $1; -- fixed\nAS $f$\n-- kept\n-- nope $f$;\n-- fixed"),
    ("sql", "DELIMITER $$\n-- fixed\nEND$$\n-- fixed"),
    ("kotlin", '"${a("//")} nope"\nf() // fixed'),
    ("r", "r\"(a \" # nope)\"\nR'-[\n]' # nope\n]-'\nf() # fixed"),
    ("swift", '"\\(a("//")) kept"\nf() // fixed\n// "a" fixed'),
    ("go", 'f("a") // fixed'),
    ("html", "<select><option>kept<option value=a>fixed</option><option selected>kept</select>fixed"),
    ("html", "<textarea>nope</textarea>fixed"),
    ("markdown", 'A <textarea>nope</textarea> <span translate="no">a <span>b</span> nope</span> fixed'),
    ("html", '<div translate="no"><div>a</div>nope</div><p spellcheck=false>nope</p><p translate="yes">fixed'),
    ("vue", '<i18n lang="json">\n{"a": "nope"}\n</i18n>\n<template>\n<p>fixed</p>\n  <i18n>fixed</i18n>\n</template>'),
    ("html", '<meta property="og:description" content="fixed"><meta property="og:type" content="nope">'),
    ("html", '<input type="submit" value="kept"><input type="hidden" value="nope">'),
    ("vue", '<script setup lang="ts">\n// fixed\nnope("The kept")\n</script>\n<!-- <script>// nope</script> -->fixed'),
    ("svelte", "<script>/* fixed */ nope</script><p>fixed</p><style>/* nope */</style>"),
    ("plaintext", "kept\nkept\n\n1\tthe kept\nkept\nThe fixed line\nfixed\n\nfixed\n\n\tThe fixed\n-\tThe fixed"),
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("kind", "source"), CASES)
def test_what_something_depends_on_is_not_fixed_unasked(kind, source, line_end):
    check(kind, source.replace("\n", line_end))


@pytest.mark.parametrize(("kind", "source"), CASES)
def test_a_window_may_end_anywhere(kind, source):
    check(kind, "".join(source + "\n" * (2 + number % 3) for number in range(400)))


@pytest.mark.parametrize(
    ("kind", "opening", "unit", "closing"),
    [
        ("python", "D = {\n", '"a{}":\n  """The kept"""\n  """The kept"""\n,', '}\n"""fixed"""'),
        ("python", 'f("""', "The kept {}.\n\n", '"""\n"""The kept"""\n)\n"""fixed"""'),
        ("python", '"""Top.\n\n== ==\n', "a  kept {}\n\n", '== ==\n\nfixed"""'),
        ("go", "// Output:\n", "// kept {}\n//\n", "}\n// fixed"),
        ("go", "/*\n#include <a.h>\n", "kept {}\n", '*/\nimport "C"\n// fixed'),
        ("lua", "f('a') -- ", "kept {}. ", "\n-- fixed"),
        ("yaml", "run: |\n  cat <<A\n", "  # nope {}\n", "  A\n  # fixed"),
        ("makefile", "define A\n", "# kept {}\n", "endef\n# fixed"),
        ("sql", "AS $a$\n", "-- kept {}\nb;\n", "$a$;\n-- fixed"),
        ("r", 'r"--(', '" # nope {}\n', ')--"\n# fixed'),
        ("html", "<option>", "kept {}. ", "</option>fixed"),
        ("html", '<div translate="no"><div>', "<div>nope {}</div>", "</div>nope</div>fixed"),
        ("svelte", "<script>\n`\n", "It is // the kept {}\n", "` // fixed\n</script>fixed"),
        ("vue", '<script lang="tsx">\n', "a = <p>// kept {}</p> // fixed\n", "</script>fixed"),
        ("vue", "<docs>\n", "nope {}\n", "</docs>fixed"),
        ("plaintext", "", "kept{}\n", "\nfixed"),
        ("plaintext", "a\t", "kept {}. ", "\nThe fixed"),
        ("plaintext", "", "The fixed {}.\nfixed\n", ""),
    ],
)
def test_a_construct_may_be_longer_than_a_window(kind, opening, unit, closing):
    check(kind, opening + "".join(map(unit.format, range(1500))) + closing)
