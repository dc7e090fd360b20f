"""Lists with an entry on each line: reading any checker's, and changing our own."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Callable, Iterable
from pathlib import Path

from spell_engine.errors import FileError, ShuddhoError
from spell_engine.project.files import BOM, is_inside, locked, read_text, write_text
from spell_engine.prose.scan import LINE_BREAK

PROJECT_WORDS = "shuddho-words.txt"
LONGEST_ENTRY = 200

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
# Hunspell's count and Aspell's header; what cspell, Hunspell and Vim forbid.
_NO_ENTRY = re.compile(r"\d+$|personal_ws-|!|\*[^*]*$|.*/[=?]*[!?]")
_FLAGS = re.compile(r"(?<=\S)/\S*(?:\t.*)?$|\t.*")
_LOCK_SECONDS = 10


def user_folder() -> Path:
    from platformdirs import user_config_path

    return user_config_path("shuddho", appauthor=False, roaming=True)


def user_words() -> Path:
    return user_folder() / "words.txt"


def project_words(root: Path) -> Path:
    path = root / PROJECT_WORDS
    if not is_inside(path, root):
        raise FileError(path, "it is a link that leaves the project")
    return path


def entries_in(text: str) -> list[str]:
    return list(filter(None, map(_entry, LINE_BREAK.split(text.removeprefix(BOM)))))


def add_entries(path: Path, entries: Iterable[str]) -> list[str]:
    """Returns those that were not there yet. A sorted list stays sorted, and every other line stays as it is."""
    wanted = list(dict.fromkeys(map(_checked, entries)))
    added: list[str] = []

    def add(lines: list[str], line_end: str) -> list[str]:
        present = list(map(_entry, lines))
        known = set(present)
        added.extend(entry for entry in wanted if entry not in known)
        first = next((at for at, entry in enumerate(present) if entry), len(lines))
        keys = [entry.casefold() for entry in present[first:]]
        is_sorted = keys == sorted(keys)
        if added and lines and not LINE_BREAK.search(lines[-1]):
            lines[-1] += line_end
        for entry in added:
            at = bisect(keys, entry.casefold()) if is_sorted else len(keys)
            keys.insert(at, entry.casefold())
            lines.insert(first + at, entry + line_end)
        return lines

    _change(path, add)
    return added


def remove_entries(path: Path, entries: Iterable[str]) -> list[str]:
    """Returns those that were not there. Letter case does not matter, as it does not in checking."""
    wanted = {_checked(entry).casefold(): entry for entry in entries}
    present: set[str] = set()

    def remove(lines: list[str], _line_end: str) -> list[str]:
        present.update(_entry(line).casefold() for line in lines)
        return [line for line in lines if _entry(line).casefold() not in wanted]

    if path.exists():
        _change(path, remove)
    return [entry for key, entry in wanted.items() if key not in present]


def _entry(line: str) -> str:
    entry = line.partition("#")[0].strip()
    if _NO_ENTRY.match(entry):
        return ""
    # cspell marks the parts of compounds with these signs.
    return unicodedata.normalize("NFC", " ".join(_FLAGS.sub("", entry).strip("*+~").split()))


def _checked(text: str) -> str:
    entry = unicodedata.normalize("NFC", text.strip())
    is_plain = not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in entry)
    if "#" in entry:
        raise ShuddhoError(f"“{text[:60]}” cannot be added: in a word list, # starts a comment")
    if len(entry) > LONGEST_ENTRY or not is_plain or _entry(entry) != entry or not any(map(str.isalpha, entry)):
        raise ShuddhoError(f"“{text[:60]}” is not a word or a short phrase")
    return entry


def _change(path: Path, change: Callable[[list[str], str], list[str]]) -> None:
    with locked(path, _LOCK_SECONDS):
        old = read_text(path) if path.exists() else ""
        line_end = LINE_BREAK.search(old)
        lines = change(_LINE.findall(old.removeprefix(BOM)), line_end[0] if line_end else "\n")
        if (new := BOM * old.startswith(BOM) + "".join(lines)) != old:
            write_text(path, new)
