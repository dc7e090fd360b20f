"""Tagged text: a `word<TAB>tag` line for each token, and a blank line between sentences."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from spell_engine.errors import ShuddhoError
from spell_engine.tagger.rules import TaggingRules
from spell_engine.training.files import lines, numbered_lines

Sentence = list[tuple[str, str]]

_HEADERS = {(word, tag) for word in ("word", "token") for tag in ("tag", "pos")}
# As a spreadsheet saves a cell. A lone quotation mark is a token.
_QUOTED = re.compile(r'"((?:[^"]|"")++)"')
_TAG = re.compile(r"[A-Z][A-Z_$-]*")


def read_tagged(path: Path, rules: TaggingRules) -> list[Sentence]:
    return tagged_sentences(numbered_lines(path), str(path), rules)


def tagged_sentences(numbered: Iterable[tuple[int, str]], name: str, rules: TaggingRules) -> list[Sentence]:
    """A tag is empty where the written one stands for none."""
    sentences: list[Sentence] = []
    last = -1
    for number, word, tag in _rows(numbered, name):
        if number > last + 1:
            sentences.append([])
        sentences[-1].append((word, rules.usual_tag(tag)))
        last = number
    if not any(tag for sentence in sentences for _, tag in sentence):
        raise ShuddhoError(f"{name} holds no tagged word")
    words = [word for sentence in sentences for word, _ in sentence]
    if 2 * sum(word in rules.meanings for word in words) > len(words):
        raise ShuddhoError(f"{name} has tags in its first column: put the word first, then a tab and the tag")
    return sentences


def is_tagged(path: Path) -> bool:
    """Whether its second column holds tags, and not the right spellings of the first."""
    rows = [cells for line in islice(lines(path), 200) if len(cells := _cells(line)) > 1]
    # A right spelling is in the script of the wrong one, and seldom in capitals.
    tags = [tag for word, tag, *_ in rows if _TAG.fullmatch(tag if word.isascii() else tag.upper()) and tag.isascii()]
    # Nor is it a bare sign, like the "?" of a word that has no tag.
    signs = [tag for word, tag, *_ in rows if not any(map(str.isalnum, tag)) and any(map(str.isalpha, word))]
    return 2 * (len(tags) + len(signs)) > len(rows)


def _rows(numbered: Iterable[tuple[int, str]], name: str) -> Iterator[tuple[int, str, str]]:
    is_first = True
    for number, line in numbered:
        cells = _cells(line)
        if not cells:
            continue
        if len(cells) != 2 or not cells[0] or len(cells[1].split()) != 1:
            raise ShuddhoError(f"{name}:{number}: expected a word, a tab and a tag")
        word, tag = cells
        if not (is_first and (word.lower(), tag.lower()) in _HEADERS):
            yield number, word, tag
        is_first = False


def _cells(line: str) -> list[str]:
    cells = [cell.strip().strip("\ufeff") for cell in line.split("\t")]
    cells = [quoted[1].replace('""', '"') if (quoted := _QUOTED.fullmatch(cell)) else cell for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells
