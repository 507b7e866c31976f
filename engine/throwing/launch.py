"""The start of a throw: the lob from the hand into the tray, and each die's speed and spin there."""

import math
from typing import NamedTuple

import numpy as np

from engine.felt.die_kinds import DieKind
from engine.throwing import hand, quaternions, track
from engine.throwing.measures import COS_TILT, REACH
from engine.throwing.quaternions import Floats
from engine.throwing.throw import FRAMES_PER_SECOND, ThrowRequest

FELT_TO_WORLD = np.array([1.0, -1 / COS_TILT, 1.0])
"""Multiplies felt x, felt y and height into true lengths with y away from the viewer, still in pixels."""

_CLEAR_FROM_FRAME = 3
"""Two hands may begin on one spot, and their dice need this long to part."""

_LIFT_FRAMES = 6
_LIFTS = (1.5, 3.0, 4.5, 6.0)


class PassingDice(NamedTuple):
    """The rest of an earlier throw's motion, from the moment this one begins."""

    motion: Floats
    size: int
    kinds: tuple[DieKind, ...]

    def centres(self, frames: int) -> Floats:
        return self.motion[np.minimum(np.arange(frames), len(self.motion) - 1), :, :3]


class Launch(NamedTuple):
    motion: Floats
    """The frames before physics takes over, as in a track. There is at least one."""
    velocity: Floats
    """By die, in the world, in pixels a second."""
    spin: Floats
    gravity: float


def passing_dice(request: ThrowRequest) -> list[PassingDice]:
    passing = []
    for throw in request.airborne:
        decoded = track.decode(throw.track)
        if decoded and decoded.count == len(throw.dice):
            frame = min(max(throw.frame, 0), len(decoded.motion) - 1)
            passing.append(
                PassingDice(decoded.motion[frame:], throw.dice[0].size, tuple(die.kind for die in throw.dice))
            )
        else:
            passing += [
                PassingDice(np.array([[[die.x, die.y, die.size / 2, 1, 0, 0, 0]]]), die.size, (die.kind,))
                for die in throw.dice
            ]
    return passing


def launch(request: ThrowRequest, passing: list[PassingDice], chance: np.random.Generator) -> Launch:
    count, size = len(request.dice), request.dice[0].size
    thrown = hand.release(count, size, request.x, request.y, request.vx, request.vy, request.tray)
    centres = _lob_clear_of(passing, request, thrown)
    spin = _spin(thrown, count, chance)
    seconds = np.arange(len(centres))[:, None, None] / FRAMES_PER_SECOND
    start = quaternions.normalised(chance.normal(size=(count, 4)))
    rotations = quaternions.multiply(quaternions.from_turn(spin * seconds), start)
    velocity = _velocity(thrown, count, size, chance)
    return Launch(np.concatenate([centres, rotations], axis=2), velocity, spin, thrown.gravity)


def clearance(motion: Floats, size: int, passing: list[PassingDice], first_frame: int) -> float:
    """How near these dice come to the passing ones, centre to centre, in die edges."""
    nearest = math.inf
    for other in passing:
        gaps = (motion[:, :, None, :3] - other.centres(len(motion))[:, None])[first_frame:] * FELT_TO_WORLD
        distance = float(np.linalg.norm(gaps, axis=-1).min(initial=math.inf))
        nearest = min(nearest, distance * 2 / (size + other.size))
    return nearest


def _lob_clear_of(passing: list[PassingDice], request: ThrowRequest, thrown: hand.Release) -> Floats:
    """The plain lob, or a higher one if other dice are in its way."""
    size = request.dice[0].size
    centres = _lob(request, thrown, thrown.carry_frames + 1)
    for lift in _LIFTS:
        first = min(_CLEAR_FROM_FRAME, len(centres) - 1)
        if clearance(centres, size, passing, first) >= 2 * REACH:
            break
        centres = _lob(request, thrown, max(thrown.carry_frames, _LIFT_FRAMES) + 1)
        rising = np.minimum(np.arange(len(centres)) / _LIFT_FRAMES, 1.0)
        centres[..., 2] += (rising * (2 - rising) * lift * max(other.size for other in passing))[:, None]
    return centres


def _lob(request: ThrowRequest, thrown: hand.Release, frames: int) -> Floats:
    held = np.array(hand.formation(len(request.dice), request.dice[0].size))
    moments = (min(frame, thrown.carry_frames) / FRAMES_PER_SECOND for frame in range(frames))
    travel = np.array([thrown.travel(request.x, request.y, moment) for moment in moments])
    return np.asarray(held + (travel + np.array([request.x, request.y, 0]))[:, None])


def _velocity(thrown: hand.Release, count: int, size: int, chance: np.random.Generator) -> Floats:
    flick = np.array([thrown.vx, thrown.vy, 0.0]) * FELT_TO_WORLD
    # A big handful opens wider, so that its upper layers do not land on the lower ones.
    fan = np.array(hand.formation(count, size)) * FELT_TO_WORLD * (1, 1, 0) * (1.2 + count / 20)
    scatter = chance.normal(0, size * 1.3, (count, 3))
    upward = (0, 0, thrown.toss - thrown.gravity * thrown.carry_seconds)
    return np.asarray(flick * chance.uniform(0.85, 1.1, (count, 1)) + fan + scatter + upward)


def _spin(thrown: hand.Release, count: int, chance: np.random.Generator) -> Floats:
    heading = math.atan2(-thrown.vy, thrown.vx)
    vigour = min(1.0, math.hypot(thrown.vx, thrown.vy) / 300)
    forward = np.array([-math.sin(heading), math.cos(heading), 0.0]) * hand.TOPSPIN * vigour
    return np.asarray(forward * chance.uniform(0.7, 1.3, (count, 1)) + chance.normal(0, 7, (count, 3)))
