"""Fuzz every scanner, and print each broken invariant with a small source that breaks it. Exits with 1 if any is.

Sources are grown from each format's constructs, and from the real files in the folders given, by mutation.
With --growth, it times hostile shapes instead, and prints the slowest and the least linear of each kind.
"""

import argparse
import json
import os
import random
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path

from spell_engine.excuses import Excuses
from spell_engine.findings import Code, Finding
from spell_engine.prose import FILE_KINDS, MARKUP, OPAQUE, kind_named, markup, paragraphs
from spell_engine.prose.directives import directives_in
from spell_engine.prose.documents import scanned_document
from spell_engine.prose.kinds import NOTEBOOK, known_kind_id
from spell_engine.prose.notebooks import NotebookError
from spell_engine.prose.scan import ESCAPE
from spell_engine.prose.sections import REACH, Section, section_at

KINDS = [*(kind.ids[0] for kind in FILE_KINDS), NOTEBOOK]
LARGEST_FILE = 40_000

# Constructs, parted by ¦. Each … is filled with prose or with more constructs.
_ANY = "…\n¦…\n\n¦… …¦  …¦\t…¦(…)¦[…]¦{…}¦\"…\"¦'…'¦\\…¦shuddho:ignore …\n¦cspell:disable-next-line\n"
_TAGS = (
    '<p>…</p>¦<b>…</b>¦<code>…</code>¦<div lang="de">…</div>¦<img alt="…">¦<a href=\'…\' title="…">…</a>¦<br/>'
    "¦<!--…-->¦<![CDATA[…]]>¦<?…?>¦<!DOCTYPE …>¦&amp;¦&#233;¦<script>…</script>¦<style>…</style>¦<option>…¦<pre>…</pre>"
)
_PAGE = f'{_TAGS}¦{{{{…}}}}¦{{%…%}}¦{{% trans "…" %}}¦{{#…#}}¦<%…%>¦{{#if …}}¦---\n…\n---\n¦// …\n¦/*…*/¦`…`'
_MARKDOWN = (
    "\n# …\n¦\n- …¦\n1. …¦\n> …¦\n    …¦\n```\n…\n```\n¦\n~~~…\n¦`…`¦``…``¦*…*¦**…**¦_…_¦~~…~~¦$…$¦$$…$$¦[…](…)¦![…](…)"
    "¦[…][…]¦\n[…]: …\n¦[^a]¦\n[^a]: …¦<http://…>¦\n|…|…|\n|-|-|\n|…|…|\n¦…\n===\n¦---\n…\n---\n"
    "¦\n!!! note\n    …¦\n:::…\n"
    f"¦\n: …¦{{{{…}}}}¦{{% highlight %}}…{{% endhighlight %}}¦:a:¦++…++¦\nimport …¦\nexport const …¦{_TAGS}"
)
_CUES = "\n1\n00:01,000 --> 00:02,000\n…\n\n¦WEBVTT\n¦\nNOTE …¦<i>…</i>¦<v …>¦{\\…}¦\n- …¦&amp;¦\\N"
_COMMIT = "\n# …\n¦\nJJ: …\n¦fix(…): …¦\n\n    …¦\n- …¦\nSigned-off-by: …\n¦`…`¦\n```\n…\n```\n¦\n# ---- >8 ----\n"
_CODE = (
    "\n# …\n¦\n// …\n¦\n/// …\n¦\n-- …\n¦\n; …\n¦\n% …\n¦ # …\n¦ // …\n¦/*…*/¦/**\n * …\n */¦(*…*)"
    "¦{-…-}¦#=…=#¦#|…|#¦<#…#>"
    '¦--[[…]]¦\n"""…"""\n¦\'\'\'…\'\'\'¦`…`¦${…}¦$(…)¦#{…}¦f"…{…}"¦r#"…"#¦R"(…)"¦@"…"¦$$…$$¦= /…/¦<<EOF\n…\nEOF\n'
    "¦(<a b={…}>…</a>)¦<?php …?>¦\n=begin\n…\n=end\n¦\ndefine …\nendef\n¦\nkey: …¦\n  - …"
    "¦\nkey: |\n  …¦\nrun: …¦\ndef f():\n"
    "¦@param {…} …¦\n>>> …¦```\n…\n```¦…::\n\n    …¦%s¦:role:`…`¦<code>…</code>¦word_¦Output: …"
)
CONSTRUCTS = {
    "plaintext": "\n- …¦\n1. …¦…\t…\n¦…\n===\n¦word\n",
    "markdown": _MARKDOWN,
    "mdx": _MARKDOWN,
    "restructuredtext": "…\n====\n¦\n.. note:: …¦\n.. code::\n\n   …¦\n.. figure:: a\n\n   …¦\n.. …"
    "¦…::\n\n   …¦\n>>> …¦``…``"
    "¦`…`¦`… <…>`_¦:ref:`…`¦:py:func:`…`¦|…|¦[1]_¦word_¦*…*¦\n- …¦\n:field: …¦\n+--+\n|…|\n+--+\n"
    "¦\n== ==\n…\n== ==\n¦\n| …",
    "asciidoc": "\n== …\n¦\n----\n…\n----\n¦\n////\n…\n////\n¦\n[source]\n…¦\n// …\n¦\n* …¦\n.…\n"
    "¦\n:a: …\n¦\n|===\n|…\n|===\n"
    "¦`…`¦+…+¦+++…+++¦<<…,…>>¦[[…]]¦link:a[…]¦footnote:[…]¦image::a[…]¦*…*¦#…#¦…:: …¦…\n~~~~\n",
    "latex": "\\emph{…}¦\\section{…}¦\\footnote{…}¦\\cite[…]{…}¦\\other{…}¦\\newcommand{\\a}{…}"
    "¦\\def\\a{…}¦%…\n¦$…$¦$$…$$¦\\[…\\]"
    "¦\\begin{verbatim}…\\end{verbatim}¦\\begin{align}…\\end{align}¦\\begin{frame}{…}¦\\verb|…|"
    '¦\\item …¦\\"o¦…&…\\\\¦{\\tt …}'
    "¦\\iffalse…\\fi¦\\href{…}{…}",
    "typst": "\n= …\n¦\n- …¦#emph[…]¦#f(…)[…]¦#table(…)¦#let a = …\n¦#{…}¦$…$¦`…`¦```…```¦//…\n"
    "¦/*…*/¦<a>¦@a¦*…*¦_…_¦#a.b",
    **dict.fromkeys(("html", "vue", "svelte", "astro"), _PAGE),
    "xml": f"{_TAGS}¦<resources>…¦<string>…</string>¦&lt;b&gt;¦%s",
    "po": '\nmsgid "…"\n¦\nmsgstr "…"\n¦"\n"¦\nmsgstr[0] "…"\n¦\n#, …\n¦\n#~ …\n'
    '¦\n"Language: de\\n"¦%s¦_File¦Sa&ve¦\\n¦\\"',
    **dict.fromkeys(("srt", "vtt"), _CUES),
    **dict.fromkeys(("git-commit", "jjdescription"), _COMMIT),
}
PROSE = ("The words are here.", "it isn't so", "word", "আমি বই পড়ি।", "کتاب‌ها را «دید»", "café 🎉", "a", "")
ODD_CHARACTERS = "\0\x02\x03\x0b\x0c\x1c\x1d\x1e\x1f\x7f\x85\xa0\xad\u2028\u200c\ufeff\ufffc\ud800İ²٣"
WORD = re.compile(rf"[^\s{OPAQUE}]+")


