"""Soft shadows under dice: one cast by the lamp, and one where the die shuts out the room's light.

A cube's shadow is a hexagon, which is where three strips cross. Soft strips are multiplied on a coarse
lattice, for all dice at once, and then enlarged.
"""

import numpy as np
import pygame

from engine.throwing.measures import COS_TILT
from game.art.camera import SHADOW_SLANT
from game.art.palette import SHADOW
from game.art.pixels import Field, packed_image
from game.art.sprite import Blit

_SAMPLES = 26
_HALF_EDGE = 0.47
_ONTO_FELT = np.array(
    [[[1, 0, SHADOW_SLANT[0]], [0, -COS_TILT, SHADOW_SLANT[1]]], [[1, 0, 0], [0, -COS_TILT, 0]]]
)
"""World to screen: along the lamp's light, and straight down."""
_ROWS, _COLUMNS = np.divmod(np.arange(_SAMPLES**2), _SAMPLES)
_LATTICE = np.array([_COLUMNS / (_SAMPLES - 1), _ROWS / (_SAMPLES - 1), np.ones(_SAMPLES**2)], np.float32)
_COLOUR = SHADOW[0] << 16 | SHADOW[1] << 8 | SHADOW[2]


def shadows(rotations: Field, feet: Field, heights: Field, edges: Field) -> list[Blit]:
    """`feet` and `edges` are in window pixels; `heights` of the centres are in edges."""
    gap = np.maximum(heights - 0.5 * np.abs(rotations[:, 2]).sum(axis=1), 0)
    lift = np.maximum(heights - 0.5, 0)
    darkness = np.stack([0.6 / (1 + 0.28 * gap), 0.8 * np.exp(-3.2 * lift)], axis=1)
    blur = np.stack([0.13 + 0.11 * gap + 0.05 * lift, 0.15 + 0.2 * np.minimum(gap, 1)], axis=1)
    blur *= edges[:, None]
    # Indexed [die, kind of shadow, screen axis, body axis].
    arms = _ONTO_FELT @ rotations[:, None] * (_HALF_EDGE * edges)[:, None, None, None]
    centres = feet[:, None] + _ONTO_FELT[:, :, 2] * (heights * edges)[:, None, None]
    reach = np.abs(arms).sum(axis=3) + blur[..., None]
    corners = np.floor((centres - reach).min(axis=1))
    sizes = np.ceil((centres + reach).max(axis=1)) - corners + 1

    shade = _hexagons(arms, centres - corners[:, None] - 0.5, sizes, blur)
    light = 1 - shade * darkness.astype(np.float32)[..., None]
    pixels = (255 - 255 * light[:, 0] * light[:, 1]).astype(np.uint32) << 24 | _COLOUR
    return [
        (pygame.transform.smoothscale(packed_image(coarse), size), (left, top))
        for coarse, size, (left, top) in zip(
            pixels.reshape(-1, _SAMPLES, _SAMPLES),
            sizes.astype(int).tolist(),
            corners.astype(int).tolist(),
            strict=True,
        )
    ]


def _hexagons(arms: Field, centres: Field, sizes: Field, blur: Field) -> Field:
    across = np.stack([-arms[:, :, 1], arms[:, :, 0]], axis=-1) + 1e-6
    across /= np.hypot(across[..., :1], across[..., 1:]) * 2 * blur[..., None, None]
    half_widths = np.abs(across @ arms).sum(axis=-1, keepdims=True)
    weights = np.concatenate([across * sizes[:, None, None], -across @ centres[..., None]], axis=-1)
    strips = np.abs(weights.astype(np.float32) @ _LATTICE)
    np.subtract((half_widths + 0.5).astype(np.float32), strips, out=strips).clip(0, 1, out=strips)
    strips *= strips * (3 - 2 * strips)
    crossed: Field = strips[:, :, 0] * strips[:, :, 1] * strips[:, :, 2]
    return crossed
