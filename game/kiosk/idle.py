"""Time out a visit that has gone idle or lasted too long."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, dist, inf
from typing import NamedTuple

import pygame

from game.prompts.nodes import Button, Column, Dialog, Text
from game.tutorial.large_text import write
from game.widgets import Canvas, Event, Key, Pointer, Theme, Typed

_LONGEST_COUNTDOWN = 10
_SHORTEST_COUNTDOWN = 3
_STUCK_SECONDS = 5
_JITTER = 24


class Activity:
    """Knows when a person last did something. A key that is stuck, or a drop on the glass, is no person."""

    def __init__(self) -> None:
        self.last = 0.0
        self._pressed_at = 0.0
        self._key_is_stuck = False
        self._seen_at: dict[int, tuple[float, float]] = {}

    def notice(self, event: Event, now: float, only_releases: bool) -> bool:
        """True for the repeats of a stuck key, and the letters that they type."""
        if isinstance(event, Key):
            self._pressed_at = self._pressed_at if event.repeat else now
            self._key_is_stuck = now - self._pressed_at > _STUCK_SECONDS
            counts = not event.repeat
        elif isinstance(event, Pointer):
            moved = dist(event.pos, self._seen_at.setdefault(event.id, event.pos)) > _JITTER
            counts = event.phase == "up" or (not only_releases and (event.phase == "down" or moved))
            if counts:
                self._seen_at[event.id], self._key_is_stuck = event.pos, False
        else:
            counts = not isinstance(event, Typed)
        self.last = now if counts else self.last
        return self._key_is_stuck and isinstance(event, Key | Typed)


class TimeLeft(NamedTuple):
    seconds: int
    final: bool
    """No touch can stop it."""


@dataclass
class VisitClock:
    """Works out the countdown from when a visit began and was last touched."""

    idle_seconds: float
    longest_seconds: float
    """0 is no limit."""
    began: float
    touched: float

    def countdown(self, now: float) -> TimeLeft | None:
        """It has run out at 0 seconds."""
        length = min(max(self.idle_seconds, _SHORTEST_COUNTDOWN), _LONGEST_COUNTDOWN)
        limit = self.began + (self.longest_seconds or inf)
        start = min(limit, self.touched + self.idle_seconds)
        return None if now < start else TimeLeft(max(ceil(start + length - now), 0), now >= limit)


def countdown_dialog(countdown: TimeLeft, start_fresh: Callable[[], None]) -> Dialog:
    def paint(surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
        write(surface, str(countdown.seconds), rect, rect.height * 0.7, theme.colour("accent"), bold=True)

    title = "Time to let someone else play" if countdown.final else "Are you still there?"
    line = "Thank you for playing." if countdown.final else "Touch anywhere to keep playing."
    body = Column([Canvas(paint, height=170, state=countdown.seconds), Text(line, "large", align="centre")])
    return Dialog(title, body, [Button("Start fresh", start_fresh, hotkey="n")], width=520)