class BrokenInvariantError(Exception):
    pass


def require(holds: object, invariant: str) -> None:
    if not holds:
        raise BrokenInvariantError(invariant)


def constructs_of(kind: str) -> list[str]:
    return f"{CONSTRUCTS.get(kind, _CODE)}¦{_ANY}".split("¦")


def grown(constructs: Sequence[str], chance: random.Random, depth: int = 0) -> str:
    if chance.random() < depth / 4:
        return chance.choice(PROSE)
    return re.sub("…", lambda _: grown(constructs, chance, depth + 1), chance.choice(constructs))


def mutated(source: str, constructs: Sequence[str], chance: random.Random) -> str:
    start = chance.randint(0, len(source))
    end = start + int(chance.expovariate(1 / chance.choice((1, 10, 300))))
    half = chance.choice(chance.choice(constructs).split("…"))
    if chance.random() < 0.1:
        return source[:start]  # A window may end anywhere.
    changes = ("", half, half * 200, source[start:end] * 3, grown(constructs, chance), chance.choice(ODD_CHARACTERS))
    return source[:start] + chance.choice(changes) + source[chance.choice((start, end)) :]


def sources(kind: str, seed: int, files: Sequence[Path] = ()) -> Iterator[str]:
    """Without end. Some are longer than a window."""
    chance, constructs = random.Random(f"{kind} {seed}"), constructs_of(kind)
    while True:
        if files and chance.random() < 0.5:
            source = chance.choice(files).read_text(encoding="utf-8", errors="replace")
        else:
            source = "".join(grown(constructs, chance) for _ in range(chance.choice((1, 3, 10, 30, 300))))
            source = as_notebook(source, chance) if kind == NOTEBOOK else source
        for _ in range(chance.choice((0, 1, 3, 10))):
            source = mutated(source, constructs, chance)
        yield source


