"""Images with an anchor point, for placing on the felt."""

from typing import NamedTuple

from pygame import Rect, Surface

Position = tuple[float, float]
Blit = tuple[Surface, tuple[int, int]]


class Sprite(NamedTuple):
    """An image whose top left corner lies `left` and `top` window pixels from its anchor."""

    image: Surface
    left: int
    top: int

    @classmethod
    def centred(cls, image: Surface) -> "Sprite":
        return cls(image, -(image.get_width() // 2), -(image.get_height() // 2))

    def placed(self, at: Position) -> Blit:
        return self.image, (round(at[0]) + self.left, round(at[1]) + self.top)

    def rect(self, at: Position) -> Rect:
        return Rect(self.placed(at)[1], self.image.get_size())

    def draw(self, surface: Surface, at: Position, opacity: float = 1.0) -> Rect:
        if opacity >= 1:
            return surface.blit(*self.placed(at))
        self.image.set_alpha(round(255 * max(opacity, 0)))
        try:
            return surface.blit(*self.placed(at))
        finally:
            self.image.set_alpha(255)


class Piece(NamedTuple):
    """Something that stands on the felt. Shadows are drawn first, so that none falls on a body."""

    shadow: Sprite
    body: Sprite
