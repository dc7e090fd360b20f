"""The tags of HTML, XML and JSX."""

import re
from collections.abc import Callable, Sequence
from enum import Enum
from functools import lru_cache

from spell_engine.prose.markup.common import ENTITIES, OTHER_LANGUAGE
from spell_engine.prose.markup.lexer import HAND_BACK, HIDE, LEAVE, Mode, Rules, Step
from spell_engine.prose.markup.masks import GAP, SIGN
from spell_engine.prose.scan import MARKUP, OPAQUE, Role, pattern

_NAME = r"[^\W\d][\w:.-]{0,60}+"
_UNREAD_BY = (
    rf"""[^<>]{{0,400}}?\s(?:(?i:(?:xml:)?lang)=(?:["']|(?=[a-z-]++[\s>])){OTHER_LANGUAGE}"""
    r"""|(?P<hint>(?i:translate=["']?no|spellcheck=["']?false))\b)"""
)
_HAS_VALUE = r"[^<>]{0,400}?[\s:](?i:value)="
# In a lead-in, these stand for all the attributes of a tag.
_AS_UNREAD, _WITH_VALUE = ' lang="zxx"', ' value=""'
_TELLING = "(?:xml:)?lang|translate|spellcheck"
_TERSE = "(?i)h[1-6]|title|li|d[td]|t[dh]|(?:fig)?caption|summary|legend|label|button|option"
_NEVER_CLOSED = {"link", "meta", "area", "track", "source", "hr", "base", "col", "embed", "param"}
_RAW_TEXT = {"script", "style", "textarea", "xmp"}
# These need no closing tag, and then end at one of the tags given.
_ENDED_BY = {
    "p": "/?(?:p|div|h[1-6]|[oud]l|li|table|td|section|article|blockquote|body)",
    "li": "li|/[ou]l",
    **dict.fromkeys(("dt", "dd"), "d[td]|/dl"),
    **dict.fromkeys(("td", "th"), "t[dhr]|/tr|/table"),
    "tr": "tr|/table",
}
_WHOLE_PAGE = {"html", "body"}


class Element(Enum):
    BLOCK = "its tags end a passage"
    INLINE = "a sentence runs through it"
    SPACE = "it parts two words"
    PICTURE = "it takes a word's place"
    CODE = "its content takes a word's place"
    LISTING = "its content is skipped"
    CHOICE = "a form sends its content, unless it has a value"


_TAG_MASKS = {Element.INLINE: MARKUP, Element.PICTURE: SIGN, Element.CODE: OPAQUE}
_UNREAD = {Element.INLINE: Element.CODE, Element.BLOCK: Element.LISTING, Element.CHOICE: Element.LISTING}
_BLOCKS = (Element.BLOCK, Element.LISTING, Element.CHOICE)


def elements(**names: str) -> dict[str, Element]:
    """A table from lists of names: `elements(inline="b i")`."""
    return {name: Element[kind.upper()] for kind, some in names.items() for name in some.split()}


def is_unread(text: str, offset: int, name: str = "") -> bool:
    """Whether the attributes from `offset` on put their element in another language, or say to leave it alone."""
    reason = pattern(_UNREAD_BY).match(text, offset)
    # On a whole page, such a hint is meant for the browser's own tools.
    return bool(reason and not (reason["hint"] and name.lower() in _WHOLE_PAGE))


