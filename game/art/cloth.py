"""The cloth under the lamp, in its rail, and the same cloth as a backdrop.

A window may be resized live, so nothing here works on every pixel with numpy: the weave is a tile, the lamp
is a small picture enlarged, and the rail is made in strips.
"""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from engine.felt.pieces import HEIGHT, WIDTH
from game.art.branding import BRANDING
from game.art.cache import cached
from game.art.ornament import print_ornament
from game.art.pixels import grid, image, mix, shaded
from game.art.rail import RAIL, fit_rail
from game.colours import Mood, Rgb

__all__ = ["RAIL", "backdrop", "cloth"]

_DYES: dict[Mood, tuple[Rgb, Rgb]] = {
    "occult": ((5, 33, 27), (17, 84, 58)),
    "corporate": ((17, 25, 36), (48, 68, 88)),
    "casino": ((7, 52, 37), (26, 120, 74)),
}
"""Far from the lamp, and under it."""
_TILE = 384
_WEAVE_MEAN = 0.84
"""The weave can only darken what it is laid on, so it averages this much and the dye is lighter to match."""


@lru_cache(maxsize=2)
def cloth(mood: Mood, scale: float, height: int = HEIGHT) -> Surface:
    """The felt and its rail, opaque."""
    size = round((WIDTH + 2 * RAIL) * scale), round((height + 2 * RAIL) * scale)
    surface = _lamplit(size, mood, 1.0)
    print_ornament(surface, mood, scale)
    _weave_into(surface, scale)
    fit_rail(surface, mood, scale)
    return surface


@lru_cache(maxsize=2)
def backdrop(size: tuple[int, int], mood: Mood = "occult") -> Surface:
    """Dimmer cloth with no rail, opaque, to fill a window."""
    size = max(size[0], 1), max(size[1], 1)
    scale = max(min(size[0] / 1280, size[1] / 720), 0.25)
    surface = _lamplit(size, mood, 0.66)
    print_ornament(surface, mood, scale * 1.3)
    _weave_into(surface, scale)
    return surface


def _lamplit(size: tuple[int, int], mood: Mood, brightness: float) -> Surface:
    x, y = grid(-48, -32, 96, 64)
    pool = np.exp(-(((x + 2) / 46) ** 2) - ((y + 2) / 34) ** 2) ** 1.25
    mottle = 1 + 0.012 * np.random.default_rng(5).standard_normal(pool.shape, np.float32)
    small = Surface((96, 64), 0, 32)
    far, near = _DYES[mood]
    if BRANDING.felt:
        near = red, green, blue = BRANDING.felt
        far = red * 2 // 5, green * 2 // 5, blue * 2 // 5
    colours = shaded(mix(far, near, pool), mottle * (brightness / _WEAVE_MEAN))
    small.blit(image(colours, np.ones_like(pool)))
    return pygame.transform.smoothscale(small, size)


def _weave_into(surface: Surface, scale: float) -> None:
    tile = _weave(max(round(scale * 2) / 2, 1))
    width, height = surface.get_size()
    corners = [(x, y) for x in range(0, width, _TILE) for y in range(0, height, _TILE)]
    surface.fblits([(tile, corner) for corner in corners], pygame.BLEND_RGB_MULT)


@cached
def _weave(scale: float) -> Surface:
    """Grain and stray fibres that wrap round the tile's edges."""
    chance = np.random.default_rng(3)
    fine = chance.standard_normal((_TILE, _TILE), np.float32)
    nap = sum(np.roll(fine, (down, across), (0, 1)) for down in (3, 4) for across in (5, 6)) / 2
    light = 1 + 0.03 * fine + 0.026 * nap
    count = int(_TILE**2 / 22 / scale)
    starts, ways = chance.uniform(0, _TILE, (2, count, 1)), chance.uniform(0, np.pi, (count, 1))
    steps = np.arange(round(5 * scale))
    rows, columns = (starts + np.array([np.sin(ways), np.cos(ways)]) * steps).astype(int) % _TILE
    light[rows, columns] += chance.uniform(-0.06, 0.085, (count, 1))
    tile = Surface((_TILE, _TILE), 0, 32)
    tile.blit(image(shaded((255, 255, 255), light * _WEAVE_MEAN), np.ones_like(light)))
    return tile
