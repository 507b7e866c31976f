"""The bank: a wooden tray with a trough of chips, on their edges, for each kind."""

import math

import numpy as np
from pygame import Surface

from engine.felt.pieces import CHIP_RADIUS, CHIP_THICKNESS, Box
from game.art.cache import cached
from game.art.clay import edge_spots
from game.art.ink import box_field, drop_shadow
from game.art.palette import GOLD, ChipStyle, chip_style
from game.art.pixels import box_distance, grid, image, inside, layered, mix, noise, ramp, shaded
from game.art.sprite import Sprite

_WALL, _DIVIDER, _CORNER = 6, 3, 7
_NARROWEST = 22
_WALNUT = (84, 46, 26)


def rack_rows(count: int, width: int, height: int) -> list[Box]:
    """Where each kind's trough lies, measured from the rack's top left."""
    if _lies_flat(count, width, height):
        return [Box(_WALL, y, max(width - 2 * _WALL, 1), side) for y, side in _shares(count, height)]
    return [Box(x, _WALL, side, max(height - 2 * _WALL, 1)) for x, side in _shares(count, width)]


@cached
def rack(kinds: tuple[str, ...], width: int, height: int, scale: float) -> Sprite:
    """A full rack with its shadow, anchored at its top left."""
    picture, margin = _tray(width, height, scale)
    flat = _lies_flat(len(kinds), width, height)
    for seed, (kind, row) in enumerate(zip(kinds, rack_rows(len(kinds), width, height), strict=True)):
        size = max(round(row.width * scale), 1), max(round(row.height * scale), 1)
        trough = _trough(chip_style(kind), size, flat, scale, seed)
        picture.blit(trough, (margin + round(row.x * scale), margin + round(row.y * scale)))
    return Sprite(picture, -margin, -margin)


def _lies_flat(count: int, width: int, height: int) -> bool:
    """Troughs follow the longer side, unless chips would then be too small to read."""
    roomy = _pitch(count, min(width, height)) - _DIVIDER >= _NARROWEST
    return (width >= height) == roomy


def _pitch(count: int, span: int) -> float:
    return (span - 2 * _WALL + _DIVIDER) / max(count, 1)


def _shares(count: int, span: int) -> list[tuple[int, int]]:
    pitch = _pitch(count, span)
    side = max(min(int(pitch) - _DIVIDER, 2 * CHIP_RADIUS), 1)
    return [(round(_WALL + pitch * row + (pitch - _DIVIDER - side) / 2), side) for row in range(count)]


def _tray(width: int, height: int, scale: float) -> tuple[Surface, int]:
    distance, margin = box_field(width, height, scale, _CORNER, 12)
    rows, columns = distance.shape
    fall, run = np.gradient(distance)
    grain = noise(1, columns, rows, 50 * scale, 1.1 * scale) + noise(2, columns, rows, 120 * scale, 5 * scale)
    bevel = ramp(-2.5 * scale, 0, distance) * (-0.45 * run - 0.55 * fall)
    wood = shaded(_WALNUT, 1 + 0.13 * grain + bevel)
    wood = mix(wood, GOLD, 0.6 * inside(np.abs(distance + 3 * scale) - 0.35 * scale))
    shadow = drop_shadow(width, height, scale, _CORNER, 12, depth=4)
    return layered(shadow, image(wood, inside(distance))), margin


def _trough(style: ChipStyle, size: tuple[int, int], flat: bool, scale: float, seed: int) -> Surface:
    x, y = grid(0, 0, *size)
    (along, span), (across, breadth) = ((x, size[0]), (y, size[1])) if flat else ((y, size[1]), (x, size[0]))
    side = (across / breadth * 2 - 1).clip(-1, 1)
    crest = np.sqrt(1 - side * side)
    # A whole number of pixels a chip keeps the gaps between them even.
    thickness = max(round(CHIP_THICKNESS * scale * 0.8), 3)
    place = (along + crest * breadth * 0.09) / thickness
    turns = np.random.default_rng(seed).uniform(0, math.tau, int(place.max()) + 1).astype(np.float32)
    spots = edge_spots(np.arcsin(side) + turns[place.astype(int)], 1, breadth / 2)
    gap = ramp(1.15, 0.2, np.abs((place + 0.5) % 1 - 0.5) * thickness)
    walls = box_distance(x, y, *size, 2 * scale)
    light = (0.2 + 0.78 * crest - 0.2 * side) * (1 - 0.66 * gap)
    light *= 1 - 0.6 * ramp(7 * scale, 0, along) - 0.4 * ramp(3 * scale, 0, span - along)
    gloss = 26 * ramp(0.4, 0, np.abs(side + 0.35)) * (1 - gap)
    chips = shaded(mix(style.clay, style.spots, spots), light) + gloss[..., None]
    return image(shaded(chips, 1 - 0.8 * ramp(-1.6 * scale, 0, walls)), inside(walls))
