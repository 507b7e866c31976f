"""Keeps a kiosk window alive, by way of its standard input and output.

A child waits for its settings, opens its window, and sends BEAT from its main loop. It ends when its
input does, so it cannot outlive the supervisor. A spare is kept loaded, so that the desktop is hardly seen.
"""

import contextlib
import logging
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass

from game.signals import on_stop_request
from net.transport.child_process import ChildProcess

log = logging.getLogger(__name__)

CHILD_COMMAND = (sys.executable, "-P", "-m", "game.kiosk.window_process")
BEAT = b"beat"
LEAVE = b"leave"
FAILED = b"failed "
_TICK = 0.05


class CannotStart(Exception):
    """The first window never opened, so trying again is no use."""


@dataclass(frozen=True)
class Patience:
    """In seconds."""

    start: float = 60
    hang: float = 2.5
    stop: float = 2
    healthy: float = 20
    """A window that lasted this long is replaced at once."""
    pauses: tuple[float, ...] = (0, 0.5, 1, 2, 3)
    """The least time from one start to the next, in a run of restarts. The last is repeated."""


class Supervisor:
    """Runs the window, and restarts it when it crashes or hangs."""

    def __init__(
        self, settings: bytes, command: Sequence[str] = CHILD_COMMAND, patience: Patience | None = None
    ) -> None:
        self._settings = settings
        self._command = command
        self._patience = patience or Patience()
        self._stopping = False
        self._spare: _Child | None = None
        self.restarts = 0

    def stop(self) -> None:
        self._stopping = True

    def run_until_signalled(self) -> None:
        with on_stop_request(self.stop):
            self.run()

    def run(self) -> None:
        short_lives, pauses = 0, self._patience.pauses
        try:
            while not self._stopping:
                began = time.monotonic()
                if fault := self._run_one():
                    log.warning("The kiosk %s, and is being restarted.", fault)
                    self.restarts += 1
                    short_lives *= time.monotonic() - began < self._patience.healthy
                    self._wait_until(began + pauses[min(short_lives, len(pauses) - 1)])
                    short_lives += 1
        finally:
            if self._spare:
                self._spare.end(0)

    def _run_one(self) -> str | None:
        """What went wrong with the window, unless it was meant to close."""
        spare, self._spare = self._spare, None
        child = spare or self._spawn()
        fault: str | None = "could not be started"
        if child:
            try:
                child.begin(self._settings)
                fault = self._watch(child)
            finally:
                child.end(0 if fault else self._patience.stop)
        if fault and not self.restarts and not (child and child.beats):
            raise CannotStart((child and child.failure) or f"The kiosk {fault} before its window opened.")
        return fault

    def _watch(self, child: "_Child") -> str | None:
        # Silence is counted in ticks and not by the clock, so that a machine's sleep is not taken for a hang.
        heard, silence = 0, 0.0
        while not self._stopping:
            gone = child.process.poll() is not None
            if gone:
                child.finish_listening()
            if child.leaving:
                self.stop()
            elif gone:
                return f"ended with status {child.process.returncode}"
            elif child.beats != heard:
                heard, silence = child.beats, 0
                self._spare = self._spare or self._spawn()
            elif silence >= (self._patience.hang if heard else self._patience.start):
                return "stopped answering"
            time.sleep(_TICK)
            silence += _TICK
        return None

    def _spawn(self) -> "_Child | None":
        try:
            return _Child(self._command)
        except OSError as error:
            log.warning("No process could be started: %s", error)
            return None

    def _wait_until(self, until: float) -> None:
        while not self._stopping and time.monotonic() < until:
            time.sleep(_TICK)


class _Child(ChildProcess):
    """A window's process, with a thread that notes what it sends."""

    def __init__(self, command: Sequence[str]) -> None:
        super().__init__(command, PYGAME_HIDE_SUPPORT_PROMPT="1")
        self.beats = 0
        self.leaving = False
        self.failure = ""
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def begin(self, settings: bytes) -> None:
        with contextlib.suppress(OSError):  # It has died, which the watch will find.
            self.send(settings)

    def finish_listening(self) -> None:
        self._listener.join(0.5)

    def _listen(self) -> None:
        with contextlib.suppress(EOFError, ValueError):  # The pipe has closed, at either end.
            while message := self.receive():
                self.beats += message == BEAT
                self.leaving |= message == LEAVE
                if message.startswith(FAILED):
                    self.failure = message.removeprefix(FAILED).decode(errors="replace")
