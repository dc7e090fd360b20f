"""The code actions. They are plain JSON, since lsprotocol takes longer to write a menu than it takes to make one."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from lsprotocol import types

from shuddho import Code, Finding
from shuddho.lsp.commands import ADD_WORD, APPLY_EDIT, FIX_ALL, IGNORE_WORD
from shuddho.lsp.diagnostics import Edit, Json, description, lsp_range, text_edits
from shuddho.lsp.document import Document
from shuddho.lsp.fixes import edits_throughout, sure_edits
from shuddho.lsp.ignoring import ignoring_comment
from shuddho.lsp.scheduler import Soon
from shuddho.lsp.session import Session
from shuddho.lsp.underlines import Mark
from spell_engine.project.settings import Settings
from spell_engine.prose.scan import LINE_BREAK
from spell_engine.words.dictionary import phrase_around

QUICK_FIX, SOURCE_FIX_ALL = "quickfix", "source.fixAll.shuddho"

# A selection may hold thousands of findings, and nobody reads a menu of them.
_MOST_WORDS = 10
_FIX_ALL_TITLE = "Apply all the sure spelling fixes"
_POSSESSIVE = re.compile("['’]s$", re.IGNORECASE)
_MASKS = re.compile("\u00ad|[\x00-\x1f]+")


def code_actions(session: Session, uri: str, selection: types.Range, kinds: Sequence[str]) -> Soon[list[Json]]:
    """`source.fixAll` does not bring the sure fixes: whoever has it on for saving did not ask to have prose changed."""
    wants_menu, wants_fix_all = not kinds or not {"", QUICK_FIX}.isdisjoint(kinds), SOURCE_FIX_ALL in kinds

    def actions_in(document: Document) -> list[Json]:
        start, end = document.span(selection)
        touched = list(islice(document.marks_touching(start, end), _MOST_WORDS * wants_menu))
        actions = list(_menu(session, document, touched))
        if wants_fix_all and (edits := sure_edits(document)):
            actions.append(_editing(_FIX_ALL_TITLE, {document: edits}) | {"kind": SOURCE_FIX_ALL})
        elif not kinds and session.editor.applies_edits and any(finding.is_sure for finding, _ in touched):
            actions.append(_commanding(_FIX_ALL_TITLE, FIX_ALL, document.uri) | {"kind": SOURCE_FIX_ALL})
        document.focus = start
        return list(map(_as_command, actions)) if session.editor.takes_only_commands else actions

    if not (wants_menu or wants_fix_all):
        return []
    is_ready = session.scheduler.is_revised if wants_fix_all else session.scheduler.is_presentable
    return session.ask(uri, is_ready, actions_in, otherwise=[])


def _menu(session: Session, document: Document, touched: Sequence[tuple[Finding, Mark]]) -> Iterator[Json]:
    others: dict[str, Json] = {}
    for finding, mark in touched:
        (place,) = document.lines.ranges([(finding.start, finding.end)])
        diagnostic = {"range": lsp_range(*place)} | description(finding, document.settings or Settings())
        common = {"kind": QUICK_FIX, "diagnostics": [diagnostic]}
        for rank, fix in enumerate(finding.suggestions):
            edit = {"changes": {document.uri: [{"range": diagnostic["range"], "newText": fix.text}]}}
            yield {"title": _fix_title(finding, fix.text), "edit": edit, "isPreferred": rank == 0} | common
        for action in _other_actions(session, document, finding, mark):
            others.setdefault(action["title"], action | common)
    yield from others.values()


def _fix_title(finding: Finding, fix: str) -> str:
    word = _entry(finding.word) if LINE_BREAK.search(finding.word) else finding.word
    return f"Change “{word}” to “{fix}”" if fix else f"Remove “{word}”"


def _other_actions(session: Session, document: Document, finding: Finding, mark: Mark) -> Iterator[Json]:
    word = _entry(finding.word)
    dictionaries = {"project": "the project's dictionary", "user": "your own dictionary"}
    if not session.project.root_of(document.file):
        del dictionaries["project"]
    if finding.code is Code.WRONG_WORD:
        start = mark.finding.start
        end = start + len(finding.word) if document.is_notebook_json else mark.finding.end
        phrase = _entry(phrase_around(mark.paragraph, start, end, session.project.tokenizer))
        scope, name = next(iter(dictionaries.items()))
        yield _commanding(f"“{phrase}” is right: add it to {name}", ADD_WORD, document.uri, phrase, scope)
    elif finding.code is not Code.GRAMMAR:
        yield from _throughout(session, document, finding)
        stem = _POSSESSIVE.sub("", word)
        for scope, name in dictionaries.items():
            yield _commanding(f"Add “{stem}” to {name}", ADD_WORD, document.uri, stem, scope)
    if comment := ignoring_comment(document, finding, word):
        yield _editing(
            f"Ignore “{word}” {'in this file' if comment.is_file_wide else 'here'}", {document: [comment.edit]}
        )
    else:
        yield _commanding(f"Ignore “{word}” in this file for this session", IGNORE_WORD, document.uri, word)


def _throughout(session: Session, document: Document, finding: Finding) -> Iterator[Json]:
    if finding.suggestions and all(map(session.scheduler.is_checked, document.cells)):
        edits = {cell: some for cell in document.cells if (some := edits_throughout(cell, finding))}
        if (count := sum(map(len, edits.values()))) > 1:
            fix = finding.suggestions[0].text
            yield _editing(f"Change “{finding.word}” to “{fix}” throughout the file ({count:,} places)", edits)


def _entry(written: str) -> str:
    """Without the escapes and markup that may stand inside it."""
    unescaped = written.replace("\\'", "'").replace("''", "'")
    return " ".join(_MASKS.sub(lambda mask: " " * (mask[0] < " "), unescaped).split())


def _editing(title: str, edits: Mapping[Document, Sequence[Edit]]) -> Json:
    return {"title": title, "edit": {"changes": {one.uri: text_edits(some, one.lines) for one, some in edits.items()}}}


def _commanding(title: str, command: str, *arguments: str) -> Json:
    return {"title": title, "command": {"title": title, "command": command, "arguments": arguments}}


def _as_command(action: Json) -> Json:
    if "edit" in action:
        action = _commanding(action["title"], APPLY_EDIT, action["title"], json.dumps(action["edit"]))
    return dict(action["command"])
