"""Admitting a connection: proofs, the table code, and taking in the moves of its copy that the host lacks."""

from dataclasses import dataclass, field

from msgspec.structs import astuple

from engine.games import MOST_SEATS
from net.environment import Environment
from net.protocol import auth, limits
from net.protocol.limits import mismatch
from net.protocol.messages import (
    Goodbye,
    Greeting,
    Hello,
    HostRank,
    MissingRecords,
    Probe,
    Roster,
    TableInfo,
    WantRecords,
    Welcome,
)
from net.server.branches import Branches
from net.server.command_queue import CommandQueue
from net.server.connections import Connection, Connections
from net.storage.journal import Journal
from net.storage.replay import encode_snapshot

_MOST_CAUGHT_UP = 200
_FREE_GUESSES = 3
_LONGEST_WAIT = 60


@dataclass
class _Guesser:
    wrong: int = 0
    barred_until: float = 0.0


@dataclass
class _Arrival:
    """A connection that has said hello, and is sending the records that the host lacks."""

    hello: Hello
    shared: int
    """How many moves its copy is known to share with the host's journal."""
    missing: bytearray = field(default_factory=bytearray)
    sending: bool = True


class Handshake:
    """Answers probes, and takes each connection from its hello to a welcome or a goodbye."""

    def __init__(
        self,
        journal: Journal,
        queue: CommandQueue,
        connections: Connections,
        branches: Branches,
        env: Environment,
        announced: bool,
    ) -> None:
        self.next_code: bytes | None = None
        """A code that applies already, while it is on its way to the journal."""
        self._journal = journal
        self._queue = queue
        self._connections = connections
        self._branches = branches
        self._env = env
        self._announced = announced
        self._host_id = env.entropy(8)
        self._guessers: dict[str, _Guesser] = {}
        self._arrivals: dict[Connection, _Arrival] = {}

    @property
    def gathering(self) -> bool:
        return bool(self._arrivals)

    def rank(self) -> HostRank:
        table = self._queue.state.table
        connected = sum(
            seat.device in self._connections.welcomed and seat.status != "left" for seat in table.seats
        )
        return HostRank(connected, table.moves, self._host_id)

    def probe(self, connection: Connection, probe: Probe) -> None:
        header, table, rank = self._journal.header, self._queue.state.table, self.rank()
        players = sum(seat.status != "left" for seat in table.seats)
        facts = table.started, table.locked, bool(self._code()), self._announced
        info = TableInfo(header.id, header.title, header.game, players, *facts)
        connection.nonce = self._env.entropy(16)
        proof = auth.proof(header.key, "host", probe.nonce, *astuple(rank))
        connection.send(Greeting(limits.PROTOCOL, info, rank, connection.nonce, proof))
        if problem := mismatch(host=limits.PROTOCOL, client=probe.protocol):
            self._connections.drop(connection, Goodbye(problem))

    def hello(self, connection: Connection, hello: Hello) -> None:
        connection.hello = hello
        chain = self._journal.chain
        shared = next((length for length, link in hello.copy if chain.passes(length, link)), 0)
        has_more = bool(hello.copy) and hello.copy[0][0] > shared
        asking = has_more and auth.proves(
            hello.key_proof, self._journal.header.key, "player", connection.nonce
        )
        self._arrivals[connection] = _Arrival(hello, shared, sending=asking)
        if asking:
            connection.send(WantRecords((shared, chain.link_at(shared))))

    def missing(self, connection: Connection, missing: MissingRecords) -> None:
        if arrival := self._arrivals.get(connection):
            arrival.sending &= missing.more
            if len(arrival.missing) < limits.COPY_BYTES:
                arrival.missing += missing.data

    def admit(self, numbers: dict[str, int], roster: Roster) -> list[Connection]:
        """Welcome or turn away each connection that is ready, and give those that were welcomed."""
        welcomed = []
        for connection, arrival in tuple(self._arrivals.items()):
            if connection.open and not arrival.sending:
                self._weigh(arrival)
            # A welcome would cut the copy back, so there is none while the table is about to go on from one.
            if connection.open and (arrival.sending or self._branches.chosen):
                continue
            del self._arrivals[connection]
            if not connection.open:
                continue
            if farewell := self._objection(connection, arrival.hello):
                self._connections.drop(connection, farewell)
            else:
                connection.send(roster)
                self._welcome(connection, arrival, numbers)
                welcomed.append(connection)
        return welcomed

    def _weigh(self, arrival: _Arrival) -> None:
        if arrival.missing and not self._branches.chosen:
            state = self._queue.state
            seats = state.table.seats_of(auth.device_of(arrival.hello.token))
            who = state.table.name(seats[0]) if seats else "A player"
            arrival.shared = self._branches.weigh(arrival.shared, bytes(arrival.missing), who, state)

    def _objection(self, connection: Connection, hello: Hello) -> Goodbye | None:
        table = self._queue.state.table
        device = auth.device_of(hello.token)
        if connection.link.local or table.seats_of(device):
            return None
        seatless = sum(not table.seats_of(each) for each in self._connections.welcomed if each != device)
        if seatless >= limits.WATCHERS + (0 if hello.watching else MOST_SEATS):
            return Goodbye(f"This table has its limit of {limits.WATCHERS} watchers: try again later.")
        return self._code_objection(connection, hello) if self._code() else None

    def _code_objection(self, connection: Connection, hello: Hello) -> Goodbye | None:
        if not hello.code_proof:
            return Goodbye("This table has a code: ask its owner for it.", needs_code=True)
        now, guesser = self._env.clock(), self._guessers.setdefault(connection.link.remote, _Guesser())
        if now < guesser.barred_until:
            wait = int(guesser.barred_until - now) + 1
            return Goodbye(f"Too many wrong codes: wait {wait} s, then try again.", needs_code=True)
        verifier = auth.unsealed(self._code(), self._journal.header.key)
        if auth.proves(hello.code_proof, verifier, "code", connection.nonce, hello.token):
            return None
        guesser.wrong += 1
        if guesser.wrong >= _FREE_GUESSES:
            guesser.barred_until = now + min(2 ** min(guesser.wrong - _FREE_GUESSES + 1, 8), _LONGEST_WAIT)
        return Goodbye("That is not this table’s code: ask its owner for it.", needs_code=True)

    def _welcome(self, connection: Connection, arrival: _Arrival, numbers: dict[str, int]) -> None:
        hello, common = arrival.hello, arrival.shared
        device, state, chain = auth.device_of(hello.token), self._queue.state, self._journal.chain
        if old := self._connections.welcomed.get(device):
            same = old.hello is not None and old.hello.visit == hello.visit
            displaced = Goodbye("This seat has been opened in another window.", displaced=True)
            self._connections.drop(old, None if same else displaced)
        connection.device = device
        self._connections.welcomed[device] = connection
        number = max(state.number_of(device), numbers.get(device, 0))
        if hello.state and chain.passes(*hello.state) and len(chain) - hello.state[0] <= _MOST_CAUGHT_UP:
            connection.send(Welcome(number, common, b"", chain.after(hello.state[0])))
        else:
            connection.send(Welcome(number, common, encode_snapshot(state), b""))

    def _code(self) -> bytes:
        return self._queue.state.code if self.next_code is None else self.next_code
