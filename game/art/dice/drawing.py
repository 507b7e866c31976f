"""Dice as the table asks for them: tumbling, at rest, or as an icon."""

from collections.abc import Sequence
from functools import lru_cache
from math import floor
from typing import NamedTuple

import numpy as np
import pygame

from engine.felt.die_kinds import DieKind
from engine.felt.pieces import DIE_SIZE
from engine.throwing.measures import SIN_TILT
from engine.throwing.solids import solid_of
from game.art.cache import cached
from game.art.camera import VIEW
from game.art.dice import body, marks
from game.art.dice.batch import Batch, DieLook, Placement, batch_of
from game.art.dice.model import model_of
from game.art.dice.shadow import ShadowMemory, shadows
from game.art.palette import die_style
from game.art.pixels import Field
from game.art.sprite import Blit, Piece, Sprite

_NEARER = 0.035
"""A die looks this much larger for each edge that it rises."""
_HIGHEST = 8.0
"""In edges. Above this a die grows no more, and its shadow spreads no further."""
_SMALL, _SMALL_AT_REST = 40, 110
"""Dice of fewer window pixels than this are drawn twice too large, and reduced."""
_SMALL_ICON = 40
"""On an icon of fewer felt pixels, a numeral at its true size could not be read."""
_FROM_ABOVE = np.diag([1.0, -1.0, 1.0])
_FROM_BEHIND = np.diag([1.0, 1.0, -1.0])


class DiePose(NamedTuple):
    rotation: Field
    """Body to world."""
    x: float
    y: float
    """The point of the felt under the die's centre, in window pixels."""
    height: float
    """Of the centre, in felt pixels."""
    size: float = DIE_SIZE
    colour: str = "ivory"
    kind: DieKind = "d6"


class DrawnDie(NamedTuple):
    shadow: Blit
    body: Blit


def moving_dice(poses: Sequence[DiePose], scale: float, memory: ShadowMemory | None = None) -> list[DrawnDie]:
    """Draws the dice of one frame. Much of the work is shared, so pass them all in one call."""
    return _draw(poses, scale, False, memory) if poses else []


def resting_die(rotation: Field, size: float, colour: str, scale: float, kind: DieKind = "d6") -> Piece:
    """A die lying on the felt, anchored at the centre of its footprint."""
    return _resting_die(np.asarray(rotation, np.float32).tobytes(), size, colour, scale, kind)


@cached
def _resting_die(rotation: bytes, size: float, colour: str, scale: float, kind: DieKind) -> Piece:
    matrix, height = np.frombuffer(rotation, np.float32).reshape(3, 3), size * solid_of(kind).rest_height
    [drawn] = _draw([DiePose(matrix, 0, 0, height, size, colour, kind)], scale, at_rest=True)
    marks.prepare(_look(kind, colour, size * scale, False))
    return Piece(*(Sprite(image, *corner) for image, corner in drawn))


@cached
def die_icon(face: int, size: float, colour: str, scale: float, kind: DieKind = "d6") -> Sprite:
    """A die with `face` turned to the viewer, about `size` across and anchored at its centre."""
    solid = solid_of(kind)
    view = _FROM_ABOVE @ solid.frames[face - 1]
    if kind == "d4":
        # From above, its three numbers would point inwards. From the side, one stands upright.
        view = np.array([[1, 0, 0], [0, -0.5, -(0.75**0.5)], [0, -(0.75**0.5), 0.5]]) @ solid.frames[face - 1]
    outline = solid.corners @ view[:2].T
    edge = size * scale * (1 if solid is solid_of("d6") else 1.15 / np.ptp(outline, axis=0).max())
    centre = -(outline.min(axis=0) + outline.max(axis=0)) * edge / 2
    look = _look(kind, colour, edge, True, alone=size < _SMALL_ICON and solid is not solid_of("d6"))
    [(image, corner)] = _bodies(
        batch_of((look,)), view[None], [complex(*centre)], [edge], view @ solid.ups[face - 1]
    )
    return Sprite(image, *corner)


@lru_cache(maxsize=256)
def _look(kind: DieKind, colour: str, edge: float, at_rest: bool, alone: bool = False) -> DieLook:
    # A d4 is read at a steep slant, so at rest the numeral that counts has each face to itself.
    alone = alone or (at_rest and kind == "d4")
    style, small = die_style(colour), _SMALL_AT_REST if at_rest else _SMALL
    # Sizes change smoothly between rolls, and each new one would need its marks prepared.
    return DieLook(
        model_of(kind, style.clear, alone), style, max(6 * round(edge / 6), 6), 2 if edge < small else 1
    )


def _draw(
    poses: Sequence[DiePose], scale: float, at_rest: bool, memory: ShadowMemory | None = None
) -> list[DrawnDie]:
    looks, centres, edges, footings = [], [], [], []
    for _, x, y, height, size, colour, kind in poses:
        edge = max(size * scale, 6)
        lift = min(max(height * scale / edge, 0), _HIGHEST)
        looks.append(_look(kind, colour, edge, at_rest))
        centres.append(complex(x, y - height * scale * SIN_TILT))
        edges.append(edge * (1 + _NEARER * (lift - 0.5)))
        footings.append((x, y, lift, edge))
    batch, rotations = batch_of(tuple(looks)), np.array([pose.rotation for pose in poses], float)
    bodies = _bodies(batch, VIEW @ rotations, centres, edges, VIEW[:, 2] if at_rest else None)
    cast = memory.shadows if memory else shadows
    return list(map(DrawnDie, cast(batch, rotations, footings), bodies))


def _bodies(
    batch: Batch, views: Field, centres: list[complex], edges: list[float], up: Field | None
) -> list[Blit]:
    outlines, corners, placed = views[:, :2] @ batch.cores, [], []
    lows, highs = outlines.min(axis=2).tolist(), outlines.max(axis=2).tolist()
    for (model, _, _, fine), centre, edge, low, high in zip(
        batch.looks, centres, edges, lows, highs, strict=True
    ):
        x, y, margin = centre.real, centre.imag, max(model.bevel * edge, 3) + 1.6
        left, top = floor(x + low[0] * edge - margin), floor(y + low[1] * edge - margin)
        right, bottom = floor(x + high[0] * edge + margin) + 1, floor(y + high[1] * edge + margin) + 1
        corners.append((left, top))
        within = complex(x - left, y - top)
        placed.append(Placement(within * fine, edge * fine, (right - left) * fine, (bottom - top) * fine))
    if batch.clear:
        views = np.concatenate([views, _FROM_BEHIND @ views[batch.clear]])
        placed += [placed[die] for die in batch.clear]

    images = body.paint(batch, views, placed)
    marks.stamp(images, batch, views, placed, up)
    for die, behind in zip(batch.clear, images[len(batch.looks) :], strict=True):
        behind.blit(images[die])
        images[die] = behind
    return [
        (pygame.transform.smoothscale_by(image, 0.5) if look.fineness > 1 else image, corner)
        for image, look, corner in zip(images, batch.looks, corners, strict=False)
    ]
