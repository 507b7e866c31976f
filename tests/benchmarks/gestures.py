"""Eight players drag at 60 Hz, each on its own beat, while 32 watchers look on. It needs Linux.

Each gesture is timed from its sending to its arrival at each of the other 39 clients. The watchers share
one process and its core with the players, so all but one only note when their bytes arrive, and decode later.
"""

import threading
import time
from random import Random

from net.protocol.messages import Hand
from net.session import HandSeen
from tests.benchmarks.crowd import Crowd, percentile
from tests.net.processes import cpu_seconds, headless

SECONDS = 5
RATE = 60
PLAYERS = 8


class Dragging:
    def __init__(self, crowd):
        self.crowd = crowd
        self.sent_at = {}
        self.delays = []
        self.arrivals = {}
        self.done = threading.Event()

    def start(self):
        self.crowd.on_update = self._seen
        for watcher in self.crowd.clients[PLAYERS + 1 :]:
            self._defer(watcher)
        loop, random = self.crowd.thread._loop, Random(1)
        for player, stack in zip(self.crowd.players, self.crowd.table.felt.stacks, strict=False):
            self._drag(player, stack.id, 0, loop.time() + random.random() / RATE)
        loop.call_later(SECONDS + 0.3, self.done.set)

    def decode_the_rest(self):
        for watcher, arrivals in self.arrivals.items():
            for at, data in arrivals:
                hands = [each for each in watcher.connection.reader.feed(data) if isinstance(each, Hand)]
                self.delays += [at - self.sent_at[hand.seat, hand.x] for hand in hands]

    def _defer(self, watcher):
        arrivals = self.arrivals[watcher] = []

        def note(data):
            arrivals.append((time.perf_counter(), data))
            watcher.heard = time.monotonic()

        watcher.connection.link.on_data = note

    def _drag(self, player, stack, step, due):
        def move():
            self.sent_at[player.seats[0], step] = time.perf_counter()
            player.show_gesture(Hand(player.seats[0], 0, step, 300, chips=((stack, 1),)))
            if step + 1 < SECONDS * RATE:
                self._drag(player, stack, step + 1, due + 1 / RATE)

        self.crowd.thread._loop.call_at(due, move)

    def _seen(self, _, update):
        if isinstance(update, HandSeen) and update.hand.chips:
            self.delays.append(time.perf_counter() - self.sent_at[update.hand.seat, update.hand.x])


def run():
    with headless() as host, Crowd(host.address(), PLAYERS, watchers=32) as crowd:
        crowd.lay_stacks()
        time.sleep(2)  # The host's dice process is still warming up.
        dragging, before = Dragging(crowd), cpu_seconds(host.process.pid)
        crowd.thread.post(dragging.start)
        dragging.done.wait(60)
        busy = cpu_seconds(host.process.pid) - before
        crowd.thread.call(dragging.decode_the_rest)
    return {
        "gesture_p50_ms": round(percentile(dragging.delays, 0.5) * 1000, 2),
        "gesture_p99_ms": round(percentile(dragging.delays, 0.99) * 1000, 2),
        "delivered": round(len(dragging.delays) / (len(dragging.sent_at) * (len(crowd.clients) - 1)), 4),
        "host_cores": round(busy / SECONDS, 2),
    }
