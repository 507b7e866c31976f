"""Drawing the lit body of any rounded convex die, a scanline at a time.

A rounded die is a ball rolled over a sharp core. The camera has no perspective, so a point's colour depends
only on where its normal points on the screen, and that changes linearly across a face, across the rounding of
an edge and across a corner. So we find where each row of a coarse lattice crosses the borders between those
parts, and `np.interp` fills in the rest. Beyond the outline the normal simply goes on growing, into the clear
margin of the resin table, which gives a smooth edge. Points on the screen are complex numbers here.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.art.cache import cached
from game.art.dice import resin
from game.art.dice.model import DieModel
from game.art.palette import DieStyle
from game.art.pixels import Field, packed_image

Points = NDArray[np.complex128]

_BEYOND = 3.5
"""Pixels from the ball to the outermost border, besides one step of the lattice."""
_WIDER_FROM = (3.6, 7, 11, 20)
"""The bevels, in pixels, from which the lattice may be a pixel coarser. Light is found for each pixel."""
_ROW, _DIE = 2.0**14, 2.0**26
"""All rows of all dice lie along one line, so far apart that no row affects the next."""
_EDGE_ON = 1e-3
_FINEST_BEVEL = 2.6
_INSET = 0.94
"""Keeps faces off the ball's rim, where a small error of the lattice would show as a ripple."""

# An edge has four knots at each end: on the near face, on the far face or the outline, beyond the outline,
# and beyond the corner. Borders join them. The last five are needed only on the outline.
_FROM, _TO = np.array([(0, 4), (1, 5), (0, 1), (4, 5), (2, 6), (1, 2), (5, 6), (2, 3), (6, 7)]).T
_ALWAYS = np.arange(9) < 4


class Placement(NamedTuple):
    """Where the dice of one batch lie in their own images."""

    models: tuple[DieModel, ...]
    views: Field
    """Body to view."""
    centres: Points
    edges: Field
    """Each die's size in pixels."""

    def turned(self, part: Literal["edges", "marks"]) -> tuple[Field, NDArray[np.intp]]:
        """The rows of that part of every die, turned into view, and the die that each belongs to."""
        groups, owners = _grouped(self.models, part)
        turned = [
            (rows.reshape(-1, 3) @ self.views[dice].mT).reshape(-1, *rows.shape[1:]) for rows, dice in groups
        ]
        return np.concatenate(turned) if len(turned) > 1 else turned[0], owners


@lru_cache(maxsize=64)
def _grouped(
    models: tuple[DieModel, ...], part: str
) -> tuple[list[tuple[Field, list[int]]], NDArray[np.intp]]:
    """Dice of one kind are turned together."""
    groups = [
        (getattr(kind, part), [die for die, model in enumerate(models) if model is kind])
        for kind in dict.fromkeys(models)
    ]
    return groups, np.concatenate([np.repeat(dice, len(rows)) for rows, dice in groups])


class Crossings(NamedTuple):
    """Where the borders cross the lattice's rows, in order, and the cell of the resin table at each."""

    places: Field
    cells: Points


