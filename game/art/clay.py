"""Drawing one clay chip.

The mould is the same for every kind: for each pixel, how much of each pigment shows under the lamp.
A kind of chip is then one small matrix product and its sigil.
"""

import math

import numpy as np
from pygame import Surface, transform

from game.art.branding import BRANDING
from game.art.cache import cached
from game.art.palette import WHITE, ChipStyle
from game.art.pen import heading, inked, moved
from game.art.pixels import Field, grid, image, inside, length, mix, ramp, shaded
from game.art.sigils import SIGILS
from game.art.sprite import Sprite

TURNS = 6
"""How many ways a chip may be turned. Its edge spots repeat six times, so these span a sixth of a circle."""
_SECTOR = math.tau / 6
_FINENESS = 2
_INLAY = 0.61
_CLAY, _SPOTS, _DISC, _INK, _GLOSS = np.eye(5, dtype=np.float32)


@cached
def chip(style: ChipStyle, turn: int, radius: float, thickness: float, squash: float) -> Sprite:
    """A chip anchored at the centre of its top face. Sizes are in window pixels."""
    pigments, alpha, left, top = _mould(turn, radius, thickness, squash)
    colours = np.array([style.clay, style.spots, style.inlay, style.ink, WHITE], np.float32)
    picture = image(pigments @ colours, alpha)
    Sprite.centred(_sigil(style, turn, radius, squash)).draw(picture, (-left, -top))
    return Sprite(picture, left, top)


def edge_spots(angle: Field, radius: Field | float, sharpness: float) -> Field:
    """Six pairs of bars round the edge: 1 on a bar, 0 on bare clay."""
    aside = np.abs(np.sin((angle + _SECTOR / 2) % _SECTOR - _SECTOR / 2)) * radius
    return inside((np.abs(aside - 0.115) - 0.07) * sharpness)


def _sigil(style: ChipStyle, turn: int, radius: float, squash: float) -> Surface:
    if mark := BRANDING.chip_mark:
        zoom = 2 * _INLAY * radius / mark.width
        return transform.smoothscale(mark, (max(mark.width * zoom, 1), max(mark.height * zoom * squash, 1)))
    askew = heading(90 + math.degrees(_angle(turn)) / 2)
    return inked(moved(SIGILS[style.sigil], 0, askew), radius * 0.47, style.ink, squash)


def _angle(turn: int) -> float:
    return (turn / TURNS - 0.5) * _SECTOR


@cached
def _mould(turn: int, radius: float, thickness: float, squash: float) -> tuple[Field, Field, int, int]:
    half_width, half_height = math.ceil(radius) + 1, math.ceil(radius * squash) + 1
    width, height = 2 * half_width, 2 * half_height + math.ceil(thickness)
    step = 1 / (radius * _FINENESS)
    x, y = grid(
        -half_width * _FINENESS, -half_height * _FINENESS, width * _FINENESS, height * _FINENESS, step
    )
    y, depth, sharpness = y / squash, max(thickness, 0.01) / radius / squash, radius * _FINENESS
    on_top = inside((length(x, y) - 1) * sharpness)
    alpha = inside((length(x, y - y.clip(0, depth)) - 1) * sharpness)
    pigments = mix(
        _edge(x, y, depth, turn, sharpness), _face(x, y, turn, sharpness), np.maximum(on_top, y < 0)
    )
    return _halved(pigments), _halved(alpha), -half_width, -half_height


def _halved(fine: Field) -> Field:
    return (fine[::2, ::2] + fine[1::2, ::2] + fine[::2, 1::2] + fine[1::2, 1::2]) / 4


def _face(x: Field, y: Field, turn: int, sharpness: float) -> Field:
    out, angle = length(x, y), np.arctan2(y, x) - _angle(turn)
    beads = inside((length(out - 0.7, (angle % (_SECTOR / 4) - _SECTOR / 8) * 0.7) - 0.028) * sharpness)
    spots = edge_spots(angle, out, sharpness) * inside((0.78 - out) * sharpness)
    pigments = mix(_CLAY, _SPOTS, np.maximum(spots, beads * 0.85))
    pigments = mix(pigments, _DISC, inside((out - _INLAY) * sharpness))
    pigments = mix(pigments, _INK, 0.85 * inside((np.abs(out - 0.56) - 0.014) * sharpness))

    lampward = (-0.8 * x - 0.6 * y) / out
    grain = np.random.default_rng(turn).standard_normal(out.shape, np.float32) * (out > _INLAY)
    rim, groove = ramp(0.91, 1, out), ramp(0.045, 0, np.abs(out - _INLAY - 0.01))
    light = 0.95 + 0.08 * lampward * out + 0.04 * grain
    light *= (1 + rim * (0.22 * lampward - 0.08)) * (1 - groove * (0.3 + 0.28 * lampward))
    gloss = 0.2 * rim * lampward.clip(0, 1) ** 2 + 0.025 * (1 + lampward * out)
    return shaded(pigments, light) + shaded(_GLOSS, gloss)


def _edge(x: Field, y: Field, depth: float, turn: int, sharpness: float) -> Field:
    x = x.clip(-1, 1)
    front = np.sqrt(1 - x * x)
    down = (y - front) / depth
    pigments = mix(_CLAY, _SPOTS, edge_spots(np.arctan2(front, x) - _angle(turn), 1, sharpness))
    light = (0.68 - 0.24 * x + 0.1 * front) * (1 - 0.74 * ramp(0.6, 1, down))
    gloss = 0.08 * ramp(0.45, 0, np.abs(x + 0.5)) * (down < 0.7)
    return shaded(pigments, light) + shaded(_GLOSS, gloss)
