"""The story's moments in the window: faded in over the middle of the felt, with a sound."""

import pygame

from engine.felt.layout import PLACE_HEIGHT
from engine.felt.pieces import WIDTH, Box
from game.app import App
from game.boards.painter import FeltPen
from game.boards.stage import paint_moment
from game.colours import Mood
from game.felt.view import FeltView
from game.prompts.moments import Moment, MomentQueue

_FADE_SECONDS = 0.35


class MomentView:
    """Runs the queue's clock and draws its current moment, which it paints only once."""

    def __init__(self, app: App, felt: FeltView, mood: Mood) -> None:
        self.queue = MomentQueue()
        self.changed = False
        """Whether the last `update` changed how it looks."""
        self._app, self._felt, self._mood = app, felt, mood
        self._look: tuple[Moment | None, float] = None, 1
        self._picture: pygame.Surface | None = None

    def update(self, dt: float) -> bool:
        self.queue.update(dt)
        moment, age, before = self.queue.current, self.queue.age, self._look
        if moment and moment != before[0]:
            self._picture = None
            self._app.sounds.play("refusal" if moment.tone == "failed" else "ping", 0.7)
        fades = moment and not (moment.finale or self._app.settings.reduced_motion)
        self._look = (
            moment,
            min(age / _FADE_SECONDS, (moment.seconds - age) / _FADE_SECONDS, 1) if moment and fades else 1,
        )
        self.changed = self._look != before
        return self.changed

    def draw(self, surface: pygame.Surface) -> None:
        moment, opacity = self._look
        if moment is None:
            return
        box = Box(0, PLACE_HEIGHT, WIDTH, self._felt.shown.felt.height - 2 * PLACE_HEIGHT)
        rect = self._felt.rect_of(box)
        if self._picture is None or self._picture.size != rect.size:
            self._picture = pygame.Surface(rect.size, pygame.SRCALPHA)
            paint_moment(
                moment, self._mood, FeltPen(self._picture, self._picture.get_rect(), box, self._felt.scale)
            )
        self._picture.set_alpha(round(255 * opacity))
        surface.blit(self._picture, rect)
