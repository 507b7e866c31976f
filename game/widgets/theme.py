"""Colours, type styles and the scale from logical pixels to window pixels."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from game.colours import Rgb
from game.prompts.nodes import Colour, Role, Style

Face = Literal["text", "heading"]

LOGICAL_SIZE = (1280, 720)
TARGET = 44
"""The least height of anything that a finger must hit."""
_SMALLEST_TOUCH_SCALE = 0.66
"""That of 1024×600 turned upright."""
_UPRIGHT_SIZE = (900, 1280)

STYLES: dict[Style, tuple[Face, int, Role]] = {
    "title": ("heading", 34, "accent"),
    "heading": ("heading", 20, "accent"),
    "label": ("heading", 13, "accent"),
    "display": ("text", 27, "ink"),
    "large": ("text", 21, "ink"),
    "body": ("text", 16, "ink"),
    "small": ("text", 13, "ink"),
}


class Palette(Struct, frozen=True, cache_hash=True):
    ink: Rgb
    dim: Rgb
    accent: Rgb
    good: Rgb
    bad: Rgb
    line: Rgb
    panel: Rgb
    well: Rgb
    ground: Rgb


WARM = Palette(
    ink=(238, 226, 196),
    dim=(168, 156, 130),
    accent=(230, 192, 104),
    good=(140, 206, 150),
    bad=(240, 138, 120),
    line=(116, 92, 46),
    panel=(27, 23, 18),
    well=(16, 14, 11),
    ground=(10, 9, 8),
)
COLD = Palette(
    ink=(220, 231, 240),
    dim=(142, 160, 176),
    accent=(122, 204, 232),
    good=(132, 216, 178),
    bad=(244, 136, 136),
    line=(58, 92, 114),
    panel=(17, 23, 30),
    well=(10, 14, 19),
    ground=(6, 9, 13),
)


class Theme(Struct, frozen=True):
    """A palette and the scales for the window and the text size."""

    palette: Palette = WARM
    scale: float = 1.0
    text_scale: float = 1.0

    def px(self, logical: float) -> int:
        return round(logical * self.scale)

    def text_px(self, logical: float) -> int:
        return round(logical * self.scale * self.text_scale)

    @property
    def target(self) -> int:
        """`TARGET` in window pixels. Fingers do not shrink with the screen, down to the smallest sold."""
        return max(self.px(TARGET), TARGET if self.scale >= _SMALLEST_TOUCH_SCALE else 0)

    @property
    def hairline(self) -> int:
        return max(1, int(self.scale))

    def colour(self, colour: Colour) -> Rgb:
        rgb: Rgb = getattr(self.palette, colour) if isinstance(colour, str) else colour
        return rgb

    def mix(self, start: Colour, end: Colour, share: float) -> Rgb:
        red, green, blue = (
            round(a + (b - a) * share) for a, b in zip(self.colour(start), self.colour(end), strict=True)
        )
        return red, green, blue


@lru_cache
def window_scale(size: tuple[int, int]) -> float:
    width, height = _UPRIGHT_SIZE if is_upright(size) else LOGICAL_SIZE
    return max(0.25, min(size[0] / width, size[1] / height))


def is_upright(size: tuple[int, int]) -> bool:
    return size[1] > 1.1 * size[0]
