"""Dice as the table asks for them: tumbling, at rest, or as an icon."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame

from engine.felt.pieces import DIE_SIZE
from engine.throwing.measures import SIN_TILT
from game.art.cache import cached
from game.art.camera import VIEW
from game.art.dice import body, pips
from game.art.dice.shadow import shadows
from game.art.palette import DieStyle, die_style
from game.art.pixels import Field
from game.art.sprite import Blit, Piece, Sprite

_NEARER = 0.035
"""A die looks this much larger for each edge that it rises."""
_HIGHEST = 8.0
"""In edges. Above this a die grows no more, and its shadow spreads no further."""
_SMALL = 46
"""Below this many window pixels a bevel is too narrow to cast at its own size."""


class DiePose(NamedTuple):
    rotation: Field
    """Body to world."""
    x: float
    y: float
    """The point of the felt under the die's centre, in window pixels."""
    height: float
    """Of the centre, in felt pixels: half of `size` at rest."""
    size: float = DIE_SIZE
    colour: str = "ivory"


class DrawnDie(NamedTuple):
    shadow: Blit
    body: Blit


def moving_dice(poses: Sequence[DiePose], scale: float) -> list[DrawnDie]:
    """Draws the dice of one frame. Much of the work is shared, so pass them all in one call."""
    finenesses = [2 if pose.size * scale < _SMALL else 1 for pose in poses]
    batches = {
        wanted: iter(
            _draw([p for p, own in zip(poses, finenesses, strict=True) if own == wanted], scale, wanted)
        )
        for wanted in set(finenesses)
    }
    return [next(batches[fineness]) for fineness in finenesses]


def resting_die(rotation: Field, size: float, colour: str, scale: float) -> Piece:
    """A die lying on the felt, anchored at the centre of its footprint."""
    return _resting_die(np.asarray(rotation, np.float32).tobytes(), size, colour, scale)


@cached
def _resting_die(rotation: bytes, size: float, colour: str, scale: float) -> Piece:
    pose = DiePose(np.frombuffer(rotation, np.float32).reshape(3, 3), 0, 0, size / 2, size, colour)
    [drawn] = _draw([pose], scale, 2)
    return Piece(*(Sprite(image, *corner) for image, corner in drawn))


@cached
def die_icon(face: int, size: float, colour: str, scale: float) -> Sprite:
    """A die with `face` turned squarely to the viewer, anchored at its centre."""
    axis, positive = divmod(pips.FACES.index(face), 2)
    view = np.roll(np.eye(3), 2 - axis, axis=0)
    if not positive:
        view[1:] *= -1
    [(image, corner)] = _bodies(
        view[None], np.zeros((1, 2)), np.array([size * scale]), [die_style(colour)], 2
    )
    return Sprite(image, *corner)


def _draw(poses: Sequence[DiePose], scale: float, fineness: int) -> list[DrawnDie]:
    rotations = np.array([pose.rotation for pose in poses], float)
    numbers = np.array([(pose.x, pose.y, pose.height * scale, pose.size * scale) for pose in poses], float)
    feet, heights, edges = numbers[:, :2], numbers[:, 2], np.maximum(numbers[:, 3], 6)
    centres = feet - np.outer(heights, (0, SIN_TILT))
    lifts = (heights / edges).clip(0, _HIGHEST)
    styles = [die_style(pose.colour) for pose in poses]
    bodies = _bodies(VIEW @ rotations, centres, edges * (1 + _NEARER * (lifts - 0.5)), styles, fineness)
    return list(map(DrawnDie, shadows(rotations, feet, lifts, edges), bodies))


def _bodies(
    views: Field, centres: Field, edges: Field, styles: Sequence[DieStyle], fineness: int
) -> list[Blit]:
    """Bodies are cast `fineness` times too large, then reduced. Pips smooth their own edges."""
    reach = body.extents(views, edges)
    corners = np.floor(centres - reach)
    sizes = (np.ceil(centres + reach) - corners).astype(int)
    # Few different widths mean few lattices of pixels to keep.
    sizes += -sizes % (4, 2)
    centres = centres - corners
    rays = body.aim(views, centres * fineness, edges * fineness)
    images = [
        body.cast(rays, die, (width, height), float(edges[die]) * fineness, styles[die])
        for die, (width, height) in enumerate((sizes * fineness).tolist())
    ]
    if fineness > 1:
        images = list(map(pygame.transform.smoothscale, images, sizes.tolist()))
    pips.drill(images, views, centres, edges, styles)
    return [(image, (x, y)) for image, (x, y) in zip(images, corners.astype(int).tolist(), strict=True)]
