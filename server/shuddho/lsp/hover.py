"""Describe the word under the pointer, and offer to do so only while the `hover` setting is on.

An editor may ask only one server, and Neovim gives its K key to any that offers hovers.
"""

import re
from pathlib import Path

from lsprotocol import types

from shuddho import ShuddhoError
from shuddho.lsp.diagnostics import Json, lsp_range
from shuddho.lsp.document import Document
from shuddho.lsp.editor import Editor
from shuddho.lsp.project import Project

_ID = "shuddho.hover"
# Only those that mean something inside a line, since Neovim shows the backslashes.
_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>&~$|]")


class Hover:
    def __init__(self, editor: Editor, project: Project) -> None:
        self._editor, self._project = editor, project
        self._is_registered = False

    def is_offered_from_the_start(self) -> bool:
        """An editor that takes no registrations has to be told in the answer to `initialize`, or never."""
        if self._editor.registers_hover:
            return False
        workspace = self._project.workspace
        places: list[Path | None] = [root / "file" for root in workspace.roots] or [None]
        return any(workspace.settings_for(place).hover for place in places)

    def offer(self, is_wanted: bool) -> None:
        if self._editor.registers_hover and is_wanted != self._is_registered:
            self._is_registered = is_wanted
            if is_wanted:  # For all the documents that the editor sends here.
                self._editor.register(_ID, types.TEXT_DOCUMENT_HOVER, {"documentSelector": None})
            else:
                self._editor.unregister(_ID, types.TEXT_DOCUMENT_HOVER)

    def at(self, document: Document, position: types.Position) -> Json | None:
        """The document has to be scanned."""
        offset = document.lines.offset(position.line, position.character)
        paragraph = document.analysis.paragraph_at(offset + 1)
        if not (document.settings and document.settings.hover and paragraph):
            return None
        if offset >= paragraph.start + len(paragraph.text):
            return None
        # Few turn the setting on, and the others are spared the import.
        from spell_engine.tagger.describing import describe

        try:
            found = describe(self._project.checker(document.settings), paragraph.text, offset - paragraph.start)
        except ShuddhoError as error:
            self._editor.show_trouble(error)
            return None
        if not found:
            return None
        rows = {"Stem": found.stem, "Ending": found.ending, "Part of speech": f"{found.meaning} ({found.tag})"}
        (place,) = document.lines.ranges([(paragraph.start + found.start, paragraph.start + found.end)])
        return {"contents": contents(found.word, rows, self._editor.hover_format), "range": lsp_range(*place)}


def contents(word: str, rows: dict[str, str], kind: types.MarkupKind) -> Json:
    if kind == types.MarkupKind.Markdown:
        lines = [f"**{_escaped(word)}**", "", *(f"- {name}: {_escaped(text)}" for name, text in rows.items() if text)]
    else:
        lines = [word, *(f"{name}: {text}" for name, text in rows.items() if text)]
    return {"kind": kind.value, "value": "\n".join(lines)}


def _escaped(text: str) -> str:
    return _MARKDOWN_SIGN.sub(r"\\\g<0>", text)
