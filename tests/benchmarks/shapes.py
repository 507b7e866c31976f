"""A thousand throws of six dice of each shape: how long they roll, and whether they end flat."""

import time
from random import Random
from unittest.mock import patch

import numpy as np

from engine.felt.pieces import FELT, Die
from engine.throwing import landing, quaternions, track
from engine.throwing.solids import solid_of
from engine.throwing.throw import ThrowRequest
from engine.throwing.thrower import throw

SHAPES = ("d4", "d6", "d8", "d10", "d12", "d20")
THROWS = 1000


def run() -> dict:
    return {f"{kind}_{name}": figure for kind in SHAPES for name, figure in _throw_many(kind).items()}


def _throw_many(kind):
    chance, solid, seconds, wrong, started = Random(1), solid_of(kind), [], 0, time.process_time()
    # A die that physics leaves leaning, or on something, is made to hop to a free spot.
    with patch.object(landing, "_hop", wraps=landing._hop) as hop:
        for seed in range(THROWS):
            dice = tuple(Die(n, 1, 0, 0, chance.randint(1, len(solid.ups)), kind=kind) for n in range(6))
            hand = chance.randint(0, FELT.width), chance.randint(0, FELT.height)
            flick = chance.randint(-2000, 2000), chance.randint(-2000, 2000)
            played = track.decode(throw(ThrowRequest(dice, *hand, *flick, FELT, seed=seed)).track)
            seconds.append(played.seconds)
            # The last frame is made exactly flat, so the test is the one before, when a die may still fall.
            turns = quaternions.to_matrix(played.motion[-2, :, 3:])
            wrong += sum(
                solid.flatness(turn) < 0.98 or solid.top_face(turn) != die.face
                for turn, die in zip(turns, dice, strict=True)
            )
    return {
        "p50_s": round(float(np.median(seconds)), 2),
        "longest_s": round(max(seconds), 2),
        "not_flat": int(wrong),
        "hopped": hop.call_count,
        "cpu_ms": round((time.process_time() - started) * 1000 / THROWS, 1),
    }
