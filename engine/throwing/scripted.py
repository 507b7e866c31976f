"""The last resort: a tumble drawn by formula, for when Rapier is missing or has failed.

The dice follow the flick, rebound from the rail and stop on free spots, but do not bounce off each other.
"""

from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from engine.felt.pieces import Die
from engine.throwing import quaternions, track
from engine.throwing.launch import FELT_TO_WORLD, launch
from engine.throwing.placing import FreeSpace
from engine.throwing.quaternions import Floats
from engine.throwing.solids import solid_of
from engine.throwing.throw import FRAMES_PER_SECOND, ThrowRequest, Tumble

_BOUNCES = ((0.24, 1.0), (0.52, 0.55), (0.7, 0.28), (0.82, 0.14), (0.9, 0.07))
"""When a die meets the felt, as a share of its time, and how hard."""
_GLIDE_SECONDS = 0.42
_ROLLING = 0.9


def throw_by_script(request: ThrowRequest) -> Tumble:
    if not request.dice:
        return Tumble(())
    chance = np.random.default_rng(abs(request.seed))
    start = launch(request, [], chance)
    space, lob = FreeSpace.of(request), len(start.motion) - 1
    lengths = chance.integers(56, 76, len(request.dice)).tolist()
    motion = np.empty((lob + max(lengths) + 1, len(request.dice), 7))
    motion[: lob + 1] = start.motion
    dice, impacts = [], []
    for index, (die, frames) in enumerate(zip(request.dice, lengths, strict=True)):
        path = motion[:, index]
        glide = start.velocity[index, :2] / FELT_TO_WORLD[:2] * _GLIDE_SECONDS
        path[lob:, :2] = _glide(path[lob, :2], glide, _progress(len(path) - lob, frames), space)
        die = replace(die, x=round(path[-1, 0]), y=round(path[-1, 1]), yaw=int(chance.integers(360)))
        path[:, 3:] = _roll(die, path, start.spin[index], _progress(len(path), lob + frames))
        path[lob:, 2] = _bounce(die, path[lob:], _progress(len(path) - lob, frames))
        dice.append(die)
        for share, strength in _BOUNCES:
            frame = lob + round(share * frames)
            impacts.append(
                track.Impact(frame / FRAMES_PER_SECOND, index, "felt", strength * 0.7, path[frame, 0])
            )
    return Tumble(tuple(dice), track.encode(track.Track(motion, tuple(sorted(impacts))), dice))


def _progress(frames: int, moving_frames: int) -> Floats:
    return np.minimum(np.arange(frames, dtype=np.float64) / moving_frames, 1.0)


def _glide(start: Floats, glide: Floats, progress: Floats, space: FreeSpace) -> Floats:
    """A slowing path, mirrored in the walls, and bent to end on the nearest free spot."""
    eased = (1 - (1 - progress) ** 2.4)[:, None]
    box = space.walls.inset(round(space.reach))
    corner, extent = np.array([box.x, box.y]), np.maximum([box.width, box.height], 1)
    path = corner + extent - np.abs((start + glide * eased - corner) % (2 * extent) - extent)
    path += (start - path[0]) * (1 - eased)
    return np.asarray(path + (space.take_nearest(*path[-1].tolist()) - path[-1]) * eased)


def _roll(die: Die, path: Floats, spin: Floats, progress: Floats) -> Floats:
    """Turns worked backwards from the resting die, so that it rolls the way it travels."""
    ahead = (path[-1, :2] - path[:, :2]) * FELT_TO_WORLD[:2] / die.size * _ROLLING
    turns = np.stack([ahead[:, 1], -ahead[:, 0], np.zeros(len(path))], axis=1)
    turns -= spin * 0.4 * ((1 - progress) ** 2)[:, None]
    return quaternions.multiply(
        quaternions.from_turn(turns), solid_of(die.kind).rest_quaternion(die.face, die.yaw)
    )


def _bounce(die: Die, path: Floats, progress: Floats) -> Floats:
    lowest = solid_of(die.kind).half_height(quaternions.to_matrix(path[:, 3:])) * die.size
    drop = path[0, 2] - lowest[0]
    clear = drop * np.maximum(0, 1 - (progress / _BOUNCES[0][0]) ** 2)
    for (lands, strength), (lands_again, _) in pairwise(_BOUNCES):
        flight = np.clip((progress - lands) / (lands_again - lands), 0, 1)
        clear += min(drop, 1.5 * die.size) * 0.45 * strength**1.5 * 4 * flight * (1 - flight)
    heights: Floats = lowest + clear
    return heights
