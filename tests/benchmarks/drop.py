"""From dropping a chip in one window to the frame that shows it in another, with a host process between."""

import subprocess
import sys
import time
from contextlib import closing

import numpy as np
import pygame

import net
from engine.sandbox.moves import DrawChips
from game.app import App
from game.screens.table.screen import TableScreen
from game.settings import Settings
from game.widgets import MOUSE, Pointer
from tests.benchmarks.frame import SIZE, furnishing
from tests.benchmarks.throw import submit_all
from tests.net.processes import headless

DROPS = 100
SPOTS = (400, 300), (600, 360)


def window(session, after_frame):
    """Runs the real loop, and gives `after_frame` the felt and the moment at which each frame began."""
    app = App(Settings(), SIZE)
    screen, step, given = TableScreen(app, session), app.step, []

    def scripted_step(events, dt):
        began = time.monotonic()
        step([*events, *given], dt)
        wanted = after_frame(screen.felt, began)
        given[:] = wanted or []
        if wanted is not None:
            app.wake()

    app.step = scripted_step
    app.push(screen)
    return app


def watch(address):
    """The other window, in its own process. It prints when it has drawn each move."""
    seen = set()

    def note(felt, _began):
        if felt.shown.moves not in seen:
            seen.add(felt.shown.moves)
            print(felt.shown.moves, time.monotonic(), flush=True)

    window(net.join(address, watch=True, can_host=False), note).run()


def drag_to_and_fro(session, released):
    felt, _ = yield
    for number in range(DROPS):
        start, end = pygame.Vector2(SPOTS[number % 2]), SPOTS[1 - number % 2]
        yield [Pointer(MOUSE, "down", felt.to_window(start))]
        # The hand stops before it lets go, or it would toss the chip.
        for share in (0.25, 0.5, 0.75, *[1] * 8):
            yield [Pointer(MOUSE, "move", felt.to_window(start.lerp(end, share)))]
        moves = session.table.moves
        _, released[moves + 1] = yield [Pointer(MOUSE, "up", felt.to_window(end))]
        for _ in range(6):
            yield []
        while session.table.moves == moves:
            yield []


def run() -> dict:
    released = {}
    with headless() as host:
        address = "{}:{}".format(*host.address())
        with closing(net.join(address, "Ada", can_host=False)) as session:
            submit_all(session, [*furnishing(0), DrawChips("red", 1, SPOTS[0])])
            command = [sys.executable, "-m", __name__, address]
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as other:
                try:
                    other.stdout.readline()
                    script = drag_to_and_fro(session, released)
                    next(script)

                    def play(*frame):
                        try:
                            return script.send(frame)
                        except StopIteration:
                            app.quit()

                    (app := window(session, play)).run()
                finally:
                    other.terminate()
                drawn = {int(move): float(at) for move, at in map(str.split, other.stdout)}
    waits = [(drawn[move] - at) * 1000 for move, at in released.items() if move in drawn]
    p50, p99 = np.percentile(waits, (50, 99)).tolist()
    return {"drop_p50_ms": round(p50, 1), "drop_p99_ms": round(p99, 1), "drops": len(waits)}


if __name__ == "__main__":
    watch(sys.argv[1])
