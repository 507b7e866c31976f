"""Props that are painted with a `Pen`."""

from collections.abc import Callable
from typing import Any

import pygame

from engine.felt.pieces import Box
from game.felt.scene import Prop
from game.table.pen import Pen


def painted(key: str, box: Box, paint: Callable[[Pen], object], state: object, **behaviour: Any) -> Prop:
    """`state` must hold all that `paint` shows."""

    def painter(surface: pygame.Surface, rect: pygame.Rect, scale: float) -> None:
        paint(Pen(surface, rect, box, scale))

    return Prop(key, box, painter, state, **behaviour)
