"""Turning a throw request into a track: by Rapier where it is installed, otherwise by script."""

from collections.abc import Callable

import msgspec
import numpy as np
from msgspec.structs import replace

from engine.felt.pieces import Spill
from engine.throwing import track
from engine.throwing.chip_track import ChipTrack
from engine.throwing.impacts import find_impacts
from engine.throwing.landing import land
from engine.throwing.launch import Launch, PassingDice, clearance, launch, passing_dice
from engine.throwing.scripted import throw_by_script
from engine.throwing.throw import ThrowRequest, Tumble
from engine.throwing.track_header import joined

try:
    from engine.throwing.simulation import Outcome, simulate, simulate_toss
    from engine.throwing.world import on_rapiers_thread
except ImportError:
    HAS_PHYSICS = False
else:
    HAS_PHYSICS = True

_CLEAR = 1.02
"""Dice whose centres stay this many edges apart are not seen to overlap."""
_MOST_TRIES = 4
_DICE_BUDGET = 45


def throw(request: ThrowRequest) -> Tumble:
    if HAS_PHYSICS and request.tossed:
        return _with_chips(Tumble(()), *simulate_toss(request).outcome())
    if not HAS_PHYSICS or not request.dice:
        return throw_by_script(request)
    passing = passing_dice(request)
    start, (motion, chips) = _clearest_try(request, passing)
    if not np.isfinite(motion).all():
        return throw_by_script(request)
    spilled = replace(request, stacks=chips.stacks())
    motion, dice = land(spilled, motion)
    before_and_after = replace(
        request, stacks=(*request.stacks, *(each for each in spilled.stacks if not each.id))
    )
    impacts = find_impacts(before_and_after, motion, passing, start.gravity, len(start.motion))
    return _with_chips(Tumble(dice, track.encode(track.Track(motion, impacts), dice)), *chips.outcome())


def where_throws_are_fastest(work: Callable[[], object]) -> None:
    if HAS_PHYSICS:
        on_rapiers_thread(work)
    else:
        work()


def _with_chips(tumble: Tumble, spills: tuple[Spill, ...], chips: ChipTrack) -> Tumble:
    if not spills:
        return tumble
    return Tumble(tumble.dice, joined(tumble.track, msgspec.msgpack.encode(chips), chips.frames), spills)


def _clearest_try(request: ThrowRequest, passing: list[PassingDice]) -> "tuple[Launch, Outcome]":
    """Passing dice cannot give way, so one may crush a die against the felt. Another try usually misses."""
    chance = np.random.default_rng(abs(request.seed))
    tries: list[tuple[float, Launch, Outcome]] = []
    for _ in range(min(_MOST_TRIES, max(1, _DICE_BUDGET // len(request.dice)))):
        start = launch(request, passing, chance)
        outcome = simulate(request, start, passing)
        room = clearance(outcome.motion, request.dice[0].size, passing, len(start.motion))
        tries.append((room, start, outcome))
        if room >= _CLEAR:
            break
    return max(tries, key=lambda attempt: attempt[0])[1:]
