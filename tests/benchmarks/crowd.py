"""Real clients of a host process, all on one event loop, for the network's benchmarks."""

import math
import secrets
import threading
import time

from engine.handling import MoveChips
from engine.sandbox.moves import CHIP_COLOURS, DrawChips
from net.browse import find_table
from net.client.client import Credentials
from net.peer import Peer
from net.session import Declined, Moved
from net.storage.format import new_header
from net.storage.identity import own_copy_header
from net.storage.journal import Journal
from net.storage.saves import create_save
from net.transport.tcp import TcpThread

STACKS = 60
PAUSE = 0.002


def percentile(values, fraction):
    return sorted(values)[math.ceil(fraction * len(values)) - 1]


def spot(index, shift=0):
    """Far enough from the others that no two stacks ever merge."""
    return 60 + index % 12 * 78 + shift, 170 + index // 12 * 90


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the table did not answer")
        time.sleep(0.005)


class Crowd:
    """Each player keeps its copy on disk, as a window does."""

    def __init__(self, address, players=8, watchers=0):
        self.thread = TcpThread()
        self.on_update = lambda index, update: None
        self.peers = []
        found = find_table(self.thread, "{}:{}".format(*address))
        self.thread.tick = lambda: [peer.tick() for peer in self.peers]
        for index in range(players + watchers):
            self._join(found, index, f"Player {index + 1}" if index < players else None)
        self.clients = [peer.client for peer in self.peers]
        self.players = self.clients[:players]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for peer in self.peers:
            closed = threading.Event()
            self.thread.post(lambda peer=peer, closed=closed: peer.close(closed.set))
            closed.wait(10)
        self.thread.stop()

    @property
    def table(self):
        return self.clients[0].state.table

    def lay_stacks(self):
        def lay():
            for index in range(STACKS):
                self._submit(0, DrawChips(CHIP_COLOURS[index % len(CHIP_COLOURS)], 1, spot(index)))

        self.thread.post(lay)
        wait_for(lambda: all(len(client.state.table.felt.stacks) == STACKS for client in self.clients))

    def time_moves(self, moves, warm_up=50):
        """Milliseconds from sending each move until all have applied it, and bytes a client a move."""
        stacks = sorted(stack.id for stack in self.table.felt.stacks)
        times, waiting, received, done = [], set(), [0], threading.Event()
        sent_at = 0.0

        def send():
            nonlocal sent_at
            number = len(times)
            if number == warm_up:
                received[0] = 0
            waiting.update(range(len(self.clients)))
            command = MoveChips(stacks[number % STACKS], 1, *spot(number % STACKS, 1 + number % 17))
            sent_at = time.perf_counter()
            self._submit(number % len(self.players), command)

        def applied(index, update):
            if isinstance(update, Declined):
                done.set()
            elif isinstance(update, Moved):
                waiting.discard(index)
                if not waiting:
                    times.append((time.perf_counter() - sent_at) * 1000)
                    if len(times) == warm_up + moves:
                        done.set()
                    else:
                        self.thread._loop.call_later(PAUSE, send)

        self.on_update = applied
        for client in self.clients:
            _count_bytes(client.connection.link, received)
        self.thread.post(send)
        done.wait(120)
        self.on_update = lambda index, update: None
        assert len(times) == warm_up + moves, "a move was refused or lost"
        assert all(client.state.table == self.table for client in self.clients)
        assert len(self.table.felt.stacks) == STACKS
        return times[warm_up:], received[0] / moves / len(self.clients)

    def _submit(self, index, command):
        client = self.players[index]
        client.submit(1, client.seats[0], command, client.state.table.prompt, 0)

    def _join(self, found, index, name):
        header = own_copy_header(new_header(found.id, found.game, found.title), name or "")
        journal = create_save(header).journal if name else Journal(header)
        peer = Peer(journal, None, self.thread.env, None, Credentials(secrets.token_bytes(32), name))
        peer.on_update = lambda update: self.on_update(index, update)
        peer.known.add([(found.address, found.port)])
        self.peers.append(peer)
        self.thread.post(peer.tick)
        wait_for(lambda: peer.client.live and (peer.client.seats or not name))
        wait_for(lambda: len(journal.chain) == peer.client.state.length and not journal.behind)


def _count_bytes(link, total):
    deliver = link.on_data

    def counted(data):
        total[0] += len(data)
        deliver(data)

    link.on_data = counted
