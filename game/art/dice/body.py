"""Casts rays at a rounded cube, exactly and with no search.

A rounded cube is a ball rolled over a smaller, sharp core. Where a ray meets it, the normal points away from
the nearest point of the core, so that point is all we need. Each of its three coordinates can be found alone:
stretch the die endlessly along that axis, meet the rounded square that this leaves (a flat problem with a
closed form), and clamp to the core. The die is convex, so the clamped answer is the true one.

Between the clamps and one square root everything is linear. A die therefore costs four small matrix products
over its rays and one lookup a pixel, and the matrices of all dice are made together.
"""

import math
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from game.art.cache import cached
from game.art.dice import resin
from game.art.palette import DieStyle
from game.art.pixels import Field, packed_image

BEVEL = 0.14
CORE = 0.5 - BEVEL
"""The ball's radius and half the core's edge, for a die of edge 1."""

_PILLOW = 0.15
"""Normals lean outwards by this much, so that light slides across a face and does not just switch on."""
_LONGEST_NORMAL = 1 + _PILLOW * CORE * 3**0.5

_SPACING = 2
"""Pixels between rays. Normals are smooth and are interpolated; light and outline are found per pixel."""

_BAND = 4096
"""Rays cast at a time: few enough to stay in the processor's cache, and for BLAS to start no threads."""

_DITHER = np.random.default_rng(0).uniform(-0.5, 0.5, (2, _BAND)).astype(np.float32)
"""A flat face spans few cells of the table, which would show as tiles where the lamp is mirrored in it."""

# The rows of the work sheet. The core point overwrites the corners, which are spent by then.
_PIXEL, _CORNERS, _ROOTS, _CORE_POINT = slice(0, 3), slice(3, 9), slice(9, 12), slice(3, 6)
_ROWS = 12
_ZERO, _ONE, _LAST_CELL = np.array([0, 1, resin.SIDE - 1], np.float32)
_AXES, _NEXT, _LAST = [0, 1, 2], [1, 2, 0], [2, 0, 1]


class Rays(NamedTuple):
    """For each die, the four linear steps from a pixel to a cell of its resin table."""

    corners: Field
    misses: Field
    core_point: Field
    cell: Field


def extents(views: Field, edges: Field) -> Field:
    """Half the width and height of each die on the screen."""
    reach: Field = (np.abs(views[:, :2]).sum(axis=2) * CORE + BEVEL) * edges[:, None] + 1.3
    return reach


def aim(views: Field, centres: Field, edges: Field) -> Rays:
    """`views` turn body into view coordinates. Centres, within each die's image, and edges are in pixels."""
    count = len(views)
    # The die is symmetric, so mirror it until its three positive faces are the visible ones.
    views = views * np.where(views[:, 2:] < 0, -1, 1)
    screen, towards = views[:, :2], np.maximum(views[:, 2, :, None], 1e-4)
    # The outline fades outside the ball, so the ball gives up half a pixel.
    bevel = (BEVEL - 0.6 / edges)[:, None, None]

    # Every quantity from here on is a row of weights for the rows of the work sheet.
    row = np.eye(_ROWS)
    one, first, second, root = row[2], row[3:6] * CORE, row[6:9] * CORE, row[_ROOTS] * bevel
    pixel = (row[:2] - centres[:, :, None] * one) / edges[:, None, None]
    origin = screen.transpose(0, 2, 1) @ pixel
    slant = np.hypot(towards[:, _NEXT], towards[:, _LAST])
    cos, sin = towards[:, _NEXT] / slant, towards[:, _LAST] / slant
    across = origin[:, _NEXT] * sin - origin[:, _LAST] * cos
    face = (CORE + bevel) * one
    corners = np.concatenate([(across + face * cos) / sin, (face * sin - across) / cos], axis=1) / CORE
    misses = (across - first * sin + second * cos) / bevel
    depth = ((first - origin[:, _NEXT]) * cos + (second - origin[:, _LAST]) * sin + root) / slant
    core_point = (origin + depth * towards) / CORE
    nearest = screen @ np.broadcast_to(first, (count, 3, _ROWS))
    normal = (pixel - nearest) / bevel + _PILLOW * nearest
    cell = normal * (resin.BALL / _LONGEST_NORMAL) + resin.SIDE / 2 * one
    steps = corners[..., :3], misses[..., :9], core_point, cell[..., :6]
    return Rays(*(step.astype(np.float32) for step in steps))


def cast(rays: Rays, die: int, size: tuple[int, int], edge: float, style: DieStyle) -> Surface:
    """One die's image, without its pips. Its width and height must be even."""
    columns, rows = (side // _SPACING + 1 for side in size)
    coarse = np.empty((rows, columns), np.uint32)
    step = max(_BAND // columns, 1)
    for top in range(0, rows, step):
        _cast_band(rays, die, top, coarse[top : top + step])
    # A cell's column and row pass for blue and green, so that pygame interpolates them.
    cells = pygame.surfarray.pixels2d(pygame.transform.smoothscale(packed_image(coarse), size)).T
    return packed_image(resin.body_table(style, _fade(edge)).take(cells, mode="wrap"))


def _fade(edge: float) -> int:
    """How many cells of the table one pixel spans, coarsely, so that few tables are needed."""
    cells = resin.BALL / _LONGEST_NORMAL / max(BEVEL * edge - 0.6, 1)
    return round(1.3 ** round(math.log(cells * 1.1, 1.3)))


def _cast_band(rays: Rays, die: int, top: int, band: resin.Table) -> None:
    sheet = np.empty((_ROWS, band.size), np.float32)
    sheet[_PIXEL] = _lattice(band.shape[1])[:, : band.size]
    if top:
        sheet[1] += top * _SPACING
    corners = np.matmul(rays.corners[die], sheet[_PIXEL], out=sheet[_CORNERS])
    corners.clip(-_ONE, _ONE, out=corners)
    roots = np.matmul(rays.misses[die], sheet[:9], out=sheet[_ROOTS])
    np.subtract(_ONE, np.square(roots, out=roots), out=roots)
    np.sqrt(roots.clip(_ZERO, _ONE, out=roots), out=roots)
    (rays.core_point[die] @ sheet).clip(-_ONE, _ONE, out=sheet[_CORE_POINT])
    cell = rays.cell[die] @ sheet[:6]
    cell += _DITHER[:, : band.size]
    whole = cell.clip(_ZERO, _LAST_CELL, out=cell).astype(np.int32).view(np.uint32)
    np.bitwise_or(whole[1] << 8, whole[0], out=band.reshape(-1))


@cached
def _lattice(columns: int) -> Field:
    row, column = np.divmod(np.arange(_BAND), columns)
    return np.array([column * _SPACING + 0.5, row * _SPACING + 0.5, np.ones(_BAND)], np.float32)
