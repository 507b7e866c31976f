"""Real hosts and clients in a simulated world, for tests to play with."""

from concurrent.futures import Future
from io import BytesIO
from random import Random

import msgspec
from msgspec.structs import replace

import assets
from engine.bots import Bot
from engine.throwing.placing import place_without_physics
from net.client.client import Credentials
from net.peer import Peer
from net.peer_session import PeerSession
from net.protocol import auth
from net.server.auto_moves import ServerOptions
from net.session import Declined, Moved
from net.storage.format import AddressCache, new_header
from net.storage.journal import Journal
from net.storage.saves import parse_save
from tests.net.world import PORT, World

TICK = 0.25
TABLE_ID = "5eed" * 4
KEY = b"the table's key"


class Laptop:
    def __init__(self, party, name, watches=False, code=""):
        self.party, self.name, self.watches, self.code = party, name, watches, code
        self.computer = party.world.computer()
        self.token = f"token of {name}".encode()
        self.peer = self.session = None
        self.updates = []

    @property
    def seat(self):
        return self.session.seats[0]

    @property
    def table(self):
        return self.session.table

    @property
    def status(self):
        return self.session.status

    def start(self, header=None):
        """Start the program on a new copy with this header, or on the one that it saved."""
        store, state = self.computer.store, None
        if header:
            journal = Journal(header, store)
            journal.flush()
        else:
            reading = parse_save(BytesIO(store.data), trust_cache=False)
            store.data, store.unsynced = store.data[: reading.whole_bytes], 0
            journal, state = Journal(reading.header, store, reading.chain), reading.state
            if "leads" in store.caches:
                journal.address_cache = msgspec.msgpack.decode(store.caches["leads"], type=AddressCache)
        journal.secrets = store.secrets
        machine = self.computer.machine()
        credentials = Credentials(
            self.token, None if self.watches else self.name, auth.verifier_of(self.code, TABLE_ID)
        )
        self.peer = Peer(journal, state, machine, lambda: self.party.staff, credentials)
        self.session = PeerSession(self.peer, machine.post, self.peer.close)
        self.computer.at(self.party.world.now, self._tick)
        return self

    def crash(self, silently=False):
        self.computer.crash(silently)
        self.peer = self.session = None

    def poll(self):
        self.updates += self.session.poll()

    def do(self, command, seat=None, **terms):
        """Send a command and wait for its answer: a `Moved` or a `Declined`."""
        number = self.session.submit(self.seat if seat is None else seat, command, **terms)
        del self.updates[:]
        self.party.until(lambda: self.answer(number))
        return self.answer(number)

    def answer(self, number):
        return next((each for each in self.seen(Moved | Declined) if each.number == number), None)

    def seen(self, kind):
        return [update for update in self.updates if isinstance(update, kind)]

    def _tick(self):
        self.computer.at(self.party.world.now + TICK, self._tick)
        self.peer.tick()
        self.poll()


class Party:
    """The first of the names hosts."""

    def __init__(self, game="sandbox", names=("Ada", "Bo", "Cy"), seed=0, laptop=Laptop):
        self.random = Random(seed)
        self.world = World(self.random)
        self.bot = Bot(assets.deck, self.random)
        self.staff = ServerOptions(self.bot, self._throw, self.random.randrange, pace=0)
        self.header = new_header(TABLE_ID, game, "Party")
        self._laptop = laptop
        self.laptops = [laptop(self, names[0]).start(replace(self.header, key=KEY))]
        self.laptops[0].peer.start_hosting()
        self.until(lambda: self.laptops[0].session.seats)
        for name in names[1:]:
            self.join(name)

    def __iter__(self):
        return iter(self.laptops)

    @property
    def hosts(self):
        return [each for each in self.laptops if each.peer and each.peer.server]

    def join(self, name, **terms):
        """It returns once the laptop has its seat, is watching, or has been turned away."""
        laptop = self._laptop(self, name, **terms)
        self.laptops.append(
            laptop.start(replace(self.header, addresses=((self.hosts[0].computer.address, PORT),)))
        )
        self.until(
            lambda: (
                laptop.session.seats
                or laptop.seen(Declined)
                or laptop.status.state in ("closed", "live" if laptop.watches else "")
            )
        )
        self.run(2 * TICK)
        return laptop

    def _throw(self, request):
        tumble = Future()
        self.world.at(
            self.world.now + self.world.latency(), lambda: tumble.set_result(place_without_physics(request))
        )
        return tumble

    def run(self, seconds):
        self.world.run(seconds)

    def until(self, condition, seconds=10):
        """Run until something holds, and say how long that took."""
        start = self.world.now
        while not condition():
            assert self.world.now - start < seconds, f"it did not happen within {seconds} s"
            self.run(TICK)
        return self.world.now - start
