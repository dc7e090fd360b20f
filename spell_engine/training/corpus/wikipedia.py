"""The articles in a MediaWiki dump, and the prose in an article."""

import re
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import ParseError, iterparse

import mwparserfromhell
from mwparserfromhell.nodes import ExternalLink, HTMLEntity, Node, Tag, Template, Text, Wikilink
from mwparserfromhell.wikicode import Wikicode

from spell_engine.prose import OPAQUE

_FILES_AND_CATEGORIES = ("6", "14")  # MediaWiki's numbers for those namespaces
_MEDIA = re.compile(r":.*\.(?:jpe?g|png|gif|svg|tiff?|webp|og[gva]|webm|wav|mp3|pdf|djvu)\s*$", re.IGNORECASE)
_INLINE = {"abbr", "b", "bdi", "big", "cite", "em", "font", "i", "q", "s", "small", "span", "strong", "sub", "sup", "u"}
_HOLES = {"math", "chem", "ce", "code", "tt", "kbd", "var", "hiero"}
# Taken out first, since they are most of an article's markup and the parser is slow.
_REFERENCES = re.compile(r"<ref\b[^<>]*?/>|<ref\b[^<>]*+>(?:[^<]++|<(?!/?ref\b))*+</ref\s*>", re.IGNORECASE)
_EMPHASIS = re.compile(r"'{2,}|__[A-Z]+__")
# A template after a stop or on a line of its own is a note or a box. Elsewhere it stands for words, which are lost.
_NOTE = re.compile(
    rf"(?:^|(?<=[.,;!?।؟،]))(?:{OPAQUE}++(?!\S)|(?<=[.!?।؟]){OPAQUE}++)|^{OPAQUE}++(?=''')", re.MULTILINE
)
_ASIDE = re.compile(rf" ?\((?:[^()\n{OPAQUE}]*+{OPAQUE}[^()\n]*+|\s*+)\)")
_TABLE_ROW = re.compile(r"^[|!].*", re.MULTILINE)


class Dump:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._unseen_namespaces = {"file", "image", "category"}

    def articles(self) -> Iterator[str]:
        """Their wikitext, without redirects, talk pages, templates and the like."""
        events = iterparse(self._file, ("start", "end"))
        _, root = next(events)
        if not root.tag.endswith("mediawiki"):
            raise ParseError("it is not a MediaWiki dump")
        for event, element in events:
            name = element.tag.rpartition("}")[2] if event == "end" else ""
            if name == "namespace" and element.get("key") in _FILES_AND_CATEGORIES:
                self._unseen_namespaces.add((element.text or "").casefold())
            elif name == "page":
                if element.findtext("{*}ns") == "0" and element.find("{*}redirect") is None:
                    yield element.findtext("{*}revision/{*}text") or ""
                root.clear()

    def paragraphs(self, article: str) -> list[str]:
        text = self._shown(mwparserfromhell.parse(_REFERENCES.sub("", article), skip_style_tags=True))
        return _EMPHASIS.sub("", _ASIDE.sub("", _NOTE.sub("", _TABLE_ROW.sub("", text)))).split("\n")

    def _shown(self, code: Wikicode | None) -> str:
        return "".join(map(self._shown_node, code.nodes)) if code else ""

    def _shown_node(self, node: Node) -> str:
        match node:
            case Text():
                return str(node)
            case HTMLEntity():
                return str(node.normalize()).encode(errors="replace").decode()
            case Wikilink():
                title = str(node.title)
                namespace, colon, _ = title.partition(":")
                if colon and (namespace.strip().casefold() in self._unseen_namespaces or _MEDIA.search(title)):
                    return ""
                return self._shown(node.text) or self._shown(node.title).removeprefix(":")
            case ExternalLink():
                return self._shown(node.title) if node.brackets else OPAQUE
            case Template():
                return OPAQUE
            case Tag():
                name = str(node.tag).strip().lower()
                if name in _INLINE or name == "nowiki":
                    return self._shown(node.contents)
                if name in ("blockquote", "div", "p"):
                    return f"\n{self._shown(node.contents)}\n"
                return OPAQUE if name in _HOLES else "" if name == "ref" else "\n"
        return ""
