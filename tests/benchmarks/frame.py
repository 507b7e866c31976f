"""Whole 1080p frames of the table screen, with 12 dice tumbling among 300 chips, against one plain blit."""

import time
from contextlib import closing
from random import Random

import numpy as np
import pygame

from engine.dice import Throw
from engine.dice_looks import RESIN_LOOKS
from engine.sandbox.moves import CHIP_COLOURS, AddDice, DrawChips
from engine.throwing.thrower import throw
from game.app import App
from game.felt.animation.dice import TrackPlayer
from game.screens.table.screen import TableScreen
from game.settings import Settings
from net.in_process import InProcessTable

SIZE = (1920, 1080)
THROWS = 40
FRAME = 1 / 60


def furnishing(dice, kinds=("d6",), looks=RESIN_LOOKS[:6]):
    """Three hundred chips in forty stacks along the near edge and the sides, and dice of every colour."""
    spots = [(40 + 48 * n, 580) for n in range(20)]
    spots += [(x, 170 + 76 * n) for n in range(5) for x in (30, 78, 914, 962)]
    chips = [DrawChips(CHIP_COLOURS[n % 6], (5, 10, 7, 8)[n % 4], at) for n, at in enumerate(spots)]
    return [*chips, *(AddDice(1, looks[n % len(looks)], kind=kinds[n % len(kinds)]) for n in range(dice))]


def run() -> dict:
    return measure(SIZE, THROWS, furnishing(12))


def measure(size, throws, commands):
    chance, tumbles = Random(1), []

    def thrower(request):
        tumbles.append(throw(request))
        return tumbles[-1]

    with (
        closing(App(Settings(), size)) as app,
        closing(
            InProcessTable("sandbox", clock=lambda: app.now, thrower=thrower, draw=chance.randrange)
        ) as room,
    ):
        session = room.join("Ada")
        (seat,) = session.seats
        for command in commands:
            room.move(command, seat)
        session.poll()
        screen = TableScreen(app, session)
        app.push(screen)
        app.sounds.warm(wait=True)
        app.step()
        plain, blits, frames = pygame.Surface(size, 0, app.surface), [], []
        plain.blit(app.surface)
        for _ in range(throws):
            dice = tuple(die.id for die in room.table.felt.dice)
            flick = chance.choice((-1, 1)) * chance.randint(400, 1400), chance.randint(-500, 500)
            room.move(Throw(chance.randint(250, 740), chance.randint(220, 460), *flick, dice), seat)
            frames += _play(app, screen, TrackPlayer(tumbles[-1].dice, tumbles[-1].track))
            blits += [_timed(app.surface.blit, plain)[0] for _ in range(10)]
        return _figures(np.array(frames), float(np.median(blits)), sum(room.table.chips.piles.values()))


def _play(app, screen, tumble):
    """Every frame from the track's arrival to the ones that show the result."""
    tumble.begin(app.now, skip=False)
    frames = []
    while not frames or screen.felt.busy:
        frames.append((*_timed(app.step, (), FRAME), len(tumble.rolling(app.now))))
    # The log shows the result one frame after the felt does.
    return [*frames, (*_timed(app.step, (), FRAME), 0)]


def _timed(work, *arguments):
    wall, processor = time.perf_counter(), time.process_time()
    work(*arguments)
    return (time.perf_counter() - wall) * 1000, (time.process_time() - processor) * 1000


def _figures(frames, blit, chips):
    # Frames get cheaper as dice stop, and the dearest are a throw's first and last: take the worse of both.
    all_moving = frames[frames[:, 2] == 12]
    (p50, cpu_p50), (p99, cpu_p99) = (
        np.maximum(*(np.percentile(some[:, :2], share, axis=0) for some in (frames, all_moving))).tolist()
        for share in (50, 99)
    )
    figures = {
        "frame_p50_ms": p50,
        "frame_p99_ms": p99,
        "blit_ms": blit,
        "p50_blits": p50 / blit,
        "p99_blits": p99 / blit,
        "cpu_p50_ms": cpu_p50,
        "cpu_p99_ms": cpu_p99,
    }
    return {name: round(figure, 3) for name, figure in figures.items()} | {
        "frames": len(frames),
        "chips": chips,
    }
