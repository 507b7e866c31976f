"""Gloved hands: other players' pointers, and the ghost that shows a gesture."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from game.art.cache import cached
from game.art.palette import SHADOW
from game.art.pixels import Field, grid, image, inside, layered, mix, ramp, segment_distance, shaded
from game.art.sprite import Sprite
from game.colours import Rgb


class _Bone(NamedTuple):
    start: tuple[float, float]
    end: tuple[float, float]
    radius: float


class _Pose(NamedTuple):
    """In felt pixels from the anchor. Creases are the lines between fingers."""

    bones: tuple[_Bone, ...]
    creases: tuple[_Bone, ...]


def _fingers(*spans: tuple[float, float, float, float], radius: float) -> tuple[_Bone, ...]:
    return tuple(_Bone((x, y), (to_x, to_y), radius) for x, y, to_x, to_y in spans)


_POINTING = _Pose(
    (
        *_fingers((0, 2, 0, 16), (4.2, 9.5, 4, 16), (8.2, 10.6, 7.8, 17), (12, 12.4, 11.4, 18), radius=2.3),
        _Bone((-5.6, 13.6), (0.5, 21.5), 2.2),
        _Bone((3.6, 18.5), (7.6, 18.5), 5.8),
        _Bone((2.4, 25), (9, 25), 2),
    ),
    _fingers(
        (2.1, 8, 2.1, 13.5), (6.2, 9, 6.1, 14), (10.1, 10.5, 9.9, 14.8), (1, 23.2, 10.4, 23.2), radius=0.3
    ),
)
_WRIST = (_Bone((-1.5, 4), (2, 4), 6.4), _Bone((-3, 11.6), (4, 11.6), 2))
_CUFF = (-4.4, 9.7, 5.4, 9.7)
_OPEN = _Pose(
    (
        *_fingers((-6.6, -10.5, -4.4, 0), (-1.2, -13, -0.8, 0), (4.2, -11.8, 2.9, 0), radius=2.05),
        _Bone((9.4, -7.4), (6.2, 2), 1.85),
        _Bone((-12, -0.5), (-5, 6.5), 2.15),
        *_WRIST,
    ),
    _fingers(_CUFF, radius=0.25),
)
_CLOSED = _Pose(
    (
        *_fingers((-5.2, -4, -5, 2), (-1.2, -5.2, -1, 2), (2.8, -4.8, 2.8, 2), (6.6, -3, 6.2, 3), radius=2.2),
        _Bone((-9, 1), (-5, 6.5), 2.2),
        *_WRIST,
    ),
    _fingers((-3.2, -6, -3.1, -1.5), (0.8, -6, 0.8, -1.5), (4.8, -5, 4.7, -1), _CUFF, radius=0.25),
)


@cached
def pointer(colour: Rgb, scale: float) -> Sprite:
    """A pointing hand, anchored at its fingertip."""
    return _hand(_POINTING, colour, scale, 1.0)


@cached
def ghost_hand(closed: bool, scale: float) -> Sprite:
    """A large, see-through hand, anchored where it grips."""
    return _hand(_CLOSED if closed else _OPEN, (240, 246, 255), scale * 1.9, 0.82)


def _hand(pose: _Pose, colour: Rgb, scale: float, opacity: float) -> Sprite:
    left, top = round(-19 * scale), round(-19 * scale)
    x, y = grid(left, top, round(40 * scale), round(54 * scale), 1 / scale)
    distance = _distance(pose.bones, x, y)
    fall, run = np.gradient(distance, 1 / scale)
    glove = shaded(colour, 0.96 - ramp(-2.4, 0, distance) * (0.06 + 0.16 * (run + fall)))
    lines = np.maximum(inside(-distance * scale), 0.75 * inside(_distance(pose.creases, x, y) * scale))
    shadow = image(SHADOW, 0.45 * opacity * ramp(2.5, -1.5, _distance(pose.bones, x - 1.6, y - 2)))
    hand = image(mix(glove, (20, 18, 22), lines), opacity * inside(distance * scale - max(scale * 0.6, 1)))
    return Sprite(layered(shadow, hand), left, top)


def _distance(bones: tuple[_Bone, ...], x: Field, y: Field) -> Field:
    return reduce(np.minimum, (segment_distance(x, y, start, end) - radius for start, end, radius in bones))
