"""Helpers for drawing with numpy. A field is indexed [row, column], a picture [row, column, channel]."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.colours import Rgb

Field = NDArray[np.floating[Any]]
Colours = Field | Sequence[float]


def grid(left: float, top: float, width: int, height: int, step: float = 1.0) -> tuple[Field, Field]:
    """The x (a row) and y (a column) of pixel centres, to be broadcast against each other."""
    x = (np.arange(width, dtype=np.float32) + (left + 0.5)) * step
    y = (np.arange(height, dtype=np.float32) + (top + 0.5)) * step
    return x[None, :], y[:, None]


def centred_grid(reach: float) -> tuple[Field, Field]:
    half = max(1, math.ceil(reach))
    return grid(-half, -half, 2 * half, 2 * half)


def length(x: Field, y: Field) -> Field:
    square: Field = x * x + y * y
    return np.sqrt(square, out=square)


def ramp(start: float, end: float, value: Field) -> Field:
    """Rises smoothly from 0 at `start` to 1 at `end`."""
    t: Field = ((value - start) / (end - start)).clip(0, 1)
    return t * t * (3 - 2 * t)


def inside(distance: Field) -> Field:
    """How much of each pixel a shape covers, given the distance in pixels out from its edge."""
    return (0.5 - distance).clip(0, 1)


def box_distance(x: Field, y: Field, width: float, height: float, radius: float) -> Field:
    """The distance out from a rounded box whose top left is the origin."""
    radius = min(radius, width / 2, height / 2)
    across = np.abs(x - width / 2) - (width / 2 - radius)
    down = np.abs(y - height / 2) - (height / 2 - radius)
    within: Field = np.maximum(across.clip(None, 0), down.clip(None, 0))
    return length(across.clip(0, None), down.clip(0, None)) + within - radius


def segment_distance(x: Field, y: Field, start: Sequence[float], end: Sequence[float]) -> Field:
    x, y = x - start[0], y - start[1]
    run, fall = end[0] - start[0], end[1] - start[1]
    along = ((x * run + y * fall) / (run * run + fall * fall + 1e-9)).clip(0, 1)
    return length(x - along * run, y - along * fall)


def shaded(colour: Colours, light: Field) -> Field:
    return np.asarray(colour, np.float32) * light[..., None]


def mix(under: Colours, over: Colours, amount: Field) -> Field:
    base = np.asarray(under, np.float32)
    return base + shaded(np.asarray(over, np.float32) - base, amount)


def noise(seed: int, width: int, height: int, cell_width: float, cell_height: float) -> Field:
    """Smooth noise of about -1 to 1, with features the size of a cell."""
    cells = (int(height / cell_height) + 3, int(width / cell_width) + 3)
    values = np.random.default_rng(seed).uniform(-1.5, 1.5, cells).astype(np.float32)
    rows = _stretch(values, height, cell_height)
    return _stretch(rows.T.copy(), width, cell_width).T


def _stretch(rows: Field, count: int, cell: float) -> Field:
    part, whole = np.modf(np.arange(count, dtype=np.float32) / cell)
    index, blend = whole.astype(np.intp), ramp(0, 1, part)[:, None]
    stretched: Field = rows[index] * (1 - blend) + rows[index + 1] * blend
    return stretched


def image(colours: Colours, alpha: Field) -> Surface:
    """A surface from channels of 0 to 255 and an alpha of 0 to 1."""
    channels = np.asarray(colours).clip(0, 255)
    pixels = np.empty((*alpha.shape, 4), np.uint8)
    for channel in range(3):
        pixels[..., 2 - channel] = channels[..., channel]
    pixels[..., 3] = alpha.clip(0, 1) * 255 + 0.5
    return packed_image(pixels.view(np.uint32)[..., 0])


def packed_image(pixels: NDArray[np.uint32]) -> Surface:
    """A surface that shares its memory with rows of 0xAARRGGBB."""
    return pygame.image.frombuffer(pixels.data, (pixels.shape[1], pixels.shape[0]), "BGRA")


def blank(width: int, height: int, colour: Rgb = (0, 0, 0)) -> Surface:
    """A clear surface. Its hidden colour is what smooth scaling blends into the edges."""
    surface = Surface((width, height), pygame.SRCALPHA, 32)
    surface.fill((*colour, 0))
    return surface


def layered(*layers: Surface) -> Surface:
    """Images of one size, the first at the bottom.

    A blit would not do: it lets a faint dark layer muddy the colour of a faint light one above it.
    """
    size = layers[0].get_size()
    light, cover = np.zeros((3, *size), np.float32, "F"), np.zeros(size, np.float32, "F")
    for layer in layers:
        alpha = pygame.surfarray.pixels_alpha(layer) * np.float32(1 / 255)
        for channel, colour in zip(light, pygame.surfarray.pixels3d(layer).transpose(2, 0, 1), strict=True):
            channel += (colour - channel) * alpha
        cover += (1 - cover) * alpha
    return image((light / cover.clip(1e-6, None)).T + 0.5, cover.T)


def widened(picture: Surface, more_across: int, more_down: int) -> Surface:
    """Repeats the middle column and row, which makes a large box from a small one."""
    pixels = pygame.surfarray.pixels2d(picture).T
    for axis, more in ((1, more_across), (0, more_down)):
        repeats = np.ones(pixels.shape[axis], int)
        repeats[len(repeats) // 2] += more
        pixels = pixels.repeat(repeats, axis)
    return packed_image(np.ascontiguousarray(pixels, np.uint32))
