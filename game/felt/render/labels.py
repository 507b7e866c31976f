"""Small dark labels that stay readable over cloth, cards and pieces."""

from functools import lru_cache
from typing import Literal

from pygame import Rect, Surface

from game.art.ink import plate
from game.art.palette import GOLD, INK, PARCHMENT
from game.art.sprite import Sprite
from game.colours import Rgb
from game.widgets.text import render_text

Tone = Literal["plain", "lit", "chosen", "refusal"]

_DARK: Rgb = (14, 14, 18)
_TONES: dict[Tone, tuple[Rgb, Rgb, Rgb]] = {
    "plain": (PARCHMENT, _DARK, (96, 92, 84)),
    "lit": (GOLD, _DARK, GOLD),
    "chosen": (INK, GOLD, PARCHMENT),
    "refusal": ((255, 236, 226), (84, 20, 24), (236, 128, 116)),
}


@lru_cache(maxsize=96)
def tag(text: str, size: int, tone: Tone = "plain", colour: Rgb | None = None, widest: int = 24) -> Sprite:
    """Anchored at its centre. `size` is the type's, in window pixels, and `widest` is in such sizes."""
    ink, fill, edge = _TONES[tone]
    words = render_text(
        text, size, colour or ink, bold=tone != "plain", width=size * widest, max_lines=4, align="centre"
    )
    width, height = words.get_width() + size, words.get_height() + size // 5
    image = plate(
        width, height, 1, (*fill, 255), (*(colour or edge), 255), size * 0.5, max(size // 16, 1)
    ).image.copy()
    image.blit(words, words.get_rect(center=image.get_rect().center))
    return Sprite.centred(image)


def count_tag(count: int, scale: float) -> Sprite:
    return tag(str(count), round(12 * scale), "lit")


def draw_tag(surface: Surface, sprite: Sprite, bounds: Rect, **where: tuple[float, float]) -> Rect:
    """`where` names a point of the tag's rectangle, such as `midbottom`. It is kept within `bounds`."""
    return surface.blit(sprite.image, sprite.image.get_rect(**where).clamp(bounds))