def as_notebook(source: str, chance: random.Random) -> str:
    cells = [
        {
            "cell_type": chance.choice(("markdown", "code", "raw")),
            "source": chance.choice((text, text.splitlines(True))),
        }
        for text in source.split("\n\n")
    ]
    return json.dumps({"cells": cells}, ensure_ascii=chance.random() < 0.5, indent=chance.choice((None, 1)))


def check_offsets(source: str, kind: str) -> None:
    for identifiers in (False, True):
        document, end = scanned_document(source, kind, identifiers=identifiers), 0
        for start, text, *_ in document.outline.paragraphs:
            require(end <= start < start + len(text) <= len(document.text), "paragraphs are in order and in range")
            end = start + len(text)
            changed = {(old, new) for old, new in zip(document.text[start:end], text, strict=True) if old != new}
            require(all(new in (MARKUP, OPAQUE, ESCAPE) for _, new in changed), "a paragraph is its source, masked")
        directives = document.outline.directives
        require(all(0 <= one.start < one.end <= len(document.text) for one in directives), "directives are in range")
        Excuses(document.text, directives, document.outline.names)


def words_of(source: str, kind: str) -> list[tuple[str, object]]:
    return [(word, one.role) for one in paragraphs(source, kind) for word in WORD.findall(one.text)]


def check_forms(source: str, kind: str) -> None:
    plain = source.replace("\r", "").lstrip("\ufeff")
    expected = words_of(plain, kind)
    require(words_of("\ufeff" + plain, kind) == expected, "a BOM changes no word")
    # Longer line breaks move the cuts, and markup of no bounded length may be read otherwise where it is cut.
    if len(plain) < REACH // 3:
        for line_break in ("\r\n", "\r"):
            require(words_of(plain.replace("\n", line_break), kind) == expected, f"{line_break!r} changes no word")


def sections_of(source: str, kind: str, kept: dict[tuple[int, str], Section]) -> dict[tuple[int, str], Section]:
    """By their starts and lead-ins."""
    sections, start, lead_in = {}, 0, ""
    while start < len(source):
        section = kept.get((start, lead_in)) or section_at(source, start, lead_in, kind_named(kind).scanner)
        require(section.length > 0 and len(section.next_lead_in) < REACH, "a scan advances, with a short lead-in")
        sections[start, lead_in] = section
        start, lead_in = start + section.length, section.next_lead_in
    return sections


