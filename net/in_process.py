"""A table with no thread, socket or file, on a clock of one's own: for tests, lessons and the kiosk."""

import secrets
from collections import deque
from collections.abc import Callable
from random import Random

from msgspec.structs import replace

import assets
from engine.bots import Bot
from engine.records import NOBODY, Command, Refusal, SeatId
from engine.state import AnyTable
from engine.table import Refused
from engine.throwing.placing import place_without_physics
from net.client.client import Visitor
from net.environment import Job, Machine
from net.peer import Node
from net.peer_session import Handle
from net.protocol import auth as keys
from net.server.auto_moves import Chooser, Staff
from net.server.server import Host
from net.server.throws import Throwing
from net.session import Session
from net.storage.format import new_header
from net.storage.journal import Journal


def device_named(name: str) -> str:
    """The device of the first session that joins a pumped table under this name."""
    return keys.device_of(_token(name, 0))


def _token(name: str | None, namesakes: int) -> bytes:
    return keys.proof(b"pumped", name, namesakes)


class PumpedTable:
    """The real host and clients, which run only while a session polls or `pump` is called."""

    def __init__(
        self,
        game: str,
        title: str = "Table",
        *,
        clock: Callable[[], float] = lambda: 0.0,
        thrower: Throwing = place_without_physics,
        draw: Callable[[int], int] = secrets.randbelow,
        bot: Chooser | None = None,
        pace: float = 1.0,
        table: AnyTable | None = None,
    ) -> None:
        self._skipped = 0.0
        self._jobs: deque[Job] = deque()
        self._nodes: dict[bytes, Node] = {}
        self._machine = Machine(
            lambda: clock() + self._skipped, self._jobs.append, entropy=Random(0).randbytes
        )
        self._header = replace(new_header("0" * 16, game, table.title if table else title, b"key"), lan=False)
        self._staff = Staff(bot or Bot(assets.deck, Random()), thrower, draw, pace)
        journal = Journal(self._header)
        ledger = replace(journal.opening(), table=replace(table, moves=0)) if table else journal.opening()
        self._host = Host(journal, ledger, self._machine, self._staff)

    @property
    def table(self) -> AnyTable:
        return self._host.table

    @property
    def pace(self) -> float:
        return self._host.steward.pacing.pace

    @pace.setter
    def pace(self, pace: float) -> None:
        self._host.steward.pacing.pace = pace

    def join(self, name: str | None = None) -> Session:
        """A seated session on a device of its own, or without a name a watcher. Raises `TableError`."""
        token = next(t for n in range(len(self._nodes) + 1) if (t := _token(name, n)) not in self._nodes)
        node = Node(Journal(self._header), None, self._machine, lambda: self._staff, Visitor(token, name))
        node.reach_own_host = self._host.guests.accept
        self._nodes[token] = node
        session = Handle(node, self._jobs.append, lambda: self._leave(token), self.pump)
        node.tick()
        self._settle()
        try:
            session.has_arrived(seated=name is not None)
        except Exception:
            session.close()
            raise
        return session

    def move(self, command: Command, seat: SeatId = NOBODY) -> None:
        """Make a move as the host, for that seat. Raises `Refused`."""
        refusals: list[Refusal] = []
        self._settle()
        usual, self._host.on_refusal = self._host.on_refusal, refusals.append
        self._host.move(command, seat)
        self._host.on_refusal = usual
        self._settle()
        if refusals:
            raise Refused(refusals[0])

    def advance(self, seconds: float, step: float = 0.1) -> None:
        """Let so much time pass, pumping on the way."""
        while seconds > 1e-9:
            self._skipped += min(step, seconds)
            seconds -= step
            self.pump()

    def pump(self) -> None:
        self._settle()
        self._host.tick()
        self._settle()
        for node in tuple(self._nodes.values()):
            node.tick()

    def close(self) -> None:
        for token in tuple(self._nodes):
            self._leave(token)
        self._host.hand_over()
        self._jobs.clear()

    def _leave(self, token: bytes) -> None:
        self._settle()
        if node := self._nodes.pop(token, None):
            node.close()
        self._settle()

    def _settle(self) -> None:
        while self._jobs:
            self._jobs.popleft()()
