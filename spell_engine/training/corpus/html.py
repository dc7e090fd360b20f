"""A web page's prose, without its menus, footers and scripts; its links; and what it asks of robots."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser, LexborNode

from spell_engine.errors import ShuddhoError
from spell_engine.prose import OPAQUE
from spell_engine.training.corpus.sentences import unwrapped

# HTML's parsing rules take time in the square of the nesting.
MOST_TAGS = 100_000

_NEVER_PROSE = """
    head, script, style, noscript, template, iframe, object, svg, canvas, video, audio, pre, rt, sup:has(a),
    nav, footer, aside, menu, dialog, address, button, select, textarea, label, figcaption,
    [hidden], [aria-hidden=true], [style*="display:none" i], [style*="display: none" i],
    [role=navigation], [role=banner], [role=contentinfo], [role=complementary], [role=search], [role=menu],
    [role=dialog], [role=alertdialog], header:not(article header, main header)
"""
_FURNITURE = re.compile(
    r"""(?<!\S) (?!(?:has|with|no|is|tag|category)[-_]) (?:[a-z0-9]++[-_]++){0,3}?
    (?: nav | navbar | navigation | menu | footer | sidebar | breadcrumbs? | cookies? | consent | banner | masthead
      | ads? | advert | advertisement | share | sharing | social | related | newsletter | subscribe | pagination
      | copyright | popup | modal | toc | sr-only | visually-hidden ) (?![a-z0-9])""",
    re.VERBOSE,
)
_INLINE = {
    *("a", "abbr", "b", "bdi", "bdo", "big", "cite", "data", "dfn", "em", "font", "i", "img", "ins", "mark", "nobr"),
    *("q", "ruby", "s", "small", "span", "strong", "sub", "sup", "time", "u", "wbr", "-comment"),
}
_HOLES = {"code", "kbd", "samp", "tt", "var", "math"}
_MOST_LINKED = 0.8  # of a block's letters; a teaser or a menu's entry is all link
_SMALLEST_ARTICLE = 500  # characters
_REFRESH = re.compile(r"url\s*=\s*['\"]?([^'\"]+)", re.IGNORECASE)


class Page:
    def __init__(self, html: bytes, charset: str | None = None) -> None:
        """`charset` is what the server said, which a BOM overrules and which overrules the page's own word."""
        if html.count(b"<") - html.count(b"</") > MOST_TAGS:
            raise ShuddhoError(f"it has more than the limit of {MOST_TAGS:,} tags")
        source: bytes | str = html
        if charset and not html.startswith(codecs.BOM_UTF8):
            with suppress(LookupError, ValueError):
                source = html.decode(charset, "replace")
        self._tree = LexborHTMLParser(source, encoding=True)

    @property
    def base(self) -> str:
        return next(self._values("base[href]", "href"), "")

    def meta(self, name: str) -> list[str]:
        return list(self._values(f'meta[name="{name}" i]', "content"))

    def links(self) -> list[str]:
        refreshes = map(_REFRESH.findall, self._values('meta[http-equiv="refresh" i]', "content"))
        return [
            *self._values(':is(a, area)[href]:not([rel~="nofollow" i])', "href"),
            *self._values("frame[src]", "src"),
            *(link for links in refreshes for link in links),
        ]

    def paragraphs(self) -> list[str]:
        root = self._tree.css_first("main:not([hidden]), [role=main]") or self._tree.body
        return [paragraph for block in self._blocks(root) for paragraph in unwrapped(block.split("\n"))] if root else []

    def _values(self, selector: str, attribute: str) -> Iterator[str]:
        return (node.attrs.get(attribute) or "" for node in self._tree.css(selector))

    def _blocks(self, root: LexborNode) -> Iterator[str]:
        """With a line break for each <br>."""
        left_out = {node.mem_id for node in root.css(_NEVER_PROSE)} | _furniture_in(root)
        parts: list[str] = []
        linked = 0
        # Each node with whether it is in a link. None ends a block.
        stack: list[tuple[LexborNode | None, bool]] = [(None, False), (root, False)]
        while stack:
            node, is_linked = stack.pop()
            if node is None:
                text = "".join(parts)
                if linked < _MOST_LINKED * len("".join(text.split())):
                    yield text
                parts, linked = [], 0
            elif node.is_text_node:
                parts.append((node.text_content or "").replace("\n", " "))
                linked += len("".join(parts[-1].split())) if is_linked else 0
            elif node.tag == "br" or node.tag in _HOLES:
                parts.append("\n" if node.tag == "br" else OPAQUE)
            else:
                border = [] if node.tag in _INLINE else [(None, False)]
                is_linked = is_linked or (node.tag == "a" and "href" in node.attrs)
                is_read = node is root or node.mem_id not in left_out
                children = [(child, is_linked) for child in node.iter(include_text=True)] if is_read else []
                stack += [*border, *reversed(children), *border]


def _furniture_in(root: LexborNode) -> set[int]:
    """What its class or id calls a menu, an advertisement or the like, unless the page's own text is inside."""
    sizes = [(node, len(node.text(deep=False))) for node in root.css("p")]
    longest = max(sizes, key=lambda pair: pair[1], default=(None, 0))
    is_article = sum(size for node, size in sizes if longest[0] and node.parent == longest[0].parent)
    kept = set()
    for node in (root.css_first("h1"), longest[0] if is_article >= _SMALLEST_ARTICLE else None):
        while node is not None:
            kept.add(node.mem_id)
            node = node.parent
    return {
        node.mem_id
        for node in root.css(":is([class], [id]):not(article)")
        if node.mem_id not in kept and _FURNITURE.search(f"{node.attrs.get('class')} {node.id}".lower())
    }
