"""Demonstrate a gesture on screen."""

import pygame
from pygame import Vector2

from engine.felt.pieces import Point
from game.app import App
from game.art.ink import disc, glow_circle
from game.art.palette import GOLD
from game.prompts.prompt import Tip
from game.screens.table.tips import Tips

_RING = 38
_TIP = 16
"""How far short of the target the arrow stops, so as not to hide it."""
_DOT_SPACING = 20


class GhostHand:
    """A looping hand, over a dotted arrow that says the same thing at a glance."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._hand = Tips(app, endless=True)
        self._path: tuple[Point, Point] | None = None
        self._trail = False

    def show(self, path: tuple[Point, Point] | None, trail: bool, flick: bool) -> None:
        """In window pixels."""
        self._path, self._trail = path, trail
        self._hand.offer(Tip(str(path), "", path, flick=flick) if path else None)

    def update(self, dt: float, hidden: bool) -> bool:
        return self._hand.update(dt, hidden)

    def draw(self, surface: pygame.Surface) -> None:
        scale = self._app.theme.scale
        if self._path and self._trail:
            _draw_trail(surface, Vector2(self._path[0]), Vector2(self._path[1]), scale)
        self._hand.draw(surface, lambda point: (point[0] + 8 * scale, point[1] + 14 * scale), 1.1 * scale)


def _draw_trail(surface: pygame.Surface, start: Vector2, end: Vector2, scale: float) -> None:
    glow_circle(_RING, scale).draw(surface, (start.x, start.y))
    length = start.distance_to(end) / scale
    if length < 2 * _RING + _DOT_SPACING:
        return
    way = (end - start) / length
    for along in range(_RING + _DOT_SPACING // 2, round(length) - _TIP - _DOT_SPACING - 8, _DOT_SPACING):
        dot = start + way * along
        disc(4, scale, (*GOLD, 230)).draw(surface, (dot.x, dot.y))
    tip = end - way * _TIP
    head = [tip, tip - way.rotate(26) * 26, tip - way.rotate(-26) * 26]
    pygame.draw.polygon(surface, GOLD, head)
    pygame.draw.aalines(surface, GOLD, True, head)
