"""Hold a table of settings against `settings.schema.json`, with messages that a writer can act on."""

import json
import re
from collections.abc import Collection, Sequence
from functools import cache, reduce
from operator import getitem
from pathlib import Path
from typing import Any

from spell_engine.project.settings import MOST_GLOBS, compiled

Keys = tuple[str | int, ...]

MOST_STARS = 4  # Each one more multiplies the time that a glob can take to fail.
_TYPES = {
    "object": (dict, "a table"),
    "array": (list, "a list"),
    "string": (str, "a string"),
    "boolean": (bool, "true or false"),
}


class InvalidSetting(Exception):
    def __init__(self, keys: Keys, cause: str) -> None:
        super().__init__(cause)
        self.keys = keys


def validated(table: object, languages: Collection[str]) -> dict[str, Any]:
    """The table with its choices in their own letter case, and without its nulls."""
    checked: dict[str, Any] = _validated(table, _schema(), (), list(languages))
    globs = len(checked.get("exclude", ())) + sum(len(one["files"]) for one in checked.get("overrides", ()))
    if globs > MOST_GLOBS:
        key = "exclude" if checked.get("exclude") else "overrides"
        raise InvalidSetting((key,), f"exclude and overrides have more than the limit of {MOST_GLOBS:,} globs")
    return checked


@cache
def _schema() -> Any:
    return json.loads(Path(__file__).with_name("settings.schema.json").read_bytes())


def _validated(value: Any, rule: Any, keys: Keys, languages: Sequence[str]) -> Any:
    if "$ref" in rule:
        rule = reduce(getitem, rule["$ref"].split("/")[1:], _schema())
    name = ".".join(key for key in keys if isinstance(key, str)) or "the settings"
    subject = f"each item of {name}" if keys and isinstance(keys[-1], int) else name
    wanted, described = _TYPES[rule["type"]]
    # Lua and Emacs Lisp cannot tell an empty table from an empty list.
    if wanted in (dict, list) and value in ({}, []):
        value = wanted()
    if not isinstance(value, wanted):
        raise InvalidSetting(keys, f"{subject} must be {described}")
    if isinstance(value, list):
        return [_validated(item, rule["items"], (*keys, at), languages) for at, item in enumerate(value)]
    if isinstance(value, dict):
        _check_keys(value, rule, keys, subject)
        present = {key: one for key, one in value.items() if one is not None}
        return {key: _validated(one, rule["properties"][key], (*keys, key), languages) for key, one in present.items()}
    return _validated_string(value, rule, keys, subject, languages) if isinstance(value, str) else value


def _validated_string(value: str, rule: Any, keys: Keys, subject: str, languages: Sequence[str]) -> str:
    if choices := languages if rule.get("format") == "language" else rule.get("enum"):
        for choice in choices:
            if choice.lower() == value.lower():
                return str(choice)
        raise InvalidSetting(keys, f"{subject} must be one of {', '.join(choices)}, not “{value[:60]}”")
    if rule.get("format") in ("glob", "path") and "\0" in value:
        raise InvalidSetting(keys, f"{subject} must not hold a NUL")
    if rule.get("format") == "glob" and (fault := _fault_of_glob(value)):
        raise InvalidSetting(keys, f"“{value[:60]}” {fault}")
    return value


def _fault_of_glob(glob: str) -> str:
    if "[:" in glob:
        return "has a class such as [:digit:]; write a range such as [0-9]"
    if max(glob.count("**"), *(name.count("*") for name in glob.split("/"))) > MOST_STARS:
        return f"has more than the limit of {MOST_STARS} stars in a name, or {MOST_STARS} double ones"
    try:
        compiled((glob,))
    except ValueError, re.error:
        return "is not a glob as in .gitignore"
    return ""


def _check_keys(table: dict[str, Any], rule: Any, keys: Keys, subject: str) -> None:
    known = list(rule["properties"])
    for key in table:
        if key not in known:
            from difflib import get_close_matches

            close = get_close_matches(key.lower(), known, 1)
            advice = f"did you mean “{close[0]}”?" if close else f"the keys here are {', '.join(known)}"
            raise InvalidSetting((*keys, key), f"unknown key “{key[:60]}”; {advice}")
    for key in rule.get("required", ()):
        if table.get(key) is None:
            raise InvalidSetting(keys, f"{subject} needs “{key}”")
