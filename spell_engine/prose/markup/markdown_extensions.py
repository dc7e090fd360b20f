"""What MkDocs, Jekyll, Hugo, MyST, Pandoc and Quarto add to Markdown."""

import re

from spell_engine.prose.markup.latex_names import MATH_ENVIRONMENTS
from spell_engine.prose.markup.masks import GAP, SIGN
from spell_engine.prose.placeholders import blank
from spell_engine.prose.scan import OPAQUE, pattern

RAW_OPENING = "<![CDATA["

# The body of an admonition is indented as a list item's is. An empty heading keeps it from running on from the title.
_CONTAINER = "-   # "
_TEMPLATE_TAG = r"\{(?:%-?|\{[<%])[ ]?"
_RAW_CLOSING = rf"{_TEMPLATE_TAG}(?:end|/)highlight\b|\\end\{{{MATH_ENVIRONMENTS}\}}"
_BLOCK_START = r"\n[ \t>]*+(?=[!?:/{\\(@]|===|-++8)"
_BLOCKS = rf"""(?xm){_BLOCK_START}(?:
        (?P<options> :::[ ]++[\w.]++[ ]*+ (?=\n[ \t]++(?:options|handler|selection|rendering):) )
      | (?P<container> (?:!!!|\?\?\?\+?) [ ]?\w[^"\n]*+ "? | ===[!+]?[ ]".* | :::++[ ]?(?:\{{.*|[\w.-]++\[?) )
      | (?P<definition> : (?=[ ]{{1,3}}\S|\t) )
      | (?P<raw> {_TEMPLATE_TAG}highlight\b | \\begin\{{{MATH_ENVIRONMENTS}\}} )
      | (?P<line> :::++[ ]*+$ | ///++(?:[ ]\w[\w-]*+[ |]*+|[ ]*+$) | -++8<-++.* | \([\w:.-]++\)=[ ]*+$
                | :[a-z][\w-]*+:(?:[ ]\S++)?[ ]*+$ | @(?:import|include)\b.* )
    )"""
# The parser would end these at an empty line, or take a line of a formula for a list or a heading.
_RAW_ELEMENT = r"(?:pre|script|style|textarea)(?![^\s>])"
_RAW_OPENER = rf"<(?:!--|{_RAW_ELEMENT})"
_RAW_IN_HTML = (
    rf"\n[ \t]*+(?=<)[^`\n]{{0,400}}?<(?:!--(?:(?!-->|\n[ \t]*+(?:```|~~~))[\s\S])*+"
    rf"|{_RAW_ELEMENT}(?:(?!</{_RAW_ELEMENT}|\n[ \t]*+(?:```|~~~))[\s\S])*+)"
)
_FORMULA = r"(\n[ \t>]*+)(?:\$\$|\\\[(?=\n))((?:[^$\\`\n]|\\[^\]]|\n(?![ \t>]*+\n)){1,900}+)(?:\$\$|\\\])"
_STAND_INS = {
    "options": "#",
    "container": _CONTAINER,
    "definition": "-",
    "raw": RAW_OPENING,
    "line": "#",
}
_INLINE = r"""(?x)
        \{ (?: (?P<field> \{ [^{}]{0,900}+ \}\}\}? (?:/[^\s)]*+)? )
             | % [^%]{0,900}+ %\}
             | [*!] [^{}\n]{0,300}+ \}
             | [ ]? (?: [:.\#=] | [\w-]++= ) [^{}]{0,300}+ \}
             | [\w:-]++ \} (?=\ufffc) )
      | \[\^ [^\]\s]++ \]
      | : (?<![\w:]:) (?P<emoji> [a-z][\w+-]*+ : (?![\w:]) )
      | \+\+ (?<!\w\+\+) (?P<keys> \w[\w+-]{0,60}\+\+ )
      | \\ (?P<command> [A-Za-z]++ (?: \{ [^{}\n]{0,200}+ \} )++ )"""
_INLINE_MASKS = {"field": OPAQUE, None: GAP}


def as_commonmark(text: str) -> str:
    """With each line that opens or closes a block rewritten, at the same length, as one that the parser knows."""
    if "{" in text and ("highlight" in text or "\\" in text):
        text = pattern(_RAW_CLOSING).sub(lambda match: "]]>".rjust(len(match[0]), "x"), text)
    text = "\n" + text
    if "<" in text and pattern(_RAW_OPENER).search(text):
        text = pattern(_RAW_IN_HTML).sub(_without_empty_lines, text)
    if "$" in text or "\\" in text:
        text = pattern(_FORMULA).sub(lambda match: f"{match[1]}$${'x' * len(match[2])}$$", text)
    return (pattern(_BLOCKS).sub(_stand_in, text) if pattern(_BLOCK_START).search(text) else text)[1:]


def _without_empty_lines(match: re.Match[str]) -> str:
    return pattern(r"\n(?=[ \t]*+\n)").sub(" ", match[0])


def _stand_in(match: re.Match[str]) -> str:
    kind = match.lastgroup or "line"
    margin, length = match.string[match.start() : match.start(kind)], len(match[kind])
    stand_in = _STAND_INS[kind]
    return margin + (stand_in if len(stand_in) <= length else "#").ljust(length)


def may_have_inline_extensions(text: str) -> bool:
    """Several times quicker than looking for them."""
    return "{" in text or "^" in text or "+" in text or (":" in text and bool(pattern(":[a-z]").search(text)))


def mask_inline_extensions(paragraph: str) -> str:
    """Template tags, attribute lists, emoji, keys, TeX's commands, and footnotes defined outside the window."""
    if not may_have_inline_extensions(paragraph):
        return paragraph
    return pattern(_INLINE).sub(lambda match: blank(match[0], _INLINE_MASKS.get(match.lastgroup, SIGN)), paragraph)
