"""Soft shadows under dice: one cast by the lamp, and one where the die shuts out the room's light.

A convex shadow is where some half-planes overlap. They are laid on a coarse lattice, for all dice at once,
which is then enlarged.
"""

from collections.abc import Sequence

import numpy as np
import pygame

from engine.throwing.measures import COS_TILT
from game.art.camera import SHADOW_SLANT
from game.art.dice.model import DieModel
from game.art.palette import SHADOW, DieStyle
from game.art.pixels import Field, packed_image
from game.art.sprite import Blit

_SAMPLES = 20
_ONTO_FELT = np.array(
    [[[1, 0, SHADOW_SLANT[0]], [0, -COS_TILT, SHADOW_SLANT[1]]], [[1, 0, 0], [0, -COS_TILT, 0]]]
)
"""World to screen: along the lamp's light, and straight down."""
_ROWS, _COLUMNS = np.divmod(np.arange(_SAMPLES**2), _SAMPLES)
_LATTICE = np.array([_COLUMNS / (_SAMPLES - 1), _ROWS / (_SAMPLES - 1), np.ones(_SAMPLES**2)], np.float32)
_INNER = (np.minimum(_ROWS % (_SAMPLES - 1), _COLUMNS % (_SAMPLES - 1)) > 0).astype(np.float32)
_WAYS = np.exp(2j * np.pi * np.arange(12) / 12)


def shadows(
    models: Sequence[DieModel],
    styles: Sequence[DieStyle],
    rotations: Field,
    feet: Field,
    heights: Field,
    edges: Field,
) -> list[Blit]:
    """`feet` and `edges` are in window pixels; `heights` of the centres are in edges."""
    bevels = np.array([model.bevel for model in models])
    corners = rotations @ np.array([model.core for model in models]).transpose(0, 2, 1)
    corners[:, 2] += heights[:, None]
    gap = np.maximum(corners[:, 2].min(axis=1) - bevels, 0)
    lift = np.maximum(heights - np.array([model.rest_height for model in models]), 0)
    darkness = np.array(
        [0.6 / (1 + 0.28 * gap), np.maximum(0.85 * np.exp(-3.2 * lift) - 0.05, 0)], np.float32
    ).T
    blur = np.array([0.13 + 0.11 * gap + 0.05 * lift, 0.15 + 0.2 * np.minimum(gap, 1)]).T * edges[:, None]
    # Indexed [die, kind of shadow, screen axis, corner].
    points = _ONTO_FELT @ (corners * edges[:, None, None])[:, None] + feet[:, None, :, None]
    # High up there is only the lamp's shadow, and its image can be smaller.
    aloft = darkness[:, 1] == 0
    points[aloft, 1], blur[aloft, 1] = points[aloft, 0], blur[aloft, 0]
    reach = (blur + (0.85 * bevels * edges)[:, None])[..., None]
    low = np.floor((points.min(axis=3) - 1.1 * reach).min(axis=1))
    sizes = np.ceil((points.max(axis=3) + 1.1 * reach).max(axis=1)) - low + 1

    shade = _covered(points - low[:, None, :, None] - 0.5, _headings(rotations), sizes, reach, blur)
    light = 1 - shade * darkness[..., None]
    pixels = (255 - 255 * light[:, 0] * light[:, 1]).astype(np.uint32) << 24
    pixels |= np.array([_tint(style) for style in styles], np.uint32)[:, None]
    return [
        (pygame.transform.smoothscale(packed_image(coarse), size), (left, top))
        for coarse, size, (left, top) in zip(
            pixels.reshape(-1, _SAMPLES, _SAMPLES),
            sizes.astype(int).tolist(),
            low.astype(int).tolist(),
            strict=True,
        )
    ]


def _tint(style: DieStyle) -> int:
    """Light that has passed through a clear die colours its shadow."""
    red, green, blue = (part * 2 // 5 for part in style.body) if style.clear else SHADOW
    return red << 16 | green << 8 | blue


def _headings(rotations: Field) -> Field:
    """The half-planes' normals. They turn with a die's most level axis, to fit a flat cube closely."""
    level = rotations[np.arange(len(rotations)), :, np.abs(rotations[:, 2]).argmin(axis=1)]
    ways = (level[:, :1] + 1j * level[:, 1:2]) * _WAYS
    ways = ways.real - 1j / COS_TILT * ways.imag
    headings: Field = (ways / np.abs(ways)).view(float).reshape(len(rotations), 1, -1, 2)
    return headings


def _covered(points: Field, ways: Field, sizes: Field, reach: Field, blur: Field) -> Field:
    weights = np.empty((len(points), 2, ways.shape[2], 3), np.float32)
    weights[..., :2] = -ways * sizes[:, None, None]
    weights[..., 2] = (ways @ points).max(axis=3) + reach
    weights /= 2 * blur[..., None, None]
    within: Field = np.minimum(np.maximum((weights @ _LATTICE).min(axis=2), 0), _INNER)
    return within * within * (3 - 2 * within)
