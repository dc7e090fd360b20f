"""Apply fixes to a text, and to the file that it came from."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from spell_engine.errors import FileError
from spell_engine.findings import Finding, Trait
from spell_engine.project.files import CHANGED, read_text, write_text

Fix = tuple[Finding, str]

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_CONTEXT = 3


class Fixed(NamedTuple):
    """A part of a text, before and after its fixes."""

    old: str
    fixes: list[Fix]
    new: str


def sure_fixes(findings: Iterable[Finding]) -> list[Fix]:
    return [(finding, finding.suggestions[0].text) for finding in findings if finding.is_sure]


def corrections(findings: Iterable[Finding]) -> list[Fix]:
    """Those that make the best reading of a scan."""
    return [(finding, finding.suggestions[0].text) for finding in findings if Trait.CORRECTION in finding.traits]


def fixed(text: str, fixes: Iterable[Fix]) -> str:
    """The fixes are in order, and do not overlap."""
    pieces: list[str] = []
    end = 0
    for finding, replacement in fixes:
        pieces += (text[end : finding.start], replacement)
        end = finding.end
    return "".join([*pieces, text[end:]])


def patch(name: str, old: str, new: str) -> str:
    """A unified diff that `git apply` and `patch -p1` take. No fix adds or removes a line, so the lines pair up."""
    pairs = list(zip(_LINE.findall(old), _LINE.findall(new), strict=True))
    hunks: list[list[int]] = []
    for number in (number for number, (before, after) in enumerate(pairs) if before != after):
        if not hunks or number - _CONTEXT > hunks[-1][1]:
            hunks.append([max(0, number - _CONTEXT), 0])
        hunks[-1][1] = min(len(pairs), number + _CONTEXT + 1)
    lines = [f"--- {_quoted(f'a/{name}')}\n", f"+++ {_quoted(f'b/{name}')}\n"] if hunks else []
    for start, end in hunks:
        lines.append(f"@@ -{start + 1},{end - start} +{start + 1},{end - start} @@\n")
        for before, after in pairs[start:end]:
            lines += [f" {before}"] if before == after else [f"-{before}", f"+{after}"]
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False) if re.search(r'[\s"\\]', name) else name


def rewrite(path: Path, old: str, new: str) -> None:
    if read_text(path) != old:
        raise FileError(path, CHANGED)
    write_text(path, new)
