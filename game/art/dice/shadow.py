"""Soft shadows under dice: one cast by the lamp, and one where the die shuts out the room's light.

A convex shadow is where some half-planes overlap. They are laid on a coarse lattice, for all dice at once,
which is then enlarged. Arrays are indexed [kind of shadow, die, ...].
"""

from typing import NamedTuple

import numpy as np
import pygame

from engine.throwing.measures import COS_TILT
from game.art.camera import SHADOW_SLANT
from game.art.dice.batch import Batch
from game.art.pixels import Field, packed_image
from game.art.sprite import Blit

_SAMPLES = 18
_ONTO_FELT = np.array(
    [[[[1, 0, SHADOW_SLANT[0]], [0, -COS_TILT, SHADOW_SLANT[1]]]], [[[1, 0, 0], [0, -COS_TILT, 0]]]]
)
"""World to screen: along the lamp's light, and straight down."""
_ROWS, _COLUMNS = np.divmod(np.arange(_SAMPLES**2), _SAMPLES)
_LATTICE = np.array([_COLUMNS / (_SAMPLES - 1), _ROWS / (_SAMPLES - 1), np.ones(_SAMPLES**2)], np.float32)
_INNER = (np.minimum(_ROWS % (_SAMPLES - 1), _COLUMNS % (_SAMPLES - 1)) > 0).astype(np.float32)
_WAYS = np.exp(2j * np.pi * np.arange(12) / 12)[:, None]
_LITTLE_CHANGE = 0.65
"""Of a rotation's entries, or a height in edges, for each frame that a shadow is kept."""
_TO_SCREEN = np.array([1, -1 / COS_TILT])


Footing = tuple[float, float, float, float]
"""The x and y under a die, the height of its centre in edges, and its edge. The rest are in window pixels."""


def shadows(batch: Batch, rotations: Field, footings: list[Footing]) -> list[Blit]:
    numbers = np.array(footings)
    feet, heights, edges = numbers[:, :2], numbers[:, 2], numbers[:, 3]
    corners = rotations @ batch.cores
    corners[:, 2] += heights[:, None]
    gap = np.maximum(corners[:, 2].min(axis=1) - batch.bevels, 0)
    lift = np.maximum(heights - batch.rest_heights, 0)
    darkness = np.array(
        [0.6 / (1 + 0.28 * gap), np.maximum(0.85 * np.exp(-3.2 * lift) - 0.05, 0)], np.float32
    )
    blur = np.array([0.13 + 0.11 * gap + 0.05 * lift, 0.15 + 0.2 * np.minimum(gap, 1)]) * edges
    points = _ONTO_FELT @ (corners * edges[:, None, None]) + feet[..., None]
    # High up there is only the lamp's shadow, and its image can be smaller.
    np.copyto(points[1], points[0], where=darkness[1, :, None, None] == 0)
    reach = (blur + 0.85 * batch.bevels * edges)[..., None]
    low = np.floor(np.minimum(*points.min(axis=3) - 0.92 * reach))
    sizes = np.ceil(np.maximum(*points.max(axis=3) + 0.92 * reach)) - low

    shade = _covered(points - low[..., None], _headings(rotations), sizes, reach, blur)
    shade *= darkness[..., None]
    pixels = ((shade[0] + shade[1] - shade[0] * shade[1]) * 255).astype(np.uint32) << 24 | batch.tints
    boxes = np.concatenate([low, sizes], axis=1).astype(int).tolist()
    return [
        (pygame.transform.smoothscale(packed_image(coarse), (width, height)), (left, top))
        for coarse, (left, top, width, height) in zip(
            pixels.reshape(-1, _SAMPLES, _SAMPLES), boxes, strict=True
        )
    ]


class _Drawn(NamedTuple):
    batch: Batch
    rotations: Field
    footings: list[Footing]
    shadows: list[Blit]


class ShadowMemory:
    """Gives each shadow's picture to two frames running, or three in a crowd, moved along with its die.

    A shadow is so soft that so short a turn hardly changes it. If a die has turned or risen
    further, as it does at a low frame rate, all are drawn afresh.
    """

    def __init__(self) -> None:
        self._kept: _Drawn | None = None
        self._uses_left = 0

    def shadows(self, batch: Batch, rotations: Field, footings: list[Footing]) -> list[Blit]:
        kept, uses = self._kept, 2 if batch.crowded else 1
        if kept and self._uses_left and kept.batch is batch:
            rise = max(abs(now[2] - then[2]) for now, then in zip(footings, kept.footings, strict=True))
            if max(rise, abs(rotations - kept.rotations).max()) < _LITTLE_CHANGE * uses:
                self._uses_left -= 1
                return list(map(_moved, kept.shadows, kept.footings, footings))
        self._kept = _Drawn(batch, rotations, footings, shadows(batch, rotations, footings))
        self._uses_left = uses
        return self._kept.shadows


def _moved(shadow: Blit, then: Footing, now: Footing) -> Blit:
    (image, (x, y)), rise = shadow, now[2] * now[3] - then[2] * then[3]
    run, fall = SHADOW_SLANT
    return image, (x + round(now[0] - then[0] + rise * run), y + round(now[1] - then[1] + rise * fall))


def _headings(rotations: Field) -> Field:
    """The half-planes' normals. They turn with a die's most level axis, to fit a flat cube closely."""
    level = rotations[np.arange(len(rotations)), :2, np.abs(rotations[:, 2]).argmin(axis=1)]
    ways = (np.ascontiguousarray(level).view(complex)[:, None] * _WAYS).view(float) * _TO_SCREEN
    headings: Field = ways / np.abs(ways.view(complex))
    return headings


def _covered(points: Field, ways: Field, sizes: Field, reach: Field, blur: Field) -> Field:
    weights = np.empty((2, *ways.shape[:2], 3), np.float32)
    weights[..., :2] = ways * -sizes[:, None]
    weights[..., 2] = (points.mT @ ways.mT).max(axis=2) + reach
    weights *= (0.5 / blur)[..., None, None]
    within: Field = np.minimum(np.maximum((weights @ _LATTICE).min(axis=2), 0), _INNER)
    return within * within * (3 - 2 * within)
