"""The staff's way out: a long press in a corner, a PIN, and the counts."""

import hmac
import logging
from collections.abc import Callable
from functools import partial
from itertools import count
from math import ceil
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import pygame

from game.kiosk.config import LONGEST_PIN
from game.library.reading import Document, FileProblem, write_toml
from game.widgets import Button, Column, Dialog, Event, Grow, Key, Node, Pointer, Row, Sized, Text
from net import folders

log = logging.getLogger(__name__)

VERSION = 1
_Count = Annotated[int, msgspec.Meta(ge=0)]


class Counts(msgspec.Struct, frozen=True):
    version: Annotated[int, msgspec.Meta(ge=1, le=VERSION)] = VERSION
    visits: _Count = 0
    finished_games: _Count = 0


class Tally:
    """A file that cannot be read or written never stops the kiosk: staff are told, and it counts on."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or folders.data() / "kiosk-counts.toml"
        self.counts = Counts()
        self.problem = ""
        self._may_write = True
        if self.path.exists():
            self._load()

    def add(self, what: Literal["visits", "finished_games"]) -> None:
        self.counts = msgspec.structs.replace(self.counts, **{what: getattr(self.counts, what) + 1})
        if self._may_write:
            try:
                write_toml(self.path, msgspec.to_builtins(self.counts))
            except FileProblem as problem:
                self._report(f"The counts are not being kept. {problem}")

    def _load(self) -> None:
        try:
            document = Document.open(self.path)
            version = document.get("version")
            if isinstance(version, int) and version > VERSION:
                self._may_write = False
                self._report(f"{self.path.name} is from a newer release, so these counts are not being kept.")
            else:
                self.counts = document.convert(Counts)
        except FileProblem as problem:
            self._set_aside(problem)

    def _set_aside(self, problem: FileProblem) -> None:
        names = (self.path.with_stem(f"{self.path.stem}-broken-{number}") for number in count(1))
        try:
            kept = self.path.rename(next(name for name in names if not name.exists()))
        except OSError:
            self._may_write = False
            self._report(f"The counts are not being kept. {problem}")
        else:
            self._report(f"Counting began afresh, and the old file is now {kept.name}. {problem}")

    def _report(self, problem: str) -> None:
        if problem != self.problem:
            log.warning("%s", problem)
        self.problem = problem


HOLD_SECONDS = 3
CORNER = 64
_KEY = "key"
_FREE_GUESSES = 3
_FIRST_WAIT = 5
_LONGEST_WAIT = 60


class Corner:
    """Notices a long press of the top left corner, or of F12."""

    def __init__(self) -> None:
        self._since: dict[int | str, float] = {}

    def handle(self, event: Event, corner: pygame.Rect, now: float) -> bool:
        """Whether the event is part of such a press."""
        if isinstance(event, Key) and event.key == pygame.K_F12:
            if not event.down:
                self._since.pop(_KEY, None)
            elif not event.repeat:
                self._since[_KEY] = now
            return True
        if not isinstance(event, Pointer):
            return False
        inside = corner.collidepoint(event.pos)
        if event.phase == "down" and inside:
            self._since[event.id] = now
        elif event.phase != "move" or not inside:
            self._since.pop(event.id, None)
        return event.id in self._since

    def was_held(self, now: float) -> bool:
        held = any(now - since >= HOLD_SECONDS for since in self._since.values())
        if held:
            self._since.clear()
        return held


class Lock:
    """After a few wrong guesses, each one more doubles the wait for the next."""

    def __init__(self, pin: str) -> None:
        self._pin = pin
        self._wrong = 0
        self._shut_until = 0.0

    def wait(self, now: float) -> int:
        return max(ceil(self._shut_until - now), 0)

    def opens(self, guess: str, now: float) -> bool:
        if self.wait(now):
            return False
        if self._pin and hmac.compare_digest(guess, self._pin):
            self._wrong = 0
            return True
        self._wrong += 1
        if self._wrong >= _FREE_GUESSES:
            doublings = min(self._wrong - _FREE_GUESSES, 8)
            self._shut_until = now + min(_FIRST_WAIT * 2**doublings, _LONGEST_WAIT)
        return False


class StaffDesk:
    """The PIN pad, and what lies behind it."""

    def __init__(
        self,
        lock: Lock,
        tally: Tally,
        clock: Callable[[], float],
        close: Callable[[], None],
        leave: Callable[[], None],
    ) -> None:
        self._lock, self._tally, self._clock, self._close, self._leave = lock, tally, clock, close, leave
        self._digits = ""
        self._refused = False
        self._admitted = False

    def dialog(self) -> Dialog:
        return self._counts() if self._admitted else self._pad()

    def _pad(self) -> Dialog:
        wait = self._lock.wait(self._clock())
        shut = f"Try again in {wait} s" if wait else None
        status = (
            shut or "•" * len(self._digits) or ("That is not the PIN" if self._refused else "Enter the PIN")
        )
        keys = [Button(digit, partial(self._press, digit), hotkey=digit) for digit in "1234567890"]
        keys.insert(9, Button("Delete", self._delete))
        keys.append(Button("OK", self._try, primary=True, hotkey="return", disabled=shut))
        rows: list[Node] = [
            Row([Grow(Sized(key, height=60)) for key in keys[start : start + 3]], wrap=False)
            for start in range(0, len(keys), 3)
        ]
        body = Column([Text(status, "large", align="centre"), *rows])
        return Dialog("Staff only", body, [Button("Back to the game", self._close)], self._close, width=380)

    def _counts(self) -> Dialog:
        counts, problem = self._tally.counts, self._tally.problem
        figures = [
            Grow(Column([Text(f"{number:,}", "title", align="centre"), Text(label, align="centre")], gap=0))
            for label, number in (("Visits", counts.visits), ("Finished games", counts.finished_games))
        ]
        body = Column([Row(figures), Text(problem, "small", "bad") if problem else None], gap=12)
        buttons = [
            Button("Close the kiosk", self._leave),
            Button("Back to the game", self._close, primary=True),
        ]
        return Dialog("Staff", body, buttons, self._close, width=460)

    def _press(self, digit: str) -> None:
        self._digits = (self._digits + digit)[:LONGEST_PIN]

    def _delete(self) -> None:
        self._digits = self._digits[:-1]

    def _try(self) -> None:
        if self._digits:
            self._admitted = self._lock.opens(self._digits, self._clock())
            self._digits, self._refused = "", True
