"""Running a throw in the physics tray until the dice are still."""

import math

import numpy as np

from engine.throwing import quaternions
from engine.throwing.launch import Launch, PassingDice
from engine.throwing.physics import Tray
from engine.throwing.placing import FreeSpace
from engine.throwing.quaternions import Floats
from engine.throwing.solids import Solid, solid_of
from engine.throwing.throw import FRAMES_PER_SECOND, ThrowRequest

LAST_FRAME = 150
"""This leaves half a second to mend any die that has not come to rest."""

_DAMP_FROM_FRAME = 66
_CHECK_EVERY = 6
_TOPPLE_SECONDS = 0.09
_SLOW = 0.7
"""In edges between two checks."""
_STILL = np.array([0.3] * 3 + [0.006] * 4)
"""The most that a resting die moves between two checks: pixels, then parts of its quaternion."""


def simulate(request: ThrowRequest, start: Launch, passing: list[PassingDice]) -> Floats:
    """The motion from the hand onwards. Which faces end on top is left to chance."""
    tray = Tray(request, start, passing)
    motion = list(start.motion)
    others_stop = max((len(other.motion) for other in passing), default=0)
    solids = [solid_of(die.kind) for die in request.dice]
    rest_heights = np.array([solid.rest_height for solid in solids])
    while len(motion) + _CHECK_EVERY <= LAST_FRAME:
        motion += [tray.advance() for _ in range(_CHECK_EVERY)]
        recent = np.array(motion[-_CHECK_EVERY:])
        moved = np.abs(recent - recent[-1]).max(axis=0)
        perched, leaning = _stuck(recent, moved, rest_heights, request.dice[0].size, start.gravity)
        if perched:
            _shoo(tray, request, motion[-1], perched, start.gravity)
        for die in leaning:
            _topple(tray, die, solids[die], motion[-1][die, 3:], start.gravity)
        if not (perched or leaning) and (moved < _STILL).all() and len(motion) >= others_stop:
            break
        tray.slow(not (perched or leaning) and moved[:, :3].max() < _SLOW * request.dice[0].size)
        if len(motion) > _DAMP_FROM_FRAME:
            tray.damp((len(motion) - _DAMP_FROM_FRAME) / 8)
    return np.array(motion)


def _stuck(
    recent: Floats, moved: Floats, rest_heights: Floats, size: int, gravity: float
) -> tuple[list[int], list[int]]:
    """The dice that have slowed down on top of something, and those that are stopping on an edge."""
    travel, height = moved[:, :3].max(axis=1) / size, recent[-1, :, 2] / size - rest_heights
    # A die at the top of its arc is slow too, but nothing is holding it up.
    held_up = np.diff(recent[..., 2], 2, axis=0).mean(axis=0) * FRAMES_PER_SECOND**2 > -gravity / 2
    perched = held_up & (travel < 0.15) & (height > 0.3)
    leaning = (travel < 0.03) & (height > 0.015) & ~perched & (moved[:, 2] < 0.008 * size)
    return np.flatnonzero(perched).tolist(), np.flatnonzero(leaning).tolist()


def _topple(tray: Tray, die: int, solid: Solid, rotation: Floats, gravity: float) -> None:
    """Only the felt's grip holds a leaning die up, so lift it a hair and turn its highest face upwards."""
    axes = quaternions.to_matrix(rotation)
    highest = axes @ solid.ups[solid.top_face(axes) - 1]
    turn = np.array([highest[1], -highest[0], 0.0])
    tray.topple(die, gravity * _TOPPLE_SECONDS / 3, turn / _TOPPLE_SECONDS)


def _shoo(tray: Tray, request: ThrowRequest, frame: Floats, perched: list[int], gravity: float) -> None:
    """Bounce each perched die towards the nearest open felt."""
    space = FreeSpace.of(request)
    centres = frame[:, :3].tolist()
    for die, (x, y, _) in enumerate(centres):
        if die not in perched:
            space.take(x, y)
    for die in perched:
        x, y, height = centres[die]
        goal = space.take_nearest(x, y)
        upward = math.sqrt(gravity * min(math.dist(goal, (x, y)) / 2, 80))
        drop = max(0.0, height - request.dice[0].size / 2)
        seconds = (upward + math.sqrt(upward**2 + 2 * gravity * drop)) / gravity
        tray.send(die, (goal[0] - x) / seconds, (goal[1] - y) / seconds, upward)
