"""Line drawings as data, and their anti-aliased rendering at any size."""

import cmath
import math
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Surface

from game.art.pixels import blank
from game.colours import Rgb

Path = tuple[complex, ...]
"""Points as x + yj with y down, so that turning and scaling are one multiplication."""

_THINNEST = 0.9
"""In window pixels. A thinner line would break up."""


class Mark(NamedTuple):
    """A line of some width or, with no width, a filled shape. A strength of 0 rubs out."""

    path: Path
    width: float = 0.0
    strength: float = 1.0


Drawing = tuple[Mark, ...]


def heading(degrees: float) -> complex:
    """The unit step that points `degrees` clockwise from straight up."""
    return complex(math.sin(math.radians(degrees)), -math.cos(math.radians(degrees)))


def arc(centre: complex, radius: float, start: float = 0, end: float = 360) -> Path:
    steps = max(6, round(abs(end - start) / 360 * (20 + 100 * radius)))
    first, step = math.radians(start - 90), math.radians(end - start) / steps
    return tuple([centre + cmath.rect(radius, first + step * i) for i in range(steps + 1)])


def curve(start: complex, pull: complex, push: complex, end: complex) -> Path:
    """A cubic Bézier curve."""
    return tuple(
        (1 - t) ** 3 * start + 3 * (1 - t) ** 2 * t * pull + 3 * (1 - t) * t**2 * push + t**3 * end
        for t in (i / 16 for i in range(17))
    )


def mirrored(half: Path) -> Path:
    """A path followed by its reflection in the upright axis."""
    return half + tuple(-point.conjugate() for point in reversed(half))


def star(points: int, outer: float, inner: float) -> Path:
    return tuple(heading(180 * i / points) * (inner if i % 2 else outer) for i in range(2 * points + 1))


def polygon(corners: int, radius: float, skip: int = 1) -> Path:
    return tuple(heading(360 * i * skip / corners) * radius for i in range(corners + 1))


def moved(drawing: Iterable[Mark], to: complex, times: complex, strength: float = 1.0) -> Drawing:
    """The drawing scaled and turned by `times`, then set down at `to`."""
    return tuple(
        Mark(tuple(to + times * point for point in path), width * abs(times), own * strength)
        for path, width, own in drawing
    )


def inked(drawing: Iterable[Mark], radius: float, colour: Rgb, squash: float = 1.0) -> Surface:
    """A drawing that fits the unit circle, `radius` window pixels large and centred in its image."""
    fineness = min(max(int(720 / max(radius, 1)), 2), 5)
    half = math.ceil(radius * 1.04) + 1
    sheet = blank(2 * half * fineness, 2 * half * fineness, colour)
    centre = complex(half * fineness, half * fineness)
    for path, width, strength in drawing:
        points = [centre + point * radius * fineness for point in path]
        paint = pygame.Color(*colour, round(255 * strength))
        if width:
            _stroke(sheet, paint, points, max(width * radius, _THINNEST) * fineness / 2)
        else:
            _fill(sheet, paint, points)
    return pygame.transform.smoothscale(sheet, (2 * half, 2 * max(1, round(half * squash))))


def _fill(sheet: Surface, paint: pygame.Color, points: Iterable[complex]) -> None:
    pygame.draw.polygon(sheet, paint, [(point.real, point.imag) for point in points])


def _stroke(sheet: Surface, paint: pygame.Color, points: list[complex], half_width: float) -> None:
    for start, end in pairwise(points):
        if start != end:
            # pygame fills a polygon's boundary too, which adds half a pixel to each side.
            side = (end - start) / abs(end - start) * 1j * (half_width - 0.5)
            _fill(sheet, paint, (start + side, end + side, end - side, start - side))
    for point in points:
        pygame.draw.circle(sheet, paint, (point.real + 0.5, point.imag + 0.5), half_width)
