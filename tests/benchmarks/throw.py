"""From letting go of six dice to the first frame drawn from the host's track, in the host's own window."""

import time
from random import Random

import numpy as np
import pygame

import net
from engine.sandbox.moves import AddDice
from game.app import App
from game.screens.table.screen import TableScreen
from game.settings import Settings
from game.widgets import MOUSE, Pointer
from net.session import Moved
from tests.benchmarks.frame import SIZE, furnishing

THROWS = 100
PATIENCE_SECONDS = 20


class Player:
    """Plays in the real loop. Its script yields the input of each frame, and goes on after the draw."""

    def __init__(self, app, session):
        self.waits = []
        self._app, self._session, self._tracks = app, session, 0
        self._felt = (screen := TableScreen(app, session)).felt
        self._poll, session.poll = session.poll, self._counting_poll
        self._step, app.step = app.step, self._scripted_step
        self._script, self._input, self._frame_began = self._play(Random(1)), [], 0.0
        app.push(screen)

    def _play(self, chance):
        for _ in range(THROWS + 1):
            start, tracks = pygame.Vector2(self._session.table.felt.dice[0].at), self._tracks
            end = pygame.Vector2(chance.randint(250, 740), chance.randint(220, 460))
            for frame, phase in enumerate(["down", *["move"] * 7, "up"]):
                yield [Pointer(MOUSE, phase, self._felt.to_window(start.lerp(end, frame / 8)), shift=True)]
            released = self._frame_began
            while self._tracks == tracks:
                if time.perf_counter() > released + PATIENCE_SECONDS:
                    raise SystemExit("The table did not answer a throw.")
                yield []
            self.waits.append((time.perf_counter() - released) * 1000)
            while self._felt.busy:
                yield []
        self._app.quit()

    def _scripted_step(self, events, dt):
        self._frame_began = time.perf_counter()
        self._step([*events, *self._input], dt)
        self._input = next(self._script, [])

    def _counting_poll(self):
        updates = self._poll()
        self._tracks += sum(isinstance(update, Moved) and bool(update.track) for update in updates)
        return updates


def run() -> dict:
    app, session = App(Settings(), SIZE), net.play("sandbox", name="Ada")
    for command in [*furnishing(0), AddDice(6)]:
        number = session.submit(session.seats[0], command)
        while not any(getattr(update, "number", 0) == number for update in session.poll(0.1)):
            pass
    player = Player(app, session)
    app.run()
    # The first throw may have waited for the dice process to start.
    p50, p99 = np.percentile(player.waits[1:], (50, 99)).tolist()
    return {"throw_p50_ms": round(p50, 1), "throw_p99_ms": round(p99, 1), "throws": THROWS}
