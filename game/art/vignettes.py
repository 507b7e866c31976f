"""The pictures on the cards of ready worlds and Prophets: silhouettes against a coloured sky."""

import math
import zlib
from collections.abc import Callable
from random import Random

import pygame
from pygame import Color, Surface

from game.art.cache import cached
from game.art.palette import GOLD
from game.art.pen import arc, heading
from game.art.sigils import sigil
from game.art.sprite import Sprite
from game.colours import Rgb

_FINENESS = 3
_LAMP = (255, 214, 130)


class _Sketch:
    """Draws in units of the picture's height, with x from its middle and y from its top."""

    def __init__(self, width: int, height: int, seed: str) -> None:
        self.surface = Surface((width * _FINENESS, height * _FINENESS))
        self.reach = width / height / 2
        self.random = Random(seed)

    def shape(self, colour: Rgb | Color, *points: complex) -> None:
        unit, middle = self.surface.height, self.surface.width / 2
        pygame.draw.polygon(self.surface, colour, [(middle + p.real * unit, p.imag * unit) for p in points])

    def box(self, colour: Rgb | Color, x: float, y: float, width: float, height: float = 1) -> None:
        """`x` is its middle, and `y` its top."""
        left, right = complex(x - width / 2, y), complex(x + width / 2, y)
        self.shape(colour, left, right, right + height * 1j, left + height * 1j)

    def disc(self, colour: Rgb | Color, centre: complex, radius: float) -> None:
        self.shape(colour, *arc(centre, radius))

    def sky(self, top: Rgb | Color, bottom: Rgb | Color, stars: int = 0) -> None:
        for row in range(self.surface.height):
            colour = Color(top).lerp(bottom, row / self.surface.height)
            self.surface.fill(colour, (0, row, self.surface.width, 1))
        for _ in range(stars):
            at = complex(self.random.uniform(-self.reach, self.reach), self.random.random() * 0.8)
            self.disc((235, 235, 250), at, self.random.uniform(0.004, 0.011))

    def hills(self, colour: Rgb, level: float, swell: float) -> None:
        phase, xs = self.random.random() * 6, [self.reach * (step / 30 - 1) for step in range(61)]
        ridge = (complex(x, level + swell * (math.sin(1.7 * x + phase) + math.sin(4 * x) / 3)) for x in xs)
        self.shape(colour, *ridge, self.reach + 1j, -self.reach + 1j)

    def house(
        self, colour: Rgb, x: float, top: float, width: float, roof: float = 0, lamp: Rgb | None = None
    ) -> None:
        self.box(colour, x, top, width)
        if roof:
            eave = width * 0.62
            self.shape(colour, complex(x - eave, top), complex(x, top - roof), complex(x + eave, top))
        columns = max(int(width / 0.075), 1)
        for column in range(columns if lamp else 0):
            for row in range(int((0.9 - top) / 0.1)):
                if lamp and self.random.random() < 0.4:
                    self.box(
                        lamp, x + (column - (columns - 1) / 2) * 0.065, top + 0.05 + row * 0.1, 0.028, 0.045
                    )

    def street(
        self, colour: Rgb, highest: float, lowest: float, roof: float = 0, lamp: Rgb | None = None
    ) -> None:
        x = -self.reach
        while x < self.reach:
            width = self.random.uniform(0.16, 0.34)
            self.house(colour, x + width / 2, self.random.uniform(highest, lowest), width, roof, lamp)
            x += width + 0.02


