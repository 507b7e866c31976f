"""Dice in a hand, and their first moments in the air. Host and clients share this, so nothing jumps."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.felt.pieces import DIE_SIZE, Box
from engine.throwing import quaternions
from engine.throwing.measures import COS_TILT, REACH, SIN_TILT
from engine.throwing.orientation import Pose
from engine.throwing.placing import walls
from engine.throwing.quaternions import Floats
from engine.throwing.throw import FRAMES_PER_SECOND

HAND_HEIGHT = 84
"""High enough to clear any stack or resting die."""
HAND_RISE = round(HAND_HEIGHT * SIN_TILT)
"""How far above the hand's felt point its dice are drawn."""
HELD_LIFT = 10
"""How far above the felt held chips are drawn."""
FLY_ON_SECONDS = 0.15

TOPSPIN = 12.0
"""Radians a second."""
_SPACING = 1.45
_ROWS = ((1,), (2,), (1, 2), (2, 2), (2, 3), (3, 3), (2, 3, 2), (3, 2, 3), (3, 3, 3), (3, 4, 3))
_GRAVITY = 80 * DIE_SIZE
_FASTEST = 38 * DIE_SIZE
_SLOWEST_CARRY = 14 * DIE_SIZE
_LONGEST_CARRY = 0.4
_TOSS = 5 * DIE_SIZE


class Release(NamedTuple):
    """How a handful enters the tray. From too near a wall, or beyond it, it is first lobbed to (x, y)."""

    x: float
    y: float
    vx: float
    vy: float
    carry_frames: int
    gravity: float
    toss: float
    """The upward speed on leaving the hand."""

    @property
    def carry_seconds(self) -> float:
        return self.carry_frames / FRAMES_PER_SECOND

    def travel(self, x: float, y: float, seconds: float) -> tuple[float, float, float]:
        """How far the handful has moved from a hand at (x, y), and risen, before it hits anything."""
        carried = min(seconds / self.carry_seconds, 1.0) if self.carry_frames else 1.0
        free = max(0.0, seconds - self.carry_seconds)
        rise = self.toss * seconds - self.gravity * seconds**2 / 2
        return (self.x - x) * carried + self.vx * free, (self.y - y) * carried + self.vy * free, rise


@lru_cache(maxsize=64)
def formation(count: int, size: int) -> tuple[tuple[float, float, float], ...]:
    """Each die's felt offset from the hand, and the height of its centre. Big handfuls lie in layers."""
    layers = max(1, math.ceil(count / len(_ROWS)))
    spacing = size * _SPACING
    spots = [
        (across * spacing, down * spacing * COS_TILT, HAND_HEIGHT + layer * spacing)
        for layer in range(layers)
        for across, down in _layer(math.ceil(count / layers))
    ]
    return tuple(spots[:count])


def held_poses(count: int, size: int, x: float, y: float, spin: float) -> list[Pose]:
    """Dice turning in a hand, each its own way. `spin` is a clock that runs faster as the hand shakes."""
    phases, axes, start = _turning(count)
    turned = quaternions.multiply(quaternions.from_turn(axes * (spin * 4)), start)
    jostles = (np.sin(phases + spin * 9) * size * 0.04).tolist()
    return [
        Pose(x + spot[0] + jostle[0], y + spot[1] + jostle[1], spot[2] + jostle[2], rotation)
        for spot, jostle, rotation in zip(
            formation(count, size), jostles, quaternions.to_matrix(turned), strict=True
        )
    ]


