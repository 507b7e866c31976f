"""Turning a throw request into a track: by Rapier where it is installed, otherwise by script."""

import numpy as np

from engine.throwing import track
from engine.throwing.impacts import find_impacts
from engine.throwing.landing import land
from engine.throwing.launch import Launch, PassingDice, clearance, launch, passing_dice
from engine.throwing.quaternions import Floats
from engine.throwing.scripted import throw_by_script
from engine.throwing.throw import ThrowRequest, Tumble

try:
    from engine.throwing.simulation import simulate
except ImportError:
    HAS_PHYSICS = False
else:
    HAS_PHYSICS = True

_CLEAR = 1.02
"""Dice whose centres stay this many edges apart are not seen to overlap."""
_MOST_TRIES = 4
_DICE_BUDGET = 45


def throw(request: ThrowRequest) -> Tumble:
    if not HAS_PHYSICS or not request.dice:
        return throw_by_script(request)
    passing = passing_dice(request)
    start, motion = _clearest_try(request, passing)
    if not np.isfinite(motion).all():
        return throw_by_script(request)
    motion, dice = land(request, motion)
    impacts = find_impacts(request, motion, passing, start.gravity, len(start.motion))
    return Tumble(dice, track.encode(track.Track(motion, impacts), dice))


def _clearest_try(request: ThrowRequest, passing: list[PassingDice]) -> tuple[Launch, Floats]:
    """Passing dice cannot give way, so one may crush a die against the felt. Another try usually misses."""
    chance = np.random.default_rng(abs(request.seed))
    tries: list[tuple[float, Launch, Floats]] = []
    for _ in range(min(_MOST_TRIES, max(1, _DICE_BUDGET // len(request.dice)))):
        start = launch(request, passing, chance)
        motion = simulate(request, start, passing)
        room = clearance(motion, request.dice[0].size, passing, len(start.motion))
        tries.append((room, start, motion))
        if room >= _CLEAR:
            break
    return max(tries, key=lambda attempt: attempt[0])[1:]
