"""What every worker process does."""

import multiprocessing
import os
import threading


def exit_with_parent() -> None:
    """A parent that is killed cannot stop its workers."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
