"""Markdown: CommonMark with GitHub's tables, footnotes, alerts and math, front matter, and HTML."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from pyromark import Markdown, Options

from spell_engine.prose.markup.literals import Stretch, with_keys
from spell_engine.prose.markup.markdown_extensions import (
    RAW_OPENING,
    as_commonmark,
    mask_inline_extensions,
    may_have_inline_extensions,
)
from spell_engine.prose.markup.masks import GAP, SIGN, entity_mask, finished
from spell_engine.prose.markup.skeleton import skeleton_of
from spell_engine.prose.placeholders import blank
from spell_engine.prose.scan import MARKUP, OPAQUE, Passage, Role, Scan, pattern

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

_DEEPEST = 32  # Keeps lead-ins short where lists or quotes are nested without end.

_FRONT_MATTER = (
    r"(?sm)(?P<fence>---|\+\+\+)[ \t]*\n(?:(?= *\S)|\n+(?=[\w-]+ *[:=]))"
    # One that is longer than the window shows no end, and is told from a rule by its first key.
    r"(?:.*?^(?:(?P=fence)|\.\.\.)[ \t]*$|[\w-]+ *[:=].{1500,})"
)
_CONTAINER_MARKS = r"(?:[ \t>]|(?:[-+*]|\d{1,9}[.)]|\[\^[^\]\n]+\]:)(?=\s))*"
_HTML_TAG = r"</?[\w-]*+"
_HTML_CODE = {"code", "kbd", "samp", "tt", "var", "textarea", "select", "pre", "script", "style"}
_HTML_EMPTY = {"img", "input", "wbr"}
# These run to their own closing mark, and any other block of HTML to a blank line.
_RAW_HTML = r"(?i)\s*+<(?:[!?]|(?:pre|script|style|textarea)(?![^\s>]))"


class _Block(NamedTuple):
    tag: str
    start: int
    end: int


def scan(source: str) -> Scan:
    outline = _Outline(source)
    return Scan(*with_keys(outline.masked(), outline.paragraphs, outline.keys), outline.lead_in_at)


class _Outline:
    """The blocks, paragraphs and masks in one window of Markdown."""

    def __init__(self, source: str) -> None:
        self.paragraphs: list[Passage] = []
        self.keys: list[Stretch] = []
        self._source = source
        self._skeleton = skeleton = skeleton_of(as_commonmark(source))
        self._blocks: list[_Block] = []
        self._html: dict[_Block, Scan] = {}
        self._masks: list[tuple[int, int, str]] = []
        self._unread_elements: list[str] = []
        self._front_matter = pattern(_FRONT_MATTER).match(skeleton) if skeleton.startswith(("---", "+++")) else None
        body = self._front_matter.end() if self._front_matter else 0
        self._read(_PARSER.events_with_range("\n" * body + skeleton[body:]))

    def _read(self, events: Iterable[tuple[Any, Any]]) -> None:
        """pyromark writes a Rust enum as its name, or as a dictionary of one item.

        A document has an event for every few words, so the common ones take no call.
        """
        source, masks, unread = self._source, self._masks, self._unread_elements
        first = last = -1  # of the paragraph under way
        done = skipped_until = 0
        is_terse, prose = False, Role.PROSE
        for event, span in events:
            if type(event) is str:
                name = content = event
            else:
                [(name, content)] = event.items()
            start, end = span["start"], span["end"]
            if name == "Start" or name == "End" or name == "Rule":
                tag = content if type(content) is str else next(iter(content))
                if tag not in _INLINE_TAGS:
                    if first >= 0:
                        self.paragraphs.append(Passage(first, last, prose, "'", is_terse))
                        masks.append((done, last, MARKUP))
                        first, done = -1, last
                        unread.clear()
                    # Of an item's paragraphs, the first is terse.
                    is_terse = name == "Start" and (tag in _TERSE_TAGS or (is_terse and tag == "Paragraph"))
                    if name == "Start" and (tag in _CONTAINER_TAGS or tag in _OPENING_LINES):
                        skipped_until = self._open_block(_Block(tag, start, end))
                    continue
                if name == "End":
                    continue
                name = tag
            if start < skipped_until:
                continue
            if first < 0:
                masks.append((done, start, GAP))
                first = done = last = start
            if end > last:
                last = end
            if name == "Text" and not unread:
                is_entity = source[start] == "&" and content != self._skeleton[start:end]
                mask = entity_mask(source[start:end]) if is_entity else ""
            elif name == "SoftBreak" and source[start:end] == "\n":
                mask = ""
            elif mask := self._mask_of(name, content, start, end):
                skipped_until = end
            else:
                is_terse |= name == "Image"
                continue
            if start > done:
                masks.append((done, start, MARKUP))
            if mask:
                masks.append((max(start, done), end, mask))
            if end > done:
                done = end
        masks.append((done, len(source), GAP))

    def _mask_of(self, name: str, content: Any, start: int, end: int) -> str:
        """For the whole of an inline element. Empty if it shows nothing but its content."""
        if name in ("Text", "Code", "InlineMath", "DisplayMath"):
            return OPAQUE
        if name == "InlineHtml":
            return self._read_tag(self._source[start:end])
        link_type = content[name]["link_type"] if name in ("Link", "Image") else ""
        if link_type in ("Autolink", "Email"):
            return SIGN
        is_key = isinstance(link_type, str) and link_type.startswith(("Shortcut", "Collapsed"))
        # The parser does not take a template's field for a target: [text]({{ base }}/page).
        if is_key and not self._source.startswith("({", end):
            link = self._source[start:end]
            self.keys.append((start + link.find("[") + 1, start + len(link.removesuffix("[]")) - 1))
        return ""

    def _read_tag(self, source: str) -> str:
        from spell_engine.prose.markup.tags import is_unread  # Most documents have no HTML.

        opening = pattern(_HTML_TAG).match(source)
        name = opening[0][1:].lower() if opening else ""
        unread = self._unread_elements
        if name == "br":
            return GAP
        if name.startswith("/"):
            if name[1:] in unread[-1:]:
                unread.pop()
        elif name in _HTML_EMPTY or source.endswith("/>"):
            return ""
        elif name in _HTML_CODE or name in unread[-1:] or is_unread(source, 1):
            unread.append(name)
        return ""

    def _open_block(self, block: _Block) -> int:
        """The offset up to which the parser's events have no prose."""
        tag, start, end = block
        self._blocks.append(block)
        if tag == "Item" and self.paragraphs and self._source.startswith(":", start):
            self.paragraphs[-1] = self.paragraphs[-1]._replace(is_terse=True)  # The term that it defines.
        if tag == "HtmlBlock" and not self._skeleton.startswith(RAW_OPENING, start):
            from spell_engine.prose.markup import html

            self._html[block] = scan = html.scan(self._source[start:end])
            self.paragraphs += [Passage(start + one[0], start + one[1], *one[2:]) for one in scan.paragraphs]
        return end if tag in ("CodeBlock", "HtmlBlock") else 0

    def masked(self) -> str:
        source, at = self._source, 0
        pieces: list[str] = []
        for start, end, mask in self._masks:
            if start < end and (text := source[start:end]) != "\n\n":
                pieces += (source[at:start], blank(text, mask))
                at = end
        masked = "".join(pieces) + source[at:]
        if may_have_inline_extensions(masked):
            pieces, at = [], 0
            for start, end, _, _, _ in self.paragraphs:
                pieces += (masked[at:start], mask_inline_extensions(masked[start:end]))
                at = end
            masked = "".join(pieces) + masked[at:]
        masked = finished(masked)
        for block, scan in self._html.items():
            masked = masked[: block.start] + scan.masked + masked[block.end :]
        return masked

    def lead_in_at(self, offset: int) -> str:
        if self._front_matter and offset < self._front_matter.end():
            return f"{self._front_matter['fence']}\nkey:\n"
        open_blocks = [block for block in self._blocks if block.start < offset < block.end]
        del open_blocks[_DEEPEST:-1]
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
            opening = "" if pattern(_RAW_HTML).match(self._source, block.start) else "<div>"
            return marks + opening + self._html[block].lead_in_at(offset - block.start)
        lines = self._skeleton[self._line_start(block.start) : offset].splitlines()
        return "".join(line[:1000] + "\n" for line in lines[: _OPENING_LINES[block.tag]])

    def _container_marks(self, offset: int) -> str:
        """The indentation, bullets and quote marks that start the line."""
        marks = pattern(_CONTAINER_MARKS).match(self._skeleton, self._line_start(offset))
        return marks[0][:200] if marks else ""

    def _line_start(self, offset: int) -> int:
        return self._skeleton.rfind("\n", 0, offset) + 1
