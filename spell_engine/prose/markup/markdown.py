"""Markdown: CommonMark with GitHub's tables, footnotes, alerts and math, front matter, and HTML."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

from pyromark import Markdown, Options

from spell_engine.prose.markup import html
from spell_engine.prose.markup.literals import Stretch, with_keys
from spell_engine.prose.markup.markdown_extensions import RAW_OPENING, as_commonmark, mask_inline_extensions
from spell_engine.prose.markup.masks import GAP, SIGN, entity_mask, finished, with_plain_line_ends
from spell_engine.prose.markup.tags import is_unread
from spell_engine.prose.scan import MARKUP, OPAQUE, Passage, Scan

_PARSER = Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM,
    # A reference's definition may lie outside the window, so every reference counts as defined.
    broken_link_callback=lambda _link: ("", ""),
)

_INLINE_TAGS = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_CONTAINER_TAGS = {"BlockQuote", "Item", "FootnoteDefinition"}
_TERSE_TAGS = {"Heading", "TableCell", "Item"}
_OPENING_LINES = {"CodeBlock": 1, "HtmlBlock": 1, "Table": 2}

_FRONT_MATTER = re.compile(
    r"(?P<fence>---|\+\+\+) *\n(?= *\S)"
    # One that is longer than the window shows no end, and is told from a rule by its first key.
    r"(?:.*?^(?:(?P=fence)|\.\.\.) *$|[\w-]+ *[:=].{1500,})",
    re.DOTALL | re.MULTILINE,
)
_CONTAINER_MARKS = re.compile(r"(?:[ \t>]|(?:[-+*]|\d{1,9}[.)]|\[\^[^\]\n]+\]:)(?=\s))*")
_HTML_TAG = re.compile(r"</?[\w-]*+")
_HTML_CODE = {"code", "kbd", "samp", "tt", "var", "textarea", "select"}
_HTML_EMPTY = {"img", "input", "wbr"}
# These run to their own closing mark, and any other block of HTML to a blank line.
_RAW_HTML = re.compile(r"\s*+<(?:[!?]|(?:pre|script|style|textarea)(?![^\s>]))", re.IGNORECASE)


class _Event(NamedTuple):
    name: str
    content: Any
    start: int
    end: int


class _Block(NamedTuple):
    tag: str
    start: int
    end: int


def scan(source: str) -> Scan:
    outline = _Outline(source)
    return Scan(*with_keys(outline.masked(), outline.paragraphs, outline.keys), outline.lead_in_at)


class _Outline:
    """The blocks, paragraphs and pieces of prose in one window of Markdown."""

    def __init__(self, source: str) -> None:
        self.paragraphs: list[Passage] = []
        self.keys: list[Stretch] = []
        self._source = source
        self._skeleton = as_commonmark(with_plain_line_ends(source)).translate(_SKELETON)
        self._blocks: list[_Block] = []
        self._html: dict[_Block, Scan] = {}
        self._pieces: list[tuple[int, str]] = []
        self._front_matter = _FRONT_MATTER.match(self._skeleton)
        self._in_paragraph = self._is_terse = False
        self._unread_elements: list[str] = []
        self._skipped_until = 0
        for event in self._events():
            self._read(event)

    def _events(self) -> Iterator[_Event]:
        body = self._front_matter.end() if self._front_matter else 0
        for event, span in _PARSER.events_with_range("\n" * body + self._skeleton[body:]):
            name, content = _name_and_content(event)
            yield _Event(name, content, span["start"], span["end"])

    def _read(self, event: _Event) -> None:
        if event.start < self._skipped_until:
            return
        tag, details = _name_and_content(event.content) if event.name in ("Start", "End") else ("", None)
        if event.name == "Rule" or (tag and tag not in _INLINE_TAGS):
            self._in_paragraph, self._unread_elements = False, []
            # Of an item's paragraphs, the first is terse.
            self._is_terse = event.name == "Start" and (tag in _TERSE_TAGS or (self._is_terse and tag == "Paragraph"))
            if event.name == "Start":
                self._open_block(_Block(tag, event.start, event.end))
            return

        self._is_terse |= tag == "Image"
        self._extend_paragraph(event)
        source = self._source[event.start : event.end]
        link_type = _name_and_content(details["link_type"])[0] if tag in ("Link", "Image") and details else ""
        # The parser does not take a template's field for a target: [text]({{ base }}/page).
        if link_type.startswith(("Shortcut", "Collapsed")) and not self._source.startswith("({", event.end):
            self.keys.append((event.start + source.find("[") + 1, event.start + len(source.removesuffix("[]")) - 1))
        elif link_type in ("Autolink", "Email"):
            self._pieces.append((event.start, SIGN * len(source)))
            self._skipped_until = event.end
        elif event.name in ("Code", "InlineMath", "DisplayMath") or (event.name == "Text" and self._unread_elements):
            self._pieces.append((event.start, OPAQUE * len(source)))
        elif event.name == "Text":
            is_entity = source.startswith("&") and event.content != self._skeleton[event.start : event.end]
            self._pieces.append((event.start, entity_mask(source) * len(source) if is_entity else source))
        elif event.name == "InlineHtml":
            self._read_tag(source, event.start)

    def _read_tag(self, source: str, start: int) -> None:
        opening = _HTML_TAG.match(source)
        name = opening[0][1:].lower() if opening else ""
        unread = self._unread_elements
        if name == "br":
            self._pieces.append((start, GAP * len(source)))
        elif name.startswith("/"):
            if name[1:] in unread[-1:]:
                unread.pop()
        elif name in _HTML_EMPTY or source.endswith("/>"):
            return
        elif name in _HTML_CODE or name in unread[-1:] or is_unread(source, 1):
            unread.append(name)

    def _open_block(self, block: _Block) -> None:
        if block.tag in _CONTAINER_TAGS or block.tag in _OPENING_LINES:
            self._blocks.append(block)
        if block.tag == "Item" and self.paragraphs and self._source.startswith(":", block.start):
            self.paragraphs[-1] = self.paragraphs[-1]._replace(is_terse=True)  # The term that it defines.
        if block.tag in ("CodeBlock", "HtmlBlock"):
            self._skipped_until = block.end
        if block.tag == "HtmlBlock" and not self._skeleton.startswith(RAW_OPENING, block.start):
            self._html[block] = scan = html.scan(self._source[block.start : block.end])
            self.paragraphs += [
                Passage(block.start + one[0], block.start + one[1], *one[2:]) for one in scan.paragraphs
            ]

    def _extend_paragraph(self, event: _Event) -> None:
        if not self._in_paragraph:
            self.paragraphs.append(Passage(event.start, event.end, is_terse=self._is_terse))
        elif event.end > (last := self.paragraphs[-1]).end or self._is_terse != last.is_terse:
            self.paragraphs[-1] = Passage(last.start, max(last.end, event.end), is_terse=self._is_terse)
        self._in_paragraph = True

    def masked(self) -> str:
        pieces: list[str] = []
        at = 0
        for start, text in self._pieces:
            pieces += (MARKUP * (start - at), text[max(0, at - start) :])
            at = max(at, start + len(text))
        masked = "".join(pieces).ljust(len(self._source), MARKUP)
        pieces, at = [], 0
        for start, end, *_ in self.paragraphs:
            pieces += (GAP * (start - at), mask_inline_extensions(masked[start:end]))
            at = end
        masked = finished("".join(pieces).ljust(len(masked), GAP), self._source)
        for block, scan in self._html.items():
            masked = masked[: block.start] + scan.masked + masked[block.end :]
        return masked

    def lead_in_at(self, offset: int) -> str:
        if self._front_matter and offset < self._front_matter.end():
            return f"{self._front_matter['fence']}\nkey:\n"
        open_blocks = [block for block in self._blocks if block.start < offset < block.end]
        # The blank line keeps a rule from being taken for front matter.
        lead_in = "\n" + "".join(dict.fromkeys(self._reopening(block, offset) for block in open_blocks))
        if self._line_start(offset) < offset and not self._html.keys() & open_blocks:
            paragraph_start = next((start for start, end, *_ in self.paragraphs if start < offset <= end), offset)
            lead_in += self._container_marks(paragraph_start) + "x "
        return lead_in

    def _reopening(self, block: _Block, offset: int) -> str:
        if block.tag in _CONTAINER_TAGS:
            # An empty heading fills the container, and nothing can run on from it.
            marks = self._container_marks(block.start)
            return marks + ("#\n" if marks.endswith((" ", "\t")) else " #\n")
        if block in self._html:
            marks = self._container_marks(block.start)[: block.start - self._line_start(block.start)]
            opening = "" if _RAW_HTML.match(self._source, block.start) else "<div>"
            return marks + opening + self._html[block].lead_in_at(offset - block.start)
        lines = self._skeleton[self._line_start(block.start) : offset].splitlines()
        return "".join(line[:1000] + "\n" for line in lines[: _OPENING_LINES[block.tag]])

    def _container_marks(self, offset: int) -> str:
        """The indentation, bullets and quote marks that start the line."""
        marks = _CONTAINER_MARKS.match(self._skeleton, self._line_start(offset))
        return marks[0][:200] if marks else ""

    def _line_start(self, offset: int) -> int:
        return self._skeleton.rfind("\n", 0, offset) + 1


def _name_and_content(variant: Any) -> tuple[str, Any]:
    """pyromark writes a Rust enum as its name, or as a dictionary of one item."""
    return (variant, None) if isinstance(variant, str) else next(iter(variant.items()))


class _SkeletonTable(dict[int, str]):
    """Maps each character to an ASCII one that plays the same part, so that the parser's bytes count characters."""

    def __missing__(self, code: int) -> str:
        is_punctuation = unicodedata.category(chr(code))[0] in "PSZ"
        self[code] = "," if is_punctuation else "\x7f"
        return self[code]


_SKELETON = _SkeletonTable({code: chr(code) for code in range(32, 127)} | {9: "\t", 10: "\n", 13: "\n"})
