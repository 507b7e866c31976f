"""Drawing the lit body of any rounded convex die, a scanline at a time.

A rounded die is a ball rolled over a sharp core. The camera has no perspective, so a point's colour depends
only on where its normal points on the screen, and that changes linearly across a face, across the rounding of
an edge and across a corner. So we find where each row of a coarse lattice crosses the borders between those
parts, and `np.interp` fills in the rest. Beyond the outline the normal simply goes on growing, into the clear
margin of the resin table, which gives a smooth edge.
"""

from bisect import bisect_left
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygame import Surface
from pygame.image import frombuffer
from pygame.transform import smoothscale

from game.art.cache import cached
from game.art.dice import resin
from game.art.dice.batch import Batch, Placement, Points
from game.art.pixels import Field

_BEYOND = 3.5
"""Pixels from the ball to the outermost border, besides one step of the lattice."""
_WIDER_FROM = 3.6, 7, 11, 20
"""The bevels, in pixels, from which the lattice may be a pixel coarser. Light is found for each pixel."""
_WIDER_IN_A_CROWD = 3.6, 5.5, 7.5, 14, 20
_ROW, _DIE = 2.0**14, 2.0**26
"""All rows of all dice lie along one line, so far apart that no row affects the next."""
_EDGE_ON = 1e-3
_FINEST_BEVEL = 2.6
_INSET = 0.94
"""Keeps faces off the ball's rim, where a small error of the lattice would show as a ripple."""

# An edge has four pairs of knots: on the near face, on the far face or the outline, beyond the outline,
# and beyond the corner. Borders join them. The last five are needed only on the outline.
_BORDERS = np.array([(0, 1), (2, 3), (0, 2), (1, 3), (4, 5), (2, 4), (3, 5), (4, 6), (5, 7)]).T
_ALWAYS = np.arange(9)[:, None] < 4


class Crossings(NamedTuple):
    """Where the borders cross the lattice's rows, in order, and the cell of the resin table at each."""

    places: Field
    cells: Points


def paint(batch: Batch, views: Field, placed: list[Placement]) -> list[Surface]:
    """Each layer's image, without its marks. Its sides are rounded up to multiples of its fineness."""
    wider_from, shapes, measures = _WIDER_IN_A_CROWD if batch.crowded else _WIDER_FROM, [], []
    for (model, _, _, fine), (centre, edge, width, height) in zip(batch.layers, placed, strict=True):
        # The outline fades some way outside the ball, so the ball gives up that much.
        bevel = max((model.bevel * edge - 0.55) * (resin.BALL / resin.OUTLINE), _FINEST_BEVEL)
        step = bisect_left(wider_from, bevel) + 1
        block, last = fine * step, step > 1
        shapes.append((fine * ceil(width / block) + last, fine * ceil(height / block) + last, step))
        measures.append(
            (edge / step, (centre - (0.5 + 0.5j)) / step, bevel / step, 1 + (step + _BEYOND) / bevel)
        )
    crossings = _crossings(batch, views, np.array(measures).T)
    cells = np.interp(_lattice(shapes), *crossings).view(float)
    cells += _dither(len(cells).bit_length())[: len(cells)]
    # A cell's column and row pass for blue and green, so that pygame can interpolate them.
    packed = cells.clip(0.0, resin.SIDE - 1.0, out=cells).astype(np.uint8).view("<u2").astype(np.uint32)
    images, start = [], 0
    for (columns, rows, step), table in zip(shapes, batch.tables, strict=True):
        index, size = packed[start : start + columns * rows], (columns, rows)
        start += columns * rows
        if step > 1:
            coarse, size = frombuffer(index.data, size, "BGRA"), ((columns - 1) * step, (rows - 1) * step)
            index = np.asarray(smoothscale(coarse, size).get_view("1"))
        images.append(frombuffer(table.take(index, mode="wrap").data, size, "BGRA"))
    return images


def _crossings(batch: Batch, views: Field, measures: Points) -> Crossings:
    """`measures` are each layer's edge, centre and bevel in steps, and its outermost border in bevels."""
    vectors = batch.edges.turned(views)
    near, far = vectors[:, 6, 2], vectors[:, 7, 2]
    seen = (near >= np.maximum(far, _EDGE_ON)).nonzero()[0]
    layers, on_outline = batch.edges.layers.take(seen), far.take(seen) < _EDGE_ON
    flat = vectors.take(seen, 0)[:, :6, :2].view(complex)[..., 0].T.copy()
    ends, (edge, centre, bevel, beyond) = flat[:2], measures.take(layers, 1)

    outwards = (ends[1] - ends[0]) * 1j
    outwards /= np.copysign(np.abs(outwards), (outwards * ends[0].conj()).real)
    # A knot is where it lies in the lattice, and its cell of the table.
    knots = np.empty((2, 4, *ends.shape), complex)
    normals = knots[1]
    normals[:2] = flat[2:].reshape(2, 2, -1)
    np.copyto(normals[1], outwards, where=on_outline)
    normals[2] = outwards * beyond
    normals[3] = ends * (beyond / (np.abs(ends) + 1e-9))
    np.add(normals * bevel, ends * edge + centre, out=knots[0])
    normals[:2] *= _INSET
    np.copyto(normals[1], outwards, where=on_outline)
    normals *= resin.BALL
    normals += resin.SIDE / 2 * (1 + 1j)

    border, along = (on_outline | _ALWAYS).nonzero()
    start, end = knots.reshape(2, -1).take(_BORDERS.take(border, 1) * len(seen) + along, 1).swapaxes(0, 1)
    return _cross(start, end, layers.take(along))


def _cross(start: Points, end: Points, layers: NDArray[np.intp]) -> Crossings:
    rows = np.ceil(start[0].imag), np.ceil(end[0].imag)
    top, counts = np.minimum(*rows), np.abs(rows[1] - rows[0]).astype(np.intp)
    step = end - start
    step *= 1 / np.copysign(np.maximum(np.abs(step[0].imag), 1e-4), step[0].imag)
    # Each border is carried back to where the crossings' count is 0, so that one product gives them all.
    before = counts.cumsum() - counts
    origin = start + (top - start[0].imag - before) * step
    number = np.arange(before[-1] + counts[-1])
    counted = number.astype(float)
    places = (origin[0].real + (top - before) * _ROW + layers * _DIE).repeat(counts)
    places += counted * (step[0].real + _ROW).repeat(counts)
    cells = origin[1].repeat(counts) + counted * step[1].repeat(counts)
    # Sorting keys that carry their own index is three times as fast as `argsort`.
    keys = (places * 256).astype(np.int64) << 20 | number
    keys.sort()
    return Crossings((keys >> 20) * (1 / 256), cells.take(keys & (1 << 20) - 1))


def _lattice(shapes: list[tuple[int, int, int]]) -> Field:
    """The place along the line of every point of every layer's lattice."""
    columns, rows, _ = np.array(shapes).T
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
