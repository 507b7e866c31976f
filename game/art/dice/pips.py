"""Drills the pips. Each is a small patch, and all patches of one size are shaded together."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from pygame import Surface

from game.art.dice import resin
from game.art.palette import DieStyle
from game.art.pixels import Field, packed_image

FACES = (4, 3, 5, 2, 6, 1)
"""The numbers on the body's -x, +x, -y, +y, -z and +z."""

_RADIUS, _ACE_RADIUS = 0.094, 0.135
_HOLLOW = 0.6
"""How steeply a pip's wall leans in at its lip."""
_EDGE_ON = 0.05
_CELLS = resin.SIDE // resin.PIP_COARSENESS

_OUT = 0.23
_CORNERS = [(a, b) for a in (-_OUT, _OUT) for b in (-_OUT, _OUT)]
_LAYOUTS = {
    1: [(0.0, 0.0)],
    2: [(-_OUT, -_OUT), (_OUT, _OUT)],
    3: [(-_OUT, _OUT), (0.0, 0.0), (_OUT, -_OUT)],
    4: _CORNERS,
    5: [*_CORNERS, (0.0, 0.0)],
    6: [(a, b) for a in (-0.215, 0.215) for b in (-0.245, 0.0, 0.245)],
}
_PIPS = [(side, spot) for side, number in enumerate(FACES) for spot in _LAYOUTS[number]]
_NORMALS = np.array([np.roll((side % 2 * 2.0 - 1, 0, 0), side // 2) for side, _ in _PIPS])
_SPOTS = np.array([np.roll((0, *spot), side // 2) for side, spot in _PIPS])
_RADII = np.array([_ACE_RADIUS if FACES[side] == 1 else _RADIUS for side, _ in _PIPS])


def drill(
    images: Sequence[Surface], views: Field, centres: Field, edges: Field, styles: Sequence[DieStyle]
) -> None:
    """Adds the visible pips to each die's image. The arguments are those that cast the bodies."""
    to_view = views.transpose(0, 2, 1)
    normals = _NORMALS @ to_view
    dice, pips = np.nonzero(normals[..., 2] > _EDGE_ON)
    normals = normals[dice, pips]
    spots = (_SPOTS @ to_view)[dice, pips, :2] * edges[dice, None]
    spots += centres[dice] + normals[:, :2] * (edges[dice, None] / 2 - 0.4)
    radii = _RADII[pips] * edges[dice]
    sides = np.ceil(2 * _RADII[pips] * edges.max() + 0.6).astype(int)
    corners = np.rint(spots - sides[:, None] / 2)
    tables = np.array([resin.STYLES.index(style) for style in styles], np.int32)[dice, None] * _CELLS**2
    for side in set(sides.tolist()):
        batch = np.flatnonzero(sides == side)
        cells, pixels = _shade(side, (spots - corners)[batch], normals[batch], radii[batch])
        pixels |= resin.pip_tables().take(cells + tables[batch], mode="wrap")
        strip = packed_image(pixels.reshape(-1, side))
        for patch, (die, corner) in enumerate(
            zip(dice[batch].tolist(), corners[batch].tolist(), strict=True)
        ):
            images[die].blit(strip, corner, (0, patch * side, side, side))


def _shade(side: int, spots: Field, normals: Field, radii: Field) -> tuple[NDArray[np.int32], resin.Table]:
    """Each patch's cells in the resin table, and its coverage as a packed alpha."""
    rows, columns = np.divmod(np.arange(side * side, dtype=np.float32), side)
    radius = radii.astype(np.float32)[:, None]
    normal_x, normal_y, normal_z = normals.astype(np.float32).T[:, :, None]
    spot_x, spot_y = spots.astype(np.float32).T[:, :, None] - 0.5
    x, y = columns - spot_x, rows - spot_y
    z = x * (-normal_x / normal_z) + y * (-normal_y / normal_z)
    square = x * x + y * y + z * z + 1e-6
    # A pixel spans more of a slanted face, so the distance to the lip is measured on the screen.
    stretch = np.sqrt(1 + z * z / (square * (normal_z * normal_z)))
    cover = ((radius - np.sqrt(square)) / stretch + 0.5).clip(0, 1)
    cover *= (normal_z * 7 - 7 * _EDGE_ON).clip(0, 1) * 255
    lean = -_HOLLOW / radius
    x, y, z = normal_x + x * lean, normal_y + y * lean, normal_z + z * lean
    to_cells = resin.BALL / resin.PIP_COARSENESS / np.sqrt(x * x + y * y + z * z)
    column = (x * to_cells + _CELLS / 2).astype(np.int32)
    row = (y * to_cells + _CELLS / 2).astype(np.int32)
    return row * _CELLS + column, cover.astype(np.int32).view(np.uint32) << 24
