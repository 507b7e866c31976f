"""The animation of a Prophet's ascension: turning rays, rising sparks and their sigil in a ring.

A frame depends on the time alone. Everything eases in and drifts, so nothing flashes.
"""

import math
import random

import numpy as np
import pygame
from pygame import Surface

from game.art.cache import cached
from game.art.circles import occult_circle
from game.art.palette import GOLD
from game.art.pen import Mark, inked, star
from game.art.pixels import Field, centred_grid, image, layered, length, ramp
from game.art.sigils import sigil
from game.art.sprite import Position, Sprite
from game.colours import Rgb

_DAWN_SECONDS = 2.0
_RAY_REACH = 380
_RAY_SAMPLES = 128
_RING = 128
_LIGHT: Rgb = (255, 212, 122)
_WHITE_HOT: Rgb = (255, 248, 222)
_SPARKS = 110


def draw_ascension(
    surface: Surface, at: Position, seconds: float, scale: float, sign_name: str = "eye", still: bool = False
) -> None:
    """Draws the moment `seconds` after the start. When `still`, it fades in and nothing moves."""
    dawn = _ease(seconds / _DAWN_SECONDS)
    clock = 0.0 if still else seconds
    _rays(clock, dawn, scale).draw(surface, at)
    _draw_sparks(surface, at, clock, dawn, scale)
    _seal(scale).draw(surface, at, dawn)
    sunk = 0.0 if still else (1 - dawn) * 40 + 3 * math.sin(clock * 1.3)
    sign = sigil(sign_name, 62, scale, _WHITE_HOT)
    sign.draw(surface, (at[0], at[1] + sunk * scale), _ease(seconds / _DAWN_SECONDS * 1.5 - 0.5))


def _ease(progress: float) -> float:
    progress = min(max(progress, 0), 1)
    return progress * progress * (3 - 2 * progress)


@cached
def _polar() -> tuple[Field, Field, Field]:
    x, y = centred_grid(_RAY_SAMPLES)
    out = length(x, y) / _RAY_SAMPLES
    return np.arctan2(y, x), (1 - out).clip(0, 1) ** 1.3, 0.5 * ramp(0.7, 0.1, out) ** 2


def _rays(clock: float, strength: float, scale: float) -> Sprite:
    angle, falloff, halo = _polar()
    broad = ramp(0.0, 0.9, np.sin(12 * angle - clock * 0.8))
    narrow = ramp(0.5, 1.0, np.sin(19 * angle + clock * 0.7))
    small = image(_LIGHT, strength * (falloff * (0.7 * broad + 0.4 * narrow) + halo).clip(0, 0.9))
    side = round(2 * _RAY_REACH * scale)
    return Sprite.centred(pygame.transform.smoothscale(small, (side, side)))


@cached
def _seal(scale: float) -> Sprite:
    """The ring on a dark disc, like an eclipse, so that the sigil stands out from the rays."""
    lines = inked(occult_circle(), _RING * scale, _LIGHT)
    out = length(*centred_grid(lines.get_width() / 2)) / (_RING * scale)
    night = image((16, 12, 26), 0.93 * ramp(1.0, 0.985, out))
    return Sprite.centred(layered(night, image(GOLD, 0.5 * ramp(0.75, 0, out)), lines))


def _draw_sparks(surface: Surface, at: Position, clock: float, strength: float, scale: float) -> None:
    chance = random.Random(7)
    for number in range(_SPARKS):
        lane, seconds, start = chance.gauss(0, 210), chance.uniform(3, 6), chance.random()
        age = (clock / seconds + start) % 1
        x = lane * (1 - 0.35 * age) + 14 * math.sin(age * 7 + number)
        place = at[0] + x * scale, at[1] + (240 - 560 * age) * scale
        _spark(4 + 2 * (number % 4), scale).draw(surface, place, strength * math.sin(math.pi * age))


@cached
def _spark(radius: float, scale: float) -> Sprite:
    point = inked((Mark(star(4, 0.9, 0.16)),), radius * scale, _WHITE_HOT)
    out = length(*centred_grid(point.get_width() / 2)) / (radius * scale)
    return Sprite.centred(layered(image(_LIGHT, 0.7 * ramp(1, 0, out) ** 2), point))
