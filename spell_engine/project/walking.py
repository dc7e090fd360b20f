"""Find the files to check, as git sees the tree. Links are not followed, so there are no loops."""

import os
import stat
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

import rignore

from spell_engine.errors import FileError, OnTrouble
from spell_engine.project.skipping import is_credits, is_foreign_folder
from spell_engine.prose.kinds import known_kind_id

_LONGEST_SHEBANG = 200

IsExcluded = Callable[[Path, bool], bool]


def files_in(folder: Path, top: Path, is_excluded: IsExcluded, on_trouble: OnTrouble) -> Iterator[Path]:
    return (path for path, is_folder in entries_in(folder, top, {folder}, is_excluded, on_trouble) if not is_folder)


def entries_in(
    folder: Path, top: Path, wanted: Collection[Path], is_excluded: IsExcluded, on_trouble: OnTrouble
) -> Iterator[tuple[Path, bool]]:
    """By the ignore files from `top` down, unless those would hide the folder itself. True marks a folder."""
    is_reached = top == folder or any(path == folder for path, _ in _entries(top, {folder}, is_excluded, on_trouble))
    entries = _entries(top if is_reached else folder, wanted, is_excluded, on_trouble)
    return (entry for entry in entries if not entry[1] or entry[0].is_relative_to(folder))


def walk(top: Path, wanted: Collection[Path], is_excluded: IsExcluded, on_trouble: OnTrouble) -> Iterator[Path]:
    """The files at or below the `wanted` paths that a walk from `top` reaches."""
    return (path for path, is_folder in _entries(top, wanted, is_excluded, on_trouble) if not is_folder)


def _entries(
    top: Path, wanted: Collection[Path], is_excluded: IsExcluded, on_trouble: OnTrouble
) -> Iterator[tuple[Path, bool]]:
    # By their names, since a Path is slow to hash and to take the parent of.
    targets, on_the_way = set(map(str, wanted)), {str(folder) for path in wanted for folder in path.parents}
    inside = {str(top).rstrip(os.sep)} if top in wanted else set()
    folders = {str(top)}

    def is_passed_over(path: Path) -> bool:
        name = str(path)
        is_wanted = name.rpartition(os.sep)[0] in inside or name in targets
        if not is_wanted and name not in on_the_way:
            return True
        try:
            mode = os.lstat(name).st_mode
        except OSError:
            return True
        if not stat.S_ISDIR(mode):
            return not (is_wanted and stat.S_ISREG(mode) and _may_hold_prose(path, mode)) or is_excluded(path, False)
        folders.add(name)
        if is_wanted:
            inside.add(name)
        return is_foreign_folder(path) or is_excluded(path, True)

    walker = rignore.walk(
        top, ignore_hidden=False, read_parents_ignores=False, require_git=False, should_exclude_entry=is_passed_over
    )
    while True:
        try:
            path = next(walker, None)
        except OSError as error:
            on_trouble(FileError(top, str(error)))
            continue
        if path is None:
            return
        yield path, str(path) in folders


def _may_hold_prose(path: Path, mode: int) -> bool:
    if known_kind_id(str(path)):
        return not is_credits(path.name)
    if path.suffix or not mode & stat.S_IXUSR:
        return False
    try:
        with path.open(encoding="utf-8", errors="replace") as script:
            return bool(known_kind_id(path.name, script.readline(_LONGEST_SHEBANG)))
    except OSError:
        return False
