"""The end of a throw: each die flat on a free spot, in whole numbers, with its drawn face on top."""

import numpy as np
from msgspec.structs import replace

from engine.felt.pieces import Die, Point
from engine.throwing import quaternions
from engine.throwing.placing import FreeSpace
from engine.throwing.quaternions import Floats
from engine.throwing.solids import solid_of
from engine.throwing.throw import ThrowRequest

HOP_FRAMES = 22
_EASE_FRAMES = 10
_FLAT = 0.998
_STILL = np.array([0.4] * 3 + [0.006] * 4)


def land(request: ThrowRequest, motion: Floats) -> tuple[Floats, tuple[Die, ...]]:
    """The motion made to end exactly on resting dice. A die that physics left astray hops to a free spot."""
    spots, astray = _claim_spots(request, motion[-1])
    stops = _stop_frames(motion)
    ends = [stop + HOP_FRAMES * (index in astray) for index, stop in enumerate(stops)]
    landed = motion[np.minimum(np.arange(max(ends) + 1), len(motion) - 1)]
    dice = []
    for index, (die, (x, y)) in enumerate(zip(request.dice, spots, strict=True)):
        path, end = landed[:, index], ends[index]
        solid = solid_of(die.kind)
        symmetry, yaw = solid.settle(path[-1, 3:], die.face)
        path[:, 3:] = quaternions.multiply(path[:, 3:], symmetry)
        rest = np.array([x, y, die.size * solid.rest_height, *solid.rest_quaternion(die.face, yaw)])
        if index in astray:
            _hop(path[stops[index] : end + 1], rest, die.size)
        else:
            _ease(path[max(0, end - _EASE_FRAMES) : end + 1], rest)
        path[end:] = rest
        dice.append(replace(die, x=x, y=y, yaw=yaw))
    return landed, tuple(dice)


def _claim_spots(request: ThrowRequest, last: Floats) -> tuple[list[Point], list[int]]:
    space = FreeSpace.of(request)
    spots = [(round(x), round(y)) for x, y in last[:, :2].tolist()]
    rotations = quaternions.to_matrix(last[:, 3:])
    astray = []
    for index, (die, spot) in enumerate(zip(request.dice, spots, strict=True)):
        solid = solid_of(die.kind)
        down = last[index, 2] < die.size * (solid.rest_height + 0.06)
        if down and solid.flatness(rotations[index]) > _FLAT and space.is_free(*spot):
            space.take(*spot)
        else:
            astray.append(index)
    for index in astray:
        spots[index] = space.take_nearest(*spots[index])
    return spots, astray


def _stop_frames(motion: Floats) -> list[int]:
    """For each die, the frame from which it stays where it ends."""
    moving = (np.abs(motion - motion[-1]) > _STILL).any(axis=2)
    return [int(stop) for stop in (moving * np.arange(len(motion))[:, None]).max(axis=0) + 1]


def _ease(path: Floats, rest: Floats) -> None:
    """Spread the last pixel and degree over frames in which the die is moving anyway."""
    progress = np.arange(len(path))[:, None] / max(len(path) - 1, 1)
    error = rest - path[-1]
    if rest[3:] @ path[-1, 3:] < 0:
        error[3:] = -rest[3:] - path[-1, 3:]
    path += error * progress
    path[:, 3:] = quaternions.normalised(path[:, 3:])


def _hop(path: Floats, rest: Floats, size: int) -> None:
    progress = np.linspace(0, 1, len(path))[:, None]
    start = path[0].copy()
    path[:, :3] = start[:3] + (rest[:3] - start[:3]) * progress
    arc = min(1.5 * size, 0.2 * size + float(np.linalg.norm(rest[:2] - start[:2])))
    path[:, 2:3] += arc * 4 * progress * (1 - progress)
    path[:, 3:] = quaternions.slerp(start[3:], rest[3:], progress * (2 - progress))