def check_rescan(source: str, kind: str) -> None:
    chance = random.Random(len(source))
    start = chance.randint(0, len(source))
    end, typed = start + chance.choice((0, 1, 50)), chance.choice(chance.choice(constructs_of(kind)).split("…"))
    edited, shift = source[:start] + typed + source[end:], len(typed) - len(source[start:end])
    kept = {
        (at + shift * (at >= end), lead_in): section
        for (at, lead_in), section in sections_of(source, kind, {}).items()
        if at + REACH <= start or at >= end
    }
    require(sections_of(edited, kind, kept) == sections_of(edited, kind, {}), "a rescan equals a fresh scan")


def check_real_file(source: str, kind: str) -> None:
    """Only markup of a length that nobody writes may be read otherwise where a window cuts it."""
    plain = source.replace("\r", "").lstrip("\ufeff")
    expected = words_of(plain, kind)
    require(words_of(plain.replace("\n", "\r\n"), kind) == expected, "CRLF changes no word of a real file")
    masked, passages, _ = kind_named(kind).scanner(plain)
    at_once = [(word, one.role) for one in passages for word in WORD.findall(masked, one.start, one.end)]
    is_cut_mid_word = any(len(word) > 1000 for word, _ in at_once)
    require(at_once == expected or any(directives_in(plain)) or is_cut_mid_word, "windows do not show in a real file")


def check_notebook(source: str, kind: str) -> None:
    try:
        check_offsets(source, kind)
    except NotebookError:
        return
    notebook = scanned_document(source, kind)
    for one in notebook.outline.paragraphs:
        for word in re.finditer(r"\w+", one.text):
            finding = Finding(one.start + word.start(), one.start + word.end(), Code.UNKNOWN_WORD, word[0], "", ())
            for start, end, *_ in notebook.in_source([finding]):
                require(json.loads(f'"{source[start:end]}"') == word[0], "a word of a cell is found in the JSON")


def fault_in(source: str, kind: str, *, is_real: bool = False) -> str:
    """Empty if every invariant holds."""
    checks = (check_offsets, check_forms, check_rescan, *[check_real_file] * is_real)
    try:
        for check in (check_notebook,) if kind == NOTEBOOK else checks:
            check(source, kind)
    except BrokenInvariantError as error:
        return str(error)
    except Exception as error:
        return f"no exception: {type(error).__name__}"
    return ""


def shrunk(source: str, still_fails: Callable[[str], bool]) -> str:
    size, deadline = len(source) // 2, time.process_time() + 3
    while size and time.process_time() < deadline:
        at = 0
        while at < len(source) and time.process_time() < deadline:
            if still_fails(shorter := source[:at] + source[at + size :]):
                source = shorter
            else:
                at += size
        size //= 2
    return source


def hostile_units(kind: str) -> list[tuple[str, str]]:
    """Each an opening, and what is repeated after it: constructs never closed, or nested, and runs of one sign."""
    constructs = [construct.split("…") for construct in constructs_of(kind)]
    halves = dict.fromkeys(half for construct in constructs for half in construct if half)
    openings = dict.fromkeys(construct[0] for construct in constructs if construct[0] and len(construct) > 1)
    signs = [*"!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~ \t\n\ra1Aক"]
    comment = kind_named(kind).comment.partition("{}")[0] if kind != NOTEBOOK else ""
    return [
        *(("", unit) for unit in (*signs, *halves, *(f"{half}word " for half in openings))),
        *((opening, unit) for opening in openings for unit in ("word ", " ", "\n")),
        *((f"{comment}The words ", unit) for unit in (*signs, "a.", "a ", "a-", "`a` ", "[a] ", "a_ ")),
    ]


