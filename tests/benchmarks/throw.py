"""From letting go of six dice to the first frame drawn from the host's track, in the host's own window."""

import time
from contextlib import closing
from random import Random

import numpy as np
import pygame

import net
from engine.sandbox.moves import AddDice
from game.app import App
from game.screens.table import TableScreen
from game.settings import Settings
from game.widgets import MOUSE, Pointer
from net.session import Moved
from tests.benchmarks.frame import FRAME, SIZE, furnishing

THROWS = 100
PATIENCE_SECONDS = 10


class Player:
    """Runs the window at 60 frames a second, as `App.run` does, and notes when a track has been drawn."""

    def __init__(self, app, session):
        self.app, self.session, self.tracks = app, session, 0
        self._poll, session.poll = session.poll, self._counting_poll
        self.screen = TableScreen(app, session)
        app.push(self.screen)
        self._last = time.perf_counter()

    def frame(self, phase=None, point=None, shift=False):
        """Gives the time at which the frame read its input."""
        time.sleep(max(0, self._last + FRAME - time.perf_counter()))
        now = time.perf_counter()
        dt, self._last = now - self._last, now
        pygame.event.pump()
        self.app.step(
            [Pointer(MOUSE, phase, self.screen.felt.to_window(point), shift=shift)] if phase else [], dt
        )
        return now

    def until(self, done):
        deadline = time.perf_counter() + PATIENCE_SECONDS
        while not done():
            if self.frame() > deadline:
                raise SystemExit("The table did not answer.")

    def throw(self, chance):
        """Milliseconds from the release to the end of the first frame that drew the track."""
        start, tracks = pygame.Vector2(self.session.table.felt.dice[0].at), self.tracks
        end = pygame.Vector2(chance.randint(250, 740), chance.randint(220, 460))
        self.frame("down", start, shift=True)
        for step in range(1, 8):
            self.frame("move", start.lerp(end, step / 8))
        released = self.frame("up", end)
        self.until(lambda: self.tracks > tracks)
        waited = time.perf_counter() - released
        self.until(lambda: not self.screen.felt.busy)
        return waited * 1000

    def _counting_poll(self):
        updates = self._poll()
        self.tracks += sum(isinstance(update, Moved) and bool(update.track) for update in updates)
        return updates


def run() -> dict:
    chance = Random(1)
    with closing(App(Settings(), SIZE)) as app:
        session = net.play("sandbox", name="Ada")
        for command in [*furnishing(0), AddDice(6)]:
            moves = session.table.moves
            session.submit(session.seats[0], command)
            while session.table.moves == moves:
                session.poll(0.01)
        player = Player(app, session)
        player.throw(chance)  # The first one waits for the dice process to start.
        p50, p99 = np.percentile([player.throw(chance) for _ in range(THROWS)], (50, 99)).tolist()
    return {"throw_p50_ms": round(p50, 1), "throw_p99_ms": round(p99, 1), "throws": THROWS}