def release(count: int, size: int, x: float, y: float, vx: float, vy: float, tray: Box) -> Release:
    # Small dice fall and fly a little slower, or they would be a blur.
    pace = math.sqrt(size / DIE_SIZE)
    limit = min(1.0, _FASTEST * pace / max(math.hypot(vx, vy), 1.0))
    vx, vy = vx * limit, vy * limit
    spots, box = formation(count, size), walls(tray, size)
    across = _span(box.x, box.right, size * REACH, [spot[0] for spot in spots])
    down = _span(box.y, box.bottom, size * REACH, [spot[1] for spot in spots])
    lead = min(max(_wait(x, vx, across), _wait(y, vy, down)), _LONGEST_CARRY)
    entry_x, entry_y = _clamp(x + vx * lead, across), _clamp(y + vy * lead, down)
    distance = math.hypot(entry_x - x, entry_y - y)
    carry = min(distance / max(math.hypot(vx, vy), _SLOWEST_CARRY), _LONGEST_CARRY)
    frames = math.ceil(carry * FRAMES_PER_SECOND)
    if frames:
        vx = _inward(vx, (entry_x - x) * FRAMES_PER_SECOND / frames)
        vy = _inward(vy, (entry_y - y) * FRAMES_PER_SECOND / frames)
    gravity = _GRAVITY * pace
    toss = max(_TOSS * pace, gravity * frames / FRAMES_PER_SECOND / 2)
    return Release(entry_x, entry_y, vx, vy, frames, gravity, toss)


def fly_on(
    held: Sequence[Pose], size: int, x: float, y: float, vx: float, vy: float, tray: Box, seconds: float
) -> list[Pose]:
    """Dice `seconds` after they left the hand. If the track is late they wait in the air, still spinning."""
    if not held:
        return []
    thrown = release(len(held), size, x, y, vx, vy, tray)
    flown = min(seconds, FLY_ON_SECONDS)
    dx, dy, rise = thrown.travel(x, y, flown)
    heading = math.atan2(-thrown.vy, thrown.vx)
    turn = np.array([-math.sin(heading), math.cos(heading), 0.0]) * TOPSPIN * seconds
    spin = quaternions.to_matrix(quaternions.from_turn(turn))
    poses = [Pose(pose.x + dx, pose.y + dy, pose.height + rise, spin @ pose.rotation) for pose in held]
    if flown < thrown.carry_seconds:
        return poses
    box = walls(tray, size).inset(size // 2)
    across, down = (box.x, box.right), (box.y, box.bottom)
    return [pose._replace(x=_rebound(pose.x, across), y=_rebound(pose.y, down)) for pose in poses]


@lru_cache(maxsize=16)
def _turning(count: int) -> tuple[Floats, Floats, Floats]:
    """For each die of a handful: the phases of its jostling, its axis, and how it is turned at first."""
    phases = np.arange(1, count + 1)[:, None] * np.array([2.4, 4.1, 5.3])
    return phases, quaternions.normalised(np.sin(phases)), quaternions.from_turn(phases)


def _layer(count: int) -> list[tuple[float, float]]:
    """Rows of dice one unit apart, nestling into the row before."""
    rows = _ROWS[count - 1]
    spots = [
        (place - (length - 1) / 2 + (0.5 if row % 2 and length == rows[0] else 0.0), row * math.sqrt(0.75))
        for row, length in enumerate(rows)
        for place in range(length)
    ]
    middle_x, middle_y = (sum(values) / count for values in zip(*spots, strict=True))
    return [(x - middle_x, y - middle_y) for x, y in spots]


def _span(low: float, high: float, reach: float, offsets: list[float]) -> tuple[float, float]:
    """Where the hand may be, along one axis, with every die between the walls."""
    low, high = low + reach - min(offsets), high - reach - max(offsets)
    return (low, high) if low <= high else ((low + high) / 2, (low + high) / 2)


def _clamp(value: float, span: tuple[float, float]) -> float:
    return min(max(value, span[0]), span[1])


def _rebound(value: float, span: tuple[float, float]) -> float:
    edge = _clamp(value, span)
    return edge - (value - edge) * 0.7


def _wait(value: float, speed: float, span: tuple[float, float]) -> float:
    """The seconds until the flick itself brings the hand into the span: 0 if it never does."""
    return max(0.0, (_clamp(value, span) - value) / speed) if speed else 0.0


def _inward(flick: float, carry: float) -> float:
    """The speed after a lob: a flick against it turns round as if off the rail, and a weak one is helped."""
    if not carry:
        return flick
    return math.copysign(max(abs(flick), min(abs(carry), _SLOWEST_CARRY) * 0.6), carry)
