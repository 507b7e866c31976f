"""The faint design woven into the middle of each cloth. It stays far dimmer than any text laid on it."""

import random
from itertools import pairwise
from typing import assert_never

import pygame
from pygame import Surface

from game.art.palette import ink
from game.art.pen import Drawing, Mark, arc, heading, inked, moved, star
from game.art.pixels import blank
from game.art.sigils import SIGILS, rune
from game.art.sprite import Sprite
from game.colours import Mood

_OPACITY = 30


class _Loom:
    """Draws in felt pixels from the centre of a surface. Large shapes are too slow for the smooth pen."""

    def __init__(self, size: tuple[int, int], mood: Mood, scale: float) -> None:
        self._colour, self._scale = ink(mood), scale
        self._centre = complex(*size) / 2
        self._width = max(round(scale * 0.9), 1)
        self.sheet = blank(*size, self._colour)

    def line(self, *points: complex) -> None:
        for start, end in pairwise(map(self._place, points)):
            pygame.draw.aaline(self.sheet, self._colour, start, end, self._width)

    def ring(self, radius: float, centre: complex = 0) -> None:
        pygame.draw.aacircle(self.sheet, self._colour, self._place(centre), radius * self._scale, self._width)

    def stamp(self, drawing: Drawing, centre: complex, radius: float) -> None:
        picture = inked(drawing, radius * self._scale, self._colour)
        Sprite.centred(picture).draw(self.sheet, self._place(centre))

    def _place(self, point: complex) -> tuple[float, float]:
        point = self._centre + point * self._scale
        return point.real, point.imag


def print_ornament(surface: Surface, mood: Mood, scale: float) -> None:
    loom = _Loom(surface.get_size(), mood, scale)
    match mood:
        case "occult":
            _astrolabe(loom)
            _moons(loom)
            _stars(loom)
        case "corporate":
            _blueprint(loom)
        case "casino":
            _rosette(loom)
        case _:
            assert_never(mood)
    loom.sheet.set_alpha(_OPACITY)
    surface.blit(loom.sheet)


def _astrolabe(loom: _Loom) -> None:
    for radius in (96, 148, 152, 174, 180):
        loom.ring(radius)
    for turn in range(0, 360, 3):
        loom.line(heading(turn) * 174, heading(turn) * (187 if turn % 15 == 0 else 180))
    for number, turn in enumerate(range(0, 360, 10)):
        loom.stamp(moved(rune(100 + number), 0, heading(turn) * 1j), heading(turn) * 163, 8)
    for turn in range(0, 360, 30):
        loom.line(heading(turn - 15) * 96, heading(turn) * 148, heading(turn + 15) * 96)


def _moons(loom: _Loom) -> None:
    """The moon waxes outwards along each lane."""
    for side in (-1, 1):
        for distance, radius, lit in ((232, 15, -0.55), (290, 18, 0.0), (354, 21, 0.55)):
            limb = arc(0, 1, 0, 180)
            edge = tuple(complex(-lit * point.real, point.imag) for point in reversed(limb))
            loom.stamp(moved([Mark(limb + edge)], 0, side), side * distance, radius)
            loom.ring(radius + 4, side * distance)
        loom.stamp(SIGILS["sun"], side * 430, 28)
        loom.ring(34, side * 430)
        for start, end in ((190, 210), (254, 265), (315, 326), (382, 393)):
            loom.line(side * start, side * end)


def _stars(loom: _Loom) -> None:
    chance = random.Random(11)
    for home in (-340 - 112j, 340 - 112j, -340 + 112j, 340 + 112j):
        spots = [
            home + complex(x + chance.uniform(-12, 12), chance.uniform(-42, 42)) for x in range(-110, 111, 44)
        ]
        for start, end in pairwise(spots):
            gap = (end - start) / abs(end - start) * 9
            loom.line(start + gap, end - gap)
        for spot in spots:
            loom.stamp((Mark(star(4, 1, 0.3)),), spot, chance.uniform(4, 8))


def _blueprint(loom: _Loom) -> None:
    for spot in (complex(x, y) for x in range(-744, 745, 62) for y in range(-434, 435, 62)):
        if abs(spot) > 190:
            loom.line(spot - 4, spot + 4)
            loom.line(spot - 4j, spot + 4j)
    for radius in (104, 168, 174):
        loom.ring(radius)
    for turn in range(0, 360, 6):
        loom.line(heading(turn) * (104 if turn % 90 == 0 else 160), heading(turn) * 168)


def _rosette(loom: _Loom) -> None:
    for turn in range(0, 360, 10):
        loom.ring(52, heading(turn) * 104)
    for radius in (46, 162, 168):
        loom.ring(radius)
    loom.stamp(SIGILS["compass"], 0, 38)
    for side in (-1, 1):
        loom.line(side * 180, side * 330)
        loom.line(side * 382, side * 440)
        loom.stamp((Mark(star(4, 1, 0.36)),), side * 356, 20)
