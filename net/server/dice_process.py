"""Dice physics in a warm child process, where a busy window cannot slow it down.

The child is a plain subprocess on two pipes: it needs no socket, and never imports the main module.
"""

import contextlib
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import IO

import msgspec

from engine.throwing.placing import place_without_physics
from engine.throwing.throw import ThrowRequest, Tumble

log = logging.getLogger(__name__)

CHILD_COMMAND = (sys.executable, "-P", "-m", "net.server.dice_worker")
_START_SECONDS = 30.0
_THROW_SECONDS = 3.0
_MOST_FAILURES = 3
"""After this many in a row the child is not started again."""
_LONGEST_MESSAGE = 1 << 22
_CHILD_FAULTS = (OSError, EOFError, ValueError, msgspec.DecodeError)


def write_message(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(4, "big") + message)
    pipe.flush()


def read_message(pipe: IO[bytes]) -> bytes:
    prefix = pipe.read(4)
    length = int.from_bytes(prefix, "big")
    if len(prefix) < 4 or length > _LONGEST_MESSAGE or len(message := pipe.read(length)) < length:
        raise EOFError("the pipe closed, or carried something that is not a message")
    return message


class DiceProcess:
    """Performs throws one at a time, in order. A throw that the child fails gets the last resort."""

    def __init__(self, command: Sequence[str] = CHILD_COMMAND, patience: float = _THROW_SECONDS) -> None:
        self._command = command
        self._patience = patience
        self._child: _Child | None = None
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
                tumble = child.throw(request, self._patience)
            except _CHILD_FAULTS as fault:
                self._fail(fault)
                with contextlib.suppress(RuntimeError):  # The worker has been shut down.
                    self._worker.submit(self._warm)
            else:
                self._failures = 0
                return tumble
        return place_without_physics(request) if self._closed else _last_resort(request)

    def _warm(self) -> "_Child | None":
        if self._child and self._child.process.poll() is None:
            return self._child
        self._discard()
        try:
            with self._lock:
                if self._closed or self._failures >= _MOST_FAILURES:
                    return None
                self._child = _Child(self._command)
            self._child.wait_until_ready()
        except _CHILD_FAULTS as fault:
            self._fail(fault)
        return self._child

    def _fail(self, fault: Exception) -> None:
        if not self._closed:
            log.warning("The dice process failed: %s", fault)
        self._failures += 1
        self._discard()

    def _discard(self) -> None:
        child, self._child = self._child, None
        if child:
            child.end()


class _Child:
    def __init__(self, command: Sequence[str]) -> None:
        # Its own session, or no console on Windows, keeps the terminal's Ctrl-C away from it.
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=_child_environment(),
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self.process.stdin and self.process.stdout
        self._requests, self._answers = self.process.stdin, self.process.stdout

    def wait_until_ready(self) -> None:
        with self._killed_after(_START_SECONDS):
            read_message(self._answers)

    def throw(self, request: ThrowRequest, patience: float) -> Tumble:
        with self._killed_after(patience):
            write_message(self._requests, msgspec.msgpack.encode(request))
            return msgspec.msgpack.decode(read_message(self._answers), type=Tumble)

    def end(self) -> None:
        self.process.kill()
        self.process.wait()
        for pipe in (self._requests, self._answers):
            with contextlib.suppress(OSError):
                pipe.close()

    @contextlib.contextmanager
    def _killed_after(self, seconds: float) -> Iterator[None]:
        """Pipes have no timeout on Windows, but killing the child ends a read on any system."""
        watchdog = threading.Timer(seconds, self.process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            yield
        finally:
            watchdog.cancel()


def _child_environment() -> dict[str, str]:
    ours = str(Path(__file__).resolve().parent.parent)
    search_path = os.pathsep.join(filter(None, [ours, os.environ.get("PYTHONPATH")]))
    # Otherwise numpy starts a thread with its own buffers for every core, and Rapier hands each tiny step
    # from thread to thread, which doubles its cost.
    one_thread = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "RAYON_NUM_THREADS"), "1")
    return {**os.environ, **one_thread, "PYTHONPATH": search_path}


def _last_resort(request: ThrowRequest) -> Tumble:
    try:
        # Imported late, so that a host whose child is well never loads numpy.
        from engine.throwing.scripted import throw_by_script

        return throw_by_script(request)
    except Exception:
        log.exception("The scripted tumble failed")
        return place_without_physics(request)
