"""How a die is turned: at rest, while it tips, and between two poses.

The world has x to the right, y away from the viewer and z up. A rotation takes the die's body to the world.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.felt.pieces import Die, tipped_yaw
from engine.throwing import quaternions
from engine.throwing.measures import ROUNDING
from engine.throwing.quaternions import Floats

BODY_FACES = (4, 3, 5, 2, 6, 1)
"""The faces towards the body's -x, +x, -y, +y, -z and +z."""

_QUARTER = math.pi / 2
_FACE_UP = {
    1: quaternions.from_turn((0, 0, 0)),
    2: quaternions.from_turn((_QUARTER, 0, 0)),
    3: quaternions.from_turn((0, -_QUARTER, 0)),
    4: quaternions.from_turn((0, _QUARTER, 0)),
    5: quaternions.from_turn((-_QUARTER, 0, 0)),
    6: quaternions.from_turn((math.pi, 0, 0)),
}
_BUMP_HOP = 0.22


class Pose(NamedTuple):
    """A die's centre is `height` felt pixels above the felt point (x, y)."""

    x: float
    y: float
    height: float
    rotation: Floats


def rest_quaternion(face: int, yaw: float) -> Floats:
    return quaternions.multiply(quaternions.from_turn((0, 0, math.radians(yaw))), _FACE_UP[face])


@lru_cache(maxsize=512)
def rest_rotation(face: int, yaw: float) -> Floats:
    rotation = quaternions.to_matrix(rest_quaternion(face, yaw))
    rotation.flags.writeable = False
    return rotation


def rest_pose(die: Die) -> Pose:
    return Pose(die.x, die.y, die.size / 2, rest_rotation(die.face, die.yaw))


def top_face(rotation: Floats) -> int:
    upward = rotation[2]
    axis = int(np.abs(upward).argmax())
    return BODY_FACES[2 * axis + int(upward[axis] > 0)]


def half_height(rotation: Floats) -> Floats:
    """How far the centre is above the die's lowest point, as a share of its size."""
    return np.asarray((0.5 - ROUNDING) * np.abs(rotation[..., 2, :]).sum(-1) + ROUNDING)


def settle(landed: Floats, face: int) -> tuple[Floats, int]:
    """The cube symmetry that puts `face` on top of a die that `landed` so, and the yaw it then has.

    A symmetry repaints the faces and leaves the cube where it was, so it can be applied to a whole tumble.
    """
    shown = _FACE_UP[top_face(quaternions.to_matrix(landed))]
    w, _, _, z = quaternions.multiply(landed, quaternions.inverse(shown))
    symmetry = quaternions.multiply(quaternions.inverse(shown), _FACE_UP[face])
    return symmetry, round(math.degrees(2 * math.atan2(z, w))) % 360


def blend(start: Pose, end: Pose, progress: float) -> Pose:
    if progress <= 0:
        return start
    if progress >= 1:
        return end
    turned = quaternions.slerp(
        quaternions.from_matrix(start.rotation), quaternions.from_matrix(end.rotation), progress
    )
    x, y, height = (a + (b - a) * progress for a, b in zip(start[:3], end[:3], strict=True))
    return Pose(x, y, height, quaternions.to_matrix(turned))


def tipping_pose(die: Die, progress: float) -> Pose:
    """`die` on its way to the next face: one quarter-turn over an edge, or two to reach the opposite face."""
    progress = min(max(progress, 0.0), 1.0)
    start = rest_quaternion(die.face, die.yaw)
    end = rest_quaternion(die.face % 6 + 1, tipped_yaw(die.face, die.yaw))
    eased = progress * progress * (3 - 2 * progress)
    rotation = quaternions.to_matrix(quaternions.slerp(start, end, eased))
    hop = _BUMP_HOP * 4 * progress * (1 - progress)
    return Pose(die.x, die.y, die.size * (float(half_height(rotation)) + hop), rotation)
