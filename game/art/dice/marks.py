"""Stamping pips and numerals on dice. Each is a small patch, sampled at a slant from its glyph's picture."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.art.camera import LAMP, VIEW
from game.art.dice import resin
from game.art.dice.batch import Batch, Placement, Points
from game.art.dice.glyphs import MARGIN, GlyphSheet
from game.art.pixels import Field, packed_image

_EDGE_ON, _STEEP, _LEVEL = 0.13, 0.5, 0.99
_LARGEST_PRODUCT = 100_000
_LIGHT = VIEW @ LAMP * resin.INK_LIGHTS
_LIGHT_STEPS = np.arange(1, resin.INK_LIGHTS) - 0.15 * resin.INK_LIGHTS


def stamp(images: Sequence[Surface], batch: Batch, placed: Placement, up: Field | None) -> None:
    """Given the direction that is `up` in view, all numerals but those to be read are faint."""
    vectors = batch.marks.turned(placed.views)
    shown = vectors[:, 3, 2] > _EDGE_ON
    if up is not None:
        shown &= (vectors[:, 4] @ up > _LEVEL) | (batch.mark_facts[3] == 0)
    seen = shown.nonzero()[0]
    layers, vectors = batch.marks.layers.take(seen), vectors.take(seen, 0)
    glyphs, radii, is_pip, _, sheets, sides, inks = batch.mark_facts.take(seen, 1)
    facing, edges = vectors[:, 3, 2], placed.edges.take(layers)
    radii = radii * edges

    flat = vectors[:, :4, :2].copy().view(complex)[..., 0].T
    normal, axes = flat[3], flat[1:3] * edges
    # A pip is round, so it is turned to keep its lit side towards the lamp.
    upright = radii * (np.array([[1], [1j]]) - vectors[:, 3, :2].T * (normal / (1 + facing)))
    axes = np.where(is_pip, upright, axes)
    spots = flat[0] * edges + placed.centres.take(layers) - 0.4 * normal
    halves = np.ceil(radii + 0.4)
    centres = np.rint(spots)
    maps = _to_glyphs(axes, centres - spots, sides)

    lights = _LIGHT_STEPS.searchsorted(vectors[:, 3].dot(_LIGHT))
    if up is not None:
        counts = vectors[:, 4] @ up > _LEVEL
        lights = np.where(is_pip, lights, np.where(counts, resin.INK_LIGHTS - 1, lights + resin.INK_LIGHTS))
    inks = inks * (2 * resin.INK_LIGHTS) + lights
    corners = centres - halves * (1 + 1j)
    firsts = (2 * glyphs + (facing < _STEEP)) * sides * sides
    whole = np.array([layers, corners.real, corners.imag, firsts, inks * 256], np.int32)
    groups = halves * len(batch.sheets) + sheets
    for group in set(groups.tolist()):
        half, sheet = divmod(int(group), len(batch.sheets))
        chosen = (groups == group).nonzero()[0]
        numbers = whole.take(chosen, 1)
        codes = _sampled(batch.sheets[sheet], maps.take(chosen, 1), half, numbers[3, :, None])
        strip = packed_image(batch.inks.take(codes + numbers[4, :, None], mode="wrap").reshape(-1, 2 * half))
        areas = _areas(2 * half, len(chosen).bit_length())
        for layer, x, y, area in zip(*numbers[:3].tolist(), areas, strict=False):
            images[layer].blit(strip, (x, y), area)


def _to_glyphs(axes: Points, offsets: Points, sides: Field) -> Field:
    """Each patch's linear maps from its pixels to the column and the row of its glyph."""
    inverse = axes[::-1] * np.array([[-1j], [1j]]) * (sides / (2 * MARGIN * (axes[0].conj() * axes[1]).imag))
    maps = np.empty((*axes.shape, 3), np.float32)
    maps[..., 0], maps[..., 1] = inverse.real, inverse.imag
    maps[..., 2] = (inverse * offsets.conj()).real + sides / 2
    return maps


def _sampled(sheet: GlyphSheet, maps: Field, half: int, firsts: NDArray[np.int32]) -> NDArray[np.uint8]:
    """The ink codes of patches of one size."""
    # BLAS starts threads for one large product, at a hundred times its cost, but not for many small ones.
    small = maps.size * half * half < _LARGEST_PRODUCT
    at = maps @ _pixels(half) if small else (maps[:, :, None] @ _pixels(half))[:, :, 0]
    columns, index = at.clip(np.float32(0), np.float32(sheet.shape[1] - 1), out=at).astype(np.int32)
    index *= sheet.shape[1]
    index += columns
    index += firsts
    return np.asarray(sheet.take(index, mode="wrap"))


@lru_cache(maxsize=32)
def _pixels(half: int) -> Field:
    """Measured from the middle of a patch."""
    rows, columns = np.mgrid[0.5 - half : half, 0.5 - half : half].reshape(2, -1)
    return np.array([columns, rows, np.ones(len(rows))], np.float32)


@lru_cache(maxsize=64)
def _areas(side: int, bits: int) -> list[Rect]:
    return [Rect(0, row * side, side, side) for row in range(1 << bits)]
