"""Stamping pips and numerals on dice. Each is a small patch, sampled at a slant from its glyph's picture."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.art.cache import cached
from game.art.camera import LAMP, VIEW
from game.art.dice import resin
from game.art.dice.body import Placement, Points
from game.art.dice.glyphs import MARGIN, GlyphSheet
from game.art.dice.model import DieModel
from game.art.palette import DieStyle
from game.art.pixels import Field, packed_image

_EDGE_ON, _STEEP = 0.13, 0.5
_LAMP_IN_VIEW = VIEW @ LAMP
_ZERO = np.float32(0)


def stamp(
    images: Sequence[Surface],
    dice: Placement,
    sheets: Sequence[GlyphSheet],
    styles: Sequence[DieStyle],
    up: Field | None,
) -> None:
    """Given the direction that is `up` in view, all numerals but those to be read are faint."""
    vectors, owners = dice.turned("marks")
    seen = (vectors[:, 3, 2] > _EDGE_ON).nonzero()[0]
    owners, vectors = owners[seen], vectors[seen]
    glyphs, radii, is_pip = _mark_facts(dice.models)[seen].T
    palette, identities = tuple(dict.fromkeys(styles)), list(map(id, sheets))
    facts = [
        (sheet.shape[1], identities.index(id(sheet)), palette.index(style))
        for sheet, style in zip(sheets, styles, strict=True)
    ]
    sides, sheet_numbers, inks = np.array(facts)[owners].T
    edges = dice.edges[owners]
    patches = np.ceil(radii * edges + 0.4) * 2

    spot, right, down, normal = vectors[:, :4, :2].copy().view(complex)[..., 0].T
    # A pip is round, so it is turned to keep its lit side towards the lamp.
    squash = normal / (1 + vectors[:, 3, 2])
    right = np.where(is_pip, radii * (1 - normal.real * squash), right)
    down = np.where(is_pip, radii * (1j - normal.imag * squash), down)
    spot = spot * edges + dice.centres[owners] - 0.4 * normal
    corners = np.rint(spot - patches * (0.5 + 0.5j))
    maps = _to_glyphs(right * edges, down * edges, corners - spot, sides)

    lights = ((vectors[:, 3] @ _LAMP_IN_VIEW + 0.15).clip(0, 0.999) * resin.INK_LIGHTS).astype(np.intp)
    if up is not None:
        lights += resin.INK_LIGHTS * ((vectors[:, 4] @ up < 0.99) & (is_pip == 0))
    glyphs = 2 * glyphs + (vectors[:, 3, 2] < _STEEP)
    inks, firsts = (
        ((inks * 2 * resin.INK_LIGHTS + lights) << 8)[:, None],
        (glyphs * sides**2).astype(np.int32)[:, None],
    )
    places, batches = corners.view(float).reshape(-1, 2).astype(int), patches * len(sheets) + sheet_numbers
    table = _inks(palette)
    for key in set(batches.tolist()):
        side, number = divmod(int(key), len(sheets))
        batch = (batches == key).nonzero()[0]
        codes = _sampled(sheets[number], maps[batch], side, firsts[batch]) + inks[batch]
        strip = packed_image(table.take(codes, mode="wrap").reshape(-1, side))
        for die, place, area in zip(
            owners[batch].tolist(),
            places[batch].tolist(),
            _areas(side, len(batch).bit_length()),
            strict=False,
        ):
            images[die].blit(strip, place, area)


@lru_cache(maxsize=64)
def _mark_facts(models: tuple[DieModel, ...]) -> Field:
    """In the order of `Placement.turned`."""
    return np.concatenate(
        [kind.mark_facts for kind in dict.fromkeys(models) for _ in range(models.count(kind))]
    )


@lru_cache(maxsize=32)
def _inks(styles: tuple[DieStyle, ...]) -> resin.Table:
    return np.concatenate([resin.ink_table(style) for style in styles])


@lru_cache(maxsize=64)
def _areas(side: int, bits: int) -> list[Rect]:
    return [Rect(0, row * side, side, side) for row in range(1 << bits)]


def _to_glyphs(right: Points, down: Points, corners: Points, sides: Field) -> Field:
    """Each patch's linear map from its pixels to the column and the row of its glyph."""
    inverse = np.array([-1j * down, 1j * right]) * (sides / (2 * MARGIN * (right.conj() * down).imag))
    offset = (inverse * (corners + (0.5 + 0.5j)).conj()).real + sides / 2
    return np.array([inverse.real, inverse.imag, offset], np.float32).T


def _sampled(sheet: GlyphSheet, maps: Field, side: int, firsts: NDArray[np.int32]) -> NDArray[np.uint8]:
    """The ink codes of patches of one size."""
    at = np.ascontiguousarray(maps.transpose(1, 0, 2)) @ _pixels(side)
    columns, index = at.clip(_ZERO, np.float32(sheet.shape[1] - 1), out=at).astype(np.int32)
    index *= sheet.shape[1]
    index += columns
    index += firsts
    return np.asarray(sheet.take(index, mode="wrap"))


@cached
def _pixels(side: int) -> Field:
    rows, columns = np.divmod(np.arange(side * side), side)
    return np.array([columns, rows, np.ones(side * side)], np.float32)
