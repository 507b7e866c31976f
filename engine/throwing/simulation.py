"""Running a throw or a toss in the physics world until everything is still."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.throwing import quaternions
from engine.throwing.chip_track import FRAMES_A_TICK
from engine.throwing.launch import Launch, PassingDice
from engine.throwing.physics import Tray, add_resting_die
from engine.throwing.placing import FreeSpace
from engine.throwing.pucks import Pucks
from engine.throwing.quaternions import Floats
from engine.throwing.solids import Solid, solid_of
from engine.throwing.throw import FRAMES_PER_SECOND, ThrowRequest
from engine.throwing.world import RapierWorld

LAST_FRAME = 150
"""This leaves half a second to mend any die that has not come to rest."""

_CROWD = 3000
"""With more meetings of dice and pieces than this to work out, a throw is cut short and stepped coarsely."""
_LAST_CROWDED_FRAME = 96
_SPACED_BELOW = 0.45
"""In edges between two checks."""
_STUCK_BELOW = 0.15
_LEANS_FROM = 0.015
_DAMP_FROM_FRAME = 54
_CHECK_EVERY = 6
_MOST_SHOOS = 3
_TOPPLE_SECONDS = 0.09
_SLOW = 2.0
"""In edges between two checks."""
_FEW_CHIPS = 5
_STILL = np.array([0.3] * 3 + [0.006] * 4)
"""The most that a resting die moves between two checks: pixels, then parts of its quaternion."""


class Outcome(NamedTuple):
    motion: Floats
    """The dice's, from the hand onwards. Which faces end on top is left to chance."""
    chips: Pucks


def simulate(request: ThrowRequest, start: Launch, passing: list[PassingDice]) -> Outcome:
    tray, size = Tray(request, start, passing), request.dice[0].size
    chips = Pucks(tray.world, request, len(start.motion) - 1, start.motion[-1, :, :2].tolist())
    motion, frame = [start.motion], len(start.motion)
    others_stop = max((len(other.motion) for other in passing), default=0)
    solids = [solid_of(die.kind) for die in request.dice]
    rest_heights = np.array([solid.rest_height for solid in solids])
    lying_below = (rest_heights + _LEANS_FROM) * size
    crowded = len(request.dice) * (len(request.stacks) + 2 * len(request.resting)) > _CROWD
    shooed: Counter[int] = Counter()
    while frame + _CHECK_EVERY <= (_LAST_CROWDED_FRAME if crowded else LAST_FRAME):
        for tick in range(1, _CHECK_EVERY + 1):
            tray.advance()
            if tick % FRAMES_A_TICK == 0:
                chips.advance()
        motion.append(recent := tray.take_motion())
        frame += _CHECK_EVERY
        moved = np.abs(recent - recent[-1]).max(axis=0)
        travel = moved[:, :3].max(axis=1) / size
        spaced = tray.space((travel < _SPACED_BELOW).nonzero()[0].tolist())
        raised = (recent[-1, :, 2] > lying_below) & (travel < _STUCK_BELOW)
        perched, leaning = (
            _stuck(recent, moved, rest_heights, size, start.gravity) if raised.any() else ([], [])
        )
        # A die that will not be shooed, or has nowhere near to go, is left for the landing to lift clear.
        shooed.update(perched)
        perched, given_up = [die for die in perched if shooed[die] <= _MOST_SHOOS], perched
        if perched and not crowded:
            sent = _shoo(tray, replace(request, stacks=chips.stacks()), recent[-1], perched, start.gravity)
            shooed.update({die: _MOST_SHOOS for die in perched if die not in sent})
            perched = sent
        for die in leaning:
            _topple(tray, die, solids[die], recent[-1][die, 3:], start.gravity)
        moved[given_up] = 0
        stirring = perched or leaning or spaced or chips.moving or frame < others_stop
        if not stirring and (moved < _STILL).all():
            break
        # Once slowed, or amid a spill, dice need one step a frame, unless another throw may still hit them.
        coarse = travel.max() < _SLOW or crowded or chips.moving > _FEW_CHIPS
        tray.world.set_steps(4 if frame < others_stop else 1 if coarse else 2)
        if frame > (damp_from := _DAMP_FROM_FRAME // (2 if crowded else 1)):
            tray.damp((frame - damp_from) / 8)
    return Outcome(np.concatenate(motion), chips)


def simulate_toss(request: ThrowRequest) -> Pucks:
    """Dice that are still tumbling count as lying where they will stop."""
    world = RapierWorld()
    for die in request.resting:
        add_resting_die(world, die)
    chips = Pucks(world, replace(request, airborne=()), 0, [])
    for _ in range(LAST_FRAME // FRAMES_A_TICK):
        for _ in range(world.steps * FRAMES_A_TICK):
            world.rapier.step()
        chips.advance()
        if not chips.moving:
            break
    return chips


def _stuck(
    recent: Floats, moved: Floats, rest_heights: Floats, size: int, gravity: float
) -> tuple[list[int], list[int]]:
    """The dice that have slowed down on top of something, and those that are stopping on an edge."""
    travel, height = moved[:, :3].max(axis=1) / size, recent[-1, :, 2] / size - rest_heights
    # A die at the top of its arc is slow too, but nothing is holding it up.
    first, second, *_, before, last = recent[..., 2]
    held_up = (last - before - second + first) * (FRAMES_PER_SECOND**2 / (len(recent) - 2)) > -gravity / 2
    perched = held_up & (travel < _STUCK_BELOW) & (height > 0.3)
    leaning = (travel < 0.03) & (height > _LEANS_FROM) & ~perched & (moved[:, 2] < 0.008 * size)
    return perched.nonzero()[0].tolist(), leaning.nonzero()[0].tolist()


def _topple(tray: Tray, die: int, solid: Solid, rotation: Floats, gravity: float) -> None:
    """Only the felt's grip holds a leaning die up, so lift it a hair and turn its highest face upwards."""
    axes = quaternions.to_matrix(rotation)
    highest = axes @ solid.ups[solid.top_face(axes) - 1]
    turn = np.array([highest[1], -highest[0], 0.0])
    tray.topple(die, gravity * _TOPPLE_SECONDS / 3, turn / _TOPPLE_SECONDS)


def _shoo(tray: Tray, request: ThrowRequest, frame: Floats, perched: list[int], gravity: float) -> list[int]:
    """Bounce each perched die towards the nearest open felt. Gives those that had some near."""
    space, sent = FreeSpace.of(request), []
    centres = frame[:, :3].tolist()
    for die, (x, y, _) in enumerate(centres):
        if die not in perched:
            space.take(x, y)
    for die in perched:
        x, y, height = centres[die]
        if (goal := space.take_close(x, y)) is None:
            continue
        upward = math.sqrt(gravity * min(math.dist(goal, (x, y)) / 2, 80))
        drop = max(0.0, height - request.dice[0].size / 2)
        seconds = (upward + math.sqrt(upward**2 + 2 * gravity * drop)) / gravity
        tray.send(die, (goal[0] - x) / seconds, (goal[1] - y) / seconds, upward)
        sent.append(die)
    return sent
