"""What a URI stands for. Editors differ in what they escape, and in the case of a drive letter."""

import os
import re
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from spell_engine.project.files import absolute

Key = Path | str

_FILE = re.compile(r"file:(?://(?P<host>[^/]*))?(?P<path>/[^?#]*)", re.IGNORECASE)
_DRIVE = re.compile(r"^/([a-z]:)", re.IGNORECASE)
# Old revisions and logs, which nobody can mend.
_READ_ONLY_SCHEMES = ("git:", "gitlens:", "fugitive:", "diffview:", "review:", "pr:", "output:", "debug:")


@lru_cache(256)
def key_of(uri: str) -> Key:
    """The same for every spelling: a file's path, or else the URI itself, as for a cell's `file:///a.ipynb#1`."""
    if not (match := _FILE.fullmatch(uri)):
        return uri
    name = unquote(match["path"], errors="surrogateescape")
    name = _DRIVE.sub(lambda drive: "/" * (os.name != "nt") + drive[1].upper(), name)
    if match["host"] and match["host"] != "localhost":
        if os.name != "nt":
            return uri
        name = f"//{match['host']}{name}"
    try:
        return uri if b"\0" in os.fsencode(name) else absolute(name)
    except UnicodeEncodeError:
        return uri


def name_of(uri: str) -> str:
    return unquote(uri.partition("?")[0].rpartition("/")[2])


def is_read_only(key: Key) -> bool:
    return isinstance(key, str) and key.startswith(_READ_ONLY_SCHEMES)
