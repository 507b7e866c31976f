"""Painting a prop in felt pixels, at whatever scale the felt is shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import pygame

from engine.felt.pieces import Box
from game.art import ink
from game.art.palette import Rgba
from game.art.sprite import Sprite
from game.colours import Rgb
from game.felt.scene import Prop
from game.widgets.text import render_text

_NARROW = 300


@dataclass(frozen=True)
class FeltPen:
    """Draws on a prop's surface, with places and sizes given in felt pixels."""

    surface: pygame.Surface
    rect: pygame.Rect
    box: Box
    """The part of the felt that `rect` shows."""
    scale: float

    def at(self, point: tuple[float, float]) -> tuple[int, int]:
        x, y = (point[0] - self.box.x) * self.scale, (point[1] - self.box.y) * self.scale
        return self.rect.x + round(x), self.rect.y + round(y)

    def sprite(self, sprite: Sprite, point: tuple[float, float]) -> None:
        sprite.draw(self.surface, self.at(point))

    def plate(
        self, box: Box, fill: Rgba | None, outline: Rgba | None, radius: float = 8, line: float = 1
    ) -> None:
        self.sprite(ink.plate(box.width, box.height, self.scale, fill, outline, radius, line), (box.x, box.y))

    def text(
        self,
        text: str,
        point: tuple[float, float],
        size: float,
        colour: Rgb,
        *,
        anchor: Literal["left", "centre", "right"] = "left",
        width: float | None = None,
        **style: Any,
    ) -> float:
        """One line, centred on the point's height and shortened to `width`. Returns how wide it came out."""
        if not text:
            return 0
        image = self.render(text, size, colour, **style)
        if width is not None and image.get_width() > width * self.scale:
            image = self.render(text, size, colour, width=width, max_lines=1, **style)
        x, y = self.at(point)
        left = x - image.get_width() * ("left", "centre", "right").index(anchor) // 2
        self.surface.blit(image, (left, y - image.get_height() // 2))
        return image.get_width() / self.scale

    def fitted(self, text: str, room: Box, sizes: Sequence[float], colour: Rgb, **style: Any) -> None:
        """Wrapped text at the largest size that fits, or else shortened at the smallest."""
        height = room.height * self.scale
        for size in sizes:
            image = self.render(text, size, colour, room.width, max_lines=12, **style)
            if image.get_height() <= height:
                break
        else:
            lines = max(int(height / self.render("x", size, colour, **style).get_height()), 1)
            image = self.render(text, size, colour, room.width, max_lines=lines, **style)
        centred = style.get("align") == "centre"
        # The narrowest that needs no more lines, so that no word is left alone on the last.
        for share in (0.55, 0.7, 0.85) if centred and size != sizes[-1] and room.width > _NARROW else ():
            narrower = self.render(text, size, colour, room.width * share, max_lines=12, **style)
            if narrower.get_height() == image.get_height():
                image = narrower
                break
        self.surface.blit(
            image, image.get_rect(center=self.at(room.centre)) if centred else self.at((room.x, room.y))
        )

    def width_of(self, text: str, size: float, **style: Any) -> float:
        return self.render(text, size, (0, 0, 0), **style).get_width() / self.scale

    def render(
        self, text: str, size: float, colour: Rgb, width: float | None = None, **style: Any
    ) -> pygame.Surface:
        pixels = None if width is None else max(round(width * self.scale), 1)
        return render_text(text, round(size * self.scale), colour, width=pixels, **style)


def painted(key: str, box: Box, paint: Callable[[FeltPen], object], state: object, **behaviour: Any) -> Prop:
    """`state` must hold all that `paint` shows."""

    def painter(surface: pygame.Surface, rect: pygame.Rect, scale: float) -> None:
        paint(FeltPen(surface, rect, box, scale))

    return Prop(key, box, painter, state, **behaviour)
