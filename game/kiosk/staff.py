"""The staff dialog, reached by a long press in a corner and a PIN."""

import hmac
from collections.abc import Callable
from functools import partial
from math import ceil

import pygame

from engine.text import counted
from game.app import App
from game.kiosk.charts import day_charts
from game.kiosk.config import LONGEST_PIN
from game.kiosk.usage import UsageFile
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Row, Sized, Stepper, Text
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
    """The PIN pad, and then the charts, the volume, the board and the way out."""

    def __init__(
        self,
        app: App,
        lock: PinLock,
        usage: UsageFile,
        volume: int,
        close: Callable[[], None],
        leave: Callable[[], None],
    ) -> None:
        self._app, self._lock, self._usage, self._close, self._leave = app, lock, usage, close, leave
        self._volume = volume
        self._digits = ""
        self._refused = False
        self._admitted = False
        self._days_back = 0
        self._clearing = False

    def dialog(self) -> Dialog:
        return self._counts() if self._admitted else self._pad()

    def _pad(self) -> Dialog:
        wait = self._lock.wait(self._app.now)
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
        usage, counts = self._usage, self._usage.counts
        days = sorted({usage.today.day, *(each.hour[:10] for each in counts.hours)}, reverse=True)
        back = min(self._days_back, len(days) - 1)
        shown = "Today" if days[back] == usage.today.day else days[back]
        totals = (
            f"In all: {counted(counts.visits, 'visit')}, {counted(counts.finished_games, 'finished game')}"
        )
        day = Stepper(
            "Day", -back, lambda value: setattr(self, "_days_back", -value), 1 - len(days), 0, shown=shown
        )
        volume = Stepper("Volume", self._volume, self._set_volume, 0, 100, 10)
        body = [
            Text(usage.problem, "small", "bad") if usage.problem else None,
            Row([day, volume, Grow(Text(totals, align="right"))], gap=24),
            day_charts([each for each in counts.hours if each.hour.startswith(days[back])]),
        ]
        empty = None if usage.today.best else "Nobody is on the challenge’s board."
        buttons = [
            Button("Really clear it?" if self._clearing else "Clear the board", self._clear, disabled=empty),
            Button("Close the kiosk", self._leave),
            Button("Back to the game", self._close, primary=True),
        ]
        return Dialog("Staff", Column(body, gap=8), buttons, self._close, width=940)

    def _set_volume(self, volume: int) -> None:
        self._volume = volume
        self._usage.set_volume(volume)
        self._app.change_settings(volume=volume)
        self._app.sounds.play("chime")

    def _clear(self) -> None:
        if self._clearing:
            self._usage.clear_board()
        self._clearing = not self._clearing

    def _press(self, digit: str) -> None:
        self._digits = (self._digits + digit)[:LONGEST_PIN]

    def _delete(self) -> None:
        self._digits = self._digits[:-1]

    def _try(self) -> None:
        if self._digits:
            self._admitted = self._lock.opens(self._digits, self._app.now)
            self._digits, self._refused = "", True
