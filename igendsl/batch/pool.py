"""Worker processes on this machine, each with a pipe of its own.

The standard pools share one pipe for results, and hang if a worker is killed while writing to it.
Here that ends only its own pipe, and its chunk goes to a new worker.
"""

from __future__ import annotations

import multiprocessing
import pickle
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import wait
from typing import TYPE_CHECKING, Any, Generic

from igendsl.batch.tasks import Chunk, T, Task, packed, worker_lost
from igendsl.language.diagnostics import Position

if TYPE_CHECKING:
    from igendsl.domain import Domain

ATTEMPTS = 3
_ENDING = (signal.SIGINT, signal.SIGTERM)
_AHEAD = 4  # chunks for each worker that may be done while an earlier one is awaited


@dataclass(slots=True)
class _Job:
    number: int
    payload: bytes
    at: Position
    attempts: int = 0


def in_processes(domain: Domain, task: Task[T], chunks: Iterator[Chunk], jobs: int) -> Iterator[T]:
    """The task's result for each chunk, in order, from up to `jobs` processes."""
    queue = (_Job(number, packed(chunk), chunk[0][1]) for number, chunk in enumerate(chunks))
    pool = _Pool(domain, task)
    done: dict[int, T] = {}
    awaited = 0
    try:
        job = next(queue, None)
        while job is not None or pool.busy or done:
            while job is not None and len(pool.busy) < jobs and len(done) < jobs * _AHEAD:
                pool.give(job)
                job = next(queue, None)
            if awaited in done:
                yield done.pop(awaited)
                awaited += 1
            else:
                done.update(pool.finished())
    finally:
        pool.close()


class _Pool(Generic[T]):
    """Workers start as they are needed, and hold one chunk at a time."""

    def __init__(self, domain: Domain, task: Task[T]) -> None:
        self.domain = domain
        self.task = task
        self.processes: dict[Any, Any] = {}  # by our end of each one's pipe
        self.busy: dict[Any, _Job] = {}

    def give(self, job: _Job) -> None:
        pipe = next((each for each in self.processes if each not in self.busy), None)
        pipe = pipe or self._start()
        self.busy[pipe] = job
        job.attempts += 1
        with suppress(OSError):  # a dead worker shows when its answer is read
            pipe.send_bytes(job.payload)

    def finished(self) -> Iterator[tuple[int, T]]:
        """Wait for some results. A dead worker's chunk is given out again."""
        pipe: Any
        for pipe in wait(list(self.busy)):
            job = self.busy.pop(pipe)
            try:
                result = pipe.recv()
            except (EOFError, OSError):
                self._stop(pipe)
                if job.attempts == ATTEMPTS:
                    raise worker_lost(job.at) from None
                self.give(job)
            else:
                yield job.number, result

    def close(self) -> None:
        for pipe in list(self.processes):
            self._stop(pipe)

    def _start(self) -> Any:
        # Forking is far quicker, but safe only where no other thread may be holding a lock.
        forks = sys.platform == "linux" and threading.active_count() == 1
        context: Any = multiprocessing.get_context("fork" if forks else "spawn")
        ours, theirs = context.Pipe()
        inherited = [ours, *self.processes] if forks else []
        arguments = (self.domain, self.task, theirs, inherited)
        process = context.Process(target=_work, args=arguments, daemon=True)
        with _signals_held():
            process.start()
            self.processes[ours] = process
        theirs.close()
        return ours

    def _stop(self, pipe: Any) -> None:
        process = self.processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()


@contextmanager
def _signals_held() -> Iterator[None]:
    """Put off Ctrl-C and a kill. A new worker inherits this, until it has its own handlers."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _ENDING)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(domain: Domain, task: Task[Any], pipe: Any, inherited: list[Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _ENDING)
    for each in inherited:  # so that the pipe ends if the parent is killed
        each.close()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(task(domain, pickle.loads(pipe.recv_bytes())))
