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
from net.client.client import Credentials
from net.environment import Environment, Job
from net.peer import Peer
from net.peer_session import PeerSession
from net.protocol import auth
from net.server.auto_moves import Chooser, ServerOptions
from net.server.server import Server
from net.server.throws import Thrower
from net.session import Session
from net.storage.format import new_header
from net.storage.journal import Journal
from net.transport.thread import TICK


def device_named(name: str) -> str:
    """The device of the first session that joins an in-process table under this name."""
    return auth.device_of(_token(name, 0))


def _token(name: str | None, namesakes: int) -> bytes:
    return auth.proof(b"pumped", name, namesakes)


class InProcessTable:
    """The real host and clients, which run only while a session polls or `pump` is called."""

    def __init__(
        self,
        game: str,
        title: str = "Table",
        *,
        clock: Callable[[], float] = lambda: 0.0,
        thrower: Thrower = place_without_physics,
        draw: Callable[[int], int] = secrets.randbelow,
        bot: Chooser | None = None,
        pace: float = 1.0,
        table: AnyTable | None = None,
    ) -> None:
        self._skipped = self._pumped_at = 0.0
        self._jobs: deque[Job] = deque()
        self._peers: dict[bytes, Peer] = {}
        self._env = Environment(
            lambda: clock() + self._skipped, self._jobs.append, entropy=Random(0).randbytes
        )
        self._header = replace(new_header("0" * 16, game, table.title if table else title, b"key"), lan=False)
        self._options = ServerOptions(bot or Bot(assets.deck, Random()), thrower, draw, pace)
        journal = Journal(self._header)
        state = replace(journal.opening(), table=replace(table, moves=0)) if table else journal.opening()
        self._server = Server(journal, state, self._env, self._options)

    @property
    def table(self) -> AnyTable:
        return self._server.table

    @property
    def pace(self) -> float:
        return self._server.auto_moves.pacing.usual_pace

    @pace.setter
    def pace(self, pace: float) -> None:
        self._server.auto_moves.pacing.usual_pace = pace

    def join(self, name: str | None = None) -> Session:
        """A seated session on a device of its own, or without a name a watcher. Raises `TableError`."""
        token = next(t for n in range(len(self._peers) + 1) if (t := _token(name, n)) not in self._peers)
        peer = Peer(Journal(self._header), None, self._env, lambda: self._options, Credentials(token, name))
        peer.reach_own_server = self._server.connections.accept
        self._peers[token] = peer
        session = PeerSession(peer, self._jobs.append, lambda: self._leave(token), self._pump_if_due)
        peer.tick()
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
        usual, self._server.on_refusal = self._server.on_refusal, refusals.append
        self._server.move(command, seat)
        self._server.on_refusal = usual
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
        self._pumped_at = self._env.clock()
        self._settle()
        self._server.tick()
        self._settle()
        for peer in tuple(self._peers.values()):
            peer.tick()

    def close(self) -> None:
        for token in tuple(self._peers):
            self._leave(token)
        self._server.hand_over()
        self._jobs.clear()

    def _pump_if_due(self) -> None:
        """With no work waiting it ticks no more often than a real host, unless its clock stands still."""
        if self._jobs or not 0 < self._env.clock() - self._pumped_at < TICK:
            self.pump()

    def _leave(self, token: bytes) -> None:
        self._settle()
        if peer := self._peers.pop(token, None):
            peer.close()
        self._settle()

    def _settle(self) -> None:
        while self._jobs:
            self._jobs.popleft()()
