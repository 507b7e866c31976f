"""The shape of each kind of die, for physics, landing and drawing alike.

Lengths are shares of a die's `size`, in the die's own coordinates. Every solid here can be turned onto itself
so that any face takes the place of any other, which is how a tumble is made to end on the face drawn for it.
"""

import math
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, product

import numpy as np
from numpy.typing import ArrayLike

from engine.felt.die_kinds import DieKind
from engine.throwing import quaternions
from engine.throwing.measures import REACH
from engine.throwing.quaternions import Floats

_GOLDEN = (1 + math.sqrt(5)) / 2
_ROUNDING = 0.06
_ASKEW = np.array([0.13, 0.29, 1.0])
"""A direction that is square to no face, so that faces sort along it alike on every machine."""


@dataclass(frozen=True, eq=False)
class Solid:
    """A convex die with rounded edges, and the ways in which it can lie."""

    corners: Floats
    """Where the faces' planes meet, before any rounding."""
    normals: Floats
    frames: Floats
    """For each face from 1, the rotation of a die that shows it with a yaw of 0. Saves depend on these."""
    rounding: float
    damping: float = 0.0
    """Extra drag on its spin: a rounder die would otherwise roll on for too long."""

    @cached_property
    def rest_height(self) -> float:
        return float((self.corners @ self.normals[0]).max())

    @cached_property
    def core(self) -> Floats:
        """The die is everything within `rounding` of the hull of these points."""
        return self.corners * (1 - self.rounding / self.rest_height)

    @property
    def ups(self) -> Floats:
        """For each face, the direction that is up when it shows. On a d4 that is a corner."""
        return self.frames[:, 2]

    def top_face(self, rotation: Floats) -> int:
        return int((self.ups @ rotation[2]).argmax()) + 1

    def flatness(self, rotations: Floats) -> Floats:
        """The cosine of the angle by which a die leans: 1 when it lies flat."""
        return np.asarray((rotations[..., 2, :] @ self.ups.T).max(-1))

    def half_height(self, rotations: Floats) -> Floats:
        """How far the centre is above the lowest point."""
        return np.asarray(self.rounding - (rotations[..., 2, :] @ self.core.T).min(-1))

    def rest_rotation(self, face: int, yaw: float) -> Floats:
        cos, sin = math.cos(math.radians(yaw)), math.sin(math.radians(yaw))
        return np.asarray(np.dot([[cos, -sin, 0.0], [sin, cos, 0.0], [0.0, 0.0, 1.0]], self.frames[face - 1]))

    def rest_quaternion(self, face: int, yaw: float) -> Floats:
        w, x, y, z = self._frame_quaternions[face - 1]
        cos, sin = math.cos(math.radians(yaw) / 2), math.sin(math.radians(yaw) / 2)
        return np.array([cos * w - sin * z, cos * x - sin * y, cos * y + sin * x, cos * z + sin * w])

    @cached_property
    def _frame_quaternions(self) -> list[list[float]]:
        return [quaternions.from_matrix(frame).tolist() for frame in self.frames]

    def settle(self, landed: Floats, face: int) -> tuple[Floats, int]:
        """The symmetry that puts `face` on top of a die that `landed` so, and the yaw that it then has.

        A symmetry relabels the faces and leaves the solid where it was, so it can apply to a whole tumble.
        """
        rotation = quaternions.to_matrix(landed)
        shown = self.frames[self.top_face(rotation) - 1]
        turn = rotation @ shown.T
        yaw = math.atan2(turn[1, 0] - turn[0, 1], turn[0, 0] + turn[1, 1])
        return quaternions.from_matrix(shown.T @ self.frames[face - 1]), round(math.degrees(yaw)) % 360

    def face_corners(self, normal: Floats) -> list[int]:
        """The indices of the corners on the face with this normal."""
        return [int(each) for each in np.flatnonzero(self.corners @ normal > self.rest_height - 1e-6)]


@cache
def solid_of(kind: DieKind) -> Solid:
    match kind:
        case "d4":
            corners = _signed(1, 1, 1)
            return _fitted(corners[corners.prod(axis=1) > 0])
        case "d6":
            x, y, z = np.eye(3)
            ups = np.array([z, y, x, -x, -y, -z])
            return Solid(_signed(0.5, 0.5, 0.5), ups, _frames(ups, [y, -z, y, y, z, -y]), 0.12)
        case "d8":
            return _fitted(_cycled(1, 0, 0))
        case "d10":
            # The zigzag round the middle has the one height at which the kites are flat.
            zigzag = math.tan(math.pi / 10) ** 2
            belt = [
                (math.cos(n * math.pi / 5), math.sin(n * math.pi / 5), zigzag * (-1) ** n) for n in range(10)
            ]
            return _fitted(np.array([(0, 0, 1), (0, 0, -1), *belt]) * (1, 1, 1.06), damping=0.4)
        case "d12":
            return _fitted(np.vstack([_signed(1, 1, 1), _cycled(0, 1 / _GOLDEN, _GOLDEN)]), damping=1.2)
        case "d20":
            return _fitted(_cycled(0, 1, _GOLDEN), damping=1.2)
        case "d%":
            return solid_of("d10")
        case "dF":
            return solid_of("d6")


def _signed(*point: float) -> Floats:
    return np.array(list(product(*((part, -part) if part else (0,) for part in point))), float)


def _cycled(*point: float) -> Floats:
    return np.vstack([np.roll(_signed(*point), shift, axis=1) for shift in range(3)])


def _frames(ups: Floats, headings: ArrayLike) -> Floats:
    """Rotations that turn each of `ups` upwards, and its heading away from the viewer."""
    right = quaternions.normalised(np.cross(np.asarray(headings, float), ups))
    return np.stack([right, np.cross(ups, right), ups], axis=1)


def _fitted(corners: Floats, damping: float = 0.0) -> Solid:
    """The die with these corners, as large as fits the footprint that every die is given."""
    normals = _numbered(_face_normals(corners))
    ups = -normals if len(normals) == 4 else normals
    heights = (ups @ corners.T).round(6)
    out = (corners**2).sum(axis=1) - heights**2
    # A face's heading is towards its farthest corner, which on a kite is the long point.
    highest = (heights == heights.max()) | (len(normals) == 4)
    headings = corners[(out * highest).round(4).argmax(axis=1)]
    scale = (REACH - 0.01 - _ROUNDING) / math.sqrt(out.max()) + _ROUNDING / (corners @ normals[0]).max()
    return Solid(corners * scale, normals, _frames(ups, headings), _ROUNDING, damping)


def _face_normals(corners: Floats) -> Floats:
    """Three corners lie on a face if no other corner is beyond their plane."""
    a, b, c = corners[np.array(list(combinations(range(len(corners)), 3))).T]
    normals = quaternions.normalised(np.cross(b - a, c - a))
    heights = (normals * a).sum(axis=1, keepdims=True)
    normals *= np.where(heights < 0, -1, 1)
    normals = normals[(normals @ corners.T <= np.abs(heights) + 1e-9).all(axis=1)]
    return np.asarray(normals[np.unique((normals @ _ASKEW).round(6), return_index=True)[1]])


def _numbered(normals: Floats) -> Floats:
    """Sorted faces reordered so that opposite ones keep one sum, and high numbers lie among low ones."""
    count = len(normals)
    swapped = [count - 1 - n if min(n, count - 1 - n) % 2 else n for n in range(count)]
    return normals[swapped]
