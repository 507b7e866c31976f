"""A line that runs out along the foot of the felt while a trait can still be objected to."""

import pygame

from engine.prophets.turns.traits import WINDOW_SECONDS, ShowingTraits
from game.art import palette
from game.prompts.context import Context


class Countdown:
    """Times the objection window from when the host starts counting."""

    def __init__(self) -> None:
        self._prompt: int | None = None
        self._left = 0.0

    def follow(self, at: Context, *, still: bool) -> None:
        counting = isinstance(at.table.top, ShowingTraits) and at.session.status.counting
        prompt = at.table.prompt_opened if counting and not still else None
        if prompt != self._prompt:
            self._prompt, self._left = prompt, 0 if prompt is None else WINDOW_SECONDS

    def update(self, dt: float) -> bool:
        running = self._left > 0
        self._left = max(self._left - dt, 0)
        return running

    def draw(self, surface: pygame.Surface, felt: pygame.Rect, scale: float) -> None:
        if self._left:
            line = pygame.Rect(0, 0, felt.width * self._left / WINDOW_SECONDS, 5 * scale)
            line.midtop = felt.centerx, felt.bottom + round(4 * scale)
            pygame.draw.rect(surface, palette.GOLD, line, border_radius=line.height // 2)