def scan_time(opening: str, unit: str, kind: str, size: int) -> float:
    """Seconds of CPU. A number in each kilobyte keeps any window from being met twice, and found in a cache."""
    block = unit * (1000 // len(unit))
    source = opening + "".join(f"{block}{next(_SERIAL)}" for _ in range(size // len(block)))
    started = time.process_time()
    scanned_document(source, kind)
    return time.process_time() - started


_SERIAL = count()


def growth_row(kind: str, sizes: Sequence[int]) -> str:
    """Every shape is tried small, and the slowest at each size."""
    scan_time("", "".join(constructs_of(kind)), kind, 1000)
    opening, unit = max(hostile_units(kind), key=lambda shape: min(scan_time(*shape, kind, 6000) for _ in range(2)))
    times = [scan_time(opening, unit, kind, size) for size in sizes]
    cells = [kind, f"`{opening!r}`, then `{unit!r}`".replace("|", "\\|"), *(f"{1000 * one:,.0f}" for one in times)]
    return f"| {' | '.join(cells)} | {times[-1] / times[-2] * 10 * sizes[-2] / sizes[-1]:.1f} |"


def files_by_kind(folders: Sequence[Path], largest: int) -> dict[str, list[Path]]:
    files: dict[str, list[Path]] = {}
    for path in sorted(Path(place, name) for one in folders for place, _, names in os.walk(one) for name in names):
        if (kind := known_kind_id(str(path))) and path.is_file() and path.stat().st_size <= largest:
            files.setdefault(kind, []).append(path)
    return files


def fuzz(kind: str, seed: int, files: Sequence[Path], seconds: float) -> tuple[int, dict[str, str]]:
    """How many sources were tried, and a small one for each fault."""
    faults: dict[str, str] = {}
    deadline, tried = time.process_time() + seconds, 0
    for path in random.Random(seed).sample(files, min(len(files), round(20 * seconds))):
        if fault := fault_in(path.read_text(encoding="utf-8", errors="replace"), kind, is_real=True):
            faults[fault] = str(path)
    for source in sources(kind, seed, files):
        if time.process_time() > deadline:
            break
        tried += 1
        if (fault := fault_in(source, kind)) and fault not in faults:
            faults[fault] = shrunk(source, lambda shorter, fault=fault: fault_in(shorter, kind) == fault)
    return tried, faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="folders of real documents and source code")
    parser.add_argument("--kind", nargs="+", default=KINDS, help="language ids")
    parser.add_argument("--seconds", type=float, default=120, help="of CPU, for all kinds together")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--growth", nargs="+", type=int, metavar="KB", help="two sizes or more, such as 100 1000")
    arguments = parser.parse_args()
    if sizes := arguments.growth:
        print("| kind | slowest shape |", *(f"{size:,} kB, ms |" for size in sizes), "for ten times the input |")
        print("| --- | --- |" + " ---: |" * (len(sizes) + 1))
        for kind in (kind for kind in arguments.kind if kind != NOTEBOOK):
            print(growth_row(kind, [1000 * size for size in sizes]), flush=True)
        return
    files, total, broken = files_by_kind(arguments.folders, LARGEST_FILE), 0, 0
    # Kinds of code share one lexer, and each kind of document has rules of its own.
    shares = {kind: 3 if kind in {one.ids[0] for one in markup.KINDS} else 1 for kind in arguments.kind}
    for kind, share in shares.items():
        tried, faults = fuzz(
            kind, arguments.seed, files.get(kind, ()), arguments.seconds * share / sum(shares.values())
        )
        total, broken = total + tried, broken + len(faults)
        for fault, source in faults.items():
            print(f"{kind}: {fault}: {source[:300]!a} ({len(source)} characters)", flush=True)
    print(f"{total:,} sources, {broken} faults")
    sys.exit(bool(broken))


if __name__ == "__main__":
    main()
