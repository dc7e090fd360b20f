"""Learning of another process's end without polling, on Linux."""

import ctypes
import os

_PIDFD_OPEN = 434  # The Pythons of conda and others are built without `os.pidfd_open`.


def end_of_process(process_id: int) -> int:
    """A file descriptor that becomes readable when the process ends."""
    descriptor: int = ctypes.CDLL(None, use_errno=True).syscall(_PIDFD_OPEN, process_id, 0)
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return descriptor
