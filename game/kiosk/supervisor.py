"""Keeps a kiosk window alive, by way of its standard input and output.

A child waits for one line of settings, opens its window, and writes BEAT from its main loop. It ends when its
input does, so it cannot outlive the supervisor. A spare is kept loaded, so that the desktop is hardly seen.
"""

import contextlib
import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from game.signals import on_stop_request

log = logging.getLogger(__name__)

CHILD_COMMAND = (sys.executable, "-P", "-m", "game.kiosk.window_process")
BEAT = b"beat\n"
LEAVE = b"leave\n"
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


class _Child:
    def __init__(self, command: Sequence[str]) -> None:
        ours = str(Path(__file__).resolve().parents[2])
        search_path = os.pathsep.join(filter(None, [ours, os.environ.get("PYTHONPATH")]))
        # Its own session keeps the terminal's Ctrl-C for the supervisor, which then ends it in good order.
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": search_path, "PYGAME_HIDE_SUPPORT_PROMPT": "1"},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self.process.stdin and self.process.stdout
        self._input, self._output = self.process.stdin, self.process.stdout
        self.beats = 0
        self.leaving = False
        self.failure = ""
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def begin(self, settings: bytes) -> None:
        with contextlib.suppress(OSError):  # It has died, which the watch will find.
            self._input.write(settings + b"\n")
            self._input.flush()

    def finish_listening(self) -> None:
        self._listener.join(0.5)

    def end(self, grace: float) -> None:
        with contextlib.suppress(OSError):
            self._input.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(grace)
        self.process.kill()
        self.process.wait()

    def _listen(self) -> None:
        with self._output:
            for line in self._output:
                self.beats += line == BEAT
                self.leaving |= line == LEAVE
                if line.startswith(FAILED):
                    self.failure = line.removeprefix(FAILED).decode(errors="replace").strip()
