"""Mask the escapes and format fields in a string's text. Each function keeps the length and the line breaks."""

import re

from spell_engine.prose.scan import ESCAPE, MARKUP, OPAQUE, pattern

_LETTER = r"[\w\u064b-\u065f\u0670\u0981-\u09d7\u200c\u200d]"
_JOINED_LETTERS = rf"(?:{ESCAPE}?['’]{ESCAPE}?|[./])?{_LETTER}++"
_TOUCHING = rf"{OPAQUE}{_JOINED_LETTERS}(?:{OPAQUE}*+{_JOINED_LETTERS})*+"
# Most masks stand between spaces and signs. This steps over each run at once, where a search would try every character.
_PLAIN_SIGN = r"[\x00-&(-\-:-@\[-^`{-~]"
_UNTOUCHED = rf"(?:[^{OPAQUE}]*+(?:(?<={_PLAIN_SIGN})|\A){OPAQUE}++['./]?+(?={_PLAIN_SIGN}|\Z))*+[^{OPAQUE}]*+"
_ESCAPES = r"""(?x) \\ (?:
    (?P<apostrophe> ' )
  | (?P<sign> ["`/] | (?=[\r\n]) )
  | (?P<gap> (?:x1[bB]|0?33|e|u001[bB]) \[ [0-9;?]*+ [A-Za-z] | [nrtfvab] | 0(?![0-9]) | u00[aA]0 )
  | u\{ \w*+ \} | N\{ [\w -]*+ \} | .
)"""
_FIELDS = r"""(?x)
    % (?: % | [A-Z_]{2,}+% | \{ \w++ \} | [0-9]++(?![\w$.]) |
          (?: \( [\w .-]*+ \) | < \w++ > | \[ [0-9]++ \] | [0-9]++ \$ )?+
          [-+\#0']*+ [0-9*]*+ (?:\.[0-9*]*+)?+ [A-Za-z@] )
  | \$ (?: \{ [^{}\r\n]*+ \} | \w*+ \( [^()\r\n]*+ \) | \w++ )
  | \{ (?: \{ [^{}\r\n]*+ \}\} | % [^{}\r\n]*+ \} | [^{}\r\n]*+ (?: \{ \w*+ \} [^{}\s]*+ )*+ \} )
  | \#\{ [^{}\r\n]*+ \}
  | : (?<!\S:) [a-z]\w*+
  | & \#?\w++ ;?
  | < (?: (?P<gap> /? (?i: a|b|br|button|div|em|font|h[1-6]|hr|i|li|ol|p|small|span|strong|td|th|tr|u|ul|[0-9]++
                       | summary|remarks|para|(?:type)?param|returns|exception|dd|dt|blockquote )
                   (?: \s [^<>]*+ )? /? > )
        | (?: code|kbd|samp|tt|var ) > [^<>]*+ </ \w++ >
        | /? [A-Za-z] [^<>\r\n]*+ > )
"""
_ICU_CHOICE = r"\{\s*+\w++\s*+,\s*+(?:plural|select|selectordinal)\s*+,\s*+(?:offset:\s*+[0-9]++\s*+)?=?\w++\s*+\{"
_ICU_SYNTAX = rf"(?P<field>\{{\w++\}})|{_ICU_CHOICE}|\}}\s*+=?\w++\s*+\{{|[{{}}#]"
_TO_MARKUP = bytes(code if code in b"\r\n" else ord(MARKUP) for code in range(256))


def mask_string(text: str) -> str:
    """For what stands between the quotes of a string with backslash escapes."""
    return mask_fields(mask_escapes(text))


def mask_escapes(text: str) -> str:
    r"""`\n` parts two words, `\'` stays inside its word, and a word with any other escape in it is not checked."""
    return mask_word_parts(pattern(_ESCAPES).sub(_escape_mask, text)) if "\\" in text else text


def mask_fields(text: str) -> str:
    """`%s`, `%(name)s`, `{name}`, `{{name}}`, `${name}`, `$name`, `:name`, ICU's choices, HTML's tags and entities."""
    if "{" in text and pattern(_ICU_CHOICE).search(text):
        text = pattern(_ICU_SYNTAX).sub(lambda match: blank(match[0], OPAQUE if match["field"] else MARKUP), text)
    return mask_word_parts(pattern(_FIELDS).sub(field_mask, text))


def mask_word_parts(text: str) -> str:
    """Letters that touch something opaque are only a part of a word: `%dth`, `{name}'s`, `{count}টি`, `%s.cfg`."""
    if OPAQUE not in text or pattern(_UNTOUCHED).fullmatch(text):
        return text
    touching = pattern(_TOUCHING)
    # Reading backwards finds the letters before a mask without trying every word.
    return touching.sub(opaque, touching.sub(opaque, text)[::-1])[::-1]


def blank(text: str, mask: str = MARKUP) -> str:
    """`mask` for everything but the line breaks."""
    if "\n" not in text and "\r" not in text:
        return mask * len(text)
    # Bytes are translated many times faster than characters.
    return text.encode("latin-1", "replace").translate(_TO_MARKUP).decode().replace(MARKUP, mask)


def opaque(match: re.Match[str]) -> str:
    return blank(match[0], OPAQUE)


def _escape_mask(match: re.Match[str]) -> str:
    if match["apostrophe"]:
        return ESCAPE + "'"
    if match["sign"] is not None:
        return MARKUP + match["sign"]
    return field_mask(match)


def field_mask(match: re.Match[str]) -> str:
    """Opaque, unless the pattern's `gap` group matched."""
    return blank(match[0], MARKUP if match["gap"] else OPAQUE)
