"""Stamping pips and numerals on dice. Each is a small patch, sampled at a slant from its glyph's picture."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from pygame import Surface

from game.art.camera import LAMP, VIEW
from game.art.dice import resin
from game.art.dice.batch import Batch, DieLook, Placement, Points, batch_of
from game.art.dice.glyphs import MARGIN, GlyphSheet
from game.art.pixels import Field, grid, packed_image

_EDGE_ON, _STEEP, _LEVEL = 0.13, 0.5, 0.99
_LARGEST_PRODUCT = 100_000
_SLANTS, _HEADINGS = 12, 24
"""A crowd's pips are not sampled, but chosen from so many ready-made pictures."""
_CELLS = 128
_AXES = np.array([[1], [1j]])
_LIGHT = VIEW @ LAMP * resin.INK_LIGHTS
_LIGHT_STEPS = np.arange(1, resin.INK_LIGHTS) - 0.15 * resin.INK_LIGHTS


def _picture_by_normal() -> NDArray[np.intp]:
    """Which ready-made picture suits a normal, by the row and column of where it points on the screen."""
    x, y = grid(-_CELLS / 2, -_CELLS / 2, _CELLS, _CELLS, 2 / _CELLS)
    slants = np.rint(np.sqrt((1 - x * x - y * y).clip(0)) * (_SLANTS - 1))
    headings = np.rint(np.arctan2(y, x) * (_HEADINGS / math.tau)) % _HEADINGS
    return np.asarray(slants * _HEADINGS + headings, np.intp)


_PICTURE_BY_NORMAL = _picture_by_normal()


def stamp(
    images: Sequence[Surface], batch: Batch, views: Field, placed: list[Placement], up: Field | None
) -> None:
    """Given the direction that is `up` in view, all numerals but those to be read are faint."""
    vectors = batch.marks.turned(views)
    shown = vectors[:, 3, 2] > _EDGE_ON
    if up is not None:
        shown &= (vectors[:, 4] @ up > _LEVEL) | ~batch.lone_marks
    seen = shown.nonzero()[0]
    layers, vectors = batch.marks.layers.take(seen), vectors.take(seen, 0)
    middles, edges = np.array([each[:2] for each in placed], complex).take(layers, 0).T
    places, normals = vectors[:, ::3, :2].view(complex)[..., 0].T
    spots = places * edges + middles - 0.4 * normals
    centres = np.rint(spots)
    if batch.crowded and batch.only_pips:
        pictures, halves, firsts = _ready_made(batch)
        cells = (vectors[:, 3, :2] * (_CELLS / 2 - 1e-3) + _CELLS / 2).astype(int)
        chosen = firsts.take(seen) + _PICTURE_BY_NORMAL[cells[:, 1], cells[:, 0]]
        patches, halves = pictures.take(chosen).tolist(), halves.take(chosen)
    else:
        patches, halves = _patches(batch, seen, vectors, edges.real, centres - spots, up)
    corners = (centres - halves * (1 + 1j)).view(float).astype(int).reshape(-1, 2)
    blits = zip(patches, corners.tolist(), strict=True)
    counts = np.bincount(layers, minlength=len(images)).tolist()
    for layer in batch.marks.order:
        images[layer].fblits(islice(blits, counts[layer]))


def prepare(look: DieLook) -> None:
    """Make the pictures that a tumble will need, which spares the throw's first frame."""
    if (batch := batch_of((look,))).only_pips:
        _ready_made(batch)


@lru_cache(maxsize=16)
def _ready_made(batch: Batch) -> tuple[NDArray[np.object_], NDArray[np.int32], NDArray[np.intp]]:
    """The pictures of all of a batch's pips, half the side of each, and the first for each mark."""
    marks = list(zip(batch.marks.layers.tolist(), batch.mark_facts[0].astype(int).tolist(), strict=True))
    kinds = list(dict.fromkeys(marks))
    pictures, halves = zip(
        *(_pip_from_all_sides(batch.layers[layer], glyph) for layer, glyph in kinds), strict=True
    )
    firsts = np.array(list(map(kinds.index, marks))) * (_SLANTS * _HEADINGS)
    return np.concatenate(pictures), np.concatenate(halves), firsts


@lru_cache(maxsize=32)
def _pip_from_all_sides(look: DieLook, glyph: int) -> tuple[NDArray[np.object_], NDArray[np.int32]]:
    """A pip is round, so its picture depends only on where its face points: by slant, then by heading."""
    facing = np.linspace(0, 1, _SLANTS).clip(_EDGE_ON).repeat(_HEADINGS)
    aside = np.sqrt(1 - facing**2) * np.exp(np.arange(len(facing)) * (math.tau * 1j / _HEADINGS))
    vectors = np.zeros((len(facing), 5, 3))
    vectors[:, 3] = np.stack([aside.real, aside.imag, facing], axis=1)
    alone, alike = batch_of((look,)), np.ones(len(facing), int)
    mark = (alone.mark_facts[0] == glyph).argmax()
    patches, halves = _patches(
        alone, mark * alike, vectors, look.edge * look.fineness * alike, 0j * alike, None
    )
    return np.fromiter(patches, object), halves


def _patches(
    batch: Batch, marks: NDArray[np.intp], vectors: Field, edges: Field, offsets: Points, up: Field | None
) -> tuple[list[Surface], NDArray[np.int32]]:
    """The picture of each of these marks, and half its side."""
    glyphs, radii, is_pip, sheets, sides, inks = batch.mark_facts.take(marks, 1)
    facing, radii = vectors[:, 3, 2], radii * edges
    flat = vectors[:, 1:4, :2].copy().view(complex)[..., 0].T
    # A pip is round, so it is turned to keep its lit side towards the lamp.
    upright = radii * (_AXES - vectors[:, 3, :2].T * (flat[2] / (1 + facing)))
    maps = _to_glyphs(np.where(is_pip, upright, flat[:2] * edges), offsets, sides)

    lights = _LIGHT_STEPS.searchsorted(vectors[:, 3].dot(_LIGHT))
    if up is not None:
        counts = vectors[:, 4] @ up > _LEVEL
        lights = np.where(is_pip, lights, np.where(counts, resin.INK_LIGHTS - 1, lights + resin.INK_LIGHTS))
    firsts = (2 * glyphs + (facing < _STEEP)) * sides * sides
    numbers = np.array([firsts, (inks * (2 * resin.INK_LIGHTS) + lights) * 256, radii + 1.4], np.int32)
    patches: dict[int, Surface] = {}
    for number, sheet in enumerate(batch.sheets):
        if len(chosen := (sheets == number).nonzero()[0]):
            first, ink, halves = numbers.take(chosen, 1)
            most = int(halves.max())
            codes = _sampled(sheet, maps.take(chosen, 1), most, first[:, None])
            strip = packed_image(batch.inks.take(codes + ink[:, None], mode="wrap").reshape(-1, 2 * most))
            lefts = most - halves
            areas = np.array([lefts, lefts + 2 * most * np.arange(len(chosen)), 2 * halves, 2 * halves])
            patches.update(zip(chosen.tolist(), map(strip.subsurface, areas.T.tolist()), strict=True))
    return list(map(patches.__getitem__, range(len(marks)))), numbers[2]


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