def _canals(s: _Sketch) -> None:
    s.sky((20, 40, 70), (90, 140, 140), 20)
    s.disc((240, 236, 200), 1.2 + 0.24j, 0.13)
    s.disc((30, 56, 76), -0.4 + 0.42j, 0.24)
    s.street((30, 56, 76), 0.36, 0.56, 0.1, _LAMP)
    s.box((46, 96, 112), 0, 0.78, 2 * s.reach)
    for _ in range(26):
        s.box((170, 190, 160), s.random.uniform(-s.reach, s.reach), s.random.uniform(0.8, 1), 0.12, 0.008)
    s.shape((8, 16, 26), 0.1 + 0.74j, 0.26 + 0.86j, 0.8 + 0.86j, 0.96 + 0.72j, 0.84 + 0.94j, 0.22 + 0.94j)
    s.box((8, 16, 26), 0.72, 0.68, 0.045, 0.2)
    s.disc((8, 16, 26), 0.72 + 0.65j, 0.032)


def _starship(s: _Sketch) -> None:
    s.sky((8, 8, 30), (34, 22, 70), 90)
    s.disc((120, 200, 220), 1.35 + 0.95j, 0.76)
    s.disc((50, 130, 150), 1.39 + 0.98j, 0.75)
    s.shape((255, 170, 80), -1.0 + 0.42j, -1.75 + 0.5j, -1.0 + 0.58j)
    s.shape(
        (170, 176, 196),
        -1.05 + 0.28j,
        -0.8 + 0.41j,
        0.1 + 0.42j,
        0.36 + 0.5j,
        0.1 + 0.58j,
        -0.8 + 0.59j,
        -1.05 + 0.72j,
    )
    s.box((120, 126, 156), -0.36, 0.18, 0.12, 0.64)
    for x in (-0.7, -0.56, -0.18, -0.04, 0.1):
        s.disc(_LAMP, x + 0.5j, 0.025)


def _village(s: _Sketch) -> None:
    s.sky((120, 170, 210), (250, 226, 170))
    s.disc((255, 246, 200), -1.2 + 0.3j, 0.15)
    s.hills((120, 160, 100), 0.62, 0.07)
    s.house((96, 76, 70), 0.2, 0.4, 0.17, 0.34)
    for x in (-0.62, -0.2, 0.6):
        s.house((128, 84, 66), x, 0.64, 0.3, 0.17, _LAMP)
    s.hills((60, 112, 66), 0.88, 0.03)
    s.disc((40, 84, 54), 1.3 + 0.86j, 0.3)
    s.box((240, 80, 40), 1.3, 0.74, 0.13, 0.2)


def _desert(s: _Sketch) -> None:
    s.sky((150, 60, 70), (255, 190, 100))
    s.disc((255, 236, 170), 0.2 + 0.62j, 0.28)
    for x in (-1.5, 1.5):
        s.shape((150, 70, 56), x - 0.55 + 0.85j, x - 0.3 + 0.42j, x + 0.25 + 0.42j, x + 0.55 + 0.85j)
    dark = (56, 26, 30)
    s.hills(dark, 0.88, 0.02)
    for x, top in ((-0.8, 0.64), (-0.48, 0.56), (-0.18, 0.68)):
        s.house(dark, x, top, 0.26, 0, _LAMP)
    s.shape(
        dark,
        0.45 + 0.3j,
        0.7 + 0.27j,
        0.62 + 0.06j,
        0.84 + 0.22j,
        1.02 + 0.08j,
        0.95 + 0.28j,
        1.25 + 0.36j,
        0.8 + 0.36j,
    )


def _school(s: _Sketch) -> None:
    s.sky((40, 30, 90), (170, 110, 160), 30)
    s.disc((250, 240, 210), -1.0 + 0.32j, 0.18)
    s.house((36, 24, 60), 0.1, 0.62, 1.3, 0, _LAMP)
    for x, top in ((-0.55, 0.46), (-0.2, 0.36), (0.18, 0.28), (0.5, 0.48), (0.8, 0.4)):
        s.house((36, 24, 60), x, top, 0.17, 0.25, _LAMP)
    s.hills((22, 16, 40), 0.9, 0.04)


