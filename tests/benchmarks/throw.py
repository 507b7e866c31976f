"""From letting go of six dice to the first frame drawn from the host's track, in the host's own window."""

import time
from random import Random

import numpy as np
import pygame

import net
from engine.sandbox.moves import AddDice
from game.app import App
from game.felt.input.hit_test import piece_at
from game.screens.table.screen import TableScreen
from game.settings import Settings
from game.widgets import MOUSE, Pointer
from net.session import Moved
from tests.benchmarks.frame import SIZE, furnishing

THROWS = 100
PATIENCE_SECONDS = 20
SHORTEST_FLICK = 130


class Player:
    """Plays in the real loop. Its script yields the input of each frame, and goes on after the draw."""

    def __init__(self, app, session, throws):
        self.waits, self.answered = [], set()
        self._app, self.session, self._tracks = app, session, 0
        self.felt = (screen := TableScreen(app, session)).felt
        self._poll, session.poll = session.poll, self._counting_poll
        self._step, app.step = app.step, self._scripted_step
        self._script, self._input, self._frame_began = self._play(Random(1), throws), [], 0.0
        app.push(screen)

    def percentiles(self):
        self._app.run()
        # The first throw may have waited for the dice process to start.
        return [round(figure, 1) for figure in np.percentile(self.waits[1:], (50, 99)).tolist()]

    def ready(self):
        """Waits until there is something to throw, and gives where to take hold of it."""
        while self.felt.busy:
            yield []
        felt = self.session.table.felt
        return next(die.at for die in felt.dice if piece_at(felt, pygame.Vector2(die.at)) == die)

    def _play(self, chance, throws):
        for _ in range(throws + 1):
            start = end = pygame.Vector2((yield from self.ready()))
            # A slower hand would only set the pieces down.
            while start.distance_to(end) < SHORTEST_FLICK:
                end = pygame.Vector2(chance.randint(250, 740), chance.randint(220, 460))
            tracks = self._tracks
            for frame, phase in enumerate(["down", *["move"] * 7, "up"]):
                yield [Pointer(MOUSE, phase, self.felt.to_window(start.lerp(end, frame / 8)), shift=True)]
            released = self._frame_began
            while self._tracks == tracks:
                if time.perf_counter() > released + PATIENCE_SECONDS:
                    raise SystemExit("The table did not answer a throw.")
                yield []
            self.waits.append((time.perf_counter() - released) * 1000)
        self._app.quit()

    def _scripted_step(self, events, dt):
        self._frame_began = time.perf_counter()
        self._step([*events, *self._input], dt)
        self._input = next(self._script, [])
        if self._input:
            self._app.wake()

    def _counting_poll(self):
        updates = self._poll()
        self._tracks += sum(isinstance(update, Moved) and bool(update.track) for update in updates)
        self.answered |= {getattr(update, "number", 0) for update in updates}
        return updates


def submit_all(session, commands):
    for command in commands:
        number = session.submit(session.seats[0], command)
        while not any(getattr(update, "number", 0) == number for update in session.poll(0.1)):
            pass


def local_table(commands):
    app, session = App(Settings(), SIZE), net.play("sandbox", name="Ada")
    submit_all(session, commands)
    return app, session


def run() -> dict:
    p50, p99 = Player(*local_table([*furnishing(0), AddDice(6)]), THROWS).percentiles()
    return {"throw_p50_ms": p50, "throw_p99_ms": p99, "throws": THROWS}
