"""Dice physics in a warm child process, where a busy window cannot slow it down."""

import contextlib
import logging
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import msgspec

from engine.throwing.placing import place_without_physics
from engine.throwing.throw import ThrowRequest, Tumble
from net.transport.child_process import ChildProcess

log = logging.getLogger(__name__)

CHILD_COMMAND = (sys.executable, "-P", "-m", "net.server.dice_worker")
_START_SECONDS = 30.0
_THROW_SECONDS = 3.0
_QUICK_RESTARTS = 3
"""After this many failures in a row, the child rests before each new start, so that throws do not wait."""
_REST_SECONDS = 10.0
# Otherwise numpy starts a thread with its own buffers for every core.
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1")
_CHILD_FAULTS = (OSError, EOFError, ValueError, msgspec.DecodeError)


class DiceProcess:
    """Performs throws one at a time, in order. A throw that the child fails gets the last resort."""

    def __init__(
        self,
        command: Sequence[str] = CHILD_COMMAND,
        patience: float = _THROW_SECONDS,
        rest: float = _REST_SECONDS,
    ) -> None:
        self._rest = rest
        self._failed_at = 0.0
        self._command = command
        self._patience = patience
        self._child: ChildProcess | None = None
        self._failures = 0
        self._closed = False
        self._lock = threading.Lock()
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="throwing")
        self._worker.submit(self._warm)

    @property
    def pid(self) -> int | None:
        child = self._child
        return child.process.pid if child else None

    def submit(self, request: ThrowRequest) -> Future[Tumble]:
        with self._lock:
            if not self._closed:
                return self._worker.submit(self._throw, request)
        placed: Future[Tumble] = Future()
        placed.set_result(place_without_physics(request))
        return placed

    def close(self) -> None:
        """End the child at once. Throws that are still owed are placed without a track."""
        with self._lock:
            if self._closed:
                return
            self._closed = True
            child = self._child
            if child:
                child.process.kill()
                child.process.wait()
            self._worker.submit(self._discard)
            self._worker.shutdown(wait=False)

    def _throw(self, request: ThrowRequest) -> Tumble:
        child = self._warm()
        if child:
            try:
                tumble = msgspec.msgpack.decode(_answer_within(child, self._patience, request), type=Tumble)
            except _CHILD_FAULTS as fault:
                self._fail(fault)
                with contextlib.suppress(RuntimeError):  # The worker has been shut down.
                    self._worker.submit(self._warm)
            else:
                self._failures = 0
                return tumble
        return place_without_physics(request) if self._closed else _last_resort(request)

    def _warm(self) -> ChildProcess | None:
        if self._child and self._child.process.poll() is None:
            return self._child
        self._discard()
        try:
            with self._lock:
                resting = (
                    self._failures >= _QUICK_RESTARTS and time.monotonic() < self._failed_at + self._rest
                )
                if self._closed or resting:
                    return None
                self._child = ChildProcess(self._command, subprocess.DEVNULL, **_ONE_THREAD)
            _answer_within(self._child, _START_SECONDS)
        except _CHILD_FAULTS as fault:
            self._fail(fault)
        return self._child

    def _fail(self, fault: Exception) -> None:
        if not self._closed:
            log.warning("The dice process failed: %s", fault)
        self._failures, self._failed_at = self._failures + 1, time.monotonic()
        self._discard()

    def _discard(self) -> None:
        child, self._child = self._child, None
        if child:
            child.end()


def _answer_within(child: ChildProcess, seconds: float, request: ThrowRequest | None = None) -> bytes:
    """Pipes have no timeout on Windows, but killing the child ends a read on any system."""
    watchdog = threading.Timer(seconds, child.process.kill)
    watchdog.daemon = True
    watchdog.start()
    try:
        if request:
            child.send(msgspec.msgpack.encode(request))
        return child.receive()
    finally:
        watchdog.cancel()


def _last_resort(request: ThrowRequest) -> Tumble:
    try:
        # Imported late, so that a host whose child is well never loads numpy.
        from engine.throwing.scripted import throw_by_script

        return throw_by_script(request)
    except Exception:
        log.exception("The scripted tumble failed")
        return place_without_physics(request)
