"""The tags of HTML, XML and JSX."""

import re
from collections.abc import Callable, Sequence
from enum import Enum
from functools import lru_cache

from spell_engine.prose.markup.common import ENTITIES, OTHER_LANGUAGE
from spell_engine.prose.markup.lexer import HAND_BACK, LEAVE, Mode, Rules, Step
from spell_engine.prose.markup.masks import GAP, SIGN
from spell_engine.prose.scan import MARKUP, OPAQUE, Role

_NAME = r"[^\W\d][\w:.-]{0,60}+"
_IN_OTHER_LANGUAGE = re.compile(rf"""[^<>]{{0,400}}?\s(?:xml:)?lang=["']{OTHER_LANGUAGE}""")
_NEVER_CLOSED = {"link", "meta", "area", "track", "source", "hr"}


class Element(Enum):
    BLOCK = "its tags end a passage"
    INLINE = "a sentence runs through it"
    SPACE = "it parts two words"
    PICTURE = "it takes a word's place"
    CODE = "its content takes a word's place"
    LISTING = "its content is skipped"


_TAG_MASKS = {Element.INLINE: MARKUP, Element.PICTURE: SIGN, Element.CODE: OPAQUE}
_UNREAD = {Element.INLINE: Element.CODE, Element.BLOCK: Element.LISTING}
_BLOCKS = (Element.BLOCK, Element.LISTING)


def elements(**names: str) -> dict[str, Element]:
    """A table from lists of names: `elements(inline="b i")`."""
    return {name: Element[kind.upper()] for kind, some in names.items() for name in some.split()}


class Tags:
    """`attributes` are those that hold prose. `code` is what may stand in a tag, and `templates` in a value too."""

    def __init__(
        self,
        element: Callable[[str], Element],
        attributes: Sequence[str],
        templates: Rules,
        code: Rules,
        role: Role = Role.PROSE,
    ) -> None:
        self._element = element
        self._step = lru_cache(maxsize=512)(self._new_step)
        self._values = {**code, **templates}
        self._prose_values: dict[str, Step] = {}
        after_name = "|".join(rf"(?<=\s{name}=)" for name in attributes)
        for quote, apostrophe in (('"', "'"), ("'", "&#39;")):
            rules = {quote: Step(GAP, leaves=True), **ENTITIES, **templates}
            prose = Mode(rules, apart=True, role=role, apostrophe=apostrophe)
            opening = f" {attributes[0]}={quote}"
            self._prose_values[f"=(?:{after_name}){quote}"] = Step(GAP, enters=prose, opening=opening)
            value = Mode({quote: LEAVE, **templates}, MARKUP)
            self._values[rf"=[ \t]*+{quote}"] = Step(enters=value, opening=f"={quote}")
        # Most tags are short and hold no prose, and are read as one token.
        plain = rf'(?!(?:{"|".join(attributes)}|(?:xml:)?lang)=)[\w:-]{{1,30}}+(?:="[^"{{<]{{0,150}}+")?+'
        self.rules: Rules = {rf"<(?P<name>/?{_NAME})(?:(?:\s{{1,40}}+{plain}){{0,4}}+ ?(?P<end>/?>))?": self._tag}

    def _tag(self, match: re.Match[str]) -> Step:
        name, end = match.group("name", "end")
        return self._step(name, end, not end and bool(_IN_OTHER_LANGUAGE.match(match.string, match.end())))

    def _new_step(self, name: str, end: str | None, is_foreign: bool) -> Step:
        element = self._element(name.removeprefix("/"))
        attribute = ""
        if is_foreign and name.lower() not in _NEVER_CLOSED:
            element, attribute = _UNREAD.get(element, element), ' lang="zxx"'
        mask, breaks = _TAG_MASKS.get(element, GAP), element in _BLOCKS
        content = None if name.startswith("/") or end == "/>" else _content(name, element)
        if end:
            return Step(mask, breaks, content, f"<{name}>")
        endings = {"/>": LEAVE, ">": Step(enters=content, opening=f"<{name}{attribute}>", leaves=True)}
        inside = self._values if is_foreign else {**self._prose_values, **self._values}
        # A tag that is being typed ends where the next one starts.
        return Step(mask, breaks, Mode({**endings, **inside, "<": HAND_BACK}, mask), f"<{name}{attribute} ")


def _content(name: str, element: Element) -> Mode | None:
    closing = {rf"</(?i:{re.escape(name)})\s{{0,80}}+>": LEAVE}
    if element is Element.CODE:
        return Mode({**closing, r"</(?:p|li|td|dd|div|para)>": HAND_BACK}, OPAQUE)
    return Mode(closing, GAP, apart=True) if element is Element.LISTING else None
