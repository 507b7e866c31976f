"""How a die is turned: at rest, and while it tips.

The world has x to the right, y away from the viewer and z up. A rotation takes the die's body to the world.
"""

from functools import lru_cache
from typing import NamedTuple

from engine.felt.die_kinds import DieKind
from engine.felt.pieces import Die, tipped_yaw
from engine.throwing import quaternions
from engine.throwing.quaternions import Floats
from engine.throwing.solids import solid_of

_BUMP_HOP = 0.22


class Pose(NamedTuple):
    """A die's centre is `height` felt pixels above the felt point (x, y)."""

    x: float
    y: float
    height: float
    rotation: Floats


@lru_cache(maxsize=512)
def rest_rotation(face: int, yaw: float, kind: DieKind = "d6") -> Floats:
    rotation = solid_of(kind).rest_rotation(face, yaw)
    rotation.flags.writeable = False
    return rotation


def rest_pose(die: Die) -> Pose:
    height = die.size * solid_of(die.kind).rest_height
    return Pose(die.x, die.y, height, rest_rotation(die.face, die.yaw, die.kind))


def tipping_pose(die: Die, progress: float) -> Pose:
    """A d6 on its way to the next face: one quarter-turn over an edge, or two to reach the opposite face."""
    progress = min(max(progress, 0.0), 1.0)
    cube = solid_of("d6")
    start = cube.rest_quaternion(die.face, die.yaw)
    end = cube.rest_quaternion(die.face % 6 + 1, tipped_yaw(die.face, die.yaw))
    eased = progress * progress * (3 - 2 * progress)
    rotation = quaternions.to_matrix(quaternions.slerp(start, end, eased))
    hop = _BUMP_HOP * 4 * progress * (1 - progress)
    return Pose(die.x, die.y, die.size * (float(cube.half_height(rotation)) + hop), rotation)
