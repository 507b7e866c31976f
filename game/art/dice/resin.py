"""What dice are made of: a lit ball of each colour, looked up by where a surface faces on the screen.

The camera has no perspective, so a point's colour depends on its normal alone and is worked out once.
"""

import numpy as np
from numpy.typing import NDArray

from game.art.cache import cached
from game.art.camera import LAMP, VIEW
from game.art.palette import DIE_STYLES, RGB, DieStyle
from game.art.pixels import Field, grid, length, ramp, shaded

SIDE = 256
"""A table has this many rows and columns, so that a row and a column are a byte each."""
BALL = 92
"""The ball's radius in the table. The margin round it holds the die's smooth outline."""

PIP_COARSENESS = 4
STYLES = tuple(DIE_STYLES.values())

Table = NDArray[np.uint32]

_GAMMA = 2.2
_FILL_LAMP = np.array([0.5, -0.8, 0.3])
_SIDE_LAMP = np.array([0.85, -0.25, 0.45])


@cached
def body_table(style: DieStyle, fade: int) -> Table:
    """Opaque on the ball, and fading out over `fade` cells beyond it."""
    alpha = (1 - (length(*_cells()) - BALL) / min(fade, SIDE // 2 - BALL - 1)).clip(0, 1)
    table: Table = _ball(style.body, style.glow, 1.0) | (alpha.ravel() * 255).astype(np.uint32) << 24
    return table


@cached
def pip_tables() -> Table:
    """A coarse table for each of `STYLES`, end to end: a pip is only a few pixels across."""
    balls = [_ball(style.pips, 0.25, 0.3, PIP_COARSENESS) for style in STYLES]
    return np.concatenate(balls)


def _cells() -> tuple[Field, Field]:
    return grid(-SIDE / 2, -SIDE / 2, SIDE, SIDE)


@cached
def _ball(colour: RGB, glow: float, polish: float, coarseness: int = 1) -> Table:
    kept = slice(coarseness // 2, None, coarseness)
    diffuse, through, gloss = (field[kept, kept] for field in _lighting())
    paint = (np.array(colour, np.float32) / 255) ** _GAMMA
    light = paint * (diffuse + glow * through[..., None]) + polish * gloss[..., None]
    red, green, blue = (light.clip(0, 1) ** (1 / _GAMMA) * 255).astype(np.uint32).reshape(-1, 3).T
    packed: Table = red << 16 | green << 8 | blue
    return packed


@cached
def _lighting() -> tuple[Field, Field, Field]:
    """Diffuse light by channel, light that has passed through the resin, and reflections."""
    x, y = _cells()
    reach = length(x, y).clip(BALL, None)
    x, y = x / reach, y / reach
    facing = np.sqrt((1 - x * x - y * y).clip(0, 1))
    normal = np.stack([x, y, facing], axis=-1) @ VIEW
    mirror = 2 * facing[..., None] * normal - VIEW[2]
    lit, up, glint = normal @ LAMP, normal[..., 2], mirror @ LAMP
    diffuse = (
        shaded((0.88, 0.83, 0.74), ((lit + 0.15) / 1.15).clip(0, 1))
        + shaded((0.17, 0.18, 0.21), 0.5 + 0.5 * up)
        + shaded((0.06, 0.11, 0.09), 0.5 - 0.5 * up)
        + shaded((0.04, 0.04, 0.04), (normal @ _FILL_LAMP).clip(0, 1))
    )
    through = (1 - facing) ** 1.2 * ramp(0.5, -0.3, lit)
    gloss = (
        0.42 * ramp(0.91, 1.03, glint) ** 1.5
        + 0.04 * glint.clip(0, 1) ** 8
        + 0.035 * ramp(0.75, 1, mirror @ _SIDE_LAMP)
        + 0.08 * (1 - facing) ** 3 * ramp(-0.4, 0.4, up)
    )
    return diffuse.astype(np.float32), through.astype(np.float32), gloss.astype(np.float32)
