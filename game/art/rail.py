"""The rail round the felt: a rounded moulding with a metal bead, and its shadow."""

import math
from typing import NamedTuple

import numpy as np
from pygame import Rect, Surface

from game.art.palette import SHADOW
from game.art.pixels import Field, box_distance, grid, image, inside, length, mix, noise, ramp, shaded
from game.colours import Mood, Rgb

RAIL = 14

_CORNER = 10
"""The radius of the felt's corners."""
_SHADE_REACH = 16
_BEAD = 3.0
_STUD_SPACING = 124
_ROOM: Rgb = (7, 9, 9)


class _Finish(NamedTuple):
    body: Rgb
    grain: float
    metal: Rgb


_FINISHES: dict[Mood, _Finish] = {
    "occult": _Finish((74, 38, 25), 0.2, (222, 178, 92)),
    "corporate": _Finish((70, 80, 94), 0.06, (186, 204, 220)),
    "casino": _Finish((128, 62, 28), 0.17, (230, 190, 104)),
}


def fit_rail(surface: Surface, mood: Mood, scale: float) -> None:
    """Draws the rail round the edge of a table-sized surface."""
    size = surface.get_size()
    for strip in _strips(size, math.ceil((RAIL + _SHADE_REACH) * scale)):
        surface.blit(_shade(strip, size, scale), strip)
    for strip in _strips(size, math.ceil((RAIL + _CORNER * 0.3) * scale) + 1):
        surface.blit(_moulding(strip, size, _FINISHES[mood], scale), strip)


def _strips(size: tuple[int, int], depth: int) -> list[Rect]:
    width, height = size
    between = height - 2 * depth
    return [
        Rect(0, 0, width, depth),
        Rect(0, height - depth, width, depth),
        Rect(0, depth, depth, between),
        Rect(width - depth, depth, depth, between),
    ]


def _outwards(x: Field, y: Field, size: tuple[int, int], scale: float) -> Field:
    """Felt pixels out from the edge of the felt."""
    return box_distance(x - RAIL, y - RAIL, size[0] / scale - 2 * RAIL, size[1] / scale - 2 * RAIL, _CORNER)


def _shade(strip: Rect, size: tuple[int, int], scale: float) -> Surface:
    x, y = grid(strip.x, strip.y, strip.width, strip.height, 1 / scale)
    cast = ramp(-9, 4, _outwards(x - 4, y - 4, size, scale))
    crease = ramp(-6, 1, _outwards(x, y, size, scale))
    return image(SHADOW, 1 - (1 - 0.5 * cast) * (1 - 0.5 * crease))


def _moulding(strip: Rect, size: tuple[int, int], finish: _Finish, scale: float) -> Surface:
    x, y = grid(strip.x, strip.y, strip.width, strip.height, 1 / scale)
    out = _outwards(x, y, size, scale)
    fall, run = np.gradient(out, 1 / scale)
    lampward = -0.55 * run - 0.7 * fall
    on_bead = inside((out - _BEAD) * scale)
    # Both the bead and the wood are half-round; `slope` runs from -1 to 1 across each.
    slope = np.where(out < _BEAD, out / _BEAD, (out - _BEAD) / (RAIL - _BEAD)).clip(0, 1) * 2 - 1
    crown = np.sqrt(1 - 0.9 * slope * slope)
    light = (0.1 + 0.8 * crown + 0.4 * slope * lampward).clip(0, None)
    glint = ramp(0.42, 0, np.abs(slope - 0.42 * lampward))
    pool = 1.08 - 0.3 * length(x * (scale / size[0]) - 0.45, y * (scale / size[1]) - 0.4)

    wood = shaded(finish.body, light * (1 + finish.grain * _grain(strip, scale)))
    wood += shaded(finish.metal, 0.17 * glint * glint)
    metal = shaded(finish.metal, light * (0.82 + 0.1 * np.sin((x + y) / 47)) + 0.2 * glint)
    colours = _studded(mix(wood, metal, on_bead), x, y, (size[0] / scale, size[1] / scale), finish, scale)
    colours = mix(shaded(colours, pool), _ROOM, inside((RAIL - out) * scale))
    return image(colours, inside(-out * scale))


def _grain(strip: Rect, scale: float) -> Field:
    way = 1 if strip.width > strip.height else -1
    fine, broad = (40 * scale, 0.8 * scale)[::way], (130 * scale, 2.6 * scale)[::way]
    seed = strip.x + strip.y
    return 0.7 * noise(seed, *strip.size, *fine) + 0.7 * noise(seed + 1, *strip.size, *broad)


def _studded(
    colours: Field, x: Field, y: Field, size: tuple[float, float], finish: _Finish, scale: float
) -> Field:
    """Sets a row of metal diamonds into the wood, like the sights of a billiard table."""
    middle = (RAIL - _BEAD) / 2
    x, y = x - size[0] / 2, y - size[1] / 2
    if x.size > y.size:
        along, across, room = x, y - np.sign(y) * (size[1] / 2 - middle), size[0] / 2
    else:
        along, across, room = y, x - np.sign(x) * (size[0] / 2 - middle), size[1] / 2
    offset = np.where(np.abs(along) < room - 40, (along + _STUD_SPACING / 2) % _STUD_SPACING, 0)
    offset -= _STUD_SPACING / 2
    distance = (np.abs(offset) * 0.5 + np.abs(across) * 0.87 - 2.5) * scale
    near = distance < 1
    facets = (0.85 - 0.1 * np.sign(offset) - 0.17 * np.sign(across))[near]
    colours[near] = mix(colours[near], shaded(finish.metal, facets), inside(distance[near]))
    return colours
