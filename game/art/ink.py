"""Rings, plates and glows on the cloth. Boxes are anchored at the top left, circles at the centre."""

import math

import numpy as np
from pygame import Color, Surface

from game.art.cache import cached
from game.art.circles import cold_circle, occult_circle
from game.art.palette import GOLD, SHADOW, Rgba, ink
from game.art.pen import inked
from game.art.pixels import (
    Field,
    box_distance,
    centred_grid,
    grid,
    image,
    inside,
    layered,
    length,
    ramp,
    shaded,
    widened,
)
from game.art.sprite import Sprite
from game.colours import Mood, Rgb

_GLOW_REACH = 14
_POT_RIM = 7


@cached
def stakes_ring(mood: Mood, scale: float, radius: float = 80) -> Sprite:
    """The pot: a dish sunk into the table, with a metal rim and an inked floor."""
    floor = radius - _POT_RIM
    x, y = (axis / scale for axis in centred_grid((radius + 5) * scale))
    out = length(x, y)
    # The light comes from the top left, so the dish's wall shades that side of its floor.
    shade = ramp(floor - 26, floor + 4, length(x - 5, y - 9))
    dish = image(SHADOW, (0.25 + 0.6 * shade) * inside((out - floor) * scale))
    slope = (out - floor) / _POT_RIM * 2 - 1
    facing = slope * (-0.5 * x - 0.86 * y) / radius
    metal = shaded(ink(mood), 0.78 - 0.3 * slope * slope + 0.42 * facing)
    rim = image(metal, inside((out - radius) * scale) * inside((floor - out) * scale))
    cast = image(SHADOW, 0.6 * ramp(radius + 2.5, radius - 2, length(x - 1, y - 2)) * (out > floor))
    pot = layered(cast, dish)
    lines = inked(cold_circle() if mood == "corporate" else occult_circle(), (floor - 2) * scale, ink(mood))
    Sprite.centred(lines).draw(pot, pot.get_rect().center, 0.45)
    return Sprite.centred(layered(pot, rim))


@cached
def rune_circle(radius: float, scale: float) -> Sprite:
    """The design on the pot's floor, by itself."""
    return Sprite.centred(inked(occult_circle(), radius * scale, GOLD))


@cached
def plate(
    width: float,
    height: float,
    scale: float,
    fill: Rgba | None = None,
    outline: Rgba | None = None,
    radius: float = 8,
    line: float = 1.0,
) -> Sprite:
    small, more = _shrunk(width, height, scale, radius + line)
    distance, _ = box_field(*small, scale, radius, 0)
    return Sprite(widened(_painted(distance, fill, outline, line * scale), *more), 0, 0)


@cached
def disc(
    radius: float, scale: float, fill: Rgba | None = None, outline: Rgba | None = None, line: float = 1.0
) -> Sprite:
    distance = length(*centred_grid(radius * scale + 1)) - radius * scale
    return Sprite.centred(_painted(distance, fill, outline, line * scale))


@cached
def glow_box(width: float, height: float, scale: float, colour: Rgb = GOLD, radius: float = 8) -> Sprite:
    small, more = _shrunk(width, height, scale, radius + _GLOW_REACH)
    distance, margin = box_field(*small, scale, radius, _GLOW_REACH)
    return Sprite(widened(_glow(distance, scale, colour), *more), -margin, -margin)


@cached
def glow_circle(radius: float, scale: float, colour: Rgb = GOLD) -> Sprite:
    distance = length(*centred_grid((radius + _GLOW_REACH) * scale)) - radius * scale
    return Sprite.centred(_glow(distance, scale, colour))


def box_field(
    width: float, height: float, scale: float, radius: float, margin: float, shift: float = 0
) -> tuple[Field, int]:
    """Window pixels out from a rounded box, over the box and a margin; and that margin in window pixels."""
    across, down = max(round(width * scale), 1), max(round(height * scale), 1)
    spare = math.ceil(margin * scale)
    x, y = grid(-spare - shift * scale, -spare - shift * scale, across + 2 * spare, down + 2 * spare)
    return box_distance(x, y, across, down, radius * scale), spare


def drop_shadow(
    width: float, height: float, scale: float, radius: float, margin: float, depth: float
) -> Surface:
    """The shadow of a box that stands `depth` above the cloth, the size of its `box_field`."""
    distance, _ = box_field(width, height, scale, radius, margin, shift=depth * 0.7)
    blur = (depth + 2) * scale
    return image(SHADOW, 0.62 * ramp(blur, -blur, distance))


def _shrunk(
    width: float, height: float, scale: float, border: float
) -> tuple[tuple[float, float], tuple[int, int]]:
    """The least box that still shows all of a border, and the window pixels that were left out."""
    least = 2 * math.ceil(border * scale) + 5
    across, down = (max(round(side * scale) - least, 0) for side in (width, height))
    return ((round(width * scale) - across) / scale, (round(height * scale) - down) / scale), (across, down)


def _painted(distance: Field, fill: Rgba | None, outline: Rgba | None, line: float) -> Surface:
    whole = inside(distance)
    border = whole - inside(distance + max(round(line), 1))
    return layered(_wash(fill, whole), _wash(outline, border))


def _wash(colour: Rgba | None, cover: Field) -> Surface:
    paint = Color(colour or (0, 0, 0, 0))
    return image((paint.r, paint.g, paint.b), cover * (paint.a / 255))


def _glow(distance: Field, scale: float, colour: Rgb) -> Surface:
    halo = 0.5 * (1 - np.abs(distance) / (_GLOW_REACH * scale)).clip(0, 1) ** 2.5
    line = 0.95 * inside(np.abs(distance) - 0.9 * scale)
    return image(colour, np.maximum(line, halo + 0.07 * inside(distance)))
