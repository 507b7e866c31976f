"""Tells input that was meant for what is on screen from input aimed at what was there a moment ago."""

import math
from dataclasses import dataclass

import pygame

from game.widgets.events import Point

SEEING_SECONDS = 0.3
"""Nobody reads a control and presses it sooner than this."""
DOUBLE_CLICK_SECONDS = 0.5
_TYPING_PAUSE_SECONDS = 1.0


@dataclass
class Arrival:
    """When a control appeared, and when and from where it last moved."""

    appeared: float
    rect: pygame.Rect
    moved: float = -math.inf
    former_rect: pygame.Rect | None = None

    def since(self, pos: Point | None) -> float:
        """From when it could have been aimed at, by a key or at `pos`."""
        slid_here = pos is not None and self.former_rect and not self.former_rect.collidepoint(pos)
        return max(self.appeared, self.moved) if slid_here else self.appeared


class PressGuard:
    """One for the whole window, since a press may swap one screen or dialog for another."""

    def __init__(self) -> None:
        self.now = 0.0
        self._clicked: tuple[float, pygame.Rect] = (-math.inf, pygame.Rect())
        self._typed = -math.inf

    def note_click(self, area: pygame.Rect) -> None:
        self._clicked = self.now, area

    def is_second_click(self, pos: Point) -> bool:
        time, area = self._clicked
        return self.now - time < DOUBLE_CLICK_SECONDS and area.collidepoint(pos)

    def seen_by(self, pos: Point | None = None) -> float:
        """The latest time at which a control may have arrived, for a press that begins now to be meant."""
        limit = self.now - SEEING_SECONDS
        if pos is not None and self.is_second_click(pos):
            return min(limit, self._clicked[0] - SEEING_SECONDS)
        return limit

    def note_typing(self) -> None:
        self._typed = self.now

    def end_typing(self) -> None:
        self._typed = -math.inf

    @property
    def mid_sentence(self) -> bool:
        """Someone who looks at the keys goes on typing after their field has gone."""
        return self.now - self._typed < _TYPING_PAUSE_SECONDS