def paint(dice: Placement, sizes: NDArray[np.int_], styles: Sequence[DieStyle]) -> list[Surface]:
    """Each die's image, without its marks. It is at least as large as asked for, and its sides are even."""
    # The outline fades some way outside the ball, so the ball gives up that much.
    bevels = np.array([model.bevel for model in dice.models]) * dice.edges - 0.55
    bevels = np.maximum(bevels * (resin.BALL / resin.OUTLINE), _FINEST_BEVEL)
    spacings = np.searchsorted(_WIDER_FROM, bevels) + 1
    steps = spacings[:, None]
    shapes = -2 * (-sizes // (2 * steps)) + (steps > 1)
    cells = np.interp(_lattice(*shapes.T), *_crossings(dice, bevels, spacings)).view(float)
    cells += _dither(len(cells).bit_length())[: len(cells)]
    # A cell's column and row pass for blue and green, so that pygame can interpolate them.
    packed = cells.clip(0.0, resin.SIDE - 1.0, out=cells).astype(np.uint8).view("<u2").astype(np.uint32)
    images, start = [], 0
    for (columns, rows), step, bevel, style in zip(
        shapes.tolist(), spacings.tolist(), bevels.tolist(), styles, strict=True
    ):
        index = packed[start : start + columns * rows].reshape(rows, columns)
        start += columns * rows
        if step > 1:
            enlarged = pygame.transform.smoothscale(
                packed_image(index), ((columns - 1) * step, (rows - 1) * step)
            )
            index = np.asarray(enlarged.get_view("2")).T
        images.append(packed_image(resin.body_table(style, bevel).take(index, mode="wrap")))
    return images


def _crossings(dice: Placement, bevels: Field, spacings: NDArray[np.intp]) -> Crossings:
    vectors, owners = dice.turned("edges")
    near, far = vectors[:, 6, 2], vectors[:, 7, 2]
    seen = ((near > _EDGE_ON) & (near >= far)).nonzero()[0]
    owners, on_outline = owners[seen], far[seen, None] <= _EDGE_ON
    flat = np.ascontiguousarray(vectors[seen, :6, :2]).view(complex)[..., 0]
    ends = flat[:, :2]

    outwards = (ends[:, 1:] - ends[:, :1]) * 1j
    outwards /= np.copysign(np.abs(outwards), (outwards * ends[:, :1].conj()).real)
    beyond = (1 + (spacings + _BEYOND) / bevels)[owners, None]
    normals = np.empty((len(seen), 2, 4), complex)
    normals[..., 0] = flat[:, 2:4]
    normals[..., 1] = np.where(on_outline, outwards, flat[:, 4:6])
    normals[..., 2] = outwards * beyond
    normals[..., 3] = ends * (beyond / (np.abs(ends) + 1e-9))
    ends = (
        ends * (dice.edges / spacings)[owners, None] + ((dice.centres - 0.5 - 0.5j) / spacings)[owners, None]
    )
    knots = (ends[..., None] + normals * (bevels / spacings)[owners, None, None]).reshape(-1, 8)
    normals[..., 0] *= _INSET
    normals[..., 1] *= np.where(on_outline, 1, _INSET)
    cells = normals.reshape(-1, 8) * resin.BALL + resin.SIDE / 2 * (1 + 1j)

    edge, border = np.nonzero(on_outline | _ALWAYS)
    start, end = edge * 8 + _FROM[border], edge * 8 + _TO[border]
    return _cross(knots.take(start), knots.take(end), cells.take(start), cells.take(end), owners[edge])


def _cross(start: Points, end: Points, first: Points, last: Points, owners: NDArray[np.intp]) -> Crossings:
    top = np.ceil(np.minimum(start.imag, end.imag))
    counts = (np.ceil(np.maximum(start.imag, end.imag)) - top).astype(np.intp)
    per_row = 1 / np.where(counts, end.imag - start.imag, 1.0)
    slope, change, lead = (end.real - start.real) * per_row, (last - first) * per_row, top - start.imag
    number = np.arange(counts.sum())
    row = (number - (counts.cumsum() - counts).repeat(counts)).astype(float)
    places = (owners * _DIE + top * _ROW + start.real + lead * slope).repeat(counts)
    places += row * (slope + _ROW).repeat(counts)
    cells = (first + lead * change).repeat(counts) + row * change.repeat(counts)
    # Sorting keys that carry their own index is three times as fast as `argsort`.
    keys = (places * 256).astype(np.int64) << 20 | number
    keys.sort()
    return Crossings((keys >> 20) * (1 / 256), cells.take(keys & (1 << 20) - 1))


def _lattice(columns: NDArray[np.intp], rows: NDArray[np.intp]) -> Field:
    """The place along the line of every point of every die's lattice."""
    widths = columns.repeat(rows)
    starts = (np.arange(len(rows)) * _DIE - (rows.cumsum() - rows) * _ROW).repeat(rows)
    starts += np.arange(len(widths)) * _ROW - (widths.cumsum() - widths)
    places: Field = starts.repeat(widths)
    places += np.arange(len(places), dtype=float)
    return places


@cached
def _dither(bits: int) -> Field:
    """A flat face spans few cells of the table, which would show as tiles where it mirrors the lamp."""
    return np.resize(np.random.default_rng(0).uniform(-0.5, 0.5, 4099).astype(np.float32), 1 << bits)
