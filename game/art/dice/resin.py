"""What dice are made of: a lit ball of each colour, looked up by where a surface faces on the screen.

The camera has no perspective, so a point's colour depends on its normal alone and is worked out once.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.art.cache import cached
from game.art.camera import LAMP, VIEW
from game.art.palette import SHADOW, DieStyle
from game.art.pixels import Field, grid, length, ramp, shaded
from game.colours import Rgb

SIDE = 256
"""A table has this many rows and columns, so that a row and a column are a byte each."""
BALL = 74
"""The ball's radius in the table. The margin round it holds the die's smooth outline."""
OUTLINE = 82
"""Where the fading begins. Nearer the ball, a face seen edge on would make the outline ripple."""

Table = NDArray[np.uint32]

INK_LIGHTS = 12
"""Steps of light on a face, for the paint on it."""

_GAMMA = 2.2
_LONGEST_FADE = 22
_GLINTING = (VIEW @ LAMP + (0, 0, 1)) / np.linalg.norm(VIEW @ LAMP + (0, 0, 1))
"""The normal that mirrors the lamp, in view."""
_FILL_LAMP = np.array([0.5, -0.8, 0.3])
_SIDE_LAMP = np.array([0.85, -0.25, 0.45])


def shadow_tint(style: DieStyle) -> int:
    """Light that has passed through a clear die colours its shadow."""
    red, green, blue = (part * 2 // 7 for part in style.body) if style.clear else SHADOW
    return red << 16 | green << 8 | blue


@cache
def far_side(style: DieStyle) -> DieStyle:
    """The far faces and spots of a clear die, as they look through it."""
    red, green, blue = (min(255, part + 32) for part in style.body)
    return style._replace(pips=(red, green, blue), glow=0.0)


@cached
def ink_table(style: DieStyle) -> Table:
    """The paint of the marks: by whether it is faint, then the light on its face, then `ink_codes`."""
    face, shade = np.ogrid[0.2 : 1 : INK_LIGHTS * 1j, 0:1:16j]
    paint = (np.array(style.pips) / 255) ** _GAMMA
    gloss = 0.008 * shade + 0.11 * ramp(0.84, 1, shade)
    colours = _packed(shaded(paint, face * (0.58 + 0.6 * shade)) + (face * gloss)[..., None])
    alphas = np.outer((17, 6.5), np.arange(16)).astype(np.uint32) << 24
    return np.asarray(colours[None, :, None] | alphas[:, None], np.uint32).ravel()


def ink_codes(cover: Field, right: Field, down: Field) -> NDArray[np.uint8]:
    """A byte for a point of a mark: how nearly its leaning surface mirrors the lamp, and its coverage."""
    x, y, z = right + VIEW[0, 2], down + VIEW[1, 2], VIEW[2, 2]
    cosine = (x * _GLINTING[0] + y * _GLINTING[1] + z * _GLINTING[2]) / np.sqrt(x * x + y * y + z * z)
    shade = (1 - np.arccos(cosine.clip(-1, 1))).clip(0, 1)
    codes: NDArray[np.uint8] = (shade * 15.9).astype(np.uint8) << 4 | (cover * 15 + 0.5).astype(np.uint8)
    return codes


@cached
def body_table(style: DieStyle, fade: int) -> Table:
    """The outline fades out over `fade` cells."""
    out = length(*_cells()).ravel()
    alpha = (1 - (out - OUTLINE) / min(fade, _LONGEST_FADE)).clip(0, 1)
    colours = _ball(style.body, style.glow, 1.0)
    if style.clear and style.glow:
        # The polished front hides more of the inside where it is seen at a slant, or mirrors the lamp.
        colours = _ball(style.body, style.glow, 1.5)
        alpha *= (0.3 + 0.45 * (out / BALL).clip(0, 1) ** 6 + 1.2 * _lighting()[2].ravel()).clip(0, 1)
    elif style.clear:
        colours, alpha = _within(style.body), alpha * 0.84
    table: Table = colours | (alpha * 255).astype(np.uint32) << 24
    return table


def _within(colour: Rgb) -> Table:
    """The lamp shines through a clear die, and brightens the far faces that are turned away from it."""
    x, y = _cells()
    lamp = VIEW @ LAMP
    away = (-(x * lamp[0] + y * lamp[1]) / BALL).clip(-1, 1)
    return _packed(shaded((np.array(colour) / 255) ** _GAMMA, 0.42 * np.exp(2.2 * away)))


def _packed(light: Field) -> Table:
    red, green, blue = (light.clip(0, 1) ** (1 / _GAMMA) * 255).astype(np.uint32).reshape(-1, 3).T
    packed: Table = red << 16 | green << 8 | blue
    return packed


def _cells() -> tuple[Field, Field]:
    return grid(-SIDE / 2, -SIDE / 2, SIDE, SIDE)


@cached
def _ball(colour: Rgb, glow: float, polish: float) -> Table:
    diffuse, through, gloss = _lighting()
    paint = (np.array(colour, np.float32) / 255) ** _GAMMA
    return _packed(paint * (diffuse + glow * through[..., None]) + polish * gloss[..., None])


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
