"""Stacks of chips and their shadows."""

import math
import random

import pygame

from engine.felt.pieces import CHIP_RADIUS, CHIP_THICKNESS, TALLEST_STACK
from engine.throwing.measures import COS_TILT
from game.art.cache import cached
from game.art.camera import SHADOW_SLANT
from game.art.clay import TURNS, chip
from game.art.palette import SHADOW, chip_style
from game.art.pixels import blank, grid, image, length, ramp
from game.art.sprite import Piece, Sprite

_ARRANGEMENTS = 12
"""Seeds share this many ways to stack chips, which the eye does not notice and the cache does."""
_SHADOW_REACH = 1.35
"""The height that casts a shadow, for each pixel that a chip is drawn above the felt."""


def stack(kind: str, count: int, scale: float, seed: int = 0, lift: float = 0.0) -> Piece:
    """A stack anchored at the centre of its footprint, and drawn `lift` felt pixels above it."""
    shown = _shown(count)
    body = _column(kind, shown, scale, seed % _ARRANGEMENTS)
    raised = body._replace(top=body.top - round(lift * scale))
    return Piece(_shadow(shown, scale, 2 * round(max(lift, 0) / 2)), raised)


def chip_icon(kind: str, radius: float, scale: float) -> Sprite:
    """One chip from straight above, anchored at its centre."""
    return chip(chip_style(kind), TURNS // 2, max(radius * scale, 1), 0, 1)


def _shown(count: int) -> int:
    return min(max(count, 1), TALLEST_STACK)


@cached
def _column(kind: str, count: int, scale: float, seed: int) -> Sprite:
    # Chips are drawn from the bottom up, so adding one leaves those beneath it as they were.
    chance = random.Random(seed)
    blits, lean, turn = [], 0.0, chance.randrange(TURNS)
    for level in range(1, count + 1):
        one = chip(chip_style(kind), turn, CHIP_RADIUS * scale, CHIP_THICKNESS * scale, COS_TILT)
        blits.append(one.placed((lean * scale, -level * CHIP_THICKNESS * scale)))
        lean = lean / 2 + chance.uniform(-0.9, 0.9)
        turn = (turn + chance.randrange(1, TURNS)) % TURNS
    first, *others = (pygame.Rect(corner, picture.get_size()) for picture, corner in blits)
    bounds = first.unionall(others)
    column = blank(*bounds.size)
    column.fblits([(picture, (x - bounds.x, y - bounds.y)) for picture, (x, y) in blits])
    return Sprite(column, bounds.x, bounds.y)


@cached
def _shadow(count: int, scale: float, lift: int) -> Sprite:
    low, high = lift * _SHADOW_REACH, (lift + count * CHIP_THICKNESS) * _SHADOW_REACH
    run, fall = SHADOW_SLANT[0], SHADOW_SLANT[1] / COS_TILT
    margin = math.ceil((CHIP_RADIUS + 6 + 0.15 * high) * scale)
    width, height = (2 * margin + math.ceil(slant * high * scale) for slant in SHADOW_SLANT)
    x, y = grid(-margin, -margin, width, height, 1 / scale)
    y = y / COS_TILT
    level = ((x * run + y * fall) / (run * run + fall * fall)).clip(low, high)
    outside = length(x - level * run, y - level * fall) - CHIP_RADIUS
    cast = ramp(1, -1, outside / (2 + 0.14 * level)) * 0.6 / (1 + level / 90)
    contact = ramp(5, -2, length(x, y) - CHIP_RADIUS) * 0.7 * math.exp(-lift / 3)
    return Sprite(image(SHADOW, 1 - (1 - cast) * (1 - contact)), -margin, -margin)
