"""Checks a document of any length a block at a time, and finds what a check of the whole would."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from spell_engine.checker import Checker
from spell_engine.excuses import Excuses
from spell_engine.findings import Finding
from spell_engine.placing import placed
from spell_engine.prose.directives import Action, Directive
from spell_engine.prose.kinds import kind_named
from spell_engine.prose.scan import Scanner
from spell_engine.prose.sections import REACH, Outline, Section, section_at

BLOCK = 100_000  # characters

Pieces = Callable[[], Iterable[str]]
"""Reads the text from its start."""


class Block(NamedTuple):
    text: str
    findings: list[Finding]


def checked_blocks(pieces: Pieces, checker: Checker, kind: str) -> Iterator[Block]:
    scanner = kind_named(kind).scanner
    # What holds for the whole file may stand at its end, so that is looked for first.
    names: set[str] = set()
    ignored: set[str] = set()
    for _, section in _sections(pieces(), scanner):
        names |= section.names
        ignored.update(word for one in section.directives if one.action is Action.IGNORE for word in one.words)
    switch = Action.ENABLE
    for text, (paragraphs, directives, _) in _outlines(_sections(pieces(), scanner)):
        carried = [Directive(0, 0, Action.IGNORE, tuple(ignored)), Directive(0, 0, switch, ())]
        excuses = Excuses(text, carried + directives, names)
        switch = [one.action for one in carried + directives if one.action in (Action.DISABLE, Action.ENABLE)][-1]
        verdicts = checker.check_paragraphs([paragraph.text for paragraph in paragraphs])
        findings = (
            one for paragraph, some in zip(paragraphs, verdicts, strict=True) for one in placed(some, paragraph)
        )
        yield Block(text, excuses.sifted(findings))


def _sections(pieces: Iterable[str], scanner: Scanner) -> Iterator[tuple[str, Section]]:
    rest, text, lead_in = iter(pieces), "", ""
    while True:
        while len(text) < REACH and (piece := next(rest, None)) is not None:
            text += piece
        if not text:
            return
        section = section_at(text, 0, lead_in, scanner)
        yield text[: section.length], section
        text, lead_in = text[section.length :], section.next_lead_in


def _outlines(sections: Iterable[tuple[str, Section]]) -> Iterator[tuple[str, Outline]]:
    text, outline = "", Outline([], [], set())
    for source, section in sections:
        outline.add(section, len(text))
        text += source
        # A directive may speak for the next line, which must then be in its block.
        if len(text) >= (10 * BLOCK if section.directives else BLOCK):
            yield text, outline
            text, outline = "", Outline([], [], set())
    if text:
        yield text, outline
