"""The thread on which a peer runs. This one opens no socket; `tcp` has the one that does."""

import contextlib
import logging
import queue
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Self, TypeVar

from net.environment import Done, Environment, Job, Network, attempt

log = logging.getLogger(__name__)

TICK = 0.05
_T = TypeVar("_T")


class TableThread:
    """Runs posted jobs and a regular tick on one thread, and disk writes on a second.

    As a context manager it stops only if the block fails.
    """

    network: Network | None = None

    def __init__(self) -> None:
        self.tick: Job = lambda: None
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._disk_jobs: queue.SimpleQueue[tuple[Job, Done] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="table", daemon=True)
        # Beside a busy window the usual 5 ms would be added to every message.
        sys.setswitchinterval(min(sys.getswitchinterval(), 0.001))
        self._thread.start()
        threading.Thread(target=self._write, name="table disk", daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type | None, *_: object) -> None:
        if failure:
            self.stop()

    @property
    def env(self) -> Environment:
        return Environment(
            time.monotonic, self.post, lambda job, done: self._disk_jobs.put((job, done)), self.network
        )

    def post(self, job: Job) -> None:
        self._jobs.put(job)

    def call(self, function: Callable[[], _T]) -> _T:
        """Run a function on the thread and wait for its result."""
        outcome: Future[_T] = Future()

        def run() -> None:
            try:
                outcome.set_result(function())
            except Exception as fault:
                outcome.set_exception(fault)

        self.post(run)
        return outcome.result()

    def stop(self) -> None:
        self._disk_jobs.put(None)
        self._interrupt()
        self._thread.join(2)

    def _interrupt(self) -> None:
        self._jobs.put(None)

    def _run(self) -> None:
        due = time.monotonic()
        while True:
            with contextlib.suppress(queue.Empty):
                if (job := self._jobs.get(timeout=max(due - time.monotonic(), 0))) is None:
                    return
                guarded(job)
            if time.monotonic() >= due:
                due = time.monotonic() + TICK
                guarded(self.tick)

    def _write(self) -> None:
        while task := self._disk_jobs.get():
            self._write_one(*task)

    def _write_one(self, job: Job, done: Done) -> None:
        try:
            fault = attempt(job)
        except Exception as bug:
            log.exception("A write failed")
            fault = OSError(str(bug))
        self.post(lambda: done(fault))


def guarded(job: Job) -> None:
    try:
        job()
    except Exception:
        log.exception("The table's thread met a fault, and goes on")
