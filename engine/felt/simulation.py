"""Running a throw in the physics tray until the dice are still."""

import math

import numpy as np

from engine.felt.launch import Launch, Passing
from engine.felt.physics import Tray
from engine.felt.placing import Ground
from engine.felt.quaternions import Floats
from engine.felt.throw import ThrowRequest

LAST_FRAME = 150
"""This leaves half a second to mend any die that has not come to rest."""

_DAMP_FROM_FRAME = 66
_CHECK_EVERY = 6
_STILL = np.array([0.3] * 3 + [0.006] * 4)
"""The most that a resting die moves between two checks: pixels, then parts of its quaternion."""


def simulate(request: ThrowRequest, start: Launch, passing: list[Passing]) -> Floats:
    """The motion from the hand onwards. Which faces end on top is left to chance."""
    tray = Tray(request, start, passing)
    motion = list(start.motion)
    others_stop = max((len(other.motion) for other in passing), default=0)
    while len(motion) + _CHECK_EVERY <= LAST_FRAME:
        motion += [tray.advance() for _ in range(_CHECK_EVERY)]
        moved = np.abs(np.array(motion[-_CHECK_EVERY:]) - motion[-1]).max(axis=0)
        perched = _perched(motion[-1], moved, request.dice[0].size)
        if perched:
            _shoo(tray, request, motion[-1], perched, start.gravity)
        elif (moved < _STILL).all() and len(motion) >= others_stop:
            break
        if len(motion) > _DAMP_FROM_FRAME:
            tray.damp((len(motion) - _DAMP_FROM_FRAME) / 8)
    return np.array(motion)


def _perched(frame: Floats, moved: Floats, size: int) -> list[int]:
    """The dice that have slowed down on top of something."""
    slow = moved[:, :3].max(axis=1) < size * 0.1
    return [int(die) for die in np.flatnonzero(slow & (frame[:, 2] > size * 0.8))]


def _shoo(tray: Tray, request: ThrowRequest, frame: Floats, perched: list[int], gravity: float) -> None:
    """Bounce each perched die towards the nearest open felt."""
    ground = Ground.of(request)
    centres = frame[:, :3].tolist()
    for die, (x, y, _) in enumerate(centres):
        if die not in perched:
            ground.take(x, y)
    for die in perched:
        x, y, height = centres[die]
        goal = ground.take_nearest(x, y)
        upward = math.sqrt(gravity * min(math.dist(goal, (x, y)) / 2, 80))
        drop = height - request.dice[0].size / 2
        seconds = (upward + math.sqrt(upward**2 + 2 * gravity * drop)) / gravity
        tray.send(die, (goal[0] - x) / seconds, (goal[1] - y) / seconds, upward)
