"""Parse the files that settings come in. A fault is named by its file and line."""

import json
import re
import tomllib
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from spell_engine.errors import SettingsError

_JSON_STRING = r'("(?:[^"\\\n]++|\\.)*+"?)'
_JSON_COMMENT = re.compile(rf"{_JSON_STRING}|//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)")
_JSON_LAST_COMMA = re.compile(rf"{_JSON_STRING}|,(?=\s*+[\]}}])")
_TOML_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_YAML_ALIAS = re.compile(r"[\s,\[]\*\w")
_MOST_MENTIONS = 50
MOST_CHARACTERS = 2_000_000  # The parsers are slow. A word list may be longer.
MOST_ALIASES = 100  # Each may stand for most of the file.


def parse_toml(text: str, path: Path) -> Any:
    _refuse_long(text, path)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        place = _TOML_PLACE.search(str(error))
        line = int(place[1]) if place and place[1] else text.rstrip().count("\n") + 1
        cause = _TOML_PLACE.sub("", str(error))
        advice = "; a string needs quotes, and true and false are in lower case" * (cause == "Invalid value")
        raise SettingsError(path, cause + advice, line) from error


def parse_json(text: str, path: Path) -> Any:
    """Comments and trailing commas are allowed, as cspell and VS Code allow them."""
    _refuse_long(text, path)
    text = _JSON_COMMENT.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)
    try:
        return json.loads(_JSON_LAST_COMMA.sub(lambda match: match[1] or "", text).rstrip() or "{}", parse_int=float)
    except json.JSONDecodeError as error:
        raise SettingsError(path, error.msg, error.lineno) from error


def parse_yaml(text: str, path: Path) -> Any:
    import yaml

    _refuse_long(text, path)
    if len(_YAML_ALIAS.findall(text)) > MOST_ALIASES:
        raise SettingsError(path, f"it has more than the limit of {MOST_ALIASES} aliases")
    try:
        # Every scalar stays a string: the word “no” is not false.
        return yaml.load(text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise SettingsError(path, getattr(error, "problem", None) or str(error), mark and mark.line + 1) from error


def parse_ini(text: str, path: Path) -> Any:
    import configparser

    _refuse_long(text, path)
    parser = configparser.ConfigParser(interpolation=None, strict=False, allow_no_value=True)
    try:
        parser.read_string(text)
    except configparser.Error as error:
        line = getattr(error, "lineno", None) or getattr(error, "errors", [[None]])[0][0]
        raise SettingsError(path, "this is neither a [section] nor a key in one", line) from error
    return {section: dict(parser[section]) for section in parser}


def _refuse_long(text: str, path: Path) -> None:
    if len(text) > MOST_CHARACTERS:
        limit = f"the limit of {MOST_CHARACTERS:,} characters for settings"
        raise SettingsError(path, f"it is longer than {limit}; put its words in a word list")


def at(table: Any, *keys: str | int) -> Any:
    """What is nested under `keys`, or None."""
    for key in keys:
        is_there = key in table if isinstance(table, dict) else isinstance(table, list) and key in range(len(table))
        table = table[key] if is_there else None
    return table


def toml_line(text: str, keys: Sequence[str | int]) -> int:
    """The line of the last name in `keys`. tomllib keeps no lines, so this is the mention that cannot be renamed."""
    name = next((key for key in reversed(keys) if isinstance(key, str)), "")
    value = at(tomllib.loads(text), *keys)
    for mention in islice(re.finditer(rf"(?<![\w-]){re.escape(name)}(?=[\"']?\s*[=.\]])", text), _MOST_MENTIONS):
        try:
            is_found = at(tomllib.loads(f"{text[: mention.end()]}_{text[mention.end() :]}"), *keys) != value
        except tomllib.TOMLDecodeError:
            continue
        if is_found:
            return text.count("\n", 0, mention.start()) + 1
    return 1
