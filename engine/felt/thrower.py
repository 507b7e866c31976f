"""The thrower that players see: real physics where Rapier is installed, and a scripted tumble elsewhere."""

import numpy as np

from engine.felt import track
from engine.felt.impacts import find_impacts
from engine.felt.landing import land
from engine.felt.launch import launch, passing_dice
from engine.felt.scripted import throw_by_script
from engine.felt.throw import ThrowRequest, Tumble

try:
    from engine.felt.simulation import simulate
except ImportError:
    HAS_PHYSICS = False
else:
    HAS_PHYSICS = True


def throw(request: ThrowRequest) -> Tumble:
    if not HAS_PHYSICS or not request.dice:
        return throw_by_script(request)
    passing = passing_dice(request)
    start = launch(request, passing, np.random.default_rng(abs(request.seed)))
    motion = simulate(request, start, passing)
    if not np.isfinite(motion).all():
        return throw_by_script(request)
    motion, dice = land(request, motion)
    impacts = find_impacts(request, motion, passing, start.gravity, len(start.motion))
    return Tumble(dice, track.encode(track.Track(motion, impacts), dice))
