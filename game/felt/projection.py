"""Converting between felt pixels and window pixels."""

from msgspec import Struct
from pygame import Rect, Vector2

from engine.felt.pieces import HEIGHT, WIDTH, Box, Point
from game.art.cloth import RAIL

XY = tuple[float, float] | Vector2


class Projection(Struct, frozen=True):
    """The felt's position and scale in the window."""

    left: int = 0
    top: int = 0
    """The cloth's corner, with its rail."""
    scale: float = 1.0
    felt_height: int = HEIGHT

    @classmethod
    def into(cls, rect: Rect, felt_height: int) -> "Projection":
        return cls(rect.x, rect.y, max(rect.width / (WIDTH + 2 * RAIL), 0.1), felt_height)

    @property
    def rect(self) -> Rect:
        width, height = (round((side + 2 * RAIL) * self.scale) for side in (WIDTH, self.felt_height))
        return Rect(self.left, self.top, width, height)

    def to_window(self, point: XY) -> tuple[float, float]:
        return self.left + (point[0] + RAIL) * self.scale, self.top + (point[1] + RAIL) * self.scale

    def to_felt(self, pos: XY) -> Vector2:
        return Vector2((pos[0] - self.left) / self.scale - RAIL, (pos[1] - self.top) / self.scale - RAIL)

    def rect_of(self, box: Box) -> Rect:
        x, y = self.to_window((box.x, box.y))
        return Rect(round(x), round(y), round(box.width * self.scale), round(box.height * self.scale))


def whole(point: XY) -> Point:
    return round(point[0]), round(point[1])
