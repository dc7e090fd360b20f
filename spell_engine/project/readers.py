"""The files that hold settings and words, ours and other checkers', and how each one is read."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from spell_engine.errors import FileError, SettingsError
from spell_engine.personal.store import stored_model
from spell_engine.project.source import Source, Values
from spell_engine.project.tables import at, parse_ini, parse_json, parse_toml, parse_yaml
from spell_engine.project.word_lists import PROJECT_WORDS, entries_in

Reader = Callable[[Source, Path], Values | None]

SETTINGS_FILE = "shuddho.toml"

_CSPELL_PARSERS = {
    ".json": parse_json,
    ".jsonc": parse_json,
    ".yaml": parse_yaml,
    ".yml": parse_yaml,
    ".toml": parse_toml,
}
_CSPELL_PROJECT = re.compile(r"^\$\{(?:workspace[^}]*|cwd|root)\}")
# What marks a compound or an exact form, and the fixes that may follow a word.
_CSPELL_SIGNS = re.compile(r'(?m)^[ \t]*+[*=]|"|(?:->|:).*')


def own_settings(source: Source, path: Path) -> Values | None:
    return source.own_settings(path, source.text(path))


def pyproject_settings(source: Source, path: Path) -> Values | None:
    text = source.shared_text(path, r"tool\W+shuddho|\[tool\](?s:.*?)\n\s*shuddho")
    return source.own_settings(path, text, "tool", "shuddho")


def word_list(source: Source, path: Path) -> Values:
    return {"words": source.entries(path)}


def personal_model(source: Source, path: Path) -> Values:
    stamp = source.stamps[path]
    try:
        stored_model(path, stamp)
    except FileError as error:
        raise SettingsError(path, error.cause) from error
    return {"personal": stamp}


def _ignore_list(source: Source, path: Path) -> Values:
    return {"ignored": source.entries(path)}


def _pyproject_words(source: Source, path: Path) -> Values:
    tools = at(parse_toml(source.shared_text(path, r"tool\.(?:typos|codespell)"), path), "tool")
    return {"ignored": _typos_words(at(tools, "typos")) + _codespell_words(source, path, at(tools, "codespell"))}


def _typos(source: Source, path: Path) -> Values:
    return {"ignored": _typos_words(parse_toml(source.text(path), path))}


def _cargo(source: Source, path: Path) -> Values:
    table = parse_toml(source.shared_text(path, r"metadata\.typos"), path)
    sections = (at(table, key, "metadata", "typos") for key in ("package", "workspace"))
    return {"ignored": [word for section in sections for word in _typos_words(section)]}


def _codespell(source: Source, path: Path) -> Values:
    table = parse_ini(source.shared_text(path, r"\[codespell\]"), path)
    return {"ignored": _codespell_words(source, path, at(table, "codespell"))}


def _cspell(source: Source, path: Path) -> Values:
    table = _CSPELL_PARSERS[path.suffix](source.text(path), path)
    return _cspell_words(source, path.parent, table)


def _package(source: Source, path: Path) -> Values:
    table = parse_json(source.shared_text(path, r'"cspell"\s*:\s*\{'), path)
    return _cspell_words(source, path.parent, at(table, "cspell"))


def _vscode(source: Source, path: Path) -> Values:
    table = parse_json(source.shared_text(path, r'"cSpell\.'), path)
    own = {key.removeprefix("cSpell."): table[key] for key in _keys(table) if key.startswith("cSpell.")}
    own["dictionaryDefinitions"] = _items(own.get("dictionaryDefinitions")) + _members(own.get("customDictionaries"))
    return _cspell_words(source, path.parent.parent, own)


def _aspell(source: Source, path: Path) -> Values:
    """Unless its header says otherwise, Aspell writes a byte for each letter."""
    header = source.text(path, "latin-1").partition("\n")[0].lower()
    is_8_bit = header.startswith("personal_ws") and "utf" not in header
    return {"words": source.entries(path, "latin-1" if is_8_bit else "utf-8")}


# Files that are nothing but a checker's settings or words, and so are not checked themselves.
_DEDICATED: dict[str, Reader] = {
    re.escape(SETTINGS_FILE): own_settings,
    rf"{re.escape(PROJECT_WORDS)}|spelling_wordlist\.txt|\.wordlist\.txt|\.hunspell_\w+": word_list,
    r"\.aspell\.[\w-]+\.pws": _aspell,
    r"\.codespell[-_]?ignore(?:\.txt)?": _ignore_list,
    r"\.codespellrc": _codespell,
    r"[._]?typos\.toml": _typos,
    r"\.?c[sS]pell(?:\.config)?\.(?:jsonc?|ya?ml|toml)": _cspell,
}
_DEDICATED_NAME = re.compile("|".join(f"({name})" for name in _DEDICATED))
_SHARED: dict[str, tuple[Reader, ...]] = {
    "pyproject.toml": (_pyproject_words, pyproject_settings),
    "Cargo.toml": (_cargo,),
    "setup.cfg": (_codespell,),
    "package.json": (_package,),
}
# In these folders, a file speaks for the folder above.
TUCKED_AWAY = (".vscode", ".config")


def readers_of(name: str, folder_name: str = "") -> tuple[Reader, ...]:
    if match := _DEDICATED_NAME.fullmatch(name):
        return (list(_DEDICATED.values())[match.groups().index(name)],)
    return (_vscode,) if (folder_name, name) == (".vscode", "settings.json") else _SHARED.get(name, ())


def is_dedicated(name: str) -> bool:
    return bool(_DEDICATED_NAME.fullmatch(name))


def _typos_words(table: object) -> list[str]:
    """typos accepts a word by making it its own correction."""
    sections = [at(table, "default"), *_members(at(table, "type"))]
    lists = [at(section, key) for section in sections for key in ("extend-words", "extend-identifiers")]
    pairs = [pair for one in lists if isinstance(one, dict) for pair in one.items()]
    return [word for word, fix in pairs if word.lower() == str(fix).lower()]


def _codespell_words(source: Source, path: Path, table: object) -> list[str]:
    words, names = (
        [item.strip() for text in _strings(at(table, key)) for item in re.split(r"[,\n]", text) if item.strip()]
        for key in ("ignore-words-list", "ignore-words")
    )
    return words + [word for named in source.usable(path.parent, names) for word in source.entries(named)]


def _cspell_words(source: Source, folder: Path, table: object) -> Values:
    project = folder.parent if folder.name in TUCKED_AWAY else folder

    def usable(names: Iterable[str]) -> Iterator[Path]:
        return source.usable(folder, [_CSPELL_PROJECT.sub(lambda _: str(project), name) for name in names])

    words = _strings(at(table, "words")) + _strings(at(table, "userWords"))
    ignored = _strings(at(table, "ignoreWords"))
    for definition in _items(at(table, "dictionaryDefinitions")):
        name = "/".join(_strings([at(definition, "path"), at(definition, "file")]))
        is_plain = name and not re.search(r"\.gz$|\.b?trie$", name)
        texts = [source.list_text(path) for path in usable([name] if is_plain else [])]
        if at(definition, "type") in ("C", "W"):
            texts = [word for text in texts for word in re.sub("#.*", "", text).split()]
        is_offered = at(definition, "noSuggest") not in (True, "true")
        (words if is_offered else ignored).extend(texts + _strings(at(definition, "words")))
        ignored += _strings(at(definition, "ignoreWords"))
    for section in _items(at(table, "overrides")) + _items(at(table, "languageSettings")):
        ignored += _strings(at(section, "words")) + _strings(at(section, "ignoreWords"))
    words, ignored = (entries_in(_CSPELL_SIGNS.sub("", "\n".join(lines))) for lines in (words, ignored))
    for path in usable(name for name in _strings(at(table, "import")) if Path(name).suffix in _CSPELL_PARSERS):
        imported = _cspell(source, path)
        words, ignored = words + imported["words"], ignored + imported["ignored"]
    return {"words": words, "ignored": ignored}


def _keys(table: object) -> list[str]:
    return list(table) if isinstance(table, dict) else []


def _members(table: object) -> list[Any]:
    return list(table.values()) if isinstance(table, dict) else []


def _items(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _strings(value: object) -> list[str]:
    return [item for item in _items(value) if isinstance(item, str)]
