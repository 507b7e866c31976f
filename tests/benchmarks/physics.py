"""From asking the dice process for a throw among stacks to its decoded track, with no window."""

import random
import time
from contextlib import closing

import numpy as np
from msgspec.structs import replace

from engine.dice import MOST_ON_FELT, Throw
from engine.felt.pieces import FELT, Die, Stack
from engine.felt.room import spot_for_stack
from engine.felt.stacks import MOST_STACKS, started
from engine.rolls import throw_request
from engine.sandbox.moves import CHIP_COLOURS, AddDice
from engine.sandbox.setup import MOST_CHIPS
from engine.throwing.throw import ThrowRequest
from engine.throwing.track import decode
from net.server.dice_process import DiceProcess
from tests.engine.tables import do, table_of


def request(chance, count):
    dice = tuple(Die(n, 1, 0, 0, chance.randint(1, 6)) for n in range(count))
    stacks = tuple(
        Stack(n, ("plot",) * chance.randint(1, 12), chance.randint(30, 960), chance.randint(30, 580))
        for n in range(24)
    )
    hand = chance.randint(0, FELT.width), chance.randint(0, FELT.height)
    flick = chance.randint(-1500, 1500), chance.randint(-1500, 1500)
    return ThrowRequest(dice, *hand, *flick, FELT, stacks, seed=chance.getrandbits(32))


def on_the_fullest_felt(chance, count):
    """As many stacks, chips and dice as a free table allows, wherever it has room for them."""
    table = table_of("sandbox", 1)
    for number in range(MOST_ON_FELT + MOST_STACKS):
        at = chance.randint(30, 960), chance.randint(130, 580)
        if number < MOST_ON_FELT:
            table = do(table, 1, AddDice(1, at=at))
        else:
            colour, felt = CHIP_COLOURS[number % 6], table.felt
            chips = (colour,) * (MOST_CHIPS // MOST_STACKS + (number % 6 == 0))
            table = replace(table, felt=started(felt, chips, spot_for_stack(felt, at, len(chips))))
    flick = chance.randint(-1500, 1500), chance.randint(-1500, 1500)
    thrown = Throw(*at, *flick, tuple(die.id for die in table.felt.dice[:count]))
    return throw_request(table, 1, thrown, chance.randrange)


def measure(process, chance, count, throws, request=request, name="dice"):
    waits, lengths = [], []
    for asked in [request(chance, count) for _ in range(throws)]:
        started = time.perf_counter()
        lengths.append(decode(process.submit(asked).result().track).seconds)
        waits.append((time.perf_counter() - started) * 1000)
    return {
        f"{name}{count}_p50_ms": round(float(np.percentile(waits, 50)), 1),
        f"{name}{count}_p99_ms": round(float(np.percentile(waits, 99)), 1),
        f"{name}{count}_tumble_p50_s": round(float(np.percentile(lengths, 50)), 2),
        f"{name}{count}_tumble_max_s": round(max(lengths), 2),
    }


def run() -> dict:
    chance = random.Random(1)
    with closing(DiceProcess()) as process:
        process.submit(request(chance, 1)).result()
        figures = measure(process, chance, 6, 200) | measure(process, chance, 30, 30)
        return figures | measure(process, chance, 30, 15, on_the_fullest_felt, "fullest")
