"""Dice as the table asks for them: tumbling, at rest, or as an icon."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from engine.felt.die_kinds import DieKind
from engine.felt.pieces import DIE_SIZE
from engine.throwing.measures import SIN_TILT
from engine.throwing.solids import solid_of
from game.art.cache import cached
from game.art.camera import VIEW
from game.art.dice import body, marks, resin
from game.art.dice.glyphs import GlyphSheet, glyph_sheet
from game.art.dice.model import DieModel, model_of
from game.art.dice.shadow import shadows
from game.art.palette import DieStyle, die_style
from game.art.pixels import Field
from game.art.sprite import Blit, Piece, Sprite

_NEARER = 0.035
"""A die looks this much larger for each edge that it rises."""
_HIGHEST = 8.0
"""In edges. Above this a die grows no more, and its shadow spreads no further."""
_SMALL, _SMALL_AT_REST = 40, 110
"""Dice of fewer window pixels than this are drawn twice too large, and reduced."""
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


class _Look(NamedTuple):
    model: DieModel
    style: DieStyle
    edge: int
    """The size in window pixels that its marks are prepared for."""
    fineness: int


def moving_dice(poses: Sequence[DiePose], scale: float) -> list[DrawnDie]:
    """Draws the dice of one frame. Much of the work is shared, so pass them all in one call."""
    return _draw(poses, scale, at_rest=False) if poses else []


def resting_die(rotation: Field, size: float, colour: str, scale: float, kind: DieKind = "d6") -> Piece:
    """A die lying on the felt, anchored at the centre of its footprint."""
    return _resting_die(np.asarray(rotation, np.float32).tobytes(), size, colour, scale, kind)


@cached
def _resting_die(rotation: bytes, size: float, colour: str, scale: float, kind: DieKind) -> Piece:
    matrix, height = np.frombuffer(rotation, np.float32).reshape(3, 3), size * solid_of(kind).rest_height
    [drawn] = _draw([DiePose(matrix, 0, 0, height, size, colour, kind)], scale, at_rest=True)
    # Preparing its marks for a tumble now spares the throw's first frame.
    _sheet(_look(kind, colour, size * scale, _SMALL))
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
    look = _look(kind, colour, edge, _SMALL_AT_REST)
    [(image, corner)] = _bodies(
        [look], view[None], centre[None], np.array([edge]), view @ solid.ups[face - 1]
    )
    return Sprite(image, *corner)


@lru_cache(maxsize=256)
def _look(kind: DieKind, colour: str, edge: float, small: int) -> _Look:
    style = die_style(colour)
    # Sizes change smoothly between rolls, and each new one would need its marks prepared.
    return _Look(model_of(kind, style.clear), style, max(6 * round(edge / 6), 6), 2 if edge < small else 1)


def _sheet(look: _Look) -> GlyphSheet:
    return glyph_sheet(look.model, look.edge * look.fineness, look.style.clear)


def _draw(poses: Sequence[DiePose], scale: float, at_rest: bool) -> list[DrawnDie]:
    small, up = (_SMALL_AT_REST, VIEW[:, 2]) if at_rest else (_SMALL, None)
    rotations = np.array([pose.rotation for pose in poses], float)
    numbers = np.array([(pose.x, pose.y, pose.height * scale, pose.size * scale) for pose in poses], float)
    feet, heights, edges = numbers[:, :2], numbers[:, 2], np.maximum(numbers[:, 3], 6)
    centres = feet - heights[:, None] * (0, SIN_TILT)
    lifts = (heights / edges).clip(0, _HIGHEST)
    looks = [_look(pose.kind, pose.colour, pose.size * scale, small) for pose in poses]
    bodies = _bodies(looks, VIEW @ rotations, centres, edges * (1 + _NEARER * (lifts - 0.5)), up)
    models, styles = [look.model for look in looks], [look.style for look in looks]
    return list(map(DrawnDie, shadows(models, styles, rotations, feet, lifts, edges), bodies))


def _bodies(
    looks: Sequence[_Look], views: Field, centres: Field, edges: Field, up: Field | None
) -> list[Blit]:
    outlines = views[:, :2] @ np.array([look.model.core for look in looks]).transpose(0, 2, 1)
    margins = (np.maximum(np.array([look.model.bevel for look in looks]) * edges, 3) + 1.6)[:, None]
    corners = np.floor(centres + outlines.min(axis=2) * edges[:, None] - margins)
    sizes = np.ceil(centres + outlines.max(axis=2) * edges[:, None] + margins) - corners
    centres = (centres - corners).view(complex)[:, 0]

    # The far side of a clear die, seen from within, is one more die of the batch.
    clear = [die for die, look in enumerate(looks) if look.style.clear]
    layers = [*looks, *(looks[die]._replace(style=resin.far_side(looks[die].style)) for die in clear)]
    if clear:
        order = [*range(len(looks)), *clear]
        views = np.concatenate([views, _FROM_BEHIND @ views[clear]])
        centres, edges, sizes = centres[order], edges[order], sizes[order]
    images = _layers(layers, views, centres, edges, sizes, up)
    for die, behind in zip(clear, images[len(looks) :], strict=True):
        behind.blit(images[die])
        images[die] = behind
    return [
        (pygame.transform.smoothscale_by(image, 0.5) if look.fineness > 1 else image, (x, y))
        for image, look, (x, y) in zip(images, looks, corners.astype(int).tolist(), strict=False)
    ]


def _layers(
    looks: Sequence[_Look], views: Field, centres: body.Points, edges: Field, sizes: Field, up: Field | None
) -> list[Surface]:
    fine = np.array([look.fineness for look in looks])
    dice = body.Placement(tuple(look.model for look in looks), views, centres * fine, edges * fine)
    styles = [look.style for look in looks]
    images = body.paint(dice, sizes.astype(int) * fine[:, None], styles)
    marks.stamp(images, dice, list(map(_sheet, looks)), styles, up)
    return images
