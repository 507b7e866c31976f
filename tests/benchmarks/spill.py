"""Whole 1080p frames in which 12 dice tumble while at least 40 chips splash, in the `frame` scene."""

import time
from contextlib import closing
from random import Random

import numpy as np

from engine.dice import Throw
from engine.sandbox.moves import ClearFelt, DrawChips
from engine.spilling import TossChips
from engine.throwing.thrower import throw
from game.app import App
from game.screens.table.screen import TableScreen
from game.settings import Settings
from net.in_process import InProcessTable
from tests.benchmarks.frame import FRAME, SIZE, furnishing

ROUNDS = 20
HANDFULS = (("red", (400, 200)), ("blue", (600, 200)))


def run() -> dict:
    chance, frames = Random(1), []
    with (
        closing(App(Settings(), SIZE)) as app,
        closing(
            InProcessTable("sandbox", clock=lambda: app.now, thrower=throw, draw=chance.randrange)
        ) as room,
    ):
        session = room.join("Ada")
        (seat,) = session.seats
        app.push(screen := TableScreen(app, session))
        app.sounds.warm(wait=True)
        animator = screen.felt._animator
        for _ in range(ROUNDS):
            for command in [
                ClearFelt(),
                *furnishing(12),
                *(DrawChips(kind, 20, at) for kind, at in HANDFULS),
            ]:
                room.move(command, seat)
            while app.step(dt=0.2):
                pass
            felt = room.table.felt
            for stack in felt.stacks[-2:]:
                flick = chance.randint(-700, 700), chance.randint(400, 700)
                room.move(TossChips(((stack.id, 20),), *stack.at, *flick), seat)
                # The host works out one toss or throw at a time.
                app.step((), FRAME)
            flick = chance.choice((-1, 1)) * chance.randint(400, 1400), chance.randint(-500, 500)
            room.move(Throw(chance.randint(250, 740), 400, *flick, tuple(die.id for die in felt.dice)), seat)
            for _ in range(60):
                began = time.perf_counter()
                app.step((), FRAME)
                took = (time.perf_counter() - began) * 1000
                if len(animator.dice.moving) == 12 and len(animator.chips.moving()) >= 40:
                    frames.append(took)
    p50, p99 = np.percentile(frames, (50, 99)).tolist()
    return {"spill_p50_ms": round(p50, 2), "spill_p99_ms": round(p99, 2), "frames": len(frames)}
