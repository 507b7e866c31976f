"""The staff dialog, reached by a long press in a corner and a PIN."""

import hmac
from collections.abc import Callable
from functools import partial
from math import ceil

import pygame

from game.kiosk.config import LONGEST_PIN
from game.kiosk.usage import UsageFile
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Row, Sized, Text
from game.widgets import Event, Key, Pointer

HOLD_SECONDS = 3
CORNER = 64
_KEY = "key"
_FREE_GUESSES = 3
_FIRST_WAIT = 5
_LONGEST_WAIT = 60


class CornerPress:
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


class PinLock:
    """Checks the PIN. After a few wrong guesses, each one more doubles the wait for the next."""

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


class StaffDialog:
    """The PIN pad, and then the usage counts and the way out."""

    def __init__(
        self,
        lock: PinLock,
        usage: UsageFile,
        clock: Callable[[], float],
        close: Callable[[], None],
        leave: Callable[[], None],
    ) -> None:
        self._lock, self._usage, self._clock, self._close, self._leave = lock, usage, clock, close, leave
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
        counts, problem = self._usage.counts, self._usage.problem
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
