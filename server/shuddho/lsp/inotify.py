"""Watch folders on Linux.

watchfiles would wake up several times a second, and would have to start again, holding the interpreter's lock, for
each new folder. Its recursive mode spends a watch on every folder of `node_modules`.
"""

import asyncio
import ctypes
import errno
import os
import struct
from collections.abc import Collection, Iterator
from pathlib import Path

from shuddho.lsp.watching import OnChange

_ATTRIB, _CLOSE_WRITE, _MOVED_FROM, _MOVED_TO, _CREATE, _DELETE = 0x4, 0x8, 0x40, 0x80, 0x100, 0x200
_MOVE_SELF, _OVERFLOW, _IGNORED = 0x800, 0x4000, 0x8000
_WANTED = _ATTRIB | _CLOSE_WRITE | _MOVED_FROM | _MOVED_TO | _CREATE | _DELETE | _MOVE_SELF
_EVENT = struct.Struct("iIII")  # watch, mask, cookie, and the length of the name that follows
_READ_BYTES = 16_384


class Inotify:
    def __init__(self, on_change: OnChange) -> None:
        self._libc = ctypes.CDLL(None, use_errno=True)
        self._file = _checked(self._libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC))
        self._watches: dict[Path, int] = {}
        self._paths: dict[int, set[Path]] = {}  # Links can give one folder several.
        asyncio.get_running_loop().add_reader(self._file, lambda: on_change(list(self._changes())))

    @property
    def paths(self) -> Collection[Path]:
        return self._watches

    def add(self, path: Path) -> None:
        watch = _checked(self._libc.inotify_add_watch(self._file, os.fsencode(path), _WANTED))
        if self._watches.get(path) != watch:
            self.discard(path)
            self._watches[path] = watch
            self._paths.setdefault(watch, set()).add(path)

    def discard(self, path: Path) -> None:
        if (watch := self._watches.pop(path, None)) is not None:
            self._paths[watch].remove(path)
            if not self._paths[watch]:
                del self._paths[watch]
                self._libc.inotify_rm_watch(self._file, watch)

    def _changes(self) -> Iterator[Path]:
        events, at = os.read(self._file, _READ_BYTES), 0
        while at < len(events):
            watch, mask, _, length = _EVENT.unpack_from(events, at)
            at += _EVENT.size + length
            name = os.fsdecode(events[at - length : at].rstrip(b"\0"))
            paths = list(self._watches if mask & _OVERFLOW else self._paths.get(watch, ()))
            yield from (path / name for path in paths)
            if mask & _IGNORED:
                for path in paths:
                    self.discard(path)


def _checked(result: int) -> int:
    if result >= 0:
        return result
    code = ctypes.get_errno()
    is_limit = code in (errno.ENOSPC, errno.EMFILE)
    raise OSError(code, "a limit in /proc/sys/fs/inotify is reached" if is_limit else os.strerror(code))
