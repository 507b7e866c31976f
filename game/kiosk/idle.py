"""Time out a visit that has gone idle or lasted too long."""

from dataclasses import dataclass
from math import ceil, inf
from typing import NamedTuple

import pygame

from game.prompts.nodes import Column, Dialog, Text
from game.tutorial.large_text import write
from game.widgets import Canvas, Theme

_LONGEST_COUNTDOWN = 10
_SHORTEST_COUNTDOWN = 3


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


def countdown_dialog(countdown: TimeLeft) -> Dialog:
    def paint(surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
        write(surface, str(countdown.seconds), rect, rect.height * 0.7, theme.colour("accent"), bold=True)

    title = "Time to let someone else play" if countdown.final else "Are you still there?"
    line = "Thank you for playing." if countdown.final else "Touch anywhere to keep playing."
    body = Column([Canvas(paint, height=170, state=countdown.seconds), Text(line, "large", align="centre")])
    return Dialog(title, body, width=520)
