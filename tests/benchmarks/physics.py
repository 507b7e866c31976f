"""From asking the dice process for a throw among stacks to its decoded track, with no window."""

import random
import time
from contextlib import closing

import numpy as np

from engine.felt.pieces import FELT, Die, Stack
from engine.throwing.throw import ThrowRequest
from engine.throwing.track import decode
from net.server.dice_process import DiceProcess


def request(chance, count):
    dice = tuple(Die(n, 1, 0, 0, chance.randint(1, 6)) for n in range(count))
    stacks = tuple(
        Stack(n, ("plot",) * chance.randint(1, 12), chance.randint(30, 960), chance.randint(30, 580))
        for n in range(24)
    )
    hand = chance.randint(0, FELT.width), chance.randint(0, FELT.height)
    flick = chance.randint(-1500, 1500), chance.randint(-1500, 1500)
    return ThrowRequest(dice, *hand, *flick, FELT, stacks, seed=chance.getrandbits(32))


def measure(process, chance, count, throws):
    waits, lengths = [], []
    for asked in [request(chance, count) for _ in range(throws)]:
        started = time.perf_counter()
        lengths.append(decode(process.submit(asked).result().track).seconds)
        waits.append((time.perf_counter() - started) * 1000)
    return {
        f"dice{count}_p50_ms": round(float(np.percentile(waits, 50)), 1),
        f"dice{count}_p99_ms": round(float(np.percentile(waits, 99)), 1),
        f"dice{count}_tumble_p50_s": round(float(np.percentile(lengths, 50)), 2),
        f"dice{count}_tumble_max_s": round(max(lengths), 2),
    }


def run() -> dict:
    chance = random.Random(1)
    with closing(DiceProcess()) as process:
        process.submit(request(chance, 1)).result()
        return measure(process, chance, 6, 200) | measure(process, chance, 30, 30)
