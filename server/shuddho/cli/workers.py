"""Answer questions on all cores, in the order in which they were asked.

Each worker has a pipe of its own. The standard pools share one, and wait for ever if a worker is killed in mid-answer.
"""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from shuddho import ShuddhoError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

MOST_WORKERS = 16  # Each takes some 100 MB.
_IN_HAND = 2  # questions, so that a worker has its next while the parent is busy; fewer would not repay its start
_AHEAD = 16  # Answers wait for their turn, so each worker is let run only so far ahead of a slow one.


class Answerer[Question, Answer](Protocol):
    def prepare(self) -> object:
        """Loads what every worker needs, so that forked ones share it."""

    def answer(self, question: Question) -> Answer: ...


class _Worker(NamedTuple):
    process: BaseProcess
    pipe: Connection
    numbers: deque[int]
    """Of the questions that it has in hand."""


def cores() -> int:
    return os.process_cpu_count() or 1


class Workers[Question, Answer]:
    """They start only once enough questions wait for two of them. Until then, this process does the answering."""

    def __init__(self, answerer: Answerer[Question, Answer], most: int) -> None:
        self._answerer, self._most = answerer, min(most, MOST_WORKERS)
        self._workers: list[_Worker] = []
        self._unasked: deque[tuple[int, Question]] = deque()
        self._answers: dict[int, Answer | None] = {}

    def answers(self, questions: Iterable[Question | None]) -> Generator[Answer | None]:
        """None answers None."""
        asked = given = 0
        try:
            for question in questions:
                if question is None:
                    self._answers[asked] = None
                else:
                    self._unasked.append((asked, question))
                asked += 1
                self._start_more()
                self._exchange(seconds=0)
                while given in self._answers or asked - given > _AHEAD * self._most:
                    yield self._answer(given)
                    given += 1
            yield from map(self._answer, range(given, asked))
        finally:
            # A worker holds nothing that must be saved.
            for worker in self._workers:
                worker.process.kill()
            for worker in self._workers:
                worker.process.join()

    def _answer(self, number: int) -> Answer | None:
        if not self._workers and number not in self._answers:
            return self._answerer.answer(self._unasked.popleft()[1])
        while number not in self._answers:
            self._exchange(seconds=None)
        return self._answers.pop(number)

    def _start_more(self) -> None:
        wanted = min(self._most, len(self._workers) + len(self._unasked) // _IN_HAND)
        while wanted > max(1, len(self._workers)):
            from multiprocessing import get_context

            self._answerer.prepare()
            context: Any = get_context("fork" if sys.platform == "linux" else "spawn")
            ours, theirs = context.Pipe()
            arguments = (theirs, self._answerer.answer, gc.get_threshold())
            process = context.Process(target=_serve, args=arguments, daemon=True)
            process.start()
            theirs.close()
            self._workers.append(_Worker(process, ours, deque()))

    def _exchange(self, seconds: float | None) -> None:
        if not self._workers:
            return
        from multiprocessing.connection import wait

        try:
            ready = wait([worker.pipe for worker in self._workers], seconds)
            for worker in self._workers:
                if worker.pipe in ready:
                    answer = worker.pipe.recv()
                    self._answers[worker.numbers.popleft()] = answer
            while self._unasked and len((worker := min(self._workers, key=_load)).numbers) < _IN_HAND:
                number, question = self._unasked.popleft()
                worker.pipe.send(question)
                worker.numbers.append(number)
        except (EOFError, OSError) as error:
            raise ShuddhoError("a worker process was killed, perhaps for want of memory") from error


def _load(worker: _Worker) -> int:
    return len(worker.numbers)


def _serve(pipe: Connection, answer: Callable[[Any], object], collector: tuple[int, int, int]) -> None:
    gc.set_threshold(*collector)
    # Ctrl-C reaches every process of the terminal, and the parent says what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # Questions are read as they come, or the parent could wait to send one while this waits to send an answer.
    questions: SimpleQueue[object] = SimpleQueue()
    threading.Thread(target=_receive, args=(pipe, questions), daemon=True).start()
    with suppress(ConnectionError):
        while True:
            pipe.send(answer(questions.get()))


def _receive(pipe: Connection, questions: SimpleQueue[object]) -> None:
    try:
        while True:
            questions.put(pipe.recv())
    finally:
        os._exit(1)


def _exit_with_parent() -> None:
    """A parent that is killed cannot stop its workers."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
