"""Check many files on all cores, with a progress bar on a terminal."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path

from shuddho import Checker, ShuddhoError
from shuddho.cli.terminal import Troubles
from spell_engine.project.checking import Checkers, Job, Result, batches
from spell_engine.project.models import MaskedCheckers

_MOST_WORKERS = 16  # Each takes some 100 MB.
_BATCHES_PER_WORKER = 2  # fewer would not repay its start
_MODEL_BATCH_BYTES = 5000  # a few seconds' work, so that the progress bar moves

_Outcome = tuple[list[Result], list[str]]
_checkers: Checkers | None = None  # A forked worker inherits these, and a spawned one makes its own.


def results(
    jobs: dict[str, Job], checkers: Checkers, packs: Sequence[Path], troubles: Troubles
) -> Iterator[tuple[str, Result]]:
    """Each with its name, in the order of the jobs. A file that cannot be checked goes to `troubles` instead."""
    for name, result in zip(jobs, _results(jobs.values(), checkers, packs, troubles), strict=True):
        if result.trouble:
            troubles.note_file(name, result.trouble)
        else:
            yield name, result


def _results(jobs: Collection[Job], checkers: Checkers, packs: Sequence[Path], troubles: Troubles) -> Iterator[Result]:
    global _checkers
    if any(job.settings.model for job in jobs):
        # A model is too large to load in each worker, and keeps all cores busy by itself.
        _checkers, workers = MaskedCheckers(checkers.base, troubles.note), 1
        work = list(batches(jobs, _MODEL_BATCH_BYTES))
    else:
        _checkers, work = checkers, list(batches(jobs))
        workers = min(_cores(), _MOST_WORKERS, len(work) // _BATCHES_PER_WORKER)
    outcomes = _in_parallel(work, workers, packs) if workers > 1 else map(_check, work)
    for some, pack_troubles in _with_progress(outcomes, sum(map(len, work))) if len(work) > 1 else outcomes:
        for message in pack_troubles:
            troubles.note(message)
        yield from some


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _in_parallel(work: list[list[Job]], workers: int, packs: Sequence[Path]) -> Iterator[_Outcome]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    sys.stdout.flush()
    pool = ProcessPoolExecutor(
        workers, get_context("fork" if sys.platform == "linux" else "spawn"), _start_worker, (packs,)
    )
    waiting: deque[Future[_Outcome]] = deque()
    try:
        for batch in work:
            waiting.append(pool.submit(_check, batch))
            # Results wait for their turn, so only so many are let run ahead of a slow file.
            if len(waiting) > 16 * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenProcessPool as error:
        raise ShuddhoError("a worker process was killed, perhaps for want of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(packs: Sequence[Path]) -> None:
    global _checkers
    _checkers = _checkers or Checkers(Checker(packs))
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A parent that is killed cannot stop its workers."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _check(batch: list[Job]) -> _Outcome:
    assert _checkers
    troubles: list[str] = []
    found = _checkers.results(batch, lambda error: troubles.append(str(error)))
    # A file with no findings need not travel back.
    return [one if one.findings or one.job.text is not None else one._replace(text="") for one in found], troubles


def _with_progress(outcomes: Iterable[_Outcome], files: int) -> Iterator[_Outcome]:
    if not sys.stderr.isatty():
        yield from outcomes
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its thread would be in the way of a fork.
    with tqdm(total=files, unit="file", leave=False) as bar:
        for outcome in outcomes:
            bar.clear()
            yield outcome
            sys.stdout.flush()
            bar.update(len(outcome[0]))
            bar.refresh()
