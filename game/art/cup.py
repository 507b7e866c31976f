"""A leather dice cup, and the round markers that pass from place to place."""

import numpy as np
from pygame.transform import rotozoom

from game.art.cache import cached
from game.art.palette import GOLD, SHADOW
from game.art.pixels import centred_grid, image, inside, layered, length, mix, noise, ramp, shaded
from game.art.sprite import Sprite
from game.colours import Rgb

_LEATHER = (112, 56, 32)
_LINING = (22, 60, 44)
_SQUASH = 0.46
"""How flat the cup's round ends look."""
_HEIGHT, _MOUTH, _BASE = 50, 31, 24


@cached
def cup(down: bool, band: Rgb, scale: float, tilt: int = 0) -> Sprite:
    """Anchored at its middle. It stands on its mouth if `down`, and otherwise open, on its base."""
    x, y = (each / scale for each in centred_grid(56 * scale))
    top, foot = (_BASE, _MOUTH) if down else (_MOUTH, _BASE)
    half = _HEIGHT / 2
    # A pixel shows the ring whose front edge passes through it. Its radius depends on its height.
    along = ((y + half) / _HEIGHT).clip(0, 1) + 0 * x
    for _ in range(3):
        radius = top + (foot - top) * along.clip(0, 1)
        across = (x / radius).clip(-1, 1)
        along = (y + half - _SQUASH * radius * np.sqrt(1 - across**2)) / _HEIGHT
    lid = length(x / top, (y + half) / (top * _SQUASH))
    side = inside((abs(x) - radius) * scale) * inside((along - 1) * _HEIGHT * scale) * (y > -half)
    grain = noise(5, x.shape[1], y.shape[0], 1.8 * scale, 1.8 * scale)
    from_mouth = (1 - along if down else along) * _HEIGHT
    paint = mix(_LEATHER, band, inside((abs(from_mouth - 17) - 4) * scale))
    stitches = inside((abs(abs(from_mouth - 24) - 17) - 0.5) * scale) * (
        np.sin(np.arcsin(across) * 26) > -0.3
    )
    paint = mix(mix(paint, GOLD, 0.8 * stitches), (58, 28, 18), inside((from_mouth - 3.5) * scale))
    light = 0.5 + 0.62 * np.cos(np.arcsin(across) + 0.5).clip(0, 1) ** 1.4 + 0.03 * grain
    if down:
        end = shaded(_LEATHER, 1.3 - 0.14 * x / top - 0.3 * ramp(0.85, 1, lid) + 0.04 * grain)
        end = mix(end, GOLD, 0.6 * inside((abs(lid - 0.68) - 0.03) * top * scale))
    else:
        hollow = shaded(_LINING, (0.75 + 0.45 * x / top - 0.5 * (y + half) / (top * _SQUASH)).clip(0.15, 2))
        end = mix(hollow, (140, 78, 46), inside((0.86 - lid) * top * _SQUASH * scale))
    fallen = length((x - 8) / (foot + 8), (y - half - 2) / (foot * _SQUASH + 7))
    layers = (
        image(SHADOW, 0.6 * ramp(1.1, 0.6, fallen)),
        image(paint * light[..., None], side),
        image(end, inside((lid - 1) * top * _SQUASH * scale)),
    )
    picture = layered(*layers)
    return Sprite.centred(rotozoom(picture, tilt, 1) if tilt else picture)


@cached
def marker(face: Rgb, radius: float, scale: float) -> Sprite:
    """A thick blank button, anchored at the centre of its face."""
    size = radius * scale
    x, y = centred_grid(size * 1.5)
    out = length(x, y) / size
    edge = length(x, y - y.clip(0, size * 0.2)) - size
    paint = mix(face, (120, 84, 24), inside((abs(out - 0.88) - 0.022) * size))
    layers = (
        image(SHADOW, 0.6 * ramp(size * 1.25, size * 0.8, length(x - size * 0.15, y - size * 0.3))),
        image(shaded(face, 0.6 - 0.15 * x / size + 0 * y), inside(edge)),
        image(paint * (1 - 0.06 * (x + y) / size)[..., None], inside((out - 1) * size)),
    )
    return Sprite.centred(layered(*layers))