def _mall(s: _Sketch) -> None:
    s.sky((30, 110, 120), (250, 170, 170))
    for floor in (0.12, 0.42, 0.72):
        for step in range(-9, 10):
            glow = s.random.choice(((255, 220, 150), (250, 140, 170), (150, 230, 220)))
            s.box(glow, step * 0.34 + floor, floor + 0.07, 0.24, 0.15)
        s.box((40, 56, 84), 0, floor + 0.22, 2 * s.reach, 0.06)
    for way in (-1, 1):
        s.shape((24, 32, 56), way * 1.2 + 1j, way * 0.9 + 1j, way * -0.5 + 0j, way * -0.32 + 0j)


def _megacity(s: _Sketch) -> None:
    s.sky((26, 8, 52), (226, 70, 110))
    s.shape((110, 40, 96), -2.3 + 0.9j, -1.45 + 0.2j, -1.3 + 0.22j, -0.4 + 0.9j)
    s.street((70, 22, 80), 0.45, 0.7)
    for step in range(6):
        s.house((16, 8, 34), 0.4, 0.06 + step * 0.15, 0.2 + step * 0.17, 0, (80, 240, 220))
    s.street((10, 6, 24), 0.74, 0.9, 0, (255, 110, 190))


def _tenements(s: _Sketch) -> None:
    s.sky((14, 18, 28), (112, 100, 84))
    s.house((46, 48, 56), 0.7, 0.26, 0.16, 0.24)
    s.street((46, 48, 56), 0.25, 0.55)
    s.street((14, 14, 20), 0.48, 0.72, 0, (230, 180, 90))
    s.house((14, 14, 20), -0.7, 0.3, 0.15, 0.08)
    for x, colour in ((0.1, (240, 50, 50)), (0.22, (70, 120, 255))):
        s.disc(colour, x + 0.93j, 0.05)
    for _ in range(50):
        at = complex(s.random.uniform(-s.reach, s.reach), s.random.random())
        s.shape((120, 128, 140), at, at - 0.03 + 0.11j, at - 0.028 + 0.11j)


def _towers(s: _Sketch) -> None:
    s.sky((14, 10, 18), (60, 110, 84), 14)
    s.disc((190, 60, 50), 0.4j, 0.33)
    s.hills((24, 40, 38), 0.74, 0.08)
    for step in range(-3, 4):
        s.house(
            (8, 10, 12),
            step * 0.5,
            0.2 + abs(step) * 0.09 + s.random.random() * 0.08,
            0.12,
            0.2,
            (150, 255, 170),
        )
    s.hills((8, 10, 12), 0.92, 0.04)


SCENES: dict[str, Callable[[_Sketch], None]] = {
    scene.__name__.lstrip("_"): scene
    for scene in (_canals, _starship, _village, _desert, _school, _mall, _megacity, _tenements, _towers)
}


@cached
def world_picture(scene: str, width: int, height: int) -> Sprite:
    """Sizes are window pixels."""
    sketch = _Sketch(width, height, scene)
    SCENES[scene](sketch)
    return Sprite(pygame.transform.smoothscale(sketch.surface, (width, height)), 0, 0)


@cached
def god_picture(name: str, width: int, height: int) -> Sprite:
    """A sigil in rays of light, in a hue of its own. Sizes are window pixels."""
    sketch, hue = _Sketch(width, height, name), zlib.crc32(name.encode()) % 360
    radius = min(sketch.reach * 0.8, 0.42)
    sketch.sky(Color.from_hsva(hue, 70, 20, 100), Color.from_hsva((hue + 25) % 360, 65, 42, 100))
    for turn in range(0, 360, 20):
        sketch.shape(
            Color.from_hsva(hue, 55, 50, 100), 0.5j, 0.5j + heading(turn - 3), 0.5j + heading(turn + 3)
        )
    sketch.disc(GOLD, 0.5j, radius)
    sketch.disc(Color.from_hsva(hue, 70, 16, 100), 0.5j, radius * 0.94)
    picture = pygame.transform.smoothscale(sketch.surface, (width, height))
    sigil(name, radius * height * 0.68, 1).draw(picture, (width / 2, height / 2))
    return Sprite(picture, 0, 0)
