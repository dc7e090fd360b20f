"""Starts the folder of a language that has no rule files, from its text."""

import json
import unicodedata
from collections import Counter
from itertools import groupby
from pathlib import Path

from spell_engine.errors import ShuddhoError
from spell_engine.words.language import Language

_LEAST_OWN = 0.25  # of the text's letters


def open_language(folder: Path, sample: str) -> Language:
    rules = folder / "language.toml"
    if folder.is_file():
        raise ShuddhoError(f"{folder} is a file: name a folder for the language, and give text with --text")
    if not rules.exists():
        letters = _letters_of_script(_main_script(sample))
        folder.mkdir(parents=True, exist_ok=True)
        code = json.dumps(folder.resolve().name, ensure_ascii=False)
        rules.write_text(
            f"# docs/languages.md lists the other keys.\n\ncode = {code}\nletters = '{letters}'\n", encoding="utf-8"
        )
    language = Language(folder)
    if sum(map(len, language.word.findall(sample))) < _LEAST_OWN * sum(map(str.isalpha, sample)):
        raise ShuddhoError(f"the text is mostly not in the letters that {rules} names: change or delete that file")
    return language


def _script(letter: str) -> str:
    """The first word of a letter's Unicode name, as LATIN or TAMIL."""
    return unicodedata.name(letter, "").partition(" ")[0] if unicodedata.category(letter)[0] in "LM" else ""


def _main_script(sample: str) -> str:
    scripts: Counter[str] = Counter()
    for letter, count in Counter(sample).items():
        scripts[_script(letter)] += count
    del scripts[""]
    if not scripts:
        raise ShuddhoError("the text holds no letters")
    return scripts.most_common(1)[0][0]


def _letters_of_script(script: str) -> str:
    """As the inside of a character class. The whole script, so that no word is cut at a letter that the text lacks."""
    points = [point for point in range(0x20000) if _script(chr(point)) == script or 0x300 <= point < 0x370]
    runs = ([point for _, point in run] for _, run in groupby(enumerate(points), lambda pair: pair[1] - pair[0]))
    return "".join(
        "-".join(f"\\u{point:04x}" if point <= 0xFFFF else f"\\U{point:08x}" for point in sorted({run[0], run[-1]}))
        for run in runs
    )