class Tags:
    """`attributes` are those that hold prose. `code` is what may stand in a tag, and `templates` in a value too."""

    def __init__(
        self,
        element: Callable[[str], Element],
        attributes: Sequence[str],
        templates: Rules,
        code: Rules,
        role: Role = Role.PROSE,
        literal_attributes: Sequence[str] = (),
    ) -> None:
        self._element = lru_cache(maxsize=512)(element)
        self._step = lru_cache(maxsize=512)(self._new_step)
        self._values = {**code, **templates}
        choice_end = r"</?(?i:option|optgroup|select|datalist)\b"
        choice: Rules = {choice_end: HAND_BACK, **ENTITIES, **self._values, r"<[^<>]{0,400}+>": HIDE}
        self._choice = Mode(choice, apart=True, role=Role.LITERAL)
        self._prose_values: dict[str, Step] = {}
        for quote, apostrophe in (('"', "'"), ("'", "&#39;")):
            rules = {quote: Step(GAP, leaves=True), **ENTITIES, **templates}
            for names, their_role in ((attributes, role), (literal_attributes, Role.LITERAL)):
                if after_name := "|".join(rf"(?<=\s(?i:{name})=)" for name in names):
                    prose = Mode(rules, apart=True, terse=True, role=their_role, apostrophe=apostrophe)
                    step = Step(GAP, enters=prose, opening=f" {names[0]}={quote}")
                    self._prose_values[f"=(?:{after_name}){quote}"] = step
            value = Mode({quote: LEAVE, **templates}, MARKUP)
            self._values[rf"=\s{{0,80}}+{quote}"] = Step(enters=value, opening=f"={quote}")
        # Most tags are short and hold no prose, and are read as one token.
        telling = "|".join([*attributes, *literal_attributes, _TELLING])
        plain = rf'(?!(?i:{telling})=)[\w:-]{{1,30}}+(?:="[^"{{<]{{0,150}}+")?+'
        self.rules: Rules = {rf"<(?P<name>/?{_NAME})(?:(?:\s{{1,40}}+{plain}){{0,4}}+ ?(?P<end>/?>))?": self._tag}

    def _tag(self, match: re.Match[str]) -> Step:
        name, end = match.group("name", "end")
        if not end and is_unread(match.string, match.end(), name):
            return self._step(name, end, _AS_UNREAD)
        has_value = self._element(name) is Element.CHOICE and pattern(_HAS_VALUE).match(match.string, match.end("name"))
        return self._step(name, end, _WITH_VALUE if has_value else "")

    def _new_step(self, name: str, end: str | None, attribute: str) -> Step:
        element = self._element(name.removeprefix("/"))
        if attribute == _WITH_VALUE:
            element = Element.BLOCK
        elif attribute and name.lower() not in _NEVER_CLOSED:
            element = _UNREAD.get(element, element)
        mask, breaks = _TAG_MASKS.get(element, GAP), element in _BLOCKS
        # A paragraph that opens a cell or an item is as terse as that is.
        terse = None if not breaks else False if name.startswith("/") else bool(pattern(_TERSE).fullmatch(name)) or None
        content = None
        if not name.startswith("/") and end != "/>":
            content = self._choice if element is Element.CHOICE else _content(name, element)
        if end:
            return Step(mask, breaks, content, f"<{name}>", terse=terse)
        endings = {"/>": LEAVE, ">": Step(enters=content, opening=f"<{name}{attribute}>", leaves=True)}
        inside = self._values if attribute == _AS_UNREAD else {**self._prose_values, **self._values}
        # A tag that is being typed ends where the next one starts.
        return Step(
            mask, breaks, Mode({**endings, **inside, "<": HAND_BACK}, mask), f"<{name}{attribute} ", terse=terse
        )


def _content(name: str, element: Element) -> Mode | None:
    closing = {rf"</(?i:{re.escape(name)})\s{{0,80}}+>": LEAVE}
    if element is Element.CODE:
        mode = Mode({**closing, r"</(?:p|li|td|dd|div|para)>": HAND_BACK}, OPAQUE)
    elif element is Element.LISTING:
        mode = Mode(closing, GAP, apart=True)
    else:
        return None
    if ending := _ENDED_BY.get(name.lower()):
        mode.rules[rf"<(?i:{ending})(?![\w:.-])"] = HAND_BACK
    elif name.lower() not in _RAW_TEXT:
        mode.rules[rf"<(?i:{re.escape(name)})(?![\w:.-])(?![^<>]{{0,400}}/>)"] = Step(enters=mode, opening=f"<{name}>")
    return mode
