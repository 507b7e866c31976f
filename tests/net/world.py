"""A simulated LAN: machines, links and disks on one seeded clock."""

import errno
import heapq
from itertools import count

from net.environment import Environment, Link, attempt

PORT = 47474


class World:
    def __init__(self, random):
        self.random = random
        self.now = 0.0
        self.computers = {}
        self.faulty = False
        """While set, links are slow, cut their bytes up and repeat commands."""
        self.multicast = True
        self._events = []
        self._order = count()

    def at(self, time, job):
        heapq.heappush(self._events, (time, next(self._order), job))

    def run(self, seconds):
        end = self.now + seconds
        while self._events and self._events[0][0] <= end:
            time, _, job = heapq.heappop(self._events)
            self.now = max(self.now, time)
            job()
        self.now = end

    def latency(self):
        if self.faulty and self.random.random() < 0.03:
            return self.random.uniform(0.1, 2.0)
        return self.random.uniform(0.001, 0.01)

    def computer(self):
        address = f"10.0.0.{len(self.computers) + 1}"
        self.computers[address] = Computer(self, address)
        return self.computers[address]


class Computer:
    """A `Network`, with the machine around it. A crash ends its present life, and all that it had begun."""

    usual_ports = (PORT,)

    def __init__(self, world, address):
        self.world = world
        self.address = address
        self.island = 0
        """Only machines on the same island reach each other."""
        self.life = 0
        self.store = Store()
        self.ends = []
        self.accept = None
        self.heard_host = -99.0
        self._disk_free = 0.0

    def machine(self):
        world, life = self.world, self.life

        def post(job):
            if self.life == life:
                self.at(world.now, job)

        return Environment(lambda: world.now, post, self._disk, self, world.random.randbytes)

    def at(self, time, job):
        life = self.life
        self.world.at(time, lambda: job() if self.life == life else None)

    def crash(self, silently):
        """A killed program's connections are reset. A power cut is silent, and loses unsynced writes."""
        for end in self.ends:
            end.vanish() if silently else end.close()
        if silently:
            self.store.data, self.store.unsynced = self.store.durable, 0
        self.life += 1
        self.ends, self.accept = [], None

    def connect(self, address):
        near = End(self, address[0])
        self.world.at(self.world.now + self.world.latency(), lambda: self._reach(near, address))
        return near

    def listen(self, options, table_id, title, usual_port, accept):
        self.accept = accept
        return Listener(self)

    def announced(self, table_id):
        others = self.world.computers.values() if self.world.multicast else ()
        return [(each.address, PORT) for each in others if each.accept and each.island == self.island]

    def _reach(self, near, address):
        there = self.world.computers.get(address[0])
        if not near.open or there is None or there.island != self.island:
            return
        if there.accept is None:
            near.hang_up("nothing is listening there")
            return
        far = End(there, self.address, hosts=True)
        near.other, far.other = far, near
        there.accept(far)
        near.pump()

    def _disk(self, job, done):
        def work():
            fault = attempt(job)
            self.at(self.world.now + 0.001, lambda: done(fault))

        self._disk_free = max(self._disk_free, self.world.now) + self.world.latency()
        self.at(self._disk_free, work)


class Listener:
    port = PORT

    def __init__(self, computer):
        self._computer = computer

    def addresses(self):
        return ((self._computer.address, PORT),)

    def close(self):
        self._computer.accept = None


class End(Link):
    """Like TCP, it keeps order, and holds bytes back across a partition until that heals."""

    def __init__(self, computer, remote, hosts=False):
        super().__init__()
        self.computer, self.remote, self.other, self.open = computer, remote, None, True
        self.deaf = False
        """Its user never reads, so the other end's backlog grows."""
        self._hosts = hosts
        self._queue = []
        self._frames = 0
        self._pumping = False
        computer.ends = [*(end for end in computer.ends if end.open), self]

    @property
    def backlog(self):
        return sum(len(data) for data, _ in self._queue if data)

    def send(self, data):
        if not self.open:
            return
        world = self.computer.world
        self._frames += 1
        pieces = [data]
        if world.faulty and world.random.random() < 0.2:
            cut = world.random.randrange(1, len(data))
            pieces = [data, data] if b"submit" in data[:16] else [data[:cut], data[cut:]]
        self._queue += [(piece, self._hosts and self._frames > 1) for piece in pieces]
        self.pump()

    def close(self):
        if self.open:
            self.open = False
            self._queue.append((None, False))
            self.pump()

    def vanish(self):
        self.open, self._queue = False, []

    def reset(self):
        """Both ends learn that the connection is broken, and what was on its way is lost."""
        for end in filter(None, (self, self.other)):
            end._queue = []
            end.hang_up("")

    def hang_up(self, cause):
        if self.open:
            self.open = False
            self.on_close(cause)

    def pump(self, delay=0):
        world = self.computer.world
        if self._queue and self.other and not self._pumping:
            self._pumping = True
            world.at(world.now + delay + world.latency(), self._deliver)

    def _deliver(self):
        self._pumping, other = False, self.other
        if other.open and (other.deaf or other.computer.island != self.computer.island):
            self.pump(0.5)
            return
        queue, self._queue = self._queue, []
        for data, from_own_host in queue:
            if data is None:
                other.hang_up("")
            elif other.open:
                if from_own_host:
                    other.computer.heard_host = self.computer.world.now
                other.on_data(data)


class Store:
    def __init__(self):
        self.data = b""
        self.asides = []
        self.caches, self.secrets = {}, b""
        self.full = False
        self.unsynced = 0

    def check(self, most):
        pass

    def write_at(self, offset, data, sync=True):
        synced = min(len(self.durable), offset)
        self.data = self.data[:offset] + (data[: len(data) // 2] if self.full else data)
        self.unsynced = 0 if sync and not self.full else len(self.data) - synced
        self._check()

    def replace(self, data):
        self._check()
        self.data, self.unsynced = data, 0

    def set_aside(self, data):
        self._check()
        self.asides.append(data)
        return f"side-{len(self.asides)}"

    def cache(self, header, kind, data):
        self.caches[kind] = data

    def keep_secrets(self, data):
        self.secrets = data

    def close(self):
        self.unsynced = 0

    @property
    def durable(self):
        return self.data[: len(self.data) - self.unsynced]

    def _check(self):
        if self.full:
            raise OSError(errno.ENOSPC, "No space left on device")
